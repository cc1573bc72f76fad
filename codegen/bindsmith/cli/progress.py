"""A line on the terminal that says what a long run is doing."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bindsmith.commands.progress import LISTENER


def _overwrite(line: str) -> None:
    """Replace the progress line. It pads with spaces, as some Windows consoles cannot erase."""
    width = shutil.get_terminal_size().columns - 1
    sys.stderr.write(f"\r{line[:width]:{width}}\r")
    sys.stderr.flush()


@contextmanager
def progress_line() -> Iterator[None]:
    start = time.monotonic()

    def show(step: str) -> None:
        _overwrite(f"[{time.monotonic() - start:4.1f} s] {step}")

    shown = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    token = LISTENER.set(show if shown else None)
    try:
        yield
    finally:
        LISTENER.reset(token)
        if shown:
            _overwrite("")
