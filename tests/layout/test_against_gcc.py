"""A record is disputed exactly when gcc's layout differs from the one that we give it."""

import os
import random
import re

import pytest
from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.targets import TARGETS
from bindsmith.model.types import Named, element_of
from bindsmith.passes.layout import Layouts
from tests.layout.random_records import (
    PRELUDE,
    primitives_of,
    random_records,
    spell_record,
)
from tests.toolchains import gcc, run
from tests.toolchains.cross import cross_compiler

pytestmark = pytest.mark.slow

COUNT = int(os.environ.get("BINDSMITH_TEST_RECORDS", "1500"))
GLIBC = [target for target in TARGETS if target.libc == "glibc"]


def sample(target):
    """Records that hold no other, in which many bit-fields have an alignment."""
    dice = random.Random(target.name)

    def aligned(field):
        if field.bits is None or dice.random() < 0.6:
            return field
        return replace(field, align=dice.choice((1, 2, 4, 8, 16)))

    return [
        replace(record, fields=tuple(map(aligned, record.fields)))
        for record in random_records(target.name, COUNT, primitives_of(target))
        if not any(type(element_of(f.type)) is Named for f in record.fields)
    ]


def probe(record):
    """C objects whose bytes show the record's size, its alignment and its offsets."""
    name = record.name
    facts = [
        f"sizeof({name})",
        f"__builtin_offsetof(struct {{ char c; {name} r; }}, r)",
    ]
    if record.fields and record.fields[-1].name == "rest":
        facts[1] = f"__alignof__({name})"
    plain = [field.name for field in record.fields if field.bits is None]
    facts += [f"8 * __builtin_offsetof({name}, {field})" for field in plain]
    lines = [spell_record(record), "#pragma pack()"]
    lines.append(f"int facts_{name}[] = {{{', '.join(facts)}}};")
    for field in record.fields:
        if field.bits and not field.anonymous:
            lines.append(f"{name} {name}_{field.name} = {{.{field.name} = -1}};")
    return "\n".join(lines)


def objects_of(source, target, folder):
    """The bytes of each object that gcc makes of the source."""
    (folder / "unit.c").write_text(source)
    compiler = [gcc()] if target is TARGETS[0] else cross_compiler(target.triple)
    # RISC-V would put small objects in a section of their own.
    flags = ["-msmall-data-limit=0"] if target.arch == "riscv64" else []
    run([*compiler, *flags, "-w", "-c", "unit.c"], cwd=folder)
    sections = run(["readelf", "-SW", "unit.o"], cwd=folder).stdout
    start = int(re.search(r"\.data +PROGBITS +\w+ (\w+)", sections)[1], 16)
    data = (folder / "unit.o").read_bytes()[start:]
    symbols = run(["nm", "-P", "unit.o"], cwd=folder).stdout
    return {
        name: data[int(at, 16) :][: int(size, 16)]
        for name, at, size in re.findall(r"(?m)^(\w+) D (\w+) (\w+)", symbols)
    }


def agrees(record, layout, objects, order):
    data = objects[f"facts_{record.name}"]
    facts = [int.from_bytes(data[i : i + 4], order) for i in range(0, len(data), 4)]
    theirs, ours = facts, [layout.size, layout.align]
    placed = list(zip(record.fields, layout.bit_offsets, strict=True))
    ours += [offset for field, offset in placed if field.bits is None]
    for field, offset in placed:
        if field.bits and not field.anonymous:
            data = objects[f"{record.name}_{field.name}"]
            bits = f"{int.from_bytes(data, order):0{8 * len(data)}b}"
            theirs.append((bits if order == "big" else bits[::-1]).index("1"))
            ours.append(offset)
    return ours == theirs


@pytest.mark.parametrize("target", GLIBC, ids=lambda target: target.name)
def test_disputes_are_found(target, tmp_path):
    records = sample(target)
    layouts = Layouts(Index(records))
    objects = objects_of(PRELUDE + "\n".join(map(probe, records)), target, tmp_path)
    disputed, missed, needless = 0, [], []
    for record in records:
        layout = layouts.record(record, target)
        differs = layouts.differs_in_gcc(record, target)
        disputed += differs
        if agrees(record, layout, objects, target.byte_order):
            # The place of a bit-field with no name does not show.
            if differs and not any(field.anonymous for field in record.fields):
                needless.append(spell_record(record))
        elif not differs:
            missed.append(spell_record(record))
    assert (missed[:3], needless[:3]) == ([], [])
    assert 10 < disputed < len(records) / 5
