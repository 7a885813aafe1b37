"""Where the program starts."""

import gc


def main() -> None:
    # Modules live until the end, so collecting while they load, or at exit, is time wasted.
    gc.disable()
    from scorekeeper.cli import app

    gc.freeze()
    gc.set_threshold(50_000)  # replaying many games makes a lot of objects, and no garbage
    gc.enable()
    app.main()


if __name__ == "__main__":
    main()
