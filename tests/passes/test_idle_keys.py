"""Keys that have no effect where they stand, and misuses of the keys that must have one."""

import pytest

import bindsmith
from bindsmith.commands.job import Job, job_options
from bindsmith.commands.load import load
from bindsmith.model.diagnostics import Log
from tests import toolchains
from tests.support import ROOT, errors_of, write_api

COMMON = """
opaque: {Thing: }
structs: {Point: {fields: [x: i32]}}
functions:
  release: {params: [p: void*]}
  on_linux: {targets: linux, params: [p: void*]}
"""
OUT = "dir: out"


def warnings_of(inputs, **options):
    log = Log()
    load(Job(**job_options(input=inputs, **options)), log)
    return log.warnings


def with_param(keys):
    others = "n: usize, got: {type: usize*, dir: out}, iid: const guid*"
    return f"{COMMON}  f: {{params: [p: {{{keys}}}, {others}]}}"


def assert_reported(api, key, reason):
    (warning,) = warnings_of(api)
    assert warning.message.startswith(f"`{key}` has no effect on ")
    assert reason in warning.message
    assert warning.text[warning.column - 1 :].startswith(f"{key}:")
    assert errors_of(api, strict=True) == (warning,)


@pytest.mark.parametrize(
    ("keys", "key", "reason"),
    [
        (f"type: u8**, {OUT}, length: n, free: release", "free", "with a length"),
        ("type: void**, free: release", "free", "not a result"),
        ("type: void**, dir: inout, free: release", "free", "not a result"),
        (f"type: i32*, {OUT}, free: release", "free", "neither a pointer"),
        (f"type: void**, {OUT}, free: release, borrowed: true", "free", "`borrowed`"),
        (f"type: IUnknown**, {OUT}, free: release", "free", "releases itself"),
        (f"type: void**, {OUT}, free: on_linux", "free", "does not exist on"),
        ("type: Thing*, borrowed: true", "borrowed", "not a result"),
        (f"type: i32*, {OUT}, borrowed: true", "borrowed", "nobody frees"),
        (f"type: IUnknown**, {OUT}, length: n, borrowed: true", "borrowed", "a length"),
        ("type: f32*, size: 3, borrowed: true", "borrowed", "does not allocate"),
        ("type: i32, string: true", "string", "does not hold characters"),
        ("type: char*, string: true", "string", "may write"),
        ("type: const char**, string: true", "string", "only a result"),
        (f"type: char**, {OUT}, string: true", "string", "who owns the text"),
        (f"type: u8*, {OUT}, length: got", "length", "is only an output"),
        ("type: Thing*, length: n", "length", "no fixed size"),
        ("type: u8*, length: 0", "length", "is 0"),
        ("type: u8*, length: n, reserved: true", "length", "`reserved`"),
        ("type: Point*, byte_length: n", "byte_length", "in bytes"),
        ("type: i32, array: true", "array", "neither a pointer"),
        ("type: i32*, array: true, length: n", "array", "also has a length"),
        ("type: i32, optional: true", "optional", "cannot be null"),
        (f"type: const i32*, {OUT}", "dir", "`const`"),
        (f"type: char*, {OUT}", "dir", "how much room"),
        (f"type: IUnknown*, {OUT}", "dir", "is an object"),
        ("type: void**, length: n, iid_from: iid", "iid_from", "one object"),
        ("type: Point, reserved: true", "reserved", "is zeroed"),
        ("type: i32, retained: true", "retained", "not a pointer"),
        ("type: i32, scope: call", "scope", "not a callback"),
        ("type: const char*, or_id: true", "or_id", "not passed as text"),
        (
            f"type: void**, {OUT}, free: release, borrowed_if_equal: n",
            "borrowed_if_equal",
            "passed as it is",
        ),
    ],
)
def test_on_a_parameter(tmp_path, keys, key, reason):
    assert_reported(write_api(tmp_path, with_param(keys)), key, reason)


