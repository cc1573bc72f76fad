"""What `diff` says of a changed machine."""

import random
from contextlib import suppress

import pytest
import yaml

import bindsmith
from tests.diff.support import compared
from tests.machines.toolkit import DESCRIPTIONS, imported, random_inputs

MACHINE = """
api: tiny
machines:
  Tiny:
    enums:
      Reg: {values: {r0..2: 0, sp: 3, r3: 3}}
      Port: {open: true, values: {tty: 1}}
    operands:
      rd: {bits: 9..8, enum: Reg}
      imm: {bits: 7..0, signed: true}
    choices:
      Type:
        cases:
          empty: 0x40
          index: {operands: [n: {type: sleb33, reserved: ..-1}]}
    formats:
      Pair: {bits: 0....... ........, syntax: "{rd}, {imm}"}
    instructions:
      halt: 0x0000
      add: {bits: .00001.. ........, format: Pair}
      jump: {bits: 100000.. ........, operands: [to: {bits: 9..0, target: from_start}]}
      out: {bits: 0xFC00, subopcode: 1, syntax: "{a} {b}", operands: [a: {type: u8, enum: Port}, b: u16]}
      block: {bits: 0xFD00, operands: [type: Type, rest: {type: u8, count: u8, prefix: rest=}]}
"""
# Old text, new text, and the rule and message of each change.
EDITS = [
    (
        ".00001..",
        ".00110..",
        "opcode-changed: instruction `add` changes bits 12..10: "
        "it was `000001..........`, and is `000110..........`",
    ),
    (
        "halt: 0x0000",
        "halt: 0x000000",
        "opcode-changed: instruction `halt` changes its pattern's 16 bits to 24: "
        "it was `0x0000`, and is `0x000000`",
    ),
    (
        "subopcode: 1",
        "subopcode: 2",
        "opcode-changed: instruction `out` changes its subopcode: "
        "it was `0xFC00` with subopcode 1, and is `0xFC00` with subopcode 2",
    ),
    (
        "      halt: 0x0000\n",
        "",
        "opcode-removed: instruction `halt` is removed, and with it the encoding `0x0000`",
    ),
    (
        "{bits: 9..0,",
        "{bits: 0 9..1,",
        "operands-changed: `jump.to` changes from bits 9..0 to bits 0 9..1",
    ),
    (
        ", signed: true",
        "",
        "operands-changed: `add.imm` changes from signed bits 7..0 to bits 7..0",
    ),
    (
        "signed: true",
        "signed: true, scale: 2",
        "operands-changed: `add.imm` changes `scale` from `1` to `2`",
    ),
    (
        "from_start",
        "from_end",
        "operands-changed: `jump.to` changes `target` from `from_start` to `from_end`",
    ),
    (
        "[a: {type: u8, enum: Port}, b: u16]",
        "[b: u16, a: {type: u8, enum: Port}]",
        "operands-changed: instruction `out` changes the order of its operands in memory "
        "from `a, b` to `b, a`",
    ),
    (
        "count: u8",
        "count: 2",
        "operands-changed: `block.rest` changes from a vector of `u8` counted by `u8` "
        "to 2 of `u8`",
    ),
    (
        "type: Type, ",
        "",
        "operands-changed: `block.type` is removed, which was `Type`",
    ),
    (
        "  Tiny:\n",
        "  Tiny:\n    byte_order: big\n",
        "encoding-changed: machine `Tiny` changes `byte_order` from `little` to `big`",
    ),
    (
        "tty: 1",
        "tty: 2",
        "enumerator-value-changed: `Port.tty` changes its number from 1 to 2",
    ),
    (
        "enum: Reg}",
        "enum: Reg, reserved: sp}",
        "values-reserved: `add.rd` can no longer be `sp`",
    ),
    (
        "r0..2: 0",
        "r0..1: 0",
        "values-reserved: `Reg.r2` is removed, so the number 2 is reserved",
    ),
    (
        "open: true, ",
        "",
        "values-reserved: enum `Port` is no longer `open`, so values with no name are reserved",
    ),
    (
        "      halt:",
        "      nop: {bits: 0x0400, overrides: add}\n      halt:",
        "values-reserved: instruction `add` loses words such as `0x0400` to `nop`",
        "item-added: instruction `nop` is added",
    ),
    (
        "empty: 0x40",
        "empty: 0x40\n          one: 0x01",
        "values-reserved: `Type.index` loses bytes to the case `one`, "
        "such as those that start with 0x01",
        "item-added: case `Type.one` is added",
    ),
    (
        "empty: 0x40",
        "empty: 0x40\n          i32: 0x7F",
        "item-added: case `Type.i32` is added",
    ),
    ("halt:", "stop:", "item-renamed: instruction `halt` is renamed to `stop`"),
    ("Tiny", "Small", "item-renamed: machine `Tiny` is renamed to `Small`"),
    ("Reg", "Gpr", "item-renamed: enum `Reg` is renamed to `Gpr`"),
    ("Type", "Kind", "item-renamed: choice `Type` is renamed to `Kind`"),
    ("imm", "value", "operand-reshaped: `add.imm` is renamed to `value`"),
    ("tty", "uart", "enumerator-renamed: `Port.tty` is renamed to `uart`"),
    (", r3: 3", "", "enumerator-removed: `Reg.r3` is removed"),
    ("sp: 3, r3: 3", "r3: 3, sp: 3", "text-changed: `Reg.sp` is now printed as `r3`"),
    (
        "{rd}, {imm}",
        "{imm}, {rd}",
        "text-changed: instruction `add` changes its text from `add rd, imm` to `add imm, rd`",
    ),
    (
        "halt: 0x0000",
        "halt: {bits: 0x0000, mnemonic: hlt}",
        "text-changed: instruction `halt` changes its text from `halt` to `hlt`",
    ),
    (
        "b: u16",
        "b: {type: u16, default: 0}",
        "text-changed: `out.b` changes `default` from none to `0`",
    ),
    (
        "  Tiny:\n",
        "  Tiny:\n    comment: '#'\n",
        "text-changed: machine `Tiny` changes `comment` from `;` to `#`",
    ),
    ("tty: 1", "tty: 1, disk: 2", "member-added: `Port.disk` is added"),
    (
        "reserved: ..-1",
        "reserved: ..-2",
        "member-added: `Type.index.n` may now be `-1`",
    ),
    (
        "signed: true",
        "signed: true, doc: Any.",
        "doc-changed: `add.imm` has other docs",
    ),
    (
        "halt: 0x0000",
        "halt: {bits: 0x0000, deprecated: Wait.}",
        "deprecated: instruction `halt` is deprecated: `Wait.`",
    ),
    # These say the same in other words.
    ("format: Pair}", 'format: Pair, syntax: "{rd}, {imm}"}'),
    (".00001.. ........, format: Pair", '000001.. ........, syntax: "{rd}, {imm}"'),
    ("0xFD00", "[0x00, 11111101]"),
    ("{bits: 7..0, signed: true}", "{bits: 7..4 3..0, signed: true, scale: 1}"),
    ("Pair", "Both"),
]


