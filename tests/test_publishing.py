"""Odd licences, text and modules still make packages that can be published."""

import re
import tomllib
from pathlib import PureWindowsPath

import pytest
from packaging.licenses import canonicalize_license_expression

import bindsmith
from tests import toolchains
from tests.support import errors_of, tree, write_api
from tests.toolchains import run

MODULES = ("aux", "Con.nul", "A.B", "a.b", "A.mod", "main", "Lib", "Runtime", "default")


def generate(folder, text, lang="rust,python,haskell", **options):
    return bindsmith.generate(write_api(folder, text), lang=lang, out=folder, **options)


def manifests(folder, key):
    """What Cargo, pip and cabal are told."""
    cargo = tomllib.loads((folder / "rust/Cargo.toml").read_text())["package"]
    pip = tomllib.loads((folder / "python/pyproject.toml").read_text())["project"]
    cabal = re.search(rf"\n{key}: (.*)", (folder / "haskell/api.cabal").read_text())
    return cargo[key], pip[key], cabal[1]


@pytest.mark.parametrize(
    ("written", "spdx", "cabal", "warnings"),
    [
        ("Proprietary", "LicenseRef-Proprietary", None, 1),
        ("(mit or BSD) and zlib", "(MIT OR LicenseRef-BSD) AND Zlib", None, 1),
        ("Apache-2.0 WITH LLVM-exception", None, None, 0),
        ("GPL-2.0+ OR MIT", None, "LicenseRef-GPL-2.0-or-later OR MIT", 0),
        (
            "MIT WITH Qt-GPL-exception-1.0",
            None,
            "LicenseRef-MIT-WITH-Qt-GPL-exception-1.0",
            0,
        ),
    ],
)
def test_licences(tmp_path, written, spdx, cabal, warnings):
    result, spdx = generate(tmp_path, f"license: {written}"), spdx or written
    assert manifests(tmp_path, "license") == (spdx, spdx, cabal or spdx)
    assert canonicalize_license_expression(spdx) == spdx
    assert [warning.line for warning in result.warnings] == [2] * warnings


@pytest.mark.parametrize(
    "written", ["MIT) OR (Zlib", "MIT WITH Nothing", "MIT/Zlib", "Apache 2.0", "MIT OR"]
)
def test_what_pip_would_refuse_as_a_licence_is_an_error(tmp_path, written):
    (error,) = errors_of(write_api(tmp_path, f"license: {written}"))
    assert (error.line, "SPDX" in error.message) == (2, True)


@pytest.fixture
def awkward(tmp_path):
    modules = {name: {"enums": {f"Nul{n or ''}": {}}} for n, name in enumerate(MODULES)}
    text = f"license: (mit OR Ours) AND GPL-2.0+\nversion: 01-x.00\nmodules: {modules}"
    generate(tmp_path, text, "rust,c,python,haskell")
    return tmp_path


def test_windows_can_hold_every_file(awkward):
    files = map(PureWindowsPath, tree(awkward))
    paths = {str(p): p for file in files for p in (file, *file.parents)}
    devices = [
        n
        for n, p in paths.items()
        if p.name.split(".")[0].lower() in ("aux", "con", "nul")
    ]
    assert devices == [] and len(set(paths.values())) == len(paths) > 100


@pytest.mark.slow
def test_cargo_and_cabal_have_nothing_to_say(awkward):
    for command in (["package", "--allow-dirty"], ["doc"]):
        options = ["--offline", "--all-features"]
        done = run([toolchains.cargo(), *command, *options], cwd=awkward / "rust")
        assert "warning" not in done.stderr
    done = run([toolchains.cabal(), "check"], cwd=awkward / "haskell")
    assert "No errors or warnings" in done.stdout
