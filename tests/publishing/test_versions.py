"""Versions keep their order, as each ecosystem's own code compares them."""

import re
from itertools import pairwise

import pytest
from packaging.version import Version

import bindsmith
from bindsmith.backends.versions import cabal_version, cargo_version, python_version
from tests import toolchains
from tests.publishing.test_manifests import manifests
from tests.support import ROOT, write_api
from tests.toolchains import run
from tests.toolchains.crates import vendored, write_user

LADDER = """
    0.0.0-rc1 0.0.0 0.0.1-dev 0.9 0.9-post1 1.0.0-dev2 1.0.0.dev10 1.0a1 1.0.0-alpha.2
    1.0.0-alpha10 1.0b1 1.0.0-beta.3 1.0c1 1.0.0~rc2 1.0.0-RC.10 1.0 1.0.post0 1.0p1 1.0.1
    1.0.2 1.0.2a 1.0.2z 1.0.2za 1.1.9 1.2-rc1 1.2.3 1.2.3-post1 1.2.3.post2 1.2.3-r10
    1.2.4-dev1 1.2.4 1.2.4.1-beta1 1.2.4.1-rc1 1.2.4.1 1.2.4.1-post1 1.2.4.2 1.2.4.10
    1.2.5 1.99999.5 2.0.0-rc1 2 2024-05-01 2024-11-01
"""
ASCENDING = LADDER.split()
SEMVER = """fn main() {
    let all: Vec<semver::Version> = std::env::args().skip(1).map(|v| v.parse().unwrap()).collect();
    all.windows(2).filter(|v| v[0] >= v[1]).for_each(|v| println!("{} {}", v[0], v[1]));
    print!("{}", all.len());
}"""


def test_pip():
    spelled = list(map(python_version, ASCENDING))
    assert [str(Version(each)) for each in spelled] == spelled
    assert [(a, b) for a, b in pairwise(spelled) if Version(a) >= Version(b)] == []


@pytest.mark.slow
def test_cargo(tmp_path):
    """Cargo compares with the crate `semver`."""
    write_user(tmp_path, "semver", "1.0.26", SEMVER)
    vendored(tmp_path, {"semver": "1.0.26"})
    command = [toolchains.cargo(), "run", "-q", *map(cargo_version, ASCENDING)]
    assert run(command, cwd=tmp_path).stdout == str(len(ASCENDING))


@pytest.mark.slow
def test_cabal():
    spelled = " ".join(map(cabal_version, ASCENDING))
    lines = [
        "import Distribution.Parsec",
        "import Distribution.Version",
        f'let Just all = mapM simpleParsec (words "{spelled}") :: Maybe [Version]',
        "(length all, [(a, b) | (a, b) <- zip all (drop 1 all), a >= b])",
    ]
    done = run([toolchains.ghc(), *(word for line in lines for word in ("-e", line))])
    assert done.stdout == f"({len(ASCENDING)},[])\n"


def documented():
    page = (ROOT / "docs/publishing.md").read_text()
    rows = re.findall(r"^\| `(1.*?)` \| `(.*?)` \| `(.*?)` \| `(.*?)` \|$", page, re.M)
    assert len(rows) > 5
    return [(written, " ".join(spelled)) for written, *spelled in rows]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        *documented(),
        ("1.0.0-rc.1+build.5", "1.0.0-rc.1 1.0.0rc1 0.999999999.999999999.3.1"),
        ("01.02-beta.01", "1.2.0-beta.1 1.2b1 1.1.999999999.2.1"),
        ("2.1-nightly_007", "2.1.0-nightly.7 2.1.dev7 2.0.999999999.0.7"),
        ("OpenSSL 1.1.1c", "1.1.1+3 1.1.1.3 1.1.1.3"),
        ("10.0.19041.0", "10.0.19041 10.0.19041.0 10.0.19041.0"),
        ("2024-05-01", "2024.5.1 2024.5.1 2024.5.1"),
        ("latest", "0.0.0 0.0.0 0.0.0"),
    ],
)
def test_manifests_spell_them(tmp_path, written, expected):
    api = write_api(tmp_path, f"version: {written}")
    bindsmith.generate(api, lang="rust,python,haskell", out=tmp_path)
    assert " ".join(manifests(tmp_path, "version")) == expected
