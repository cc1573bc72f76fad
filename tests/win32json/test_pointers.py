"""Which pointers become one value, in namespaces that no correction knows."""

import ctypes
import re

import pytest

from bindsmith.model.index import Index
from bindsmith.passes.calls.arguments import plan_arguments
from tests import toolchains
from tests.python.conftest import workshop  # noqa: F401
from tests.rust.crates import Crate
from tests.win32json.namespaces import (
    GUID,
    by_name,
    checked,
    function,
    kind,
    native,
    pointer,
    ref,
    slot,
    struct,
    typedef,
    write,
)

U32 = native("UInt32")
TYPES = [
    struct("SPOT", slot("x", U32), slot("y", U32)),
    struct("SPOT_CAPS", slot("x", U32)),
    typedef("BOOL", native("Int32")),
    typedef("HPEN", native("IntPtr")),
    typedef("PSTR", pointer(native("Byte"))),
    typedef("PWSTR", pointer(native("Char"))),
    kind("Com", "IPen", Guid=GUID, Methods=[]),
]
ATTRIBUTES = {"i": "In", "o": "Out", "c": "Const", "?": "Optional", "r": "RetVal"}
NAMED = {
    t["Name"]: ref(t["Name"], target="Com" if t["Kind"] == "Com" else "Default")
    for t in TYPES
}


def declared(text):
    """A function from `Name(Type* name:attributes, ...)`. A parameter is `In` by default."""
    name, params = re.fullmatch(r"(\w+)\((.*)\)", text).groups()
    slots = []
    for leaf, stars, own, marks in re.findall(r"(\w+)(\**) (\w+):?([\w?]*)", params):
        type_ = NAMED.get(leaf) or native(leaf)
        for _ in stars:
            type_ = pointer(type_)
        slots.append(slot(own, type_, *(ATTRIBUTES[mark] for mark in marks or "i")))
    return function(name, *slots)


def namespace(folder, *functions):
    return write(folder, types=TYPES, functions=list(map(declared, functions)))


def pointer_roles(folder, text):
    api = checked(namespace(folder, text))
    routine = next(item for item in api.items if item.kind == "function")
    planned = plan_arguments(routine, Index(api.items))
    return " ".join(
        "pointer" if a.role == "value" else a.role for a in planned if a.param.direction
    )


CASES = {
    # A count, under any name and in any place.
    "NextTickets(UInt32 cTickets, UInt64* pTickets:o, UInt32* pcFetched:o)": "pointer result",
    "MakeBrushIds(Int32 count, UInt32* ids:io)": "pointer",
    "Pull(SPOT* pSpot:o, UInt32 dwFlags, UInt16 howMany)": "pointer",
    "Pull(UInt32 k, IPen* ppPen:o, UInt32* got:o)": "pointer result",
    "Pull(UIntPtr quota, Double* pValue:o)": "pointer",
    "Pull(Byte n, HPEN* phPen:o)": "pointer",
    "Pull(UInt32 celt, BOOL* pResult:or)": "pointer",
    "CreatePen(UInt32 count, IPen* ppPen:o)": "pointer",
    "CreatePens(UInt32 k, HPEN* phPen:o)": "pointer",
    "Draw(SPOT* pSpot:ic, Int32 len)": "pointer",
    "Pull(UInt32* pcSpots:io, SPOT* pSpot:o?)": "reference pointer",
    "Measure(UInt32 count, UInt32* pSize:o)": "pointer",
    "Classify(UInt32 n, SPOT* spots:ic, UInt16* pKind:o)": "pointer pointer",
    # No count, and a name or a type that tells of several.
    "GetCorners(SPOT* corners:o)": "pointer",
    "GetTint(Single* color:o)": "pointer",
    "GetPens(IPen* rgpPen:o)": "pointer",
    "Load(Single* m:ic)": "pointer",
    "Load(Byte* pKey)": "pointer",
    "Query(UInt32 id, Int32* v:io)": "pointer",
    "Join(UInt16* dst:io, UInt16* src:ic)": "pointer pointer",
    "Run(PSTR* argv)": "pointer",
    # One value.
    "GetSpot(HPEN hPen, SPOT* lpSpot:o)": "result",
    "GetSpotAt(UInt32 index, UInt32 dwFlags, SPOT* pSpot:o)": "result",
    "GetCaps(SPOT_CAPS* pCaps:o, UInt32* pdwFlags:o)": "result result",
    "GetPens(IPen* ppPens:o)": "object_result",
    "GetSpots(SPOT** ppSpots:o, UInt32* pcSpots:o)": "result result",
    "Send(Void* data:ic, UInt32 cb, UInt32* pdwCookie:o)": "pointer result",
    "Move(SPOT* pSpot:ic, UInt32* pdwMode:io)": "reference reference",
    # Text.
    "Narrow(PSTR dst, UInt16* src:ic)": "pointer pointer",
    "Render(UInt32 id, PWSTR label)": "pointer",
    "Describe(PWSTR label, Int32 capacity, UInt32* pcNeeded:o)": "pointer result",
    "Open(PWSTR name:ic)": "text",
    "Open(PWSTR name, HPEN* phPen:o)": "text result",
    "Open(PWSTR name:i?)": "text",
}


