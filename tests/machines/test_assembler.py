"""Assembly text as people write it, and as machines print it."""

import itertools
import random

import pytest

import bindsmith
from bindsmith.passes.machines import isas_of
from bindsmith.passes.machines.pseudos import DIRECTIVES
from tests import toolchains
from tests.machines.test_checking import machine
from tests.machines.toolkit import DESCRIPTIONS, imported, python
from tests.support import load_api
from tests.toolchains import run


def test_labels_constants_data_and_comments():
    text = """\ufeffSTEP = 1 + 2  # a comment\r
    start:\tADDI x10,x0 , STEP
    loop: beq a0, zero, end
          amoadd.w.aqrl a0, a1, (fp)
          fadd.s fa0, fa1, fa2
          lw a0, (sp)
          jal zero, loop
          jal zero, . - 4
    end:  .2byte end - start, -1
    """
    riscv = python("riscv")
    code = riscv.assemble(text, 0x1000)
    assert [str(inst) for _, inst in riscv.decode_all(code[:-4])] == [
        "addi a0, zero, 3",
        "beq a0, zero, 24",
        "amoadd.w.aqrl a0, a1, (s0)",
        "fadd.s fa0, fa1, fa2, dyn",
        "lw a0, 0(sp)",
        "jal zero, -16",
        "jal zero, -4",
    ]
    assert code[-4:] == bytes([28, 0, 255, 255])


def test_the_shortest_form_that_fits_is_chosen():
    assemble = python("mos6502").assemble
    assert assemble("lda $10\nlda $0010\nlda 256").hex(" ") == "a5 10 ad 10 00 ad 00 01"
    assert assemble("lda far\nfar: rts", 0xFD).hex(" ") == "a5 ff 60"
    assert assemble("lda far\nfar: rts", 0xFE).hex(" ") == "ad 01 01 60"
    assert assemble("a: asl a\nbne a\nbne $600", 0x600).hex(" ") == "0a d0 fd d0 fb"
    far = python("oddball").assemble("jump end\n" + "halt\n" * 128 + "end:")
    assert far[:3].hex(" ") == "02 c0 00"


@pytest.mark.parametrize(
    ("name", "text", "place", "message"),
    [
        ("riscv", "\n  aaddi a0, a0, 1", (2, 3), "did you mean `addi`"),
        ("riscv", "addi a0, q0, 1", (1, 10), "expected a name from XReg, found `q0`"),
        ("riscv", "addi a0, a10, 1", (1, 10), "found `a10`"),
        ("riscv", "addi a0, a0", (1, 12), "expected `,`, found nothing"),
        ("riscv", "addi a0, a0, 1, 2", (1, 15), "expected the end of the line"),
        ("riscv", "addi a0, a0, 4096", (1, 14), "from -2048 to 2047"),
        ("riscv", "addi a0, a0, 010", (1, 14), "expected a number"),
        ("riscv", "jal ra, nowhere", (1, 9), "a label that is defined"),
        ("riscv", "x: ecall\nx: ecall", (2, 1), "defined on line 1 too"),
        ("riscv", "c.j far\n" + "ecall\n" * 600 + "far:", (1, 5), "and is 2402"),
        ("riscv", ".byte 1, 256", (1, 10), "and is 256"),
        ("riscv", ".byte", (1, 6), "expected a number"),
        ("wasm", "i32.load align=3", (1, 16), "not a power of two"),
        ("wasm", "f32.const 1e39", (1, 11), "fits 32 bits"),
        ("riscv", "mv a0, 5", (1, 8), "expected a name from XReg"),
        ("riscv", "adid a0, a0, 1", (1, 1), "did you mean `addi`"),
        ("riscv", "rett", (1, 1), "did you mean `ret`"),
        ("riscv", "beqz a0, 4096", (1, 10), "`near` of beqz must be from -4096"),
        ("riscv", "li a0, 1 << 64", (1, 8), "`value` of li must be"),
        ("riscv", "la a0, 0x7FFFF800", (1, 8), "`address` of la must be"),
        ("riscv", "addi a0, a0, 0xFFF", (1, 14), "from -2048 to 2047"),
        ("riscv", "li a0, 1 / 0", (1, 8), "divided by zero"),
        ("riscv", "x: N = 1 / (x - x)", (1, 7), "divided by zero"),
        ("riscv", "N = 1 << -1", (1, 4), "a shift must be"),
        ("riscv", "li a0, " + "(" * 999, (1, 108), "at most 100 terms"),
        ("riscv", ".word 1", (1, 1), "no directive `.word`; use .byte"),
        ("riscv", ".zero -1", (1, 7), "must be from 0"),
        ("riscv", r'.ascii "\q"', (1, 8), "text in double quotes"),
        ("wasm", "i32.const 0x100000000", (1, 11), "and is 4294967296"),
        ("wasm", "local.get -1", (1, 11), "from 0 to"),
        ("wasm", "v128.const i64x2 1", (1, 19), "expected a number"),
        ("oddball", "skip $+4", (1, 1), "in what skip stands for, `offset` of jump"),
        ("mos6502", "lda ($10)", (1, 10), "expected `,`"),
        ("mos6502", "lda $10000", (1, 5), "from 0 to 65535"),
    ],
)
def test_a_mistake_in_text_has_a_place(name, text, place, message):
    package = python(name)
    with pytest.raises(package.AssemblyError, match=message) as caught:
        package.assemble(text)
    assert (caught.value.line, caught.value.column) == place


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        (
            "mos6502",
            ".byte 1 + 2 * 3, (1 + 2) * 3, -7 / 2, ~1, 1 | 2 << 1 & 4",
            "0709fdfe05",
        ),
        ("mos6502", "x: lda #x >> 8\nlda (x & $FF),y\nlda (1 + 1) * 8", "a901b100a510"),
        ("mos6502", "lda #';' ; the sign\n.asciz \"é;\\n\" ; text", "a93bc3a93b0a00"),
        (
            "mos6502",
            "nop\n.balign 4\nnop\n.zero $106 - *\n.2byte 1_000",
            "ea000000ea00e803",
        ),
        ("mos6502", "N = (2 + 2)\nnop\nEND = * + N\n.2byte END", "ea0501"),
        ("oddball", ".float 1.5\n.double -2", "3fc00000c000000000000000"),
        ("oddball", "index -1 + 2 | 3\nindex -128 - 2|1", "0bff02030b80fe01"),
        ("oddball", "twice self\ntwice 200, %r1", "5b0e4990"),
        # Within a pseudo-instruction, `$` is the address of its first line.
        ("oddball", "skip $+5", "760201"),
    ],
)
def test_numbers_and_data(name, text, code):
    assert python(name).assemble(text, 0x100).hex() == code


