"""What the specification says and the grammars leave out."""

import re

from bindsmith.model.instructions import Category, Encoding, HeaderField, NumberType

ORIGIN = "The grammars in KhronosGroup/SPIRV-Headers (MIT, The Khronos Group Inc.)"
CORE = "SpirV"
HASKELL_PREFIX = "Data.SpirV.Enum"

CATEGORIES: dict[str, Category] = {
    "IdResult": "result",
    "IdResultType": "result_type",
    "LiteralInteger": "integer",
    "LiteralFloat": "float",
    "LiteralString": "string",
    "LiteralContextDependentNumber": "typed_number",
    "LiteralSpecConstantOpInteger": "opcode",
    "LiteralExtInstInteger": "extended_opcode",
}
#: The grammar gives the literal of a switch one word; it is as wide as the selector.
PARTS = {"PairLiteralIntegerIdRef": ["LiteralContextDependentNumber", "IdRef"]}
#: For an extended grammar that comes without the core.
CORE_PARTS = {"PairIdRefIdRef": ["IdRef", "IdRef"]}
IMPORTERS = ("OpExtInstImport",)

#: By the middle of the file's name.
IMPORT_NAMES = {
    "arm.experimental-ml-operations": "Arm.ExperimentalMLOperations.*",
    "arm.motion-engine.100": "Arm.MotionEngine.100",
    "debuginfo": "DebugInfo",
    "glsl.std.450": "GLSL.std.450",
    "nonsemantic.clspvreflection": "NonSemantic.ClspvReflection.*",
    "nonsemantic.debugbreak": "NonSemantic.DebugBreak",
    "nonsemantic.debugprintf": "NonSemantic.DebugPrintf",
    "nonsemantic.graph.debuginfo": "NonSemantic.Graph.DebugInfo.*",
    "nonsemantic.shader.debuginfo": "NonSemantic.Shader.DebugInfo.*",
    "nonsemantic.shader.debuginfo.100": "NonSemantic.Shader.DebugInfo.100",
    "nonsemantic.vkspreflection": "NonSemantic.VkspReflection.*",
    "opencl.debuginfo.100": "OpenCL.DebugInfo.100",
    "opencl.std.100": "OpenCL.std",
    "tosa.001000.1": "TOSA.001000.1",
}
_AMD = re.compile(r"spv-amd-[a-z-]+", re.IGNORECASE)


def is_published(stem: str) -> bool:
    return stem.lower() in IMPORT_NAMES or bool(_AMD.fullmatch(stem))


def import_name(stem: str) -> str:
    if stem.lower().startswith("spv-") and stem.count("-") > 1:
        _, vendor, rest = stem.lower().split("-", 2)
        return f"SPV_{vendor.upper()}_{rest.replace('-', '_')}"
    return IMPORT_NAMES.get(stem.lower(), stem)


def exponent_bits(kind: str, enumerant: str) -> int:
    """The width of the exponent in a format of floats, which its name tells."""
    if kind != "FPEncoding":
        return 0
    if enumerant.startswith("BFloat16"):
        return 8
    named = re.match(r"Float\d+E(\d)M\d", enumerant)
    return int(named[1]) if named else 0


def number_type(opname: str, operands: list[str]) -> NumberType | None:
    _, bits, more = (*operands, "", "", "")[:3]
    if opname == "OpTypeInt" and bits:
        return NumberType(number="integer", bits=bits, signed=more)
    if opname == "OpTypeFloat" and bits:
        return NumberType(number="float", bits=bits, format=more)
    return None


def encoding(magic: int, major: int, minor: int) -> Encoding:
    return Encoding(
        word=4,
        either_order=True,
        low_word_first=True,
        magic=magic,
        header=(
            HeaderField(
                name="version", default=major << 16 | minor << 8, dotted=(16, 8)
            ),
            HeaderField(name="generator"),
            HeaderField(name="bound", id_bound=True),
            HeaderField(name="schema"),
        ),
        opcode_bits=16,
        length_bits=16,
    )


#: An extended set has no modules without the core.
OPERANDS_ONLY = Encoding(word=4, low_word_first=True, opcode_bits=0)
