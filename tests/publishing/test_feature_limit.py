"""A crate with too many modules to publish gives its smallest no feature."""

import tomllib

import pytest

import bindsmith
from tests.rust.crates import Crate
from tests.support import write_api

pytestmark = pytest.mark.slow

#: The first two are the smallest.
SPECIAL = """  Free: {structs: {Alone: {fields: [x: i32]}}}
  Tiny: {structs: {Small: {fields: [inner: Wide1]}}}
  Host: {interfaces: {IHost: {iid: 0c2f6e8d-7d3a-4f60-9a41-5b1e0c527b13,
    base: IUnknown, methods: [Take: {params: [small: Small*], returns: hresult},
      A: hresult, B: hresult, C: hresult, D: hresult]}}}
"""


def many_modules(count):
    fields = "{fields: [a: i32, b: i32, c: i32]}"
    big = (f"  Big{n}: {{structs: {{Wide{n}: {fields}}}}}\n" for n in range(count - 3))
    return f"format: 1\napi: api\nmodules:\n{SPECIAL}{''.join(big)}"


def features_of(crate):
    return tomllib.loads((crate.folder / "Cargo.toml").read_text())["features"]


def test_only_as_many_as_must_lose_their_feature(tmp_path):
    # Room is kept for `dynamic`, `export`, `implement` and `std`.
    assert {"Free", "Tiny"} <= features_of(Crate(tmp_path, many_modules(296))).keys()
    crate = Crate(tmp_path, many_modules(298))
    features = features_of(crate)
    assert len(features) <= 300 and len(features.keys() - {"implement", "std"}) == 296
    assert "| `Tiny` | `Big1` |" in (crate.folder / "README.md").read_text()
    crate.cargo_run("fn main() { api::Free::Alone::default(); }")
    uses = "fn main() { api::Tiny::Small::default(); let _ = api::Host::IHost::Take; }"
    crate.cargo_run(uses, "Big1", "Host", "implement")
    crate.lint("--features=Host,implement")


def test_another_package_uses_a_module_that_has_no_feature(tmp_path):
    base = write_api(tmp_path, "", "base.yaml")
    base.write_text(many_modules(298).replace("api: api", "api: base"))
    bindsmith.generate(base, lang="rust", out=tmp_path / "base")
    (tmp_path / "api").mkdir()
    crate = Crate(
        tmp_path / "api", "format: 1\naliases: {A: Small, B: Alone}", use=[base]
    )
    assert "warning" not in crate.cargo("check").stderr