@pytest.mark.parametrize("text", CASES)
def test_a_pointer_is_one_value_only_on_evidence(text, tmp_path):
    assert pointer_roles(tmp_path, text) == CASES[text]


@pytest.mark.parametrize(
    ("text", "length", "array"),
    [
        ("glGenTextures(Int32 n, UInt32* textures:io)", "n", False),
        ("glGenTextures(Int32 renamed, UInt32* textures:io)", None, True),
        ("glGenTextures(Int32 n, UInt32 textures)", None, False),
    ],
)
def test_a_correction_bends_to_other_versions(text, length, array, tmp_path):
    param = by_name(namespace(tmp_path, text))["glGenTextures"].params[1]
    assert (param.length, param.array) == (length, array)


def test_another_record_of_a_known_name_keeps_its_alignment(tmp_path):
    path = write(tmp_path, types=[struct("CONTEXT", slot("depth", U32))])
    assert by_name(path)["CONTEXT"].align is None


def test_an_overlay_vouches_for_one_value_and_for_a_string(tmp_path):
    path = namespace(tmp_path, "Pull(UInt32 k, SPOT* pSpot:o)", "Render(PSTR label)")
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text("""format: 1
edit:
  Pull.pSpot: {array: false}
  Render.label: {array: false, string: true, dir: in}
""")
    text = Crate(tmp_path, path, overlay=overlay).lib.read_text()
    assert "fn Pull(k: u32) -> SPOT" in text
    assert re.search(r"fn Render\(label: &[\w:]*CStr\)", text)


CALLS = (
    "NextTickets(UInt32 cTickets, UInt64* pTickets:o, UInt32* pcFetched:o)",
    "MakeBrushIds(Int32 count, UInt32* ids:io)",
    "CopyLabel(PSTR target, PSTR source:ic)",
    "GetSpot(SPOT* pSpot:o)",
)
SOURCE = """
#include <string.h>
void NextTickets(unsigned c, unsigned long long *t, unsigned *got) { for (*got = 0; *got < c; ++*got) t[*got] = 7; }
void MakeBrushIds(int count, unsigned *ids) { while (count--) ids[count] = 100 + count; }
void CopyLabel(char *target, const char *source) { strcpy(target, source); }
void GetSpot(unsigned *spot) { spot[0] = 1; spot[1] = 2; }
"""


@pytest.mark.slow
def test_rust_passes_such_arrays_only_in_unsafe_calls(tmp_path):
    (tmp_path / "main.c").write_text(SOURCE)
    (tmp_path / "safe.yaml").write_text("format: 1\nsafe: inferred\n")
    path = namespace(tmp_path, *CALLS)
    crate = Crate(tmp_path, path, overlay=tmp_path / "safe.yaml", library="mock")
    program = """#![deny(unused_unsafe)]
    fn main() {
        let (mut tickets, mut ids, mut label) = ([0u64; 3], [0u32; 2], [0u8; 3]);
        let fetched = unsafe { api::NextTickets(3, tickets.as_mut_ptr()) };
        unsafe { api::MakeBrushIds(2, ids.as_mut_ptr()) };
        unsafe { api::CopyLabel(label.as_mut_ptr().cast(), c"ab") };
        println!("{fetched} {tickets:?} {ids:?} {label:?} {}", api::GetSpot().y);
    }"""
    output = crate.run(program, tmp_path / "main.c", "libmock.so")
    assert output == "3 [7, 7, 7] [100, 101] [97, 98, 0] 2\n"
    with pytest.raises(toolchains.CommandFailed, match="E0308"):
        crate.run('fn main() { unsafe { api::CopyLabel(c"", c"ab") } }')


@pytest.mark.slow
def test_python_takes_memory_for_such_arrays(workshop, tmp_path):  # noqa: F811
    (tmp_path / "main.c").write_text(SOURCE)
    library = workshop.compile(tmp_path / "main.c")
    api = workshop.load(namespace(tmp_path, *CALLS), "tickets", library)
    tickets, label = (ctypes.c_uint64 * 3)(), bytearray(3)
    assert api.NextTickets(3, tickets) == 3
    api.CopyLabel(label, "ab")
    assert (list(tickets), label, api.GetSpot().y) == ([7, 7, 7], b"ab\0", 2)
    for text in ("", b""):
        with pytest.raises(TypeError, match="target is written to"):
            api.CopyLabel(text, "longer than the target")
