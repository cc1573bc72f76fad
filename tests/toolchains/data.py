"""Upstream data, which is not part of the repository."""

import os
import sys
import tarfile
from pathlib import Path

from .cache import ROOT, Unavailable, cached, install
from .packages import apt, conda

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


def unpack(path, folder):
    with tarfile.open(path) as archive:
        # Debian 12's Python 3.11.2 has no extraction filters.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)


def win32json(version="31.0.4") -> Path:
    """The `api` folder of this version of win32json, unpacked."""
    name = f"win32json-{version}"
    archive = shared_data(f"{name}.tar.xz")
    return cached(name, lambda folder: unpack(archive, folder)) / name / "api"


def spirv_grammars() -> Path:
    """The folder that holds the grammars of SPIRV-Headers 1.4.350."""
    prefix = conda("spirv-headers", "spirv-headers=1.4.350.0", dependencies=False)
    return prefix / "include/spirv/unified1"


def old_spirv_grammars() -> Path:
    """The folder that holds Debian's grammars, which in Debian 12 are 1.3.239."""
    apt("spirv-headers")
    return Path("/usr/include/spirv/unified1")


def hat_samples() -> Path:
    """The folder of Microsoft's sample HAT files, from the source package of hatlib."""
    version = "0.0.41"

    def fetch(folder):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
        install(
            "hatlib", [*pip, "--no-deps", "--no-binary=hatlib", f"hatlib=={version}"]
        )
        unpack(folder / f"hatlib-{version}.tar.gz", folder)

    return cached("hatlib-source", fetch, version) / f"hatlib-{version}/samples"
