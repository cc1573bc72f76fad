"""One instruction at an offset, decoded and encoded in three languages."""

import copy
import pickle
import random
import re

import pytest

from tests.instructions.modules import (
    HEADER,
    ODD_MODULE,
    STACK_PROGRAM,
    assemble,
    mutants,
    swapped,
)
from tests.instructions.toolkit import PROGRAMS
from tests.toolchains import run

pytestmark = pytest.mark.slow


def at_every_offset(kit, inputs):
    """Checks that the languages agree, and returns how many instructions they found."""
    isa, bundle = kit.python, kit.bundle(inputs)
    in_rust, in_c = (
        run([program, bundle]).stdout.split("\n")[:-1]
        for program in (
            kit.rust_program(PROGRAMS / "single.rs"),
            kit.c_program(PROGRAMS / "single.c"),
        )
    )
    assert in_c == [line.split(" ")[0] for line in in_rust]
    places = [(data, offset) for data in inputs for offset in range(len(data) + 2)]
    for (data, offset), line in zip(places, in_rust, strict=True):
        try:
            inst = isa.decode(data, offset)
        except isa.DecodeError:
            assert line == "error"
            continue
        assert bytes(inst) == data[offset : offset + inst.size]
        encoded, text = line.split(" ", 1)
        assert (inst.size, re.sub("[\r\n]", " ", str(inst))) == (
            len(encoded) // 2,
            text,
        )
        # Rust and C encode in the usual byte order, and Python in the one that it read.
        if not inst._swapped:
            assert bytes(inst).hex() == encoded
    return len(in_rust) - in_rust.count("error")


def noise(count):
    rng = random.Random(1)
    some = [0, 0, 0, 1, 2, 3, 4, 5, 0x10, 0x30, 0x31, 43, 71, 0xFF]
    return [
        bytes(rng.choice([*some, rng.randrange(256)]) for _ in range(rng.randrange(40)))
        for _ in range(count)
    ]


def test_spirv_at_every_offset(kit, corpus):
    names = ("pitfalls", "unknown", "unspelled", "kernel", "strings", "floats")
    modules = [corpus[f"{name}.spvasm"] for name in names]
    assert at_every_offset(kit, [*modules, *map(swapped, modules), *noise(300)]) > 300


def test_other_encodings_at_every_offset(stack, odd):
    damaged = mutants([STACK_PROGRAM], 50, seed=1, word=1)
    assert at_every_offset(stack, [STACK_PROGRAM, *damaged, *noise(200)]) > 1000
    assert at_every_offset(odd, [ODD_MODULE, *noise(200)]) > 20


def test_stepping_gives_the_disassembly(kit, corpus):
    spirv = kit.python
    for data in (corpus["whole grammar"], swapped(corpus["pitfalls.spvasm"])):
        module, offset, found = spirv.Module.from_bytes(data), HEADER, []
        while offset < len(data):
            found.append(spirv.decode(data, offset))
            offset += found[-1].size
        assert found == module.instructions
        assert b"".join(map(bytes, found)) == data[HEADER:]
        assert list(map(str, found)) == module.disassemble().splitlines()[4:]


def test_an_operand_called_size_does_not_hide_the_length(kit):
    spirv = kit.python
    made = spirv.InstCopyMemorySized(1, 2, size=77)
    decoded = spirv.decode(bytearray(bytes(made)))
    assert (made.size, decoded.size, decoded.size_) == (77, 16, 77)
    with pytest.raises(AttributeError, match="the operand is `size_`"):
        decoded.size = 78
    made.size_ = decoded.size_ = 78
    assert (made.size, made.size_, bytes(decoded)[12]) == (78, 78, 78)
    assert not hasattr(spirv.InstNop(), "size_")
    assert isinstance(decoded, spirv.InstCopyMemorySized)
    assert (
        made == decoded == copy.deepcopy(decoded) == pickle.loads(pickle.dumps(decoded))
    )


def test_a_literal_outside_a_module(kit):
    spirv, b = kit.python, kit.python.Builder()
    b.constant(b.type_float(32), 1)
    built = b.finish().instructions[1]
    assert (str(built), bytes(built)[12:].hex()) == (
        "%2 = OpConstant %1 1.0",
        "0000803f",
    )
    assert str(spirv.decode(bytes(built))) == "%2 = OpConstant %1 !1065353216"
    assert str(spirv.InstConstant(1, 2, -1.5)) == "%2 = OpConstant %1 -1.5"
    built.result_type = 9
    for wrong in (built, spirv.InstLabel(1 << 32)):
        with pytest.raises(spirv.EncodeError):
            bytes(wrong)
    with pytest.raises(spirv.DecodeError, match="outside"):
        spirv.decode(bytes(spirv.InstNop()), -4)


def test_c_encodes_plain_values_and_refuses_what_does_not_fit(kit, tmp_path):
    lines = run([kit.c_program(PROGRAMS / "encode.c")]).stdout.splitlines()
    text = """%2 = OpTypeInt 64 0
        OpName %1 "main"
        OpDecorate %1 Location 3
        OpDecorate %1 FPMaxErrorDecorationINTEL 2.5
        %3 = OpConstant %2 0x100000002
        OpStore %1 %3 Aligned 4"""
    assert "".join(lines[:5]) == assemble(text, tmp_path)[HEADER + 16 :].hex()
    assert lines[5:] == [
        *["a value does not fit its operand"] * 6,
        "an operand is missing",
        "an instruction has too many operands",
    ]
