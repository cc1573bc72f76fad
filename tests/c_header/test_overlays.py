"""Overlays, on a header."""

import json

import jsonschema
import pytest
import yaml

from bindsmith import BindsmithError
from tests.c_header.headers import Read, write
from tests.support import ROOT, errors_of, write_api

HEADER = """
    #include <stdint.h>
    /** All is well. */
    #define TL_OK 0
    #define TL_ERROR_IO (-1)
    #define TL_ERROR_TEXT "failed"
    #define TL_OPEN_READ 1
    #define TL_OPEN_ALL 0x80000001u
    #define TL_OPEN_MAX 9
    #ifdef _WIN32
    #define TL_OPEN_SHARED 2
    #endif
    typedef uint16_t tl_kind;
    #define TL_KIND_A 1
    #define TL_KIND_2D 2
    typedef struct tl_file_s *tl_file;
    struct tl_blob { int size; const char *data; };
    int tl_open(const char *path, unsigned mode, tl_file *file);
    int tl_read(tl_file file, char buffer[], int size);
    void tl_close(tl_file file);
    static int tl_scratch;
"""


@pytest.fixture
def overlaid(tmp_path):
    def options(*texts):
        paths = [write_api(tmp_path, t, f"{n}.yaml") for n, t in enumerate(texts)]
        return {"inputs": write(tmp_path, HEADER), "overlay": paths}

    return options


def test_groups(overlaid):
    text = """
        group:
          Status: [TL_OK, TL_ERROR_*]
          Mode: {constants: TL_OPEN_*, exclude: "*_MAX", flags: true}
          tl_kind: TL_KIND_*
        edit:
          tl_open: {returns: Status}
          Status.TL_OK: {rename: FINE}
    """
    read = Read(**overlaid(text))
    assert set(read.constants()) == {"TL_ERROR_TEXT", "TL_OPEN_MAX"}
    assert read.members("Status") == ["TL_ERROR_IO", "FINE"]
    assert (read["Status.FINE"].doc, read["Status.FINE"].c_spelling) == (
        "All is well.",
        "TL_OK",
    )
    assert [read.type(name) for name in ("Status", "Mode", "tl_kind")] == [
        "i32",
        "u32",
        "u16",
    ]
    assert read["Mode"].flags and read["tl_kind"].kind == "enum"
    assert str(read["tl_open"].returns) == "Status"


WIDTHS = """
    #define TL_OK 0
    typedef unsigned char tl_byte;
    typedef tl_byte *tl_bytes;
    struct tl_pair { tl_byte kind; short several[2]; int fits; };
    long long tl_get(tl_bytes out, void *any);
"""


@pytest.mark.parametrize(
    "edit, replaced",
    [
        ("tl_pair.kind: {type: Status}", "`tl_byte` that it replaces in `kind` has 1"),
        ('tl_pair.several: {type: "Status[2]"}', "in `several` has 2"),
        ("tl_get: {returns: Status}", "in `tl_get` has 8"),
        ("tl_get.out: {type: Status*}", "in `out` has 1"),
        ("tl_byte: {type: Status}", "in `tl_byte` has 1"),
    ],
)
def test_a_group_cannot_change_a_width(tmp_path, edit, replaced):
    overlay = write_api(tmp_path, f"group: {{Status: TL_OK}}\nedit:\n  {edit}")
    with pytest.raises(BindsmithError, match=f"`Status` has 4 bytes.*{replaced}"):
        Read(write(tmp_path, WIDTHS), overlay=[overlay])


@pytest.mark.parametrize(
    "group, edit",
    [
        ("TL_OK", "tl_pair.fits: {type: Status}"),
        ("TL_OK", "tl_get.any: {type: Status*}"),
        ("{constants: TL_OK, type: tl_byte}", "tl_pair.kind: {type: Status}"),
    ],
)
def test_a_group_that_keeps_the_width(tmp_path, group, edit):
    overlay = write_api(tmp_path, f"group: {{Status: {group}}}\nedit:\n  {edit}")
    assert Read(write(tmp_path, WIDTHS), overlay=[overlay]).members("Status")


def test_a_group_differs_where_its_constants_do(overlaid):
    options = overlaid("group: {Mode: TL_OPEN_*}")
    api = Read(**options, target=["x86_64-linux", "x86_64-windows"]).api
    found = [
        (i.targets[0].system, len(i.members)) for i in api.items if i.name == "Mode"
    ]
    assert found == [("linux", 3), ("windows", 4)]


