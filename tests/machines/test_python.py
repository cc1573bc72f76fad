"""Using and misusing a machine from Python."""

import copy
import pickle
import re
import sys

import pytest

import bindsmith
from tests.machines.toolkit import DESCRIPTIONS, generated, imported, python
from tests.support import ROOT
from tests.toolchains import run


def test_one_instruction_at_an_offset():
    riscv = python("riscv")
    inst = riscv.decode(bytearray.fromhex("ffff 03358100"), 2)
    assert (str(inst), inst.size, inst.mnemonic) == ("ld a0, 8(sp)", 4, "ld")
    assert inst == riscv.InstLd(riscv.XReg.A0, 8, riscv.XReg.X2)
    assert inst == pickle.loads(pickle.dumps(inst)) == copy.copy(inst)
    match inst:
        case riscv.InstLd(rd, offset, rs1=riscv.XReg.SP):
            assert (rd, offset, f"{rd}") == (10, 8, "a0")
        case _:
            raise AssertionError
    with pytest.raises(riscv.DecodeError, match="at byte 9: the bytes end"):
        riscv.decode(b"", 9)
    with pytest.raises(ValueError, match="negative"):
        riscv.decode(bytes(8), -4)


def test_the_manual(capsys):
    python("riscv")
    page = (ROOT / "docs/machines.md").read_text()
    exec(re.search(r"```python\n(import riscv.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out == "a0 comes from the stack, at 8\n"


@pytest.mark.parametrize(
    ("name", "build", "message"),
    [
        ("riscv", lambda m: m.InstAddi(1, 1, 2048), "from -2048 to 2047, and is 2048"),
        ("riscv", lambda m: m.InstAddi(1, 1, 1.0), "must be an integer"),
        ("riscv", lambda m: m.InstAddi(1, 1, m.XReg.A0), "must be an integer"),
        (
            "riscv",
            lambda m: m.InstAddi(32, 1, 1),
            "`rd` of addi must be from zero to t6",
        ),
        ("riscv", lambda m: m.InstAddi(m.FReg.FA0, 1, 1), "must be XReg"),
        ("riscv", lambda m: m.InstBeq(1, 1, 3), "in steps of 2, and is 3"),
        ("riscv", lambda m: m.InstCLw(m.XReg.RA, 0, 8), "from s0 to a5, and is ra"),
        ("riscv", lambda m: m.InstCMv(1, 0), "`rs2` of c.mv"),
        ("riscv", lambda m: m.InstCLui(1, -1), "from 1 to 31 or from 1048544"),
        ("riscv", lambda m: m.InstFaddS(0, 0, 0, 5), "`rm`"),
        ("chip8", lambda m: m.InstSys(0xE0), "bytes of another instruction"),
        ("wasm", lambda m: m.InstI32Const(2**31), "2147483647"),
        ("wasm", lambda m: m.InstF32Const(1e39), "too large for 32 bits"),
        ("wasm", lambda m: m.InstF32Const("1"), "must be a number"),
        ("wasm", lambda m: m.InstBlock(m.ValType.I32), "must be a BlockType"),
        ("wasm", lambda m: m.InstBlock(m.BlockTypeIndex(-1)), "does not fit"),
        ("wasm", lambda m: m.InstV128Const([1]), "must have 4 elements"),
        ("wasm", lambda m: m.InstBrTable(1, 1), "must be a list"),
        ("oddball", lambda m: m.InstPick(m.OpSelf(0), m.OpNone()), "another case's"),
        (
            "oddball",
            lambda m: m.InstTable([m.EntryEntry(0, 0)] * 256),
            "fewer than 256",
        ),
    ],
)
def test_an_operand_that_does_not_fit(name, build, message):
    package = python(name)
    with pytest.raises(package.EncodeError, match=message):
        bytes(build(package))


def test_a_wrong_operand_still_prints_and_wrong_text_is_refused():
    wasm = python("wasm")
    assert str(wasm.InstBlock(64)) == "block 64"
    assert str(wasm.InstI32Load(align=-1)) == "i32.load align=2**-1"
    with pytest.raises(TypeError, match="must be a str, not bytes"):
        wasm.assemble(b"nop")


@pytest.mark.parametrize("name", ["riscv", "wasm"])
def test_generated_lines_are_short(name):
    code = (generated(name, "python") / name / "machine/_instructions.py").read_text()
    assert [line for line in code.splitlines() if len(line) > 100] == []


def test_several_machines_and_a_set_in_one_package(tmp_path):
    inputs = [DESCRIPTIONS["chip8"], DESCRIPTIONS["mos6502"]]
    inputs.append(ROOT / "metadata/stack_machine.yaml")
    for path in inputs:
        lines = path.read_text().splitlines(keepends=True)
        own = "".join(
            x for x in lines if not x.startswith(("api:", "doc:", "version:"))
        )
        (tmp_path / path.name).write_text(own)
    bindsmith.generate(
        sorted(tmp_path.iterdir()), out=tmp_path, name="trio", strict=True
    )
    trio = imported(tmp_path / "python", "trio")
    assert str(trio.chip8_machine.decode(b"\x00\xe0")) == "CLS"
    assert str(trio.mos6502_machine.decode(b"\x00\xe0")) == "brk"
    assert trio.Module is trio.instructions.Module


@pytest.mark.slow
@pytest.mark.parametrize("name", ["oddball", "wasm"])
def test_the_package_passes_mypy(name, tmp_path):
    mypy = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", tmp_path]
    run([*mypy, "-p", name], cwd=generated(name, "python"))
