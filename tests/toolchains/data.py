"""Upstream data, which is not part of the repository."""

import os
import tarfile
from pathlib import Path

from .cache import ROOT, Unavailable, cached


def shared_data(name) -> Path:
    """The file or folder `name` in ../shared/data, or in $BINDSMITH_TEST_DATA."""
    folder = os.environ.get("BINDSMITH_TEST_DATA") or ROOT.parent / "shared/data"
    path = Path(folder, name).absolute()
    if not path.exists():
        raise Unavailable(f"{path} is absent; BINDSMITH_TEST_DATA names its folder")
    return path


def win32json(version="31.0.4") -> Path:
    """The `api` folder of this version of win32json, unpacked."""
    name = f"win32json-{version}"

    def unpack(folder):
        with tarfile.open(shared_data(f"{name}.tar.xz")) as archive:
            # Debian 12's Python 3.11.2 has no extraction filters.
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)

    return cached(name, unpack) / name / "api"
