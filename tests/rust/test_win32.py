"""Win32 from win32json: all of it, its features, and a program under Wine.

`BINDSMITH_FEATURES=each` checks every feature alone, and `=all` all of them together.
"""

import os
import random
import tomllib

import pytest

from bindsmith.backends.rust.runtime import FEATURES
from tests import toolchains
from tests.rust.crates import Crate
from tests.toolchains.cache import install

pytestmark = pytest.mark.slow
WINDOWS_CRATE = 'windows = { version = "=0.62.2", features = ["Win32_System_Com"] }'
USED = [
    "CreateFileW",
    "WriteFile",
    "ReadFile",
    "DeleteFileW",
    "EnumSystemLocalesEx",
    "HKEY_CURRENT_USER",
    "RegCreateKeyExW",
    "RegSetValueExW",
    "RegQueryValueExW",
    "RegDeleteKeyW",
    "CreateStreamOnHGlobal",
    "E_CHANGED_STATE",
]
EXPECTED = """while open: Some(32)
read: written
deleted: system error 2: File not found. 0x80070002
locales: true
registry: 0 REG_BINARY [1, 2, 3]
copied: 100000 true
panicked: E_UNEXPECTED
windows crate: theirs, ours
owners: 1
named: E_CHANGED_STATE HRESULT (0x80070002): File not found.
"""


def features_of(crate):
    """For each module's feature, all that it turns on."""
    direct = tomllib.loads((crate.folder / "Cargo.toml").read_text())["features"]
    closures = {}
    for feature in sorted(direct.keys() - set(FEATURES)):
        found = closures[feature] = [feature]
        for each in found:
            found += [name for name in direct[each] if name not in found]
    return closures


def test_all_of_it_is_generated_and_features_stand_alone(tmp_path):
    crate = Crate(tmp_path, toolchains.win32json())
    closures = features_of(crate)
    # A registry takes 300 features, and each module that cannot have one is in the README.
    assert len(closures) + len(FEATURES) == 300
    featureless = (crate.folder / "README.md").read_text().partition("| Module |")[2]
    modules = len(list(toolchains.win32json().glob("*.json")))
    assert len(closures) + featureless.count("\n| `") == modules
    # Of more than 130,000 items.
    assert len(crate.skipped) <= 20, crate.skipped
    assert crate.long_lines() == []
    crate.env["CARGO_INCREMENTAL"] = "0"
    extent = os.environ.get("BINDSMITH_FEATURES")
    if extent == "all":
        assert (
            "warning" not in crate.cargo("check", "--all-features", timeout=3600).stderr
        )
        return
    # Features that turn on the same modules are one build.
    chosen = list({frozenset(c): name for name, c in closures.items()}.values())
    if extent != "each":
        small = [name for name in chosen if len(closures[name]) <= 4]
        chosen = random.Random(1).sample(small, 3)
    faults = {}
    for count, feature in enumerate(sorted(chosen, key=lambda f: len(closures[f])), 1):
        done = crate.cargo("check", f"--features={feature}", check=False, timeout=3600)
        if done.returncode or "warning" in done.stderr:
            faults[feature] = done.stderr[:2000]
        print(
            f"{count}/{len(chosen)} {feature}: {faults.get(feature, 'ok')}", flush=True
        )
        crate.cargo("clean")
    assert faults == {}


def test_namespaces_with_all_features_and_on_other_architectures(tmp_path):
    only = ["System.Threading", "System.Diagnostics.Debug.WebApp", "CONTEXT"]
    crate = Crate(tmp_path, toolchains.win32json(), only=only)
    crate.cargo("clippy", "--all-features", "--", "-D", "warnings")
    cfgs = [f'feature="{feature}"' for feature in features_of(crate)]
    for triple in ("i686-pc-windows-msvc", "aarch64-pc-windows-msvc"):
        assert toolchains.rust_check(crate.lib, triple, cfgs).stderr == ""


def test_files_callbacks_the_registry_and_streams_under_wine(tmp_path):
    crate = Crate(tmp_path, toolchains.win32json(), only=USED)
    for features in (["implement"], ["implement", "dynamic"]):
        user = crate.user("windows.rs", *features, dependencies=WINDOWS_CRATE)
        install("the windows crate", [toolchains.cargo(), "fetch"], cwd=user)
        program = toolchains.cargo_build_windows(user)
        output = toolchains.run_wine(program, cwd=tmp_path)
        assert output.splitlines() == EXPECTED.splitlines()
