"""Mistakes in the description of a machine, and the search for overlaps."""

import random
import re
from textwrap import dedent, indent

import pytest

import bindsmith
from tests.machines.toolkit import imported
from tests.support import errors_of, load_api, write_api


def machine(folder, body, api="m"):
    """The machine's own keys start on line 5."""
    return write_api(
        folder, f"api: {api}\nmachines:\n  M:\n{indent(dedent(body), ' ' * 4)}"
    )


def one(instruction):
    return f"instructions:\n  a: {instruction}"


def operand(keys, bits="0x0."):
    return "enums: {R: [p, q]}\n" + one(f"{{bits: {bits}, operands: [{{x: {keys}}}]}}")


def pair(first, second, syntax="{x} {y}"):
    operands = f"[{{x: {first}}}, {{y: {second}}}]"
    return one(f'{{bits: 0x00, syntax: "{syntax}", operands: {operands}}}')


def beside(key, entry):
    return f"operands: {{n: u8}}\n{one('0x00')}\n{key}:\n  {entry}"


def fallback(keys):
    cases = f"{{b: {{bits: [0x01, 0x02]}}, c: {{operands: [{{x: {keys}}}]}}}}"
    return f"choices: {{C: {{cases: {cases}}}}}\n" + one("0x00")


@pytest.mark.parametrize(
    ("body", "at", "message"),
    [
        ("doc: empty", "M:", "has no instructions"),
        (one("12"), "12", "not a pattern of bits"),
        (one("0x1"), "0x1", "has 4 bits"),
        (one("0xCB 0x10"), "0xCB", "not a pattern"),
        (one("0x" + "0" * 18), "0x0", "more than 64 bits"),
        (one("{mnemonic: b}"), "a:", "needs `bits`"),
        (one("0x1."), "0x1.", "no operand has bits 3..0"),
        (one("{bits: 0x10, format: F}"), "F}", "no format `F`"),
        (one('{bits: 0x10, syntax: "{x}"}'), '"{x}', "no operand `x`"),
        (one('{bits: 0x10, syntax: "{x"}'), '"{x', "has no partner"),
        (one('{bits: 0x10, syntax: "a;b"}'), "a:", "has `;`"),
        (one('{bits: 0x10, mnemonic: "ld a"}'), "a:", "not one word"),
        (
            one('{bits: 0x10, syntax: "", operands: [{x: u8}]}'),
            '""',
            "does not have `x`",
        ),
        (one("{bits: 0x10, operands: [{x: u8}, {x: u8}]}"), "[", "`x` twice"),
        (one("{bits: 0x10, operands: [{x-y: u8}]}"), "x-y", "not a valid name"),
        (one("{bits: 0x10, overrides: b}"), "b}", "no other `b`"),
        (operand("{bits: 4..0}"), "0x0.", "`x` and the fixed bits share bit 4"),
        (operand("{bits: 0..3}"), "0..3", "not a range of bits"),
        (operand('{bits: "3:0"}'), '"3:0', "not a range of bits"),
        (operand("{bits: 3 3 1..0}"), "3 3", "a bit twice"),
        (operand("{bits: 11..8}"), "11..8", "has bit 11"),
        (operand("{bits: 3..0, type: u8}"), "3..0", "both `bits` and a `type`"),
        (operand("{bits: 3..0, enum: S}"), "S}", "no enum `S`"),
        (operand("{bits: 3..0, enum: R, signed: true}"), "R, s", "from -8 to 7"),
        (operand("{bits: 3..0, reserved: 16}"), "16", "is never 16"),
        (operand("{bits: 3..0, reserved: 0..}"), "x:", "every value"),
        (operand("{bits: 3..0, scale: 2, default: 3}"), "3}", "cannot be 3"),
        (operand("{bits: 3..0, scale: 0}"), "0}", "less than 1"),
        (operand("{bits: 3..0, wrap: 8}"), "8}", "cannot wrap"),
        (operand("{bits: 3..0, count: 2}"), "3..0", "a vector cannot have `bits`"),
        (operand("R", "0x00"), "R}]", "not a type of operand"),
        (operand("{hex: 2}", "0x00"), "x:", "nothing says how"),
        (operand("{type: u8, signed: true}", "0x00"), "true", "has no effect"),
        (operand("{type: f32, scale: 2}", "0x00"), "2}", "has no effect"),
        (operand("{type: u64, scale: 2}", "0x00"), "x:", "do not fit in 64 bits"),
        (operand("{type: u8, log2: true}", "0x00"), "true", "at most 63"),
        (operand("{type: u8, count: i8}", "0x00"), "i8", "cannot count"),
        ("enums: {R: [p, P]}\n" + one("0x00"), "[p", "has `p` already"),
        ("operands: {x: x}\n" + one('{bits: 0x00, syntax: "{x}"}'), "x}\n", "itself"),
        (
            "formats: {F: {bits: 0x1.}}\n" + one("{format: F, bits: 0x22}"),
            "0x22",
            "otherwise",
        ),
        ("lengths: [{size: 2}]\n" + one("0x00"), "a:", "its first bits tell 2"),
        ("comment: rem\n" + one("0x00"), "rem", "cannot be `comment`"),
        (operand("{bits: 3..0, scale: 2, any_sign: true}"), "true", "either sign"),
        (pair("u8", "u8", "{x}{y}"), '"{x', "where `x` ends and `y` starts"),
        (pair("{type: u8, count: u8}", "{type: u8, default: 0}"), '"{x', "`x` ends"),
        (pair("{type: u8, count: u8}", "{type: u8, count: u8}"), '"{x', "`x` ends"),
        (pair("u8", "u8", "= {x}, {y}"), "a:", "looks like a label or a constant"),
        (fallback("u8"), "b:", "`c` may start with 0x01"),
        (fallback("sleb32"), "b:", "would then make it `b`"),
        (beside("formats", "F: {bits: 0x1}"), "0x1", "has 4 bits"),
        (beside("formats", 'F: {syntax: "{m}"}'), '"{m', "no operand `m`"),
        (beside("formats", "F: {operands: [{x: u7}]}"), "u7", "not a type"),
        ("operands: {x: {bits: 3..0, enum: S}}\n" + one("0x00"), "S}", "no enum `S`"),
        (beside("pseudo_instructions", "p: {}"), "p:", "needs `means`"),
        (beside("pseudo_instructions", "p: p"), "p\n", "no instruction `p`"),
        (beside("pseudo_instructions", "p: a {n}"), "a {", "`p` has no operand `n`"),
        (beside("pseudo_instructions", "p: a {n"), "a {", "has no partner"),
        (beside("pseudo_instructions", "p: a ; b"), "p:", "has `;`"),
        (
            beside("pseudo_instructions", 'p: {syntax: "{n}", means: a}'),
            "a}",
            "does not have `n`",
        ),
        (beside("modifiers", "h i: x"), "h i", "not a valid name"),
        (beside("modifiers", "hi: y >> 8"), "y >>", "not a formula"),
        (beside("modifiers", "hi: x(1)"), "x(1", "not a formula"),
        (beside("modifiers", "hi: x ** 2"), "x **", "not a formula"),
        (beside("modifiers", "hi: 1 << x"), "1 <<", "not a formula"),
    ],
)
def test_a_mistake_has_its_place(tmp_path, body, at, message):
    (error,) = errors_of(machine(tmp_path, body))
    assert message in error.message
    assert (error.text + "\n")[error.column - 1 :].startswith(at), error


