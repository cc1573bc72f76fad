import json
import re
import sys
from collections import Counter

import pytest

from bindsmith import import_api
from bindsmith.commands.load import collector_paused
from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import Record
from bindsmith.model.targets import SELECTORS
from bindsmith.passes.layout import Layouts
from bindsmith.readers import Request
from bindsmith.readers.win32json import folder, read
from tests.toolchains import ROOT, clang, mingw_gcc, run, win32json
from tests.win32json.namespaces import checked

pytestmark = pytest.mark.slow

RECORDS = """
    OVERLAPPED SYSTEM_INFO WIN32_FIND_DATAW WIN32_FIND_DATAA STARTUPINFOW MSG WNDCLASSEXW
    BITMAPFILEHEADER BITMAPINFO DEVMODEW LOGFONTW INPUT INPUT_RECORD DCB DEBUG_EVENT
    MEMORY_BASIC_INFORMATION VARIANT PROPVARIANT SAFEARRAY STATSTG DECIMAL TYPEDESC
    SHFILEOPSTRUCTW SHELLEXECUTEINFOW NOTIFYICONDATAW OPENFILENAMEW WAVEFORMATEX
    DLGTEMPLATE IMAGE_NT_HEADERS64 IMAGE_SYMBOL TOKEN_PRIVILEGES RAWINPUT EXCEPTION_RECORD
""".split()  # noqa: SIM905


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


def test_layouts_agree_with_clang_on_mingw_headers(tmp_path):
    mingw_gcc()
    api = checked(win32json(), *RECORDS)
    layouts = Layouts(Index(api.items))
    for target in SELECTORS["windows"]:
        records = [
            item
            for item in api.items
            if isinstance(item, Record)
            and item.name in RECORDS
            and target in item.targets
        ]
        assert len(records) == len(RECORDS)
        facts = []
        for record in records:
            layout, name = layouts.record(record, target), record.name
            facts += [
                f"sizeof({name}) == {layout.size}",
                f"_Alignof({name}) == {layout.align}",
            ]
            facts += [
                f"__builtin_offsetof({name}, {field.name}) == {offset}"
                for field, offset in zip(record.fields, layout.offsets, strict=True)
                # PartitionId is newer than MinGW's headers, and lies in their padding.
                if not re.match("Anonymous|_bitfield|PartitionId", field.name)
            ]
        source = tmp_path / f"{target.arch}.c"
        asserts = "".join(f'_Static_assert({fact}, "");\n' for fact in facts)
        source.write_text("#include <windows.h>\n" + asserts)
        flags = [f"--target={target.arch}-w64-mingw32", "-fsyntax-only", "-w"]
        run([clang(), *flags, "-isystem", "/usr/share/mingw-w64/include", source])
