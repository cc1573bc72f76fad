"""Upstream data, which is not part of the repository."""

import os
import tarfile
from pathlib import Path

from .cache import ROOT, Unavailable, cached

#: A skip whose reason has these words is the only one that CI allows.
NO_DATA_FOLDER = "no package has it, and there is no data folder"


def shared_data(name) -> Path:
    """The file or folder `name` in ../shared/data, or in $BINDSMITH_TEST_DATA.

    This is for data that no package has. Without that folder the test skips, even in CI.
    """
    given = os.environ.get("BINDSMITH_TEST_DATA")
    folder = Path(given or ROOT.parent / "shared/data").absolute()
    if not given and not folder.exists():
        raise Unavailable(f"needs {name}: {NO_DATA_FOLDER} (see docs/testing.md)")
    if not (folder / name).exists():
        raise Unavailable(f"{name} is absent from {folder}")
    return folder / name


def win32json(version="31.0.4") -> Path:
    """The `api` folder of this version of win32json, unpacked."""
    name = f"win32json-{version}"

    def unpack(folder):
        with tarfile.open(shared_data(f"{name}.tar.xz")) as archive:
            # Debian 12's Python 3.11.2 has no extraction filters.
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)

    return cached(name, unpack) / name / "api"