@pytest.mark.parametrize(
    "body",
    [
        fallback("u16"),
        fallback("{type: u8, reserved: 1}"),
        pair("{type: u8, count: u8}", "{type: u8, default: 0, prefix: y=}"),
        "operands: {x: {hex: 2}, y: {type: x, bits: 3..0}}\n" + one("0x00"),
    ],
)
def test_what_is_near_a_mistake_is_accepted(tmp_path, body):
    assert load_api(machine(tmp_path, body)).items


def test_a_number_in_json_is_no_pattern(tmp_path):
    path = tmp_path / "m.json"
    path.write_text('{"format": 1, "machines": {"M": {"instructions": {"a": 10}}}}')
    assert "write it as text" in errors_of(path)[0].hint


@pytest.mark.parametrize(
    ("first", "second", "word"),
    [
        ("0x1234", "0x34", "0x1234 (bytes 34 12)"),
        (
            "{bits: 0xFC, subopcode: 3}",
            "{bits: 0xFC, subopcode: 3}",
            "0xfc with subopcode 3",
        ),
        ("{bits: 0xFC, subopcode: 3}", "0xFC", "0xfc"),
        (
            "{bits: 0xFC, subopcode: 3}",
            "{bits: 0x01FC, subopcode: 4}",
            "0x01fc (bytes fc 01)",
        ),
        (
            "{bits: 0x1., operands: [{x: {bits: 3..0, reserved: 0..6}}]}",
            "{bits: 0x1., operands: [{x: {bits: 3..0, signed: true, reserved: ..-1}}]}",
            "0x17",
        ),
    ],
)
def test_an_overlap_shows_a_word(tmp_path, first, second, word):
    (error,) = errors_of(machine(tmp_path, f"{one(first)}\n  b: {second}"))
    assert error.message == f"`b` overlaps `a`: {word} matches both"


