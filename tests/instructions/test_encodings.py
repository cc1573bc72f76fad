"""Encodings other than SPIR-V's, whose right bytes are written out by hand here."""

import math
import sys

import pytest

import bindsmith
from tests.instructions.modules import ODD_MODULE, STACK_MACHINE, STACK_PROGRAM, mutants
from tests.instructions.toolkit import PROGRAMS, Toolkit
from tests.support import ROOT, write_api
from tests.toolchains import run
from tests.toolchains.data import spirv_grammars

EXAMPLE = ROOT / "examples/stack-machine"


def test_a_byte_encoding(stack):
    machine = stack.python
    b = machine.Builder()
    b.push(-2)
    label = b.mark()
    b.push_small(-128)
    b.print((machine.Style.PADDED | machine.Style.NEWLINE)(5))
    b.say("é")
    b.jump_if(machine.Comparison.LESS, label)
    b.halt()
    assert b.finish().to_bytes() == STACK_PROGRAM
    module = machine.Module.from_bytes(STACK_PROGRAM)
    assert module.instructions == b.finish().instructions
    assert module.disassemble().splitlines()[2:] == [
        *("Push -2", "%1 = Mark", "PushSmall -128", "Print Padded|Newline 5"),
        *('Say "é"', "JumpIf Less %1", "Halt"),
    ]
    with pytest.raises(machine.DecodeError, match="at byte 32: an opcode is unknown"):
        machine.Module.from_bytes(STACK_PROGRAM + b"\xee")


def test_an_encoding_of_halfwords(odd):
    isa = odd.python
    b = isa.Builder()
    wide = b.int_(48, 1)
    value = b.new(wide, -2)
    b.call(b.import_("base.1"), isa.type.Code.ONLY, [2, 9])
    b.unknown(isa.Option.FIRST(isa.Module_.TOP((1, -1, 1.0)), -3, 4))
    b.n3d(value, [(0x10002, 1)])
    b.self_(isa.Code.FINISH(isa.Module_.BOTH, 9))
    assert b.finish().to_bytes().hex(" ", 2) == ODD_MODULE.hex(" ", 2)
    module = isa.Module.from_bytes(ODD_MODULE)
    assert module.instructions == b.finish().instructions
    assert module.instructions[3].extended() == isa.type.InstOnly(2)


@pytest.mark.slow
def test_three_languages_agree_on_damaged_byte_code(stack):
    assert stack.check_agreement([STACK_PROGRAM]) == 0
    assert (
        300
        < stack.check_agreement(list(mutants([STACK_PROGRAM], 2000, 1, word=1)))
        < 1900
    )


@pytest.mark.slow
def test_three_languages_agree_on_damaged_halfwords(odd):
    module = odd.python.Module.from_bytes(ODD_MODULE)
    module.byte_order = "little"
    both = [ODD_MODULE, module.to_bytes()]
    assert odd.check_agreement(both) == 0
    assert odd.in_rust([ODD_MODULE])[0].little == both[1]
    assert 300 < odd.check_agreement(list(mutants(both, 6000, 1, word=2))) < 5700


@pytest.mark.slow
def test_the_interpreter_runs_what_the_builder_writes(stack, tmp_path):
    program, env = tmp_path / "program", {"PYTHONPATH": stack.folder / "python"}
    run([sys.executable, EXAMPLE / "factorials.py", program], env=env)
    interpreter = stack.rust_program(EXAMPLE / "src/main.rs")
    expected = [f"{n:2}! = {math.factorial(n)}" for n in range(1, 21)]
    assert run([interpreter, program]).stdout.splitlines() == expected
    program.write_bytes(stack.python.assemble((EXAMPLE / "countdown.asm").read_text()))
    assert run([interpreter, program]).stdout == "3\n2\n1\nLift-off"
    program.write_bytes(STACK_PROGRAM)
    stopped = run([interpreter, program], check=False)
    assert (stopped.stdout, stopped.stderr) == (
        " -128\né",
        "at byte 27: the stack is empty\n",
    )


@pytest.mark.slow
def test_awkward_names_give_clean_code(odd):
    odd.lint_rust()
    odd.lint_c()
    odd.lint_python()


@pytest.mark.slow
def test_several_sets_share_a_package_with_an_api(tmp_path):
    """Among them the least set that there can be, one with sections, and one with no modules."""
    rest = write_api(
        tmp_path,
        """
        api: mixed
        constants: {mixed_least_next: {type: i32, value: 1}}
        instruction_sets:
          Least: {encoding: {opcode_bits: 8}, instructions: {Rest: {opcode: 0, doc: ' '}}}
          mod: {extends: Least, imported_as: mod, instructions: {Rest: 0}}
        """,
    )
    alone = spirv_grammars() / "extinst.opencl.debuginfo.100.grammar.json"
    bindsmith.import_api(alone, out=tmp_path / "alone.yaml")
    kit = Toolkit(
        [rest, STACK_MACHINE, PROGRAMS / "tiny.yaml", tmp_path / "alone.yaml"],
        tmp_path / "out",
        "mixed",
    )
    kit.lint_rust()
    kit.lint_c(["gcc", "clang++"])
    kit.lint_python()
    script = """
import mixed
print(mixed.least.Module.from_bytes(bytes(2)).disassemble().split())
print(mixed.open_cl_debug_info_100.InstDebugSource.from_operands(bytes([7, 0, 0, 0])))
b = mixed.tiny.Builder()
b.open(), b.label(), b.text("a"), b.return_(b.text("a")), b.close()
print(b.finish().to_bytes().hex(" "))
"""
    printed = run([sys.executable, "-c", script], cwd=kit.folder / "python").stdout
    assert printed.splitlines() == [
        "['Rest', 'Rest']",
        "InstDebugSource(file=7, text=None)",
        "05 00 03 61 00 01 00 01 03 00 02 04 00 03 02",
    ]
