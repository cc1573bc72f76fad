"""Equal meanings give no changes, and no other two do."""

import json
import random

import pytest
from msgspec.structs import replace

import bindsmith
from bindsmith.diff.compare import compare
from bindsmith.diff.side import Side
from bindsmith.model.api import Api
from bindsmith.model.items import Field, Item, Record
from bindsmith.model.types import PRIMITIVES
from tests.support import EVERYTHING, ROOT, SHAPES, load_api

MACHINE = ROOT / "metadata/stack_machine.yaml"
LARGER = [
    *sorted((ROOT / "metadata").glob("*.yaml")),
    *sorted(ROOT.glob("tests/data/cases/*.h")),
]
INPUTS = [EVERYTHING, SHAPES, MACHINE] + [
    pytest.param(path, marks=pytest.mark.slow)
    for path in LARGER
    if path not in (SHAPES, MACHINE) and "overlay" not in path.name
]


def shuffled(data, rng):
    """Whatever has an order in the ABI is a list, so any mapping may be reordered."""
    if isinstance(data, dict):
        keys = rng.sample(list(data), len(data))
        return {key: shuffled(data[key], rng) for key in keys}
    return [shuffled(part, rng) for part in data] if isinstance(data, list) else data


@pytest.mark.parametrize("path", INPUTS, ids=lambda path: path.name)
def test_itself_its_import_and_a_reordered_copy(tmp_path, path):
    imported, reordered = tmp_path / "1.0.json", tmp_path / "reordered.json"
    bindsmith.import_api(path, out=imported)
    data = shuffled(json.loads(imported.read_text()), random.Random(1))
    reordered.write_text(json.dumps(data))
    for old, new in ((path, path), (path, imported), (reordered, path)):
        report = bindsmith.diff(old, new)
        assert (report.changes, report.bump) == ((), "none")


def test_a_header_with_its_declarations_reordered(tmp_path):
    parts = [
        "enum { A, B };",
        "struct S { union { int a; }; };",
        "void f(void (*g)(int));",
    ]
    parts += ["struct T { struct { int b; } in; };", "#define N 3", "enum { C = 9 };"]
    (tmp_path / "old.h").write_text("\n".join(parts))
    (tmp_path / "new.h").write_text("\n".join(parts[::-1]))
    assert bindsmith.diff(tmp_path / "old.h", tmp_path / "new.h").changes == ()


def changes_between(old, new):
    return compare(Side(old), Side(new))


class Kernel(Item, frozen=True, kw_only=True):
    kind = "kernel"
    threads: int = 1


class ShyField(Field, frozen=True, kw_only=True):
    shy: bool = False


def test_a_kind_of_item_that_no_rule_knows_is_a_break():
    one, other = (Api(items=(Kernel(name="k", threads=n),)) for n in (1, 2))
    (change,) = changes_between(one, other)
    assert (change.level, change.message) == (
        "abi",
        "kernel `k` changes `threads` from `1` to `2`",
    )
    assert [c.level for c in changes_between(one, Api())] == ["abi"]
    assert [c.rule for c in changes_between(Api(), one)] == ["item-added"]
    assert changes_between(one, one) == []


def test_an_attribute_that_no_rule_knows_is_a_break():
    fields = (ShyField(name="x", type=PRIMITIVES["u8"], shy=v) for v in (False, True))
    old, new = (Api(items=(Record(name="S", fields=(field,)),)) for field in fields)
    assert [c.rule for c in changes_between(old, new)] == ["unclassified-change"]


# These say where facts came from, or whether a record is written inside another.
NO_FACTS = {"place", "places", "c_spelling", "module", "origin", "nested", "url"}
NO_FACTS_OF_AN_API = {"name", "version"}
# Another text here would name nothing, which the checker refuses.
REFERENCES = {"name", "kind", "extends", "iid_from", "length", "byte_length", "tag"}
REFERENCES |= {"stride"}
CHOICES = {
    "convention": "fastcall",
    "com": "microsoft",
    "direction": "inout",
    "quantifier": "many",
    "category": "tuple",
    "byte_order": "little",
    "type": "u64",
    "magic_type": "u64",
}


def edits(node):
    """Copies of a node, each with one plain attribute of one part changed."""
    for name in node.__struct_fields__:
        value = getattr(node, name)
        if name in NO_FACTS or (isinstance(node, Api) and name in NO_FACTS_OF_AN_API):
            continue
        if isinstance(value, bool) and name != "anonymous":
            others = [not value]
        elif isinstance(value, int):
            others = [value * 2 or 1]
        elif isinstance(value, str) and name not in REFERENCES:
            others = [CHOICES.get(name, value + "x")]
        elif value is None and name == "deprecated":
            others = [""]
        elif hasattr(value, "place"):
            yield from (
                ((name, *way), replace(node, **{name: v})) for way, v in edits(value)
            )
            continue
        elif isinstance(value, tuple) and value and hasattr(value[0], "place"):
            for turn, part in enumerate(value):
                for way, edited in edits(part):
                    parts = (*value[:turn], edited, *value[turn + 1 :])
                    yield (part.name, *way), replace(node, **{name: parts})
            continue
        else:
            others = []
        yield from (((name,), replace(node, **{name: o})) for o in others if o != value)


@pytest.mark.slow
@pytest.mark.parametrize("path", [EVERYTHING, MACHINE], ids=lambda path: path.name)
def test_every_attribute_of_the_model_is_seen(path):
    api = load_api(path)
    old = Side(api)
    results = {way: compare(old, Side(edited)) for way, edited in edits(api)}
    assert len(results) > 200
    assert [way for way, changes in results.items() if not changes] == []