def test_long_chains_of_constants_and_padding():
    lines = ["v0: nop", *(f"v{n + 1} = v{n} + 1" for n in range(2000)), ".2byte v2000"]
    assert python("mos6502").assemble("\n".join(lines)) == b"\xea\xd0\x07"
    assert python("mos6502").assemble("nop\n.balign 2\n" * 200) == b"\xea\0" * 200


def test_a_size_that_would_go_back_and_forth_stays_long():
    """With one instruction, `x` needs two. With two, it is a multiple of 4096."""
    riscv = python("riscv")
    code = riscv.assemble("li a0, x\nx:", 0x1000 - 8)
    assert code == riscv.assemble("lui a0, 1\naddiw a0, a0, 0")


def test_the_checker_knows_the_assemblers_directives():
    assert python("riscv").machine._runtime.directives.DIRECTIVES == DIRECTIVES


def test_a_wrong_pseudo_instruction_is_reported_where_it_is_used(tmp_path):
    body = "instructions: {nop: 0x00}\npseudo_instructions: {wait: nop 1}"
    source = machine(tmp_path, body, "wrong_pseudo")
    bindsmith.generate(source, out=tmp_path, lang=["python"])
    package = imported(tmp_path / "python", "wrong_pseudo")
    with pytest.raises(package.AssemblyError, match="2:1: wait stands for `nop 1`"):
        package.assemble("nop\nwait")


def test_any_mix_of_optional_operands_is_read_as_it_was_printed(tmp_path):
    rng, body = random.Random(1), "enums: {R: [p, q]}\ninstructions:"
    for number in range(200):
        operands, syntax, separator = [], "", rng.choice([", ", ", ", " "])
        for bit, name in enumerate("abcd"):
            kind = rng.choice(["", "", ", enum: R", ", signed: true"])
            shown = rng.choice(["", ", default: 0", ", default: 0"])
            shown += ", show_default: true" * (bool(shown) and rng.random() < 0.2)
            prefix = rng.choice(["", "", "", ", prefix: k=", f", prefix: {name}="])
            operands.append(f"{{{name}: {{bits: {bit}{kind}{shown}{prefix}}}}}")
            syntax += separator * bool(bit) + f"{{{name}}}"
        syntax = rng.choice(["%s", "%s", "[%s]"]) % syntax
        keys = f'syntax: "{syntax}", operands: [{", ".join(operands)}]'
        body += f"\n  op{number}: {{bits: 0x{number:03x}., {keys}}}"
    source = machine(tmp_path, body, "optional_operands")
    bindsmith.generate(source, out=tmp_path, lang=["python"])
    package = imported(tmp_path / "python", "optional_operands")
    for word in range(200 * 16):
        text = str(package.decode(data := word.to_bytes(2, "little")))
        assert package.assemble(text) == data, text
        assert not text.lstrip("op0123456789").lstrip(" [").startswith(","), text


