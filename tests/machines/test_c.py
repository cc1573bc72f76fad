"""Machines in C: building instructions, misuse, compilers and other hosts."""

import pytest

from tests import toolchains
from tests.c.compilers import HOSTED, check_syntax, compile_with, generate
from tests.instructions.toolkit import SANITIZERS
from tests.machines import c_driver
from tests.machines.toolkit import (
    DESCRIPTIONS,
    HERE,
    answer_in,
    answers,
    generated,
    random_inputs,
)
from tests.toolchains import run

pytestmark = pytest.mark.slow

FUSSY = ("-Wconversion", "-Wsign-conversion", "-Wshadow", "-Wundef", "-Wcast-qual")
CROWDED = """
    format: 1
    api: vm
    functions:
      vm_decode: {returns: i32}
      vm_tiny_machine_encode: {returns: i32}
    constants:
      VM_OK: {type: i32, value: 7}
      word: {type: i32, value: 1}
      n: {type: f64, value: 1.5}
    instruction_sets:
      Stack:
        encoding: {opcode_bits: 8}
        instructions: {Pop: {opcode: 1}}
    machines:
      Tiny:
        enums: {Status: [ok], Code: [and], Inst: [a], Reader: [b]}
        instructions:
          and: {bits: 0x0., operands: [{int: {bits: 3..0, enum: Status}}]}
          size: {bits: 0x10, operands: [{errno: u8}]}
          code: {bits: 0x11, operands: [{stdin: {type: u8, enum: Inst, count: 1}}]}
      Least:
        instructions: {nop: 0x00}
      Any:
        choices: {One: {cases: {only: {operands: [{n: u8}]}}}}
        instructions:
          all: {bits: 0x.., operands: [{n: {bits: 7..0}}, {one: One}]}
"""


def includes():
    return [generated(name, "c") / "include" for name in DESCRIPTIONS]


def build_and_run(compiler, folder, source, *flags):
    compile_with(compiler, *flags, source, "-o", folder / "program")
    return run([folder / "program"]).stdout


def test_building_and_misuse(tmp_path):
    paths = [f"-I{include}" for include in includes()]
    source = HERE / "programs/building.c"
    build_and_run("clang", tmp_path, source, *SANITIZERS, *paths)


@pytest.mark.parametrize(
    "compiler", [*HOSTED, "i686-windows-c++", "wasm32-freestanding-c"]
)
def test_no_compiler_warns(tmp_path, compiler):
    text = "\n".join(f"#include <{name}.h>" for name in DESCRIPTIONS)
    check_syntax(compiler, text, tmp_path, *includes(), flags=FUSSY)


@pytest.mark.parametrize(
    "triple", ["s390x-unknown-linux-gnu", "i686-unknown-linux-gnu"]
)
def test_a_big_endian_host_and_one_of_32_bits(triple):
    # x87 would make these signalling NaNs quiet.
    nans = ["06 7f800001 ffa00000 00", "01" + "00" * 22 + "7ff0000000000001 00000001"]
    inputs = [*map(bytes.fromhex, nans), *random_inputs(5_000)]
    found = [answer_in(line) for line in c_driver.lines("oddball", inputs, triple)]
    assert all("nan:0x1" in one.text for one in found[:2])
    assert found == answers("python", "oddball", inputs)


@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
def test_machines_beside_functions_and_an_instruction_set(tmp_path, compiler):
    include, skipped = generate(CROWDED, tmp_path)
    assert not skipped
    (tmp_path / "main.c").write_text("""
        #include <stdio.h>
        #include <vm.h>
        int main(void) {
            char text[2][9];
            vm_least_machine_inst nop;
            vm_tiny_machine_x_inst tiny;
            vm_least_machine_decode("", 1, 0, &nop);
            vm_tiny_machine_x_decode("\\x10\\x05", 2, 0, &tiny);
            vm_least_machine_format(&nop, text[0], 9);
            vm_tiny_machine_x_format(&tiny, text[1], 9);
            printf("%s; %s; %d %d %d", text[0], text[1], (int)tiny.size_.errno_, VM_OK, VM_X_CODE_POP);
        }
    """)
    shown = build_and_run(compiler, tmp_path, tmp_path / "main.c", f"-I{include}")
    assert shown == "nop; size 5; 5 7 1"


def test_a_machine_beside_operators(tmp_path):
    text = (toolchains.ROOT / "metadata/tensor.yaml").read_text()
    include, _ = generate(text + "machines: {M: {instructions: {nop: 0x00}}}", tmp_path)
    program = "#include <tensor_ops.h>\ntensor_ops_machine_inst inst;"
    check_syntax("gcc", program, tmp_path, include)
