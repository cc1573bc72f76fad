"""The cache folder, whose records let a rerun stop early. It is always safe to delete."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def cache_folder() -> Path:
    """The path of the cache folder, which may be missing or read-only."""
    if chosen := os.environ.get("BINDSMITH_CACHE"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    return Path(base or os.path.expanduser(usual), "bindsmith")


def store(path: Path, content: bytes) -> None:
    """Write a cache entry atomically. A failure is ignored, since a run works without the cache."""
    temporary = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(content)
        temporary.replace(path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