def test_text_that_is_joined_to_an_operand_or_looks_like_a_definition(tmp_path):
    body = """
        enums: {R: [d0..3], Size: [b, w]}
        operands: {r: {bits: 2..1, enum: R}, size: {bits: 0, enum: Size}, n: {bits: 0}}
        instructions:
          dotted: {bits: 00000..., syntax: "{r}.{size}"}
          joined: {bits: 00001..., syntax: "{r}{size}"}
          lanes: {bits: 00010..., syntax: "{r}.{n}S"}
          counted: {bits: 00011..., syntax: "{n}{r}"}
          numbered: {bits: 00100..., syntax: "{r}{n}"}
          "d=": 0xF0
          "a:": 0xF1
    """
    source = machine(tmp_path, body, "joined_text")
    bindsmith.generate(source, out=tmp_path, lang=["python"])
    package = imported(tmp_path / "python", "joined_text")
    code = bytes([*range(40), 0xF0, 0xF1])
    assert ".byte" not in (text := package.disassemble(code))
    assert package.assemble(text) == code
    assert package.assemble("joined = 1\ndotted: .byte joined") == b"\x01"


def llvm_code(lines, folder):
    (folder / "a.s").write_text("\n".join(lines) + "\n")
    flags = ["-triple=riscv64", "-mattr=+m,+f,+d,+zba,-relax", "-filetype=obj"]
    run([toolchains.llvm_mc(), *flags, "a.s", "-o", "a.o"], cwd=folder)
    gcc = toolchains.cross_gcc("riscv64gc-unknown-linux-gnu")
    run([gcc, "a.o", "-nostdlib", "-static", "-Wl,-e0", "-o", "a"], cwd=folder)
    objcopy = gcc.removesuffix("gcc") + "objcopy"
    run([objcopy, "-O", "binary", "-j", ".text", "a", "a.bin"], cwd=folder)
    return (folder / "a.bin").read_bytes()


@pytest.mark.slow
def test_every_pseudo_instruction_of_riscv_is_what_llvm_makes_of_it(tmp_path):
    """LLVM has its own ways to load 64 bits, so another test works those out."""
    (isa,) = isas_of(load_api(DESCRIPTIONS["riscv"]).items)
    given = {"rd": "a0", "rs1": "s1", "rs2": "t2", "fd": "fa0", "fs1": "ft1"}
    given |= {"csr": "mstatus", "imm": "5", "value": "0x12345000"}
    lines = ["start:", ".zero 2400"]
    for one, label in itertools.product(isa.pseudos, ["start", "end"]):
        text = (
            p if isinstance(p, str) else given.get(p.name, label)
            for p in one.shape.text
        )
        lines.append(one.mnemonic + "".join(text))
    lines += [f"li a0, {n}" for n in (-2048, 2049, -4096, 2**31 - 1, 1 - 2**31)]
    lines += ["lui a0, %hi(0x12345FFF)", "lw a0, %lo(0x12345FFF)(a0)", "end:"]
    assert len(lines) > 100
    assert python("riscv").assemble("\n".join(lines)) == llvm_code(lines, tmp_path)


def test_li_loads_any_number():
    riscv, rng = python("riscv"), random.Random(1)

    def signed(number, bits):
        return (number + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)

    steps = {
        "lui": lambda _, inst: signed(inst.imm << 12, 32),
        "addi": lambda _, inst: inst.imm,
        "addiw": lambda held, inst: signed(held + inst.imm, 32),
        "slli": lambda held, inst: held << inst.shamt,
        "ori": lambda held, inst: held | inst.imm,
    }
    edges = [s * 2**n + d for n in (11, 12, 31, 32) for s in (1, -1) for d in (-1, 0)]
    others = [signed(rng.getrandbits(64), 64) >> n for n in range(64)]
    for number in [*edges, *others, -(2**63), 2**63 - 1, 2**64 - 1]:
        held = None
        for _, inst in riscv.decode_all(riscv.assemble(f"li a0, {number}")):
            held = steps[inst.mnemonic](held, inst)
        assert held == signed(number, 64)
