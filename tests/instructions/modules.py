"""SPIR-V modules made by Khronos's own tools, and damaged copies of them."""

import random
import re
import struct
from pathlib import Path

from tests.support import ROOT, load_api
from tests.toolchains import run, spirv_tool

SOURCES = Path(__file__).with_name("sources")
HEADER = 20
STACK_MACHINE = ROOT / "metadata/stack_machine.yaml"
STACK_PROGRAM = bytes.fromhex(
    "53544b4d 01 00  10 fffffffffffffffe  01 0001  11 80  30 06 05  31 c3a900  03 02 0001  00"
)
ODD_MODULE = bytes.fromhex("""
    cafe 0102030405060708 0005
    0045 00000001 0030 0001
    00c8 00000001 00000002 fffffffffffe
    0087 00000003 6162 6573 312e 0000
    0188 00000003 ffff 00000002 00000009
    010c 0002 80000000 00000001 ffffffff 3f800000 fffd 0004
    0208 00000002 000000010002 00000001
    01c7 00000004 0005 00000003 0009
""")


def assemble(text, folder):
    source, out = folder / "unit.spvasm", folder / "unit.spv"
    source.write_bytes(text.encode())
    run([spirv_tool("spirv-as"), "--preserve-numeric-ids", source, "-o", out])
    return out.read_bytes()


def compile_glsl(source, folder, *flags):
    out = folder / "unit.spv"
    command = [spirv_tool("glslangValidator"), "--target-env", "vulkan1.3", *flags]
    run([*command, source.name, "-o", out], cwd=source.parent)
    return out.read_bytes()


def make_corpus(folder):
    corpus = {}
    for source in sorted(SOURCES.iterdir()):
        if source.suffix == ".spvasm":
            corpus[source.name] = assemble(source.read_text(encoding="utf-8"), folder)
        else:
            corpus[source.name] = compile_glsl(source, folder)
    for name, flag in [("branches.comp", "-g"), ("bindless.frag", "-gVS")]:
        corpus[name + flag] = compile_glsl(SOURCES / name, folder, flag)
    corpus["whole grammar"] = assemble("\n".join(_whole_grammar()), folder)
    return corpus


def _whole_grammar():
    """Every instruction and every enumerant, by name. Khronos's assembler gives the numbers."""
    sets = {item.name: item for item in load_api(ROOT / "metadata/spirv.yaml").items}
    kinds = {kind.name: kind for kind in sets["SpirV"].kinds}
    fixed = {
        "IdResult": "",
        "IdResultType": "%1",
        "LiteralString": '"GLSL.std.450"',
        "LiteralFloat": "0.5",
        "LiteralSpecConstantOpInteger": "IAdd %2 %2",
    }
    unseen = {name: list(kind.enumerants) for name, kind in kinds.items()}

    def spell(operands):
        names = [o.kind for o in operands for _ in range(1 + (o.quantifier == "many"))]
        return " ".join(map(one, names))

    def one(name):
        kind = kinds[name]
        if kind.enumerants:
            entry = unseen[name].pop() if unseen[name] else kind.enumerants[0]
            return f"{entry.name} {spell(entry.operands)}"
        if kind.parts:
            return spell(kind.parts)
        return fixed.get(name, "%2" if kind.category == "id" else "32")

    yield from ("%1 = OpTypeInt 32 0", "%2 = OpUndef %1")
    results = iter(range(3, 1 << 16))
    for instruction in sets["SpirV"].instructions:
        operands = instruction.operands
        names = [operand.kind for operand in operands]
        while "LiteralExtInstInteger" not in names:
            lead = f"%{next(results)} = " * ("IdResult" in names)
            line = f"{lead}{instruction.name} {spell(operands)}"
            # The assembler wants a float as wide as its encoding's name says.
            yield re.sub(r"(OpTypeFloat +)32( \D+(\d+))", r"\1\3\2", line)
            if not any(unseen.get(name) for name in names):
                break
    for name in ("GLSL.std.450", "OpenCL.std"):
        yield f'%{(imported := next(results))} = OpExtInstImport "{name}"'
        for instruction in sets[name.replace(".", "_")].instructions:
            call = f"{instruction.name} {spell(instruction.operands)}"
            yield f"%{next(results)} = OpExtInst %1 %{imported} {call}"


def swapped(module):
    """The same module in the other byte order."""
    count = len(module) // 4
    return struct.pack(f">{count}I", *struct.unpack(f"<{count}I", module))


def mutants(modules, count, seed, word=4):
    """Each has one to three faults: cuts, stray bytes, and words changed or moved."""
    rng = random.Random(seed)
    for _ in range(count):
        data = bytearray(rng.choice(modules))
        for _ in range(rng.choice((1, 1, 2, 3))):
            at = rng.randrange(len(data) // word + 1) * word
            other = rng.randrange(len(data) // word + 1) * word
            match rng.randrange(7):
                case 0:
                    del data[rng.randint(0, len(data)) :]
                case 1:
                    del data[at : at + word]
                case 2:
                    data[at:at] = data[other : other + word * rng.randint(1, 8)]
                case 3:
                    data[at : at + word] = rng.choice((bytes(word), b"\xff" * word))
                case 4:
                    data[at : at + word] = data[other : other + word]
                case 5:
                    data[at : at + 1] = bytes([rng.randrange(90)])
                case _ if data:
                    data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        yield bytes(data)
