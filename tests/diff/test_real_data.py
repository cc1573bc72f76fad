"""Two real upgrades, against counts made straight from the upstream JSON."""

import json
from collections import Counter

import pytest

import bindsmith
from tests.toolchains import win32json
from tests.toolchains.data import old_spirv_grammars, spirv_grammars

pytestmark = pytest.mark.slow

DIRECTML = "AI.MachineLearning.DirectML"


def read(path):
    return json.loads(path.read_text(encoding="utf-8-sig"))


def test_directml(tmp_path):
    folders = win32json("10.3.16"), win32json("31.0.4")
    old, new = (read(folder / f"{DIRECTML}.json") for folder in folders)
    kinds = [Counter(entry["Kind"] for entry in side["Types"]) for side in (old, new)]
    assert [(k["Struct"], k["Com"]) for k in kinds] == [(110, 11), (170, 12)]

    def names(side):
        sections = side["Types"] + side["Constants"] + side["Functions"]
        return {entry["Name"] for entry in sections}

    report = bindsmith.diff(*folders, only=DIRECTML)
    assert report.bump == "minor"
    added = [change for change in report.changes if change.rule == "item-added"]
    assert {change.item for change in added} == names(new) - names(old)
    assert Counter(change.kind for change in added)["struct"] == 170 - 110
    assert [change.item for change in added if change.kind == "interface"] == [
        "IDMLDevice1"
    ]

    def values(side):
        enums = (e for e in side["Types"] if e["Name"] in names(old))
        return {(e["Name"], v["Name"]) for e in enums for v in e.get("Values", ())}

    members = {(c.item, c.member) for c in report.changes if c.rule == "member-added"}
    assert {m for m in members if m[0].startswith("DML")} == values(new) - values(old)

    bindsmith.import_api(folders[1], only=DIRECTML, out=tmp_path / "imported.yaml")
    assert not bindsmith.diff(
        folders[1], tmp_path / "imported.yaml", only=DIRECTML
    ).changes


def test_a_function_is_followed_into_a_namespace_that_was_not_asked_for():
    folders = win32json("10.3.16"), win32json("31.0.4")
    changes = bindsmith.diff(*folders, only="Graphics.Direct3D12").changes
    assert [c.message for c in changes if c.item == "D3D11On12CreateDevice"] == [
        "function `D3D11On12CreateDevice` moves to `Graphics.Direct3D11on12`"
    ]


def numbered(entries, number, name):
    """For each number, its names and the kinds and quantifiers of its operands."""
    found = {}
    for entry in entries:
        operands = entry.get("operands", entry.get("parameters", ()))
        shape = [(o["kind"], o.get("quantifier", "")) for o in operands]
        names, _ = found.setdefault(int(str(entry[number]), 0), (set(), shape))
        names.update([entry[name], *entry.get("aliases", ())])
    return found


def test_spirv():
    files = [
        folder / "spirv.core.grammar.json"
        for folder in (old_spirv_grammars(), spirv_grammars())
    ]
    grammars = list(map(read, files))
    changes = bindsmith.diff(*files).changes
    old, new = (numbered(g["instructions"], "opcode", "opname") for g in grammars)
    opcodes = {
        n: code for side in (new, old) for code, (ns, _) in side.items() for n in ns
    }

    def reported(*rules):
        own = (c for c in changes if c.rule in rules and c.kind == "instruction")
        return {opcodes[change.item] for change in own}

    assert reported("item-added") == new.keys() - old.keys() != set()
    assert reported("opcode-removed", "opcode-changed") == old.keys() - new.keys()
    assert reported("item-renamed", "item-removed") == {
        code for code in old if old[code][0] - new[code][0]
    }
    reshaped = {code for code in old if old[code][1] != new[code][1]}
    assert reported("operands-changed") <= reshaped
    assert reshaped <= reported("operands-changed", "operand-reshaped")

    def required(shape):
        return sum(quantifier == "" for _, quantifier in shape)

    def results(shape):
        return [kind for kind, _ in shape if kind.startswith("IdResult")]

    assert reported("operands-changed") == {
        code
        for code in old
        if required(new[code][1]) > required(old[code][1])
        or len(new[code][1]) < len(old[code][1])
        or results(new[code][1]) != results(old[code][1])
    }

    old, new = (
        {
            k["kind"]: numbered(k.get("enumerants", ()), "value", "enumerant")
            for k in g["operand_kinds"]
        }
        for g in grammars
    )
    of_kinds = [change for change in changes if change.kind == "operand kind"]
    assert {
        c.item for c in of_kinds if c.rule == "item-added"
    } == new.keys() - old.keys()
    added = Counter(
        c.item for c in of_kinds if c.message.endswith("is added") and c.member
    )
    assert added == +Counter({k: len(new[k].keys() - old[k].keys()) for k in old})
    lost = {n for k in old for v in old[k] for n in old[k][v][0] - new[k][v][0]}
    assert (
        {c.member for c in of_kinds if c.rule == "enumerator-renamed"} == lost != set()
    )