@pytest.mark.parametrize(
    ("text", "key", "reason"),
    [
        (
            "  f: {returns: i32, multiple_success: true}",
            "multiple_success",
            "not `hres",
        ),
        ("  f: {returns: i32, borrowed: true}", "borrowed", "nobody frees"),
        ("  f: {returns: void*, borrowed: true, free: release}", "free", "`borrowed`"),
        ("  f: {returns: void*, free: on_linux}", "free", "does not exist on"),
        (
            "  f: {returns: hresult, last_error: true, status: true}",
            "status",
            "already says whether",
        ),
        ("  f: {params: [n: i32], variadic: true, safe: true}", "safe", "variadic"),
        ("  f: {ordinal: 3}", "ordinal", "no library"),
        ("  f: {inline: true, library: z}\nheaders: [a.h]", "library", "the shim"),
        ("handles: {H: {type: void*, free: on_linux}}", "free", "does not exist on"),
        ("callbacks: {C: {returns: void*, free: release}}", "free", "a callback"),
        (
            "callbacks: {C: {params: [p: {type: u8*, length: 2}]}}",
            "length",
            "a callback",
        ),
        (
            "unions: {U: {fields: [x: {type: f32, string: true}]}}",
            "string",
            "characters",
        ),
        ("interfaces: {I: {methods: [M: {safe: true}]}}", "safe", "no reference count"),
    ],
)
def test_on_an_item(tmp_path, text, key, reason):
    assert_reported(write_api(tmp_path, COMMON + text), key, reason)


@pytest.mark.parametrize(
    "keys",
    [
        "type: i32, dir: in",
        f"type: char*, {OUT}, array: true",
        f"type: char*, {OUT}, string: true, length: n",
        f"type: u8**, {OUT}, size: got, free: release",
        f"type: Thing**, {OUT}, borrowed: true",
        "type: u8*, length: n, retained: true",
    ],
)
def test_a_key_that_holds_is_not_reported(tmp_path, keys):
    assert warnings_of(write_api(tmp_path, with_param(keys))) == []


def test_a_key_that_is_only_implied_is_not_reported(tmp_path):
    text = """
    safe: true
    callbacks: {C: {params: [p: "f32[4]"]}}
    functions: {f: {params: [n: i32], variadic: true}}
    """
    assert warnings_of(write_api(tmp_path, text)) == []


def test_of_an_importers_keys_only_free_is_reported(tmp_path):
    keys = "type: i32, optional: true, array: true, free: release"
    (warning,) = warnings_of(write_api(tmp_path, "origin: a.h" + with_param(keys)))
    assert warning.message.startswith("`free` has no effect on `p`")


def test_a_glob_is_reported_once_if_it_has_an_effect_nowhere(tmp_path):
    header = tmp_path / "t.h"
    header.write_text("void a(int n, const char *s); void b(int n); void c(int m);")
    edits = """
    edit:
      "*.*": {optional: true}
      "*.n": {string: true}
      c.m: {array: true}
      c.*: {doc: A later edit.}
    """
    options = {"overlay": write_api(tmp_path, edits, "o.yaml")}
    assert [warning.line for warning in warnings_of(header, **options)] == [4, 5]
    assert warnings_of(header, only="b", **options) == []


def test_strict_writes_nothing(tmp_path):
    api = write_api(tmp_path, with_param("type: void**, free: release"))
    with pytest.raises(bindsmith.BindsmithError):
        bindsmith.generate(api, lang="c", out=tmp_path / "out", strict=True)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_the_shipped_descriptions_have_none():
    paths = [
        path for path in ROOT.glob("metadata/*.yaml") if "overlay" not in path.name
    ]
    assert paths and [w for path in paths for w in warnings_of(path)] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "header", "package"),
    [
        ("zlib", "zlib.h", "zlib1g-dev"),
        ("sqlite", "sqlite3.h", "libsqlite3-dev"),
        ("vulkan", "vulkan/vulkan_core.h", "libvulkan-dev"),
    ],
)
def test_the_shipped_overlays_have_none(name, header, package):
    toolchains.apt(package)
    overlay = ROOT / f"metadata/{name}.overlay.yaml"
    warnings = warnings_of(f"/usr/include/{header}", overlay=overlay)
    assert [warning for warning in warnings if warning.file == str(overlay)] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("functions: {f: {ordinal: 0}}", "an ordinal of 0 is out of range"),
        (
            "functions: {f: {returns: void*, borrowed_if_equal: p}}",
            "names no parameter",
        ),
        (
            "functions: {f: {params: [p: {type: void**, undefined_if_returns: 0}]}}",
            "is not an integer",
        ),
        ("structs: {S: {fields: [x: {type: f32, default: sizeof}]}}", "cannot hold"),
        (
            'structs: {S: {fields: [x: {type: u8, default: sizeof}, y: "u8[255]"]}}',
            "cannot hold",
        ),
    ],
)
def test_a_key_that_cannot_be_met_is_an_error(tmp_path, text, message):
    (error,) = errors_of(write_api(tmp_path, text))
    assert message in error.message
