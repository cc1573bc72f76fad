"""Interfaces in their C and their C++ form, and SAL."""

import pytest

from tests.c_header.headers import HARD, Read, sample, write
from tests.support import meaning

WINDOWS = ["x86_64-pc-windows-msvc", "i686-pc-windows-msvc"]


@pytest.mark.parametrize(
    "options",
    [
        {"clang_args": ["-x", "c++"]},
        {"target": WINDOWS},
        {"target": WINDOWS, "clang_args": ["-xc++"]},
    ],
)
def test_every_form_means_the_same(options):
    ours, plain = meaning(HARD / "com.h", **options), meaning(HARD / "com.h")
    for section in ("interfaces", "functions", "structs", "constants"):
        assert ours[section] == plain[section]


def test_bases_iids_and_results():
    read = sample("com")
    found = [(n, str(i.base), i.iid) for n, i in read.types.items() if n[0] == "I"]
    assert found == [
        ("IMarked", "IShape", "fedcba98-7654-3210-0001-020304050607"),
        ("IPolygon", "IMarked", "00000001-0002-0003-0405-060708090a0b"),
        ("IShape", "IUnknown", "5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13"),
    ]
    assert read.signature("IShape.Bounds") == "Box ()"
    assert (
        read.signature("IPolygon.Parent") == "hresult (const guid* riid, void** parent)"
    )
    assert read["Style"].flags


def test_annotations():
    read = sample("com")
    said = {
        p.name: (p.direction, p.length, p.byte_length, p.array, p.optional)
        for p in read["load"].params
    }
    assert said == {
        "data": ("in", None, "size", False, True),
        "size": (None, None, None, False, False),
        "pairs": ("in", None, None, True, False),
        "colour": ("in", 4, None, False, False),
        "state": ("inout", None, None, False, False),
        "made": ("out", None, None, False, False),
        "shape": ("out", None, None, False, False),
        "several": ("inout", None, None, True, False),
        "wrong": (None, None, None, False, False),
    }
    assert read["Ring.points"].length == "count"
    assert read["IPolygon.Points.points"].length == "room"
    assert read["IShape.Rename.name"].string and read["IShape.Rename.spare"].reserved


def test_a_base_is_found_from_the_slots_alone(tmp_path):
    text = """
        #define CALL __attribute__((ms_abi))
        struct IA; struct IB; struct IC;
        struct IAVtbl { int (CALL *One)(struct IA *This); };
        struct IA { struct IAVtbl *lpVtbl; };
        struct IBVtbl { int (CALL *One)(struct IB *This); void (CALL *Two)(struct IB *This); };
        struct IB { struct IBVtbl *lpVtbl; };
        struct ICVtbl { char (CALL *One)(struct IC *This); void (CALL *Two)(struct IC *This); };
        struct IC { struct ICVtbl *lpVtbl; };
    """
    read = Read(write(tmp_path, text))
    found = {name: (str(i.base), read.members(name)) for name, i in read.types.items()}
    assert found == {
        "IA": ("None", ["One"]),
        "IB": ("IA", ["Two"]),
        "IC": ("None", ["One", "Two"]),
    }
    assert read.api.com == "microsoft"


def test_slots_follow_the_targets_cpp():
    read = sample("classes")
    last = ["Log_unavailable", "destructor", "deleting_destructor"]
    assert read.members("ISink") == ["Write", "Flush", "Write", *last]
    assert read.members("IFile") == ["GetRate"]
    methods = Read(HARD / "classes.hpp", target=WINDOWS[0])["ISink"].methods
    assert [(m.name, [p.name for p in m.params]) for m in methods] == [
        ("Write", ["frame"]),
        ("Write", ["sample"]),
        ("Flush", []),
        ("Log_unavailable", []),
        ("deleting_destructor", ["flags"]),
    ]


def test_the_rest_of_cpp_is_reported():
    read = sample("classes")
    assert read.skipped.keys() == {
        *("Frame.peak", "Owner", "Ring", "Mixer.ring"),
        *("ISink.Log", "mangled", "adopt", "peek"),
    }
    assert read["Rate.Low"].scoped and read["Depth.Low"].value == -1
    assert read["CHANNELS"].c_spelling == "audio::CHANNELS"
