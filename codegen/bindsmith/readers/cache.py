"""Where what is slow to work out is kept between runs. It is always safe to delete."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def cache_folder() -> Path:
    """It may not exist, and may not be writable."""
    if chosen := os.environ.get("BINDSMITH_CACHE"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    return Path(base or os.path.expanduser(usual), "bindsmith")


def store(path: Path, content: bytes) -> None:
    """Writes an entry whole, or not at all: a run works without it."""
    temporary = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(content)
        temporary.replace(path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
