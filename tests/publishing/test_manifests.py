"""Odd licences, text and modules still make packages that can be published."""

import json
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


PEOPLE = {
    "repository": 'https://example.org/a?b="c"#d',
    "homepage": "https://example.org/{{home}}",
    "documentation": "https://example.org/a\\b",
    "authors": ['Zoë "Z" Back\\slash <zoe+z@example.org>', "-- The Team, Inc."],
    "keywords": ["zip", "data compression"],
}


def as_yaml(keys):
    return "\n".join(f"{key}: {json.dumps(value)}" for key, value in keys.items())


def test_each_manifest_has_the_people_and_places_as_text(tmp_path):
    assert generate(tmp_path, as_yaml(PEOPLE)).warnings == ()
    cargo = tomllib.loads((tmp_path / "rust/Cargo.toml").read_text())["package"]
    hyphenated = {"keywords": ["zip", "data-compression"]}
    assert {key: cargo[key] for key in PEOPLE} == PEOPLE | hyphenated
    pip = tomllib.loads((tmp_path / "python/pyproject.toml").read_text())["project"]
    assert pip["authors"] == [
        {"name": 'Zoë "Z" Back\\slash', "email": "zoe+z@example.org"},
        {"name": "-- The Team, Inc."},
    ]
    assert pip["keywords"] == PEOPLE["keywords"]
    urls = ("repository", "homepage", "documentation")
    assert pip["urls"] == {key.title(): PEOPLE[key] for key in urls}


@pytest.mark.slow
def test_cabal_reads_the_people_and_places_back(tmp_path):
    generate(tmp_path, as_yaml(PEOPLE), "haskell")
    env = {"LC_ALL": "C.UTF-8"}
    run([toolchains.cabal(), "format"], cwd=tmp_path / "haskell", env=env)
    fields = dict(
        re.findall(r"([\w-]+): +(.*)", (tmp_path / "haskell/api.cabal").read_text())
    )
    assert fields["location"] == PEOPLE["repository"]
    assert fields["homepage"] == PEOPLE["homepage"]
    assert fields["x-keywords"] == "zip, data compression"
    assert ", ".join(PEOPLE["authors"]) in (tmp_path / "haskell/api.cabal").read_text()


def test_keywords_that_a_crate_cannot_have_are_reported(tmp_path):
    result = generate(tmp_path, "keywords: [größe, a, b, c, d, e, f]", "rust")
    cargo = tomllib.loads((tmp_path / "rust/Cargo.toml").read_text())["package"]
    assert cargo["keywords"] == [*"abcde"]
    assert [w.message.split("`")[1] for w in result.warnings] == ["größe", "f"]


@pytest.mark.parametrize(
    "text",
    [
        "repository: git@example.org:a/b",
        'homepage: "https://a\\nb: c"',
        'authors: ["A <not an address>"]',
        'authors: ["A\\nlicense: B"]',
        "keywords: zip, lz",
        "rust_crate: 7z-sys",
        'rust_links: "a b"',
        "libraries: {z: {pkg_config: --libs}}",
        "libraries: {z: {pkg_config: zlib < 2}}",
        "libraries: {z: {soname: '1'}}",
        "libraries: {z: {windows_name: zlib1.dll}}",
        "libraries: {libz.so.1: {windows_name: zlib1}}",
        "libraries: {z.dll: {soname: libz.so.1}}",
    ],
)
def test_misused_keys_are_errors_with_their_place(tmp_path, text):
    (error,) = errors_of(write_api(tmp_path, text))
    assert error.line == 2 and error.hint


def test_a_misspelt_library_is_reported(tmp_path):
    (warning,) = generate(
        tmp_path, "library: zstd\nlibraries: {zsdt: }", "rust"
    ).warnings
    assert warning.line == 3 and "`zstd`" in warning.hint


def test_import_keeps_the_keys_and_diff_judges_them(tmp_path):
    keys = {"rust_crate": "z-sys", "rust_links": "z", "library": "z"}
    keys |= PEOPLE | {"libraries": {"z": {"pkg_config": "zlib", "soname": "libz.so.1"}}}
    keys["libraries"]["z"]["windows_name"] = "z1"
    old, new = write_api(tmp_path, as_yaml(keys)), tmp_path / "new.json"
    bindsmith.import_api(old, out=new)
    assert json.loads(new.read_text()).items() >= keys.items()
    for before, after, level in (
        ("so.1", "so.2", "abi"),
        ("z1", "z2", "abi"),
        ("z-sys", "libz-sys", "source"),
        ("zlib", "zlib-ng", "compatible"),
    ):
        new.write_text(json.dumps({"format": 1} | keys).replace(before, after))
        assert [change.level for change in bindsmith.diff(old, new).changes] == [level]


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
