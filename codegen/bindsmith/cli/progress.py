"""A line on the terminal that says what a long run is doing."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bindsmith.commands.progress import LISTENER

_CLEAR = "\r\x1b[K"


@contextmanager
def progress_line() -> Iterator[None]:
    start, process = time.monotonic(), os.getpid()

    def show(step: str) -> None:
        if os.getpid() == process:
            line = f"[{time.monotonic() - start:4.1f} s] {step}"
            sys.stderr.write(_CLEAR + line[: shutil.get_terminal_size().columns - 1])
            sys.stderr.flush()

    shown = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    token = LISTENER.set(show if shown else None)
    try:
        yield
    finally:
        LISTENER.reset(token)
        if shown:
            sys.stderr.write(_CLEAR)
            sys.stderr.flush()
