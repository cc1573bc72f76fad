"""A damaged input gives bindings or an error with its file, and never a traceback.

`BINDSMITH_DAMAGES` sets how many damaged copies of each input are tried.
"""

import copy
import json
import os
import random
import traceback

import pytest
import yaml

import bindsmith
from bindsmith.commands.job import Job
from bindsmith.commands.load import load
from bindsmith.commands.rendering import render_languages
from bindsmith.model.diagnostics import Log
from tests.support import EVERYTHING, ROOT, SHAPES
from tests.win32json import namespaces as w

COUNT = int(os.environ.get("BINDSMITH_DAMAGES", "40"))
ODD_VALUES = (
    *(None, True, 0, -1, 7, 1 << 70, 1.5, "", " ", "*", "a.b", "0x", "1e999", "\0"),
    *("void", "u8[]", "u8[0]", "const", "IUnknown", "{}", "٣", "a*b*", "x" * 300),
    *([], {}, [[]], [None], {"a": None}, [{"a": {}}], {"type": "u8"}),
)
BYTE = w.native("Byte")
NAMESPACE = {
    "Constants": [w.constant("C", w.native("UInt32"), 1)],
    "Types": [
        w.struct("S", w.slot("a", BYTE), w.slot("b", w.pointer(w.ref("S")))),
        w.typedef("H", w.native("IntPtr"), FreeFunc="f"),
        w.kind("Enum", "E", Values=[{"Name": "A", "Value": 1}], IntegerBase="Int32"),
    ],
    "Functions": [
        w.function("f", w.slot("h", w.ref("H"), "In")),
        w.function("g", w.slot("p", w.several(BYTE, 1), "Out"), w.slot("n", BYTE)),
    ],
    "UnicodeAliases": [],
}
GRAMMAR = {
    "magic_number": "0x07230203",
    "major_version": 1,
    "minor_version": 6,
    "revision": 1,
    "instructions": [
        {"opname": "OpNop", "opcode": 0, "aliases": ["OpIdle"], "version": "1.0"},
        {
            "opname": "OpUse",
            "opcode": 1,
            "operands": [{"kind": "Mask"}, {"kind": "Pair", "quantifier": "*"}],
        },
    ],
    "operand_kinds": [
        {"category": "Id", "kind": "IdRef"},
        {"category": "Composite", "kind": "Pair", "bases": ["IdRef", "IdRef"]},
        {
            "category": "BitEnum",
            "kind": "Mask",
            "enumerants": [
                {"enumerant": "A", "value": "0x1", "parameters": [{"kind": "IdRef"}]}
            ],
        },
    ],
}
OVERLAY = """
format: 1
edit:
  Path.points: {optional: true, length: count}
  Fill.FILL_*: {scoped: true}
  ICanvas.Draw.path: {dir: in, rename: what}
  shapes_create_canvas: {rename: create, safe: true}
  Colour: {hide: true}
"""


def plain(text):
    return yaml.load(text, yaml.BaseLoader)


INPUTS = {
    "everything": plain(EVERYTHING.read_text()),
    "stack_machine": plain((ROOT / "metadata/stack_machine.yaml").read_text()),
    "tensor": plain((ROOT / "metadata/tensor.yaml").read_text()),
    "arrays": plain((ROOT / "tests/arrays/kernels.yaml").read_text()),
    "Main": json.loads(json.dumps(NAMESPACE)),
    "grammar": GRAMMAR,
    "overlay": plain(OVERLAY),
}


def positions(data):
    keys = data if isinstance(data, dict) else range(len(data))
    for key in keys:
        yield data, key
        if isinstance(data[key], dict | list):
            yield from positions(data[key])


def damaged(data, dice):
    data = copy.deepcopy(data)
    places = list(positions(data))
    (holder, key), (donor, other) = dice.choice(places), dice.choice(places)
    roll = dice.random()
    if roll < 0.15:
        del holder[key]
    elif roll < 0.3 and isinstance(holder, dict):
        holder[str(other)] = holder.pop(key)
    elif roll < 0.6:
        holder[key] = copy.deepcopy(donor[other])
    else:
        holder[key] = dice.choice(ODD_VALUES)
    text = json.dumps(data)
    if dice.random() < 0.15:
        at = dice.randrange(len(text))
        text = (
            text[:at] + dice.choice('[]{}*&!"\\:#\t0') + text[at + dice.randrange(3) :]
        )
    return text


def attempt(path, is_overlay):
    """Whether it was accepted."""
    job = Job(input=(SHAPES,), overlay=(path,)) if is_overlay else Job(input=(path,))
    try:
        render_languages(load(job, Log()), job)
    except bindsmith.BindsmithError as error:
        assert all(each.file for each in error.diagnostics), str(error)
        return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize("name", INPUTS)
def test_damage(tmp_path, name):
    dice, crashes, refused = random.Random(name), {}, 0
    (tmp_path / f"{name}.json").write_text(json.dumps(INPUTS[name]))
    assert attempt(tmp_path / f"{name}.json", name == "overlay")
    for number in range(COUNT):
        is_yaml = number % 2 and name not in ("Main", "grammar")
        (path := tmp_path / str(number) / f"{name}.json").parent.mkdir()
        path = path.with_suffix(".yaml") if is_yaml else path
        path.write_text(damaged(INPUTS[name], dice))
        try:
            refused += not attempt(path, name == "overlay")
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            crashes[f"{where.filename}:{where.lineno}"] = f"{path}: {error!r:.200}"
    assert not crashes, "\n".join(f"{at}: {what}" for at, what in crashes.items())
    assert refused
