"""The program in a Windows console, with what a person would see on its screen."""

import ctypes
import json
import os
import signal
import struct
import subprocess
import sys
import time

from tests.table import TESTS, words

CTRL_C = "\x03"
# Wine accepts the flag for escape codes but does not act on it, so it is the classic console.
_CLASSIC = (
    "from prompt_toolkit.output import windows10; windows10.is_win_vt100_enabled = lambda: False;"
    "from scorekeeper.__main__ import main; main()"
)


def in_a_console(line, *steps):
    """Each step is keys to type and text to wait for. Gives the last screen and the exit code."""
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        input=json.dumps([words(line), steps]).encode(),
        capture_output=True,
        cwd=TESTS.parent,
        creationflags=subprocess.CREATE_NO_WINDOW,  # a console of its own, out of sight
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return json.loads(done.stdout)


def _handle(descriptor):
    import msvcrt

    return ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))


def _text(screen):
    cells, count = ctypes.create_unicode_buffer(20_000), ctypes.c_ulong()
    read = ctypes.windll.kernel32.ReadConsoleOutputCharacterW
    read(_handle(screen), cells, len(cells) - 1, 0, ctypes.byref(count))
    return " ".join(cells.value.split())


def _press(keyboard, key):
    if key == CTRL_C:
        ctypes.windll.kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
        return
    key_down = struct.pack("<HxxiHHHHI", 1, True, 1, 0, 0, ord(key), 0)  # an INPUT_RECORD
    write = ctypes.windll.kernel32.WriteConsoleInputW
    write(_handle(keyboard), key_down, 1, ctypes.byref(ctypes.c_ulong()))


def _drive(args, steps):
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # in case it was inherited as off
    signal.signal(signal.SIGINT, lambda *_: None)
    keyboard, screen = os.open("CONIN$", os.O_RDWR), os.open("CONOUT$", os.O_RDWR)
    command = [sys.executable, "-c", _CLASSIC, *args]
    program = subprocess.Popen(command, stdin=keyboard, stdout=screen, stderr=screen)
    try:
        for keys, wanted in steps:
            for key in keys:
                _press(keyboard, key)
            deadline = time.monotonic() + 60
            while wanted not in (text := _text(screen)):
                assert time.monotonic() < deadline, f"{wanted} never appeared in: {text}"
                time.sleep(0.1)
        return text, program.wait(60)
    finally:
        program.kill()


if __name__ == "__main__":
    print(json.dumps(_drive(*json.load(sys.stdin))))
