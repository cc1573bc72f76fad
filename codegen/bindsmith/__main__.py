"""The program."""

import gc
import sys


def run() -> None:
    # Collecting during imports, and again at exit, is a tenth of a small run.
    gc.disable()
    try:
        from bindsmith.cli import main
        from bindsmith.cli.console import arguments, write_utf8

        write_utf8()
        main(arguments(), prog_name="bindsmith")
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Such as a full disk under the report or a temporary folder. It is no finding.
        print(
            f"{error.filename or 'error'}: {error.strerror or error}", file=sys.stderr
        )
        # Or else what is left of the report would fail again at exit.
        sys.stdout = None
        sys.exit(2)
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
