"""Rust for this machine: its own toolchain if complete, or else conda-forge's."""

import functools
import os
import shutil
from pathlib import Path

from .cache import cached, install
from .compilers import gcc
from .packages import conda
from .process import run

RUST_VERSION = "1.96.0"


def conda_rust():
    """The prefix of conda-forge's Rust, with std for Linux and Windows, and its source."""
    packages = [
        "rust",
        "rust-src",
        "rust-std-x86_64-unknown-linux-gnu",
        "rust-std-x86_64-pc-windows-msvc",
    ]
    specs = [f"{package}={RUST_VERSION}" for package in packages]
    # Its dependencies are a second C toolchain; the machine's own links as well.
    return conda("rust", *specs, dependencies=False)


def _machine_has_rust():
    # rustup's proxies are on PATH even for components that are not installed.
    return all(
        shutil.which(name) and run([name, "--version"], check=False).returncode == 0
        for name in ("cargo", "rustc", "cargo-clippy", "rustfmt")
    )


def _fetch_build_dependencies():
    """Gives cargo the crates that generated build scripts use, so that tests build offline."""

    def write(folder):
        folder.mkdir()
        (folder / "lib.rs").touch()
        (folder / "Cargo.toml").write_text(
            '[package]\nname = "user"\nedition = "2021"\n[lib]\npath = "lib.rs"\n'
            '[workspace]\n[dependencies]\ncc = "1.1"\npkg-config = "0.3.27"\n'
        )

    folder = cached("build-dependencies", write, "cc", "pkg-config")
    # They go into cargo's own cache, which may be emptied apart from this one.
    if run(["cargo", "fetch", "--offline"], cwd=folder, check=False).returncode:
        install("cc and pkg-config", ["cargo", "fetch"], cwd=folder)


@functools.cache
def _find_rust():
    gcc()
    if not _machine_has_rust():
        # cargo looks for rustc, clippy and rustfmt on PATH.
        os.environ["PATH"] = f"{conda_rust() / 'bin'}{os.pathsep}{os.environ['PATH']}"
    _fetch_build_dependencies()
    return {name: shutil.which(name) for name in ("cargo", "rustc", "rustfmt")}


def cargo():
    return _find_rust()["cargo"]


def rustc():
    return _find_rust()["rustc"]


def rustfmt():
    return _find_rust()["rustfmt"]


def cargo_install(crate, binary) -> Path:
    """The path of `binary`, built from `crate` ("name" or "name@version")."""

    def build(folder):
        install(crate, [cargo(), "install", "--quiet", "--root", folder, crate])

    return cached(crate.partition("@")[0], build, crate) / "bin" / binary
