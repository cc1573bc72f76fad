"""Installing from Debian, conda-forge and PyPI."""

import functools
import os
import shutil
import sys

from .cache import CACHE, Unavailable, cached, install, locked
from .process import run


def _missing(packages):
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\\n"]
    return [
        package
        for package in packages
        if "installed" not in run([*query, package], check=False).stdout.split()
    ]


def _as_root(what):
    if os.geteuid() == 0:
        return []
    if (
        shutil.which("sudo")
        and run(["sudo", "-n", "true"], check=False).returncode == 0
    ):
        return ["sudo", "-n"]
    raise Unavailable(f"not root, and sudo needs a password: apt-get install {what}")


@functools.cache
def apt(*packages):
    """Make sure that these Debian packages are installed."""
    if not shutil.which("apt-get"):
        raise Unavailable(f"no apt-get to install {' '.join(packages)}")
    if not _missing(packages):
        return
    with locked("apt"):
        missing = _missing(packages)
        if not missing:
            return
        what = " ".join(missing)
        apt_get = [*_as_root(what), "env", "DEBIAN_FRONTEND=noninteractive"]
        apt_get += ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"]
        # One unreachable source fails the update, yet the others may have the package.
        run([*apt_get, "update"], check=False)
        install(what, [*apt_get, "install", "-y", "--no-install-recommends", *missing])


def program(name, *packages):
    """The path of the program `name`, from these Debian packages if PATH lacks it."""
    if not shutil.which(name):
        apt(*packages)
    # dpkg unpacks a program before its libraries: wait for an install under way.
    elif shutil.which("dpkg-query") and _missing(packages):
        with locked("apt"):
            pass
    path = shutil.which(name)
    if path is None:
        raise Unavailable(f"{name} is not on PATH after installing {packages}")
    return path


def conda_create(prefix, specs, platform=None, dependencies=True):
    what = " ".join(specs)
    if not shutil.which("micromamba"):
        raise Unavailable(f"no micromamba on PATH to install {what}")
    args = ["micromamba", "create", "--yes", "--prefix", prefix]
    args += ["--root-prefix", CACHE / "micromamba"]
    args += ["--override-channels", "--channel", "conda-forge"]
    if platform:
        args += ["--platform", platform]
    if not dependencies:
        args.append("--no-deps")
    with locked("micromamba"):
        install(what, [*args, *specs])


def conda(name, *specs, platform=None, dependencies=True):
    """The prefix of an environment with these conda-forge packages."""
    recipe = (specs, platform, dependencies)
    return cached(name, lambda prefix: conda_create(prefix, *recipe), *recipe)


def venv(name, *requirements):
    """The root of a virtual environment with these requirements; programs are in bin/."""

    def create(folder):
        install("a virtual environment", [sys.executable, "-m", "venv", folder])
        if requirements:
            pip = [folder / "bin/python", "-m", "pip", "install", "--quiet"]
            install(" ".join(requirements), [*pip, *requirements])

    return cached(name, create, requirements, sys.base_prefix, sys.version)
