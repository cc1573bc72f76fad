"""Libraries linked or loaded at run time, inline functions, and publishing."""

import os
import shutil
import sys
import tomllib
import zlib

import pytest

from tests import toolchains
from tests.rust.crates import PROGRAMS, Crate

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    crate = Crate(tmp_path_factory.mktemp("linked"), PROGRAMS / "linking.yaml")
    crate.compile_c("linking.c", "liblinking.so")
    crate.compile_c("linking.c", "other name.so", "-DVERSION=2")
    crate.env["CPATH"] = PROGRAMS
    return crate


def test_inline_functions_variadics_and_variables_link(linked):
    assert linked.skipped == {}
    assert linked.cargo_run("linking.rs") == "1 255 0 42 7\n"


def test_with_dynamic_the_same_calls_load_and_symbols_are_optional(linked):
    output = linked.cargo_run("linking.rs", "dynamic").splitlines()
    assert output == [
        "absent.so: cannot open shared object file: No such file or directory",
        "liblinking.so: another file is already loaded in its place",
        "2 255 0 42 7",
        "the library has no symbol `absent_too`",
    ]
    needed = toolchains.run(["ldd", linked.program]).stdout
    assert "libc.so" in needed and "linking" not in needed


def test_without_the_header_the_crate_builds_and_says_why(tmp_path):
    crate = Crate(tmp_path, PROGRAMS / "linking.yaml")
    errors = crate.cargo("check").stderr
    assert "inline functions will not link" in errors and "linking.h" in errors
    refused = crate.cargo("package", check=False)
    assert refused.returncode and "Put its headers beside it" in refused.stderr


def test_the_crate_is_fit_to_publish(linked):
    package = tomllib.loads((linked.folder / "Cargo.toml").read_text())["package"]
    assert (package["version"], package["license"]) == ("1.2.0-rc.1", "MIT OR Zlib")
    assert "Tries each way to link." in (linked.folder / "README.md").read_text()
    linked.lint()
    linked.lint("--all-features")
    files = linked.cargo("package", "--list").stdout.split()
    assert {"README.md", "build.rs", "shim.c", "src/raw-dynamic.rs"} <= set(files)
    assert "warning" not in linked.cargo("package").stderr


def test_the_build_script_example(tmp_path):
    toolchains.apt("zlib1g-dev")
    example = shutil.copytree(toolchains.ROOT / "examples/build-script", tmp_path / "e")
    launcher = tmp_path / "bindsmith"
    launcher.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m bindsmith "$@"\n')
    launcher.chmod(0o755)
    cargo = toolchains.cargo()
    env = {
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "PYTHONPATH": toolchains.ROOT / "codegen",
        "RUSTFLAGS": "-Dwarnings",
    }
    checksum = f"{zlib.crc32(b'some text'):08x}\n"
    loaded = "loaded at run time, with crc32_z: true\n"
    for features, expected in (("", checksum), ("dynamic", loaded + checksum)):
        command = [cargo, "run", "--offline", f"--features={features}", "some text"]
        assert toolchains.run(command, cwd=example, env=env).stdout == expected
