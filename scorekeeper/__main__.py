"""Where the program starts."""

import gc
import os


def main() -> None:
    # Modules live until the end, so collecting while they load is time wasted.
    gc.disable()
    from scorekeeper.cli import app

    gc.freeze()
    gc.set_threshold(50_000)  # replaying many games makes a lot of objects, and no garbage
    gc.enable()
    os._exit(app.main())  # everything is saved and flushed, and tearing modules down is slow


if __name__ == "__main__":
    main()
