"""The layout pass agrees with clang. BINDSMITH_TEST_RECORDS asks for more records."""

import os
import re

import pytest

from bindsmith.model.index import Index
from bindsmith.model.targets import TARGETS
from bindsmith.model.types import INTEGERS
from bindsmith.passes.layout import Layouts, is_signed, primitive_extent
from bindsmith.passes.storage import BitRun, Member, storage_for
from tests.layout.random_records import (
    C_NAMES,
    ENUMS,
    PRELUDE,
    primitives_of,
    random_records,
    spell_record,
    spell_records,
)
from tests.toolchains import clang, run

COUNT = int(os.environ.get("BINDSMITH_TEST_RECORDS", "600"))
DUMP = re.compile(
    r"Type: \w+ (R\d+)\s.*?\sSize:(\d+).*?\sAlignment:(\d+).*?FieldOffsets: \[(.*?)\]",
    re.S,
)

pytestmark = pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.name)


def compile_for(target, source, folder, *flags):
    (folder / "unit.c").write_text(source)
    command = [
        clang(),
        f"--target={target.clang_triple}",
        "-fsyntax-only",
        "-w",
        *flags,
    ]
    return run([*command, folder / "unit.c"]).stdout


def sample(target):
    records = random_records(target.name, COUNT, primitives_of(target))
    return records, Layouts(Index([*ENUMS, *records]))


@pytest.mark.slow
def test_primitives(target, tmp_path):
    lines = [PRELUDE]
    for name in primitives_of(target):
        extent, c = primitive_extent(name, target), C_NAMES[name]
        facts = [f"sizeof({c}) == {extent.size}", f"_Alignof({c}) == {extent.align}"]
        if name in (*INTEGERS, "hresult", "bool"):
            facts.append(f"(({c})-1 < 0) == {int(is_signed(name, target))}")
        lines += [f'_Static_assert({fact}, "{name}");' for fact in facts]
    compile_for(target, "\n".join(lines), tmp_path)


@pytest.mark.slow
def test_random_records(target, tmp_path):
    records, layouts = sample(target)
    flags = ("-Xclang", "-fdump-record-layouts-simple")
    dump = compile_for(target, spell_records(records), tmp_path, *flags)
    answers = {
        name: (
            int(size) // 8,
            int(align) // 8,
            tuple(map(int, offsets.replace(",", " ").split())),
        )
        for name, size, align, offsets in DUMP.findall(dump)
    }
    wrong = []
    for record in records:
        layout = layouts.record(record, target)
        ours, theirs = (layout.size, layout.align, layout.bit_offsets), answers[
            record.name
        ]
        if ours != theirs:
            wrong.append(f"{spell_record(record)}\nours {ours}, clang's {theirs}")
    assert not wrong, f"{len(wrong)} differ:\n" + "\n".join(wrong[:4])


def test_storage_placed_by_plain_rules_gives_the_layout(target):
    records, layouts = sample(target)
    for record in records:
        layout = layouts.record(record, target)
        if layout.size % layout.align:
            # Microsoft gives 4 bytes to a record of empty arrays, whatever their
            # alignment. No other language can say that.
            assert target.windows and not any(layout.bit_offsets)
            continue
        wanted = {
            field.name: offset
            for field, offset in zip(record.fields, layout.bit_offsets, strict=True)
            if not field.anonymous
        }
        placed = place_plainly(record, layouts, target)
        assert placed == (layout.size, layout.align, wanted), spell_record(record)


def place_plainly(record, layouts, target):
    storage = storage_for(record, layouts, target)
    end, align, offsets = 0, storage.align or 1, {}
    for part in storage.parts:
        start = 0 if record.union else end
        if isinstance(part, Member):
            extent = layouts.extent(part.field.type, target)
            own = min(extent.align, storage.pack or extent.align)
            start += -start % own
            offsets[part.field.name] = 8 * start
            end, align = max(end, start + extent.size), max(align, own)
            continue
        for bits in part.fields if isinstance(part, BitRun) else ():
            assert bits.width == bits.field.bits
            assert 0 <= bits.shift <= 8 * part.size - bits.width
            offsets[bits.field.name] = 8 * start + bits.shift
        end = max(end, start + part.size)
    return end + -end % align, align, offsets
