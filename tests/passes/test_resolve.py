"""The resolved model, and the plain data that is made of it."""

import json
import re
from typing import get_args

import pytest

import bindsmith
from bindsmith.backends.package import Package
from bindsmith.backends.plain_view import plain_view
from bindsmith.passes import resolve
from bindsmith.passes.calls import roles
from bindsmith.passes.resolve import Resolved
from tests.support import ROOT, SHAPES, load_api, write_api

VARYING = """
aliases:
  Unit: [{targets: windows, type: char16}, {targets: linux, type: char}]
interfaces:
  IPage: {base: IUnknown, methods: [Print: {params: [a: {type: const Unit*, string: true}]}]}
functions:
  print: {params: [a: {type: const Unit*, string: true}]}
  flush: void
"""
EVERY_ROLE = """
handles: {File: {type: void*, free: close, invalid: -1}}
callbacks: {Visit: {params: [x: i32]}}
functions:
  close: {params: [file: File]}
  release: {targets: linux, params: [block: void**]}
  name: {returns: char*, string: true, free: release}
  open: {params: [like: File], returns: File, borrowed_if_equal: like, last_error: true}
  all:
    params:
      - kept: {type: void*, retained: true}
      - visit: Visit
      - object: IUnknown*
      - one: {type: f32*, dir: inout}
      - some: {type: const u8*, length: n}
      - n: usize
      - text: {type: const wchar*, string: true}
      - none: {type: u32, reserved: true}
      - iid: const guid*
      - asked: {type: void**, dir: out}
      - made: {type: IUnknown**, dir: out, optional: true}
      - file: {type: File*, dir: out}
    returns: hresult
"""


def plans_in(tmp_path, text, **options):
    view = plain_view(Package(Resolved(load_api(write_api(tmp_path, text))), **options))
    items = json.loads(json.dumps(view))["items"]
    routines = [*items, *(m for item in items for m in item.get("methods", ()))]
    return {each["name"]: each["plans"] for each in routines if "plans" in each}


def test_an_item_has_a_variant_for_each_meaning(tmp_path):
    model = resolve.Resolved(load_api(write_api(tmp_path, VARYING)))
    declared = {item.name: item for item in model.declared.items}
    for target in model.api.targets:
        assert model.variant_of(declared["flush"], target) is declared["flush"]
        for routine in (declared["print"], *declared["IPage"].methods):
            (text,) = model.plan_of(model.variant_of(routine, target)).arguments
            assert text.encoding == ("utf-16" if target.windows else "utf-8")


def test_a_run_resolves_once_and_plans_each_call_once(tmp_path, monkeypatch):
    splits, planned = [], []
    split, plan = resolve.variants_by_meaning, resolve.plan_call
    monkeypatch.setattr(
        resolve, "variants_by_meaning", lambda *a: splits.append(a) or split(*a)
    )
    monkeypatch.setattr(
        resolve, "plan_call", lambda *a: planned.append(a[0].name) or plan(*a)
    )
    bindsmith.generate(SHAPES, lang=("rust", "c", "python", "haskell"), out=tmp_path)
    assert len(splits) == 1
    assert planned.count("Draw") == planned.count("shapes_create_canvas") == 1


@pytest.mark.parametrize(
    ("sized", "unsized"), [("windows", "linux"), ("linux", "windows")]
)
def test_diff_compares_the_wrapper_of_each_target(tmp_path, sized, unsized):
    text = f"""
    structs:
      Room:
        - {{targets: {sized}, fields: [size: u32]}}
        - {{targets: {unsized}, fields: [size: u32, rest: "u8[]"]}}
    functions:
      enter: {{params: [room: {{type: const Room*KEYS}}]}}
    """
    old = write_api(tmp_path, text.replace("KEYS", ""), "old.yaml")
    new = write_api(tmp_path, text.replace("KEYS", ", dir: in"), "new.yaml")
    changes = {change.rule: change for change in bindsmith.diff(old, new).changes}
    assert {t.split("-")[1] for t in changes["wrapper-changed"].targets} == {sized}


def test_plans_as_plain_data(tmp_path):
    plans = plans_in(tmp_path, EVERY_ROLE)
    close = {"module": "", "name": "close"}
    unknown = {"module": "", "name": "IUnknown"}
    (plan,) = plans["all"]
    assert {a.pop("name"): a for a in plan["arguments"]} == {
        "kept": {"role": "retained", "type": "void*"},
        "visit": {
            "role": "function_pointer",
            "callback": {"module": "", "name": "Visit"},
        },
        "object": {"role": "object", "interface": unknown},
        "one": {"role": "reference", "type": "f32", "mutable": True},
        "some": {"role": "slice", "type": "u8", "length": "n"},
        "n": {"role": "length", "type": "usize", "slices": ["some"]},
        "text": {"role": "text", "type": "wchar", "encoding": "wchar"},
        "none": {"role": "zero", "type": "u32"},
        "iid": {"role": "iid", "request": "asked"},
        "asked": {"role": "request", "iid": "iid"},
        "made": {"role": "object_result", "interface": unknown, "may_be_absent": True},
        "file": {"role": "result", "type": "File", "destructor": close},
    }
    assert plan["results"] == ["asked", "made", "file"]
    assert (plan["failure"], "returned" in plan) == ({"kind": "hresult"}, False)
    (plan,) = plans["open"]
    assert plan["failure"] == {"kind": "last_error", "values": [-1]}
    assert plan["returned"] == {
        "type": "File",
        "destructor": close,
        "unless_equal_to": "like",
    }
    assert plans["close"][0]["arguments"][0]["role"] == "consumed"


def test_a_destructor_is_only_in_the_plans_of_its_targets(tmp_path):
    plans = plans_in(tmp_path, EVERY_ROLE)["name"]
    assert {p["targets"][0].partition("-")[2]: p["returned"] for p in plans} == {
        "windows": {"type": "char*"},
        "linux": {
            "type": "char*",
            "encoding": "utf-8",
            "destructor": {"module": "", "name": "release"},
            "by_address": True,
        },
    }


@pytest.mark.parametrize("name", ["print", "Print"])
def test_plain_plans_differ_by_target(tmp_path, name):
    plans = plans_in(tmp_path, VARYING)[name]
    encodings = {t: p["arguments"][0]["encoding"] for p in plans for t in p["targets"]}
    assert len(plans) == 2
    assert (encodings["i686-windows"], encodings["i686-linux"]) == ("utf-16", "utf-8")


def test_raw_plans_add_nothing(tmp_path):
    (plan,) = plans_in(tmp_path, EVERY_ROLE, raw=True)["all"]
    assert {a["role"] for a in plan["arguments"]} == {"value", "function_pointer"}
    assert (plan["returned"], "failure" in plan) == ({"type": "hresult"}, False)


def test_the_manual_lists_every_role():
    table = (ROOT / "docs/extending.md").read_text().partition("| Role |")[2]
    listed = re.findall(r"^\| `(\w+)` \|", table.partition("\n\n")[0], re.M)
    assert listed == [role.role for role in get_args(roles.Argument)]
