"""The Python assembler, against `spirv-as` and against both disassemblers."""

import random
import re
from contextlib import suppress

import pytest

from tests.instructions.modules import (
    HEADER,
    ODD_MODULE,
    SOURCES,
    STACK_PROGRAM,
    assemble,
    mutants,
)
from tests.toolchains import run, spirv_tool

#: The generator word that `spirv-as` writes.
KHRONOS_ASSEMBLER = 0x70000


def as_khronos(spirv, text, **options):
    """As `spirv-as` does, it lets a name stay undefined."""
    data = spirv.assemble(text, allow_undefined=True, **options)
    return data[:8] + KHRONOS_ASSEMBLER.to_bytes(4, "little") + data[12:]


def spirv_dis(data, folder, *flags):
    (folder / "given.spv").write_bytes(data)
    return run([spirv_tool("spirv-dis"), *flags, folder / "given.spv"]).stdout


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SOURCES.glob("*.spvasm")), ids=lambda p: p.stem)
def test_a_source_gives_the_bytes_of_spirv_as(kit, corpus, path, tmp_path):
    text = path.read_text(encoding="utf-8")
    assert as_khronos(kit.python, text) == corpus[path.name]
    run([spirv_tool("spirv-as"), path, "-o", tmp_path / "renumbered"])
    renumbered = as_khronos(kit.python, text, preserve_numeric_ids=False)
    assert renumbered == (tmp_path / "renumbered").read_bytes()


@pytest.mark.slow
def test_it_reads_what_spirv_dis_writes(kit, corpus, tmp_path):
    # `spirv-dis` refuses or misspells these.
    beyond = {"unknown.spvasm", "unspelled.spvasm", "whole grammar"}
    for name in sorted(corpus.keys() - beyond):
        text = spirv_dis(corpus[name], tmp_path, "--comment", "--nested-indent")
        ours, theirs = as_khronos(kit.python, text), assemble(text, tmp_path)
        # Where every id is a number, the bound in the comment stands.
        assert ours[:12] + ours[16:] == theirs[:12] + theirs[16:], name
        raw = kit.python.assemble(spirv_dis(corpus[name], tmp_path, "--raw-id"))
        assert raw[:8] + raw[12:] == corpus[name][:8] + corpus[name][12:], name


@pytest.mark.slow
def test_it_reads_what_our_disassembler_writes(kit, corpus):
    spirv, count = kit.python, 0
    for name, data in corpus.items():
        assert spirv.assemble(spirv.Module.from_bytes(data).disassemble()) == data, name
    for data in mutants([d for d in corpus.values() if len(d) < 1200], 1500, seed=4):
        with suppress(spirv.DecodeError):
            text = spirv.Module.from_bytes(data).disassemble()
            try:
                assert spirv.assemble(text)[HEADER:] == data[HEADER:], text
                count += 1
            except spirv.AssemblyError as error:
                assert re.search("already defined|no bound", error.reason), text
    assert count > 200