def changes(folder, old, new):
    return [f"{c.rule}: {c.message}" for c in compared(folder, old, new).changes]


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: edit[1].strip() or edit[0])
def test_an_edit(tmp_path, edit):
    old, new, *expected = edit
    assert old in MACHINE
    assert changes(tmp_path, MACHINE, MACHINE.replace(old, new)) == expected


def test_a_longer_instruction_moves_no_other_in_a_big_endian_machine(tmp_path):
    old = MACHINE.replace("  Tiny:\n", "  Tiny:\n    byte_order: big\n")
    found = changes(tmp_path, old, old + "      long: 0xFF000000\n")
    assert found == ["item-added: instruction `long` is added"]


def test_reserving_what_was_overridden_is_no_change(tmp_path):
    old = """
        machines:
          M:
            instructions:
              nop: {bits: 0x00, overrides: inc}
              inc: {bits: 0x0., operands: [n: {bits: 3..0}]}
    """
    new = old.replace(", overrides: inc", "").replace("3..0", "3..0, reserved: 0")
    assert changes(tmp_path, old, new) == changes(tmp_path, new, old) == []


def test_a_machine_that_goes_or_gets_company(tmp_path):
    gone = changes(
        tmp_path, MACHINE, "api: tiny\nconstants: {N: {type: i32, value: 1}}"
    )
    assert gone[0] == "opcode-removed: machine `Tiny` is removed"
    two = MACHINE + "  Other: {instructions: {nop: 0x00}}\n"
    found = compared(tmp_path, MACHINE, two).changes
    broken = {
        x for change in found if change.level == "source" for x in change.languages
    }
    assert broken == {"rust", "c", "python"}


