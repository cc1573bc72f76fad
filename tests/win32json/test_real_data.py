import json
import sys
from collections import Counter

import pytest

from bindsmith import import_api
from bindsmith.commands.load import collector_paused
from bindsmith.model.diagnostics import Log
from bindsmith.readers import Request
from bindsmith.readers.win32json import folder, read
from tests.toolchains import ROOT, run, win32json
from tests.win32json.namespaces import checked

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _quickly():
    with collector_paused():
        yield


@pytest.mark.parametrize("version", ["31.0.4", "10.3.16"])
def test_all_of_it_checks_and_nothing_is_lost(version):
    api = checked(win32json(version))
    skipped = {item.name for item in api.skipped}
    expected, members = set(), Counter()
    for path in win32json(version).glob("*.json"):
        file = json.loads(path.read_bytes())
        entries = file["Constants"] + file["Types"] + file["Functions"]
        names = {entry["Name"] for entry in entries} | {*file["UnicodeAliases"]}
        expected |= {(path.stem, n) for n in names - skipped - {"HRESULT", "IUnknown"}}
        for entry in file["Types"]:
            for key in ("Fields", "Values", "Methods"):
                members[key] += len(entry.get(key, ())) * (entry["Name"] != "IUnknown")
    stand_ins = {name.rpartition(".")[2] for name in skipped if "." in name}
    top = [item for item in api.items if not getattr(item, "nested", False)]
    found = {(item.module, item.name) for item in top}
    assert found >= expected
    # Nested structs with no fields are opaque, and have no `nested` to tell them by.
    nested = {
        "TP_CALLBACK_ENVIRON_V3__ACTIVATION_CONTEXT",
        "NC_ADDRESS_pAddrInfo",
        "MDL_Process",
    }
    assert {name for _, name in found - expected} - nested == stand_ins
    assert len(skipped) < 10
    # SLIST_ENTRY is aligned only on 64-bit targets, so its one field is there twice.
    members["Fields"] += 1
    # win32json lost the first field of userSTGMEDIUM, which the reader puts back.
    members["Fields"] += 1
    for key, own in {
        "Fields": "fields",
        "Values": "members",
        "Methods": "methods",
    }.items():
        assert sum(len(getattr(item, own, ())) for item in top) == members[key]


def test_directml_parses_few_namespaces(monkeypatch):
    parsed, decode = [], folder._decode
    monkeypatch.setattr(
        folder, "_decode", lambda p, s: parsed.append(p.stem) or decode(p, s)
    )
    api = read([win32json()], Request(wanted=["AI.MachineLearning.DirectML"]), Log())
    assert sorted(parsed) == api.modules
    assert len(parsed) < 10


def test_an_import_reads_back_the_same(tmp_path):
    only = ["Networking.WinSock", "System.Registry", "System.Kernel", "PKEY_Title"]
    first, yaml, second = (tmp_path / name for name in ("a.json", "b.yaml", "c.json"))
    import_api(win32json(), out=first, only=only)
    import_api(first, out=yaml)
    import_api(yaml, out=second)
    assert first.read_bytes() == second.read_bytes()


def test_the_committed_directml_is_current(tmp_path):
    out = tmp_path / "directml.yaml"
    env = {"PYTHON": sys.executable, "PYTHONPATH": ROOT / "codegen"}
    run(["sh", ROOT / "metadata/import-directml.sh", win32json(), out], env=env)
    assert out.read_bytes() == (ROOT / "metadata/directml.yaml").read_bytes()