@pytest.mark.slow
def test_floats_round_as_in_spirv_as(kit, tmp_path):
    rng, lines = random.Random(1), []
    formats = {"16": 4, "32": 38, "64": 307, "16 BFloat16KHR": 38}
    # `spirv-as` makes 448 of every E4M3 from 256 up, so these stay below.
    formats |= {"8 Float8E4M3EXT": 1, "8 Float8E5M2EXT": 4}
    for number, (spelling, top) in enumerate(formats.items()):
        lines.append(f"%t{number} = OpTypeFloat {spelling}")
        for _ in range(150):
            decimal = f"{rng.uniform(-4, 4) * 0.8:.17f}e{rng.randint(-top - 3, top)}"
            hexadecimal = f"0x1.{rng.getrandbits(56):014x}p{rng.randint(-top, top)}"
            for text in (decimal, hexadecimal):
                lines.append(f"%c{len(lines)} = OpConstant %t{number} {text}")
    text = "\n".join(lines)
    ours, theirs = (
        kit.python.Module.from_bytes(data).instructions
        for data in (kit.python.assemble(text), assemble(text, tmp_path))
    )
    assert [
        line for line, a, b in zip(lines, ours, theirs, strict=True) if a != b
    ] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("  OpCapabilty Shader", 3, "did you mean `OpCapability`"),
        ("OpCapability shader", 14, "did you mean `Shader`"),
        ("OpCapability\nOpNop", 13, "missing its operand `capability`"),
        ("OpCapability Shader Kernel", 21, "no operand left for `Kernel`"),
        ("OpTypeVoid", 1, "needs a result"),
        ("%a = OpNop", 1, "has no result"),
        ("%int = OpTypeVoid", 1, "already defined on line 1"),
        ("%a =", 4, "missing after `=`"),
        ("%a = OpConstant %int 128", 22, "not signed with 8 bits"),
        ("%a = OpConstant %int 1.5", 22, "expected an integer"),
        ("%a = OpConstant %b 1 %b = OpTypeInt 8 0", 20, "no number type"),
        ("%a = OpConstant %itn 1", 17, "`%itn` is not defined; did you mean `%int`"),
        ("%a = OpTypeVector %itn 2", 19, "`%itn` is not defined; did you mean `%int`"),
        ("%a = OpExtInst %int %glsl Sin %int", 21, "`%glsl` is not defined"),
        ("%f = OpTypeFloat 32 %a = OpConstant %f 1e39", 40, "too large"),
        ("%a = OpTypeInt 4294967296 0", 16, "not unsigned with 32 bits"),
        ('OpName %int "é', 13, "no closing quote"),
        ('OpName int "a"', 8, "expected an id"),
        ("OpName %int a", 13, "expected a string"),
        ("%a = OpExtInst %int %int Sin %int", 26, "needs a known set"),
        ("OpUnknown(9000, 3) 1", 1, "has 2 words, not 3"),
        ('OpName %4294967295 ""', 8, "no bound"),
        ("OpSwitch %int %int 1", 21, "missing its operand `second`"),
    ],
)
def test_an_error_has_its_place(kit, text, column, message):
    with pytest.raises(ValueError, match=message) as raised:
        kit.python.assemble(f"\ufeff%int = OpTypeInt 8 1 ; é\r\n\r\n{text}")
    assert isinstance(raised.value, kit.python.AssemblyError)
    assert (raised.value.line, raised.value.column) == (3, column)


@pytest.mark.slow
def test_damaged_text_gives_an_assembly_error_or_a_module(kit):
    rng, refused = random.Random(2), 0
    sources = [p.read_text(encoding="utf-8") for p in sorted(SOURCES.glob("*.spvasm"))]
    strays = ["=", "!", "!-1", '"', "(", "%", "1e9999", "0x", "-", "\0", "²", "\ud800"]
    for _ in range(600):
        words = rng.choice(sources).split(" ")
        words[rng.randrange(len(words))] = rng.choice([*words[:9], *strays, "9" * 5000])
        try:
            kit.python.assemble(" ".join(words))
        except kit.python.AssemblyError:
            refused += 1
    assert 300 < refused < 600


@pytest.mark.slow
def test_what_may_be_defined_elsewhere_assembles(kit):
    assemble = kit.python.assemble
    assert assemble('OpName %1 "a"') == assemble('OpName %a "a"', allow_undefined=True)
    unknown = 'OpName {0} "a" OpUnknown(65000, 2) {0}'
    assert assemble(unknown.format("%a")) == assemble(unknown.format("%1"))


def test_labels_in_byte_code(stack):
    machine = stack.python
    text = """
        Push -2
        again: PushSmall -128 ; a comment
        Print Padded|Newline 5
        Say "é"
        JumpIf Less again
        Stop
    """
    assert machine.assemble(text) == STACK_PROGRAM
    named = text.replace("again:", "%again = Mark\n").replace("s again", "s %again")
    assert machine.assemble(named) == STACK_PROGRAM
    assert machine.assemble("Jump end\nend:", machine.Header(locals=3)).hex(" ") == (
        "53 54 4b 4d 01 03 02 00 01 01 00 01"
    )
    for wrong, message in [
        ("Halt\n Jump nowhere", "line 2, column 7: the label `nowhere` is not defined"),
        ("a:\na:", "line 2, column 1: `a` is already defined"),
        ("PushSmall 128", "line 1, column 11: 128 is not signed"),
        ("Push\nHalt", "line 1, column 5: `Push` is missing"),
        ("; locals: 256", "line 1, column 11: 256 does not fit"),
    ]:
        with pytest.raises(machine.AssemblyError, match=message):
            machine.assemble(wrong)


def test_other_encodings_come_back_from_their_text(stack, odd):
    for isa, data, word in [
        (stack.python, STACK_PROGRAM, 1),
        (odd.python, ODD_MODULE, 2),
    ]:
        count = 0
        for mutant in [data, *mutants([data], 600, seed=5, word=word)]:
            with suppress(isa.DecodeError):
                module = isa.Module.from_bytes(mutant)
                text = module.disassemble()
                try:
                    again = isa.Module.from_bytes(isa.assemble(text))
                except isa.AssemblyError as error:
                    assert re.search("already defined|no bound", error.reason), text
                    continue
                assert again.instructions == module.instructions, text
                count += 1
        assert count > 50
