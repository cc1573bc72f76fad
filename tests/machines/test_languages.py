"""Every language makes the same of any bytes, and text assembles to them again."""

import pytest

from tests import toolchains
from tests.machines.toolkit import (
    DESCRIPTIONS,
    LANGUAGES,
    Decoded,
    Refused,
    answers,
    python,
    random_inputs,
)
from tests.toolchains import run


@pytest.mark.slow
@pytest.mark.parametrize("name", DESCRIPTIONS)
@pytest.mark.parametrize("language", [x for x in LANGUAGES if x != "python"])
def test_random_bytes_give_what_python_gives(language, name):
    inputs = random_inputs(20_000)
    pairs = zip(
        answers(language, name, inputs), answers("python", name, inputs), strict=True
    )
    wrong = [
        (d.hex(), *pair)
        for d, pair in zip(inputs, pairs, strict=True)
        if pair[0] != pair[1]
    ]
    assert wrong[:10] == []


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_random_bytes_come_back_from_instructions_and_from_text(name):
    package, inputs = python(name), random_inputs(2_000)
    found = answers("python", name, inputs)
    assert {type(one) for one in found} == {Decoded, Refused}
    for data, one in zip(inputs, found, strict=True):
        if isinstance(one, Decoded):
            assert one.encoded == data[: one.size]
            inst = package.decode(data)
            # Text has no padding, and a new instruction has none either.
            unpadded = type(inst)(*(getattr(inst, n) for n in inst.__match_args__))
            assert package.assemble(str(unpadded)) == bytes(unpadded)
            for cut in {one.size - 1, one.size // 2}:
                assert answers("python", name, [data[:cut]])[0].kind == "truncated"


@pytest.mark.parametrize("name", ["riscv", "mos6502", "chip8"])
def test_any_bytes_disassemble_to_text_that_gives_them_again(name):
    package, data = python(name), b"".join(random_inputs(60))
    text = package.disassemble(data, 0x200)
    assert ".byte" in text
    assert "\nL" in text
    assert package.assemble(text, 0x200) == data


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_6502_is_what_ca65_makes_of_its_text(tmp_path, language):
    inputs = [bytes([opcode, 0x92, 0x34]) for opcode in range(256)]
    found = [
        one for one in answers(language, "mos6502", inputs) if type(one) is Decoded
    ]
    assert len(found) == 151
    (tmp_path / "all.s").write_text("".join(f"{one.text}\n" for one in found))
    run([toolchains.cc65("ca65"), "all.s"], cwd=tmp_path)
    run([toolchains.cc65("ld65"), "-t", "none", "all.o", "-o", "all"], cwd=tmp_path)
    assert (tmp_path / "all").read_bytes() == b"".join(one.encoded for one in found)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("name", "cases"),
    {
        "chip8": {
            "00e0": "CLS",
            "00e1": "SYS 0x0e1",
            "8ab4": "ADD VA, VB",
            "d125": "DRW V1, V2, 5",
            "f355": "LD [I], V3",
            "5121": ("unknown", 2),
        },
        "riscv": {
            "0b000000": ("unknown", 4),
            "0b00": ("truncated", 4),
            "1f0000000000": ("unknown", 6),
            "0400": ("unknown", 2),
            "53500000": ("unknown", 4),
        },
        "wasm": {
            "41ffffffff7f": "i32.const -1",
            "41ffffffff0f": ("overlong", 1),
            "108080808010": ("overlong", 1),
            "10808080808000": ("overlong", 1),
            "0effffffff0f00": ("truncated", 1),
            "fd9a01": ("unknown", 1),
            "0250": ("reserved", 1),
            "3f01": ("reserved", 1),
            "282000": ("reserved", 1),
            "430100807f": "f32.const nan:0x1",
            "4301000000": "f32.const 0x1p-149",
            "44000000000000f8bf": "f64.const -0x1.8p+0",
        },
        "oddball": {
            "76": "halt",
            "cb4b": "bit 2, self",
            "f801ffff1001": "wide.w1 $+4, 6140",
            "027d": "jump $-4",
            "04c000": "pick to [-&40]",
            "05027f0000020100ffff": "table -1=>c\\d, 1=>65535",
            "0904": "break",
            "0900": "break 0",
            "0914": "break 1, 0, 1",
            "0ac0": "link %r0, [x]",
            "0a07": "link 0, %r0, [x-1]",
            "0b010203": "index 1+&02|3",
            "0b01fe03": "index 1-&02|3",
            "07f0a20403": "port far, 8",
        },
    }.items(),
)
def test_bytes_worked_out_by_hand(language, name, cases):
    found = answers(language, name, [bytes.fromhex(data) for data in cases])
    shown = [one.text if type(one) is Decoded else tuple(one) for one in found]
    assert dict(zip(cases, shown, strict=True)) == cases
