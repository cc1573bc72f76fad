"""An overlay picks by type with `where`, and a path may have a list of edits."""

import json

import jsonschema
import pytest
import yaml

import bindsmith
from tests.support import errors_of, load_api, write_api

API = """
aliases: {gchar: char, gboolean: i32, filename: const char*}
structs:
  Entry: {fields: [label: "char[16]", code: "gchar[4]", bytes: "u8[4]", next: Entry*]}
functions:
  lib_open: {params: [path: const char*, mode: const gchar*, out: char*], returns: i32}
  lib_has: {params: [name: filename, key: const char*], returns: gboolean}
  lib_close: {params: [code: i32]}
"""


def edited(folder, edits):
    overlay = write_api(folder, f"edit:\n  {edits}\n", "overlay.yaml")
    api = load_api(write_api(folder, API), overlay=overlay)
    return {item.name: item for item in api.items}


def documented(items):
    nodes = {}
    for name, item in items.items():
        members = getattr(item, "params", ()) or getattr(item, "fields", ())
        nodes |= {name: item} | {f"{name}.{m.name}": m for m in members}
    return {name for name, node in nodes.items() if node.doc}


@pytest.mark.parametrize(
    ("path", "where", "picked"),
    [
        ("lib_*.*", "type: const char*", "lib_open.path lib_open.mode lib_has.key"),
        ("lib_*.*", "type: const gchar*", "lib_open.mode"),
        ("lib_*.*", "type: [char*, filename]", "lib_open.out lib_has.name"),
        ("lib_*.*", "type: const char*, returns: gboolean", "lib_has.key"),
        ("lib_*", "returns: i32", "lib_open"),
        ("lib_*", "returns: void", "lib_close"),
        ('"*"', "type: i32", "gboolean"),
        ("Entry.*", 'type: "char[]"', "Entry.label Entry.code"),
        ("Entry.*", 'type: "char[4]"', "Entry.code"),
    ],
)
def test_what_is_picked(tmp_path, path, where, picked):
    items = edited(tmp_path, f"{path}: {{where: {{{where}}}, doc: Picked.}}")
    assert documented(items) == set(picked.split())


def test_a_list_runs_in_order_and_sees_earlier_edits(tmp_path):
    edits = """lib_*:
    - {where: {returns: gboolean}, returns: i32}
    - {where: {returns: i32}, doc: Status.}
    - {where: {returns: void}, rename: shut}"""
    items = edited(tmp_path, edits)
    assert documented(items) == {"lib_open", "lib_has"}
    assert "shut" in items and "lib_close" not in items
    overlay = yaml.safe_load((tmp_path / "overlay.yaml").read_text())
    jsonschema.validate(overlay, json.loads(bindsmith.schema("overlay")))


def test_only_what_is_picked_is_hidden(tmp_path):
    items = edited(tmp_path, "lib_*: {where: {returns: void}, hide: true}")
    assert {name for name in items if "lib_" in name} == {"lib_open", "lib_has"}


@pytest.mark.parametrize(
    ("edit", "message", "hint"),
    [
        ("lib_*.*: {where: {type: u64}, doc: x}", "nothing of this", "`const char*`"),
        ("lib_*: {where: {type: i32}, doc: x}", "nothing of this", "`FUNCTION.*`"),
        ("lib_*: [{doc: x}, {where: {returns: u8}}]", "nothing of this", "`i32`"),
        ("lob_*: {where: {returns: i32}, doc: x}", "matches nothing", ""),
        ("lib_*: {where: {}, doc: x}", "names no type", "type:"),
        ("lib_*: {where: {return: i32}, doc: x}", "unknown key", "`returns`"),
        ("lib_*: {where: i32, doc: x}", "expected a mapping", "type, returns"),
        ("lib_*.*: {where: {type: unsigned int}, doc: x}", "not a type", "sized"),
    ],
)
def test_mistakes(tmp_path, edit, message, hint):
    overlay = write_api(tmp_path, f"edit:\n  {edit}\n", "overlay.yaml")
    (error,) = errors_of(write_api(tmp_path, API), overlay=overlay)
    assert message in error.message and hint in error.hint
    assert error.line == 3


def test_aliases_that_never_end_are_the_checkers_to_report(tmp_path):
    api = write_api(
        tmp_path, "aliases: {A: B, B: A}\nfunctions: {f: {params: [a: A*]}}"
    )
    overlay = write_api(tmp_path, "edit: {f.*: {where: {type: u8*}}}", "overlay.yaml")
    assert any("matches nothing" in e.message for e in errors_of(api, overlay=overlay))