def test_prefixes_renames_and_hiding(overlaid):
    text = """
        group: {tl_kind: TL_KIND_*}
        edit:
          tl_*: {strip_prefix: tl_}
          tl_kind.*: {strip_prefix: TL_KIND_, scoped: true}
          tl_close: {rename: shut}
          TL_*: {hide: true}
          tl_scratch: {hide: true}
    """
    read = Read(**overlaid(text))
    assert set(read.items) == {"blob", "file", "file_s", "kind", "open", "read", "shut"}
    assert read.members("kind") == ["A", "TL_KIND_2D"]
    assert (read["shut"].symbol, read.signature("shut")) == (
        "tl_close",
        "void (file file)",
    )
    assert not read.skipped


def test_lengths_directions_strings_and_nulls(overlaid):
    first = """
        edit:
          tl_*.size: {rename: count}
          tl_read.buffer: {byte_length: size, dir: out}
          tl_blob.data: {length: size}
          tl_open.path: {string: true, optional: true}
          tl_*.data: {optional: true}
    """
    read = Read(**overlaid(first, "edit: {tl_open.path: {optional: null}}"))
    buffer, path, data = (
        read["tl_read.buffer"],
        read["tl_open.path"],
        read["tl_blob.data"],
    )
    assert (buffer.byte_length, buffer.array, buffer.direction) == (
        "count",
        False,
        "out",
    )
    assert (data.length, data.optional) == ("count", True)
    assert (path.string, path.optional) == (True, False)


def test_a_glob_passes_over_what_a_key_does_not_fit(overlaid):
    read = Read(**overlaid("edit: {tl_*: {library: other}}"))
    assert read["tl_open"].library == "other"


def test_an_added_item_takes_the_place_of_the_inputs(overlaid):
    text = """
        library: tl
        handles: {tl_file: {type: tl_file_s*, free: tl_close}}
        constants: {EXTRA: {type: u8, value: 1}}
        edit: {tl_close: {rename: shut}}
    """
    read = Read(**overlaid(text))
    assert (read["tl_file"].kind, read["tl_file"].free) == ("handle", "shut")
    assert (read["EXTRA"].value, read.api.library) == (1, "tl")


def test_tags_follow_renames(tmp_path):
    api = """
        enums: {Kind: {values: {KIND_A: 0}}}
        structs:
          A: {fields: [x: i32]}
          Any: {fields: [kind: Kind, data: {type: void*, tag: kind, cases: {KIND_A: A}}]}
    """
    edits = "edit: {Any.kind: {rename: which}, Kind.*: {rename: FIRST}, A: {rename: B}}"
    read = Read(write_api(tmp_path, api), overlay=write_api(tmp_path, edits, "o.yaml"))
    (case,) = read["Any.data"].cases
    assert (read["Any.data"].tag, case.name, str(case.type)) == ("which", "FIRST", "B")


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("edit: {tl_opne: {hide: true}}", 8, "did you mean `tl_open`"),
        ("edit: {tl_open.pth: {string: true}}", 8, "did you mean `path`"),
        ("edit: {tl_open.path: {hide: true}}", 23, "would change the ABI"),
        ("edit: {tl_blob: {dir: out}}", 18, "does not apply to the record"),
        ("edit: {tl_open: {strip_prefix: x}}", 18, "`strip_prefix` does not apply"),
        ("edit: {tl_open.mode: {dir: out}}", 28, "not a pointer"),
        ("edit: {tl_read.buffer: {length: n}}", 33, "names no parameter"),
        ("edit: {tl_open: {returns: Gone}}", 27, "unknown type `Gone`"),
        ("edit: {tl_open: {rename: tl_read}}", 8, "`tl_read`"),
        ("group: {S: [TL_OK, TL_ERROR_TEXT]}", 12, "no integer constant"),
        ("group: {S: {constants: TL_OK, exclude: X}}", 40, "nothing in the group"),
        ("group: {S: {constants: TL_ERROR_IO, type: u8}}", 12, "out of range"),
    ],
)
def test_faults_point_into_the_overlay(overlaid, text, column, message):
    (error,) = errors_of(**overlaid(text))
    assert f"0.yaml:2:{column}" in str(error) and message in str(error)


@pytest.mark.slow
def test_the_repositorys_overlays_fit_the_schema():
    schema = json.loads((ROOT / "schemas/overlay.schema.json").read_text())
    paths = list(ROOT.glob("metadata/*.overlay.yaml"))
    assert paths
    for path in paths:
        jsonschema.validate(yaml.safe_load(path.read_text()), schema)