def leaves(data):
    """Each container in a description, with a key of it."""
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from leaves(data[key])


def mutate(document, rng):
    owner, key = rng.choice(list(leaves(document["machines"]["Oddball"])))
    value = owner[key]
    if rng.random() < 0.4:
        del owner[key]
    elif isinstance(value, int):
        owner[key] = not value if isinstance(value, bool) else value + 1
    elif isinstance(value, str):
        at = rng.randrange(len(value))
        owner[key] = value[:at] + rng.choice("01268ui") + value[at + 1 :]
    elif isinstance(value, list):
        value.reverse()


@pytest.mark.slow
def test_what_is_no_break_decodes_as_it_did(tmp_path):
    def decoded(path):
        bindsmith.generate(path, out=tmp_path, name=path.stem, lang=["python"])
        package, found = imported(tmp_path / "python", path.stem), {}
        for data in random_inputs(1_000):
            with suppress(package.DecodeError):
                inst = package.decode(data)
                found[data] = inst.size, str(inst)
        return found

    rng, old, levels = random.Random(1), tmp_path / "before.yaml", []
    bindsmith.import_api(DESCRIPTIONS["oddball"], out=old)
    text, before = old.read_text(), decoded(old)
    for turn in range(80):
        document, new = (
            yaml.load(text, yaml.CSafeLoader),
            tmp_path / f"after{turn}.yaml",
        )
        mutate(document, rng)
        new.write_text(yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False))
        try:
            found = bindsmith.diff(old, new).changes
        except bindsmith.BindsmithError:
            continue
        assert "unclassified-change" not in [change.rule for change in found]
        levels.append(level := found[0].level if found else "compatible")
        if level != "abi":
            after = decoded(new)
            kept = 1 if level == "source" else 2
            for data, answer in before.items():
                assert after[data][:kept] == answer[:kept], (new, data.hex())
    assert set(levels) == {"abi", "source", "compatible"}


ASSEMBLED = MACHINE + """\
    modifiers: {lo: x & 0x7F}
    pseudo_instructions:
      inc: {syntax: "{rd}, {n}", operands: [n: u8], means: "add {rd}, lo({n})"}
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("x & 0x7F", "(x & 127)", []),
        ("inc: {", "up: {mnemonic: inc, ", []),
        ("0x7F}", "0x3F}", ["text-changed"]),
        ("lo: x", "low: x", ["item-added", "item-removed"]),
        ("lo({n})", "{n}", ["text-changed"]),
        ("n: u8]", "n: i8]", ["text-changed"]),
        ("inc: {", "inc: {doc: Adds., ", ["doc-changed"]),
        ("signed: true}", "signed: true, any_sign: true}", ["annotation-changed"]),
    ],
)
def test_what_only_the_assembler_knows(tmp_path, old, new, expected):
    found = compared(tmp_path, ASSEMBLED, ASSEMBLED.replace(old, new)).changes
    assert sorted(change.rule for change in found) == expected
    assert "abi" not in [change.level for change in found]
