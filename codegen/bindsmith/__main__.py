"""The program."""

import gc


def run() -> None:
    # Collecting during imports, and again at exit, is a tenth of a small run.
    gc.disable()
    from bindsmith.cli import main

    try:
        main(prog_name="bindsmith")
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