def random_instruction(rng):
    """Its line in a description, and its operand's value for each byte that it matches."""
    free = rng.sample(range(8), rng.randrange(1, 6))
    fixed = rng.randrange(256) & ~sum(1 << bit for bit in free)
    signed, scale, add = rng.random() < 0.5, rng.choice([1, 1, 3]), rng.randrange(-2, 3)
    values = {}
    for raw in range(1 << len(free)):
        byte = fixed | sum((raw >> i & 1) << bit for i, bit in enumerate(free[::-1]))
        number = raw - (signed and raw >> len(free) - 1) * (1 << len(free))
        values[byte] = number * scale + add
    # The greatest value stays, so that there is one.
    low, high = sorted(rng.choices(sorted(values.values())[:-1], k=2))
    pattern = "".join(
        "." if b in free else str(fixed >> b & 1) for b in range(7, -1, -1)
    )
    keys = f"signed: {signed}, scale: {scale}, add: {add}, reserved: {low}..{high}"
    field = f"{{bits: {' '.join(map(str, free))}, {keys.lower()}}}"
    allowed = {byte: v for byte, v in values.items() if not low <= v <= high}
    return f"{{bits: {pattern}, operands: [{{x: {field}}}]}}", allowed


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_overlaps_and_decoding_agree_with_trying_every_byte(tmp_path, seed):
    rng, body, expected = random.Random(seed), "instructions:", {}
    for number in range(40):
        line, values = random_instruction(rng)
        longer = f"{body}\n  i{number}: {line}"
        if shared := values.keys() & expected.keys():
            (error,) = errors_of(machine(tmp_path, longer))
            assert int(re.search(r": (0x\w+)", error.message)[1], 16) in shared
        else:
            body = longer
            expected |= {byte: f"i{number} {x}" for byte, x in values.items()}
    name = f"random_machine_{seed}"
    bindsmith.generate(machine(tmp_path, body, name), out=tmp_path, lang=["python"])
    package = imported(tmp_path / "python", name)
    for byte in range(256):
        if byte in expected:
            assert str(package.decode(bytes([byte]))) == expected[byte]
            assert package.assemble(expected[byte]) == bytes([byte])
        else:
            with pytest.raises(package.DecodeError):
                package.decode(bytes([byte]))
