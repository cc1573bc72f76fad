"""The logical layout of a SPIR-V module, which the specification gives in prose."""

import re
from typing import Any

from msgspec.structs import replace

from bindsmith.model.instructions import Condition, InstructionSet

_SECTIONS = (
    *("capabilities", "extensions", "imports", "memory_model", "sampler_addressing"),
    *("entry_points", "execution_modes", "sources", "names", "processes"),
    *("annotations", "globals", "functions", "graphs"),
)
_TERMINATORS = (
    "Branch|BranchConditional|Switch|Return|ReturnValue|Kill|Unreachable|AbortKHR"
    "|TerminateInvocation|IgnoreIntersectionKHR|TerminateRayKHR|EmitMeshTasksEXT"
)
_NEEDED = {"OpFunction", "OpFunctionEnd", "OpLabel", "OpReturn"}
_LOCAL = Condition(operand="storage_class", equals="Function")

#: Each pattern is for a name without `Op`. The first that matches gives the facts.
_CORE: dict[str, dict[str, Any]] = {
    "Capability|ConditionalCapability.*": {
        "section": "capabilities",
        "merge": "at_once",
    },
    "Extension|ConditionalExtension.*": {"section": "extensions", "merge": "at_once"},
    "ExtInstImport": {"section": "imports", "merge": "at_once"},
    "MemoryModel": {"section": "memory_model", "merge": "at_once"},
    "SamplerImageAddressingModeNV": {"section": "sampler_addressing"},
    "EntryPoint|ConditionalEntryPoint.*": {"section": "entry_points"},
    "ExecutionMode(Id)?": {"section": "execution_modes", "merge": "at_once"},
    "String|Source(Continued|Extension)?": {"section": "sources"},
    "(Member)?Name": {"section": "names", "role": "name"},
    "ModuleProcessed": {"section": "processes"},
    "DecorationGroup|Alias.*DeclINTEL": {"section": "annotations"},
    "(Group)?(Member)?Decorate.*": {
        "section": "annotations",
        "role": "decoration",
        "merge": "at_once",
    },
    "TypeForwardPointer": {"section": "globals"},
    "(Type|(Spec)?Constant).*Continued.*": {
        "section": "globals",
        "role": "continuation",
    },
    # Only a later decoration may tell two of these apart.
    "Type(Struct|Array|RuntimeArray|NodePayloadArray.*)": {
        "section": "globals",
        "merge": "at_finish",
    },
    # Each of these has an identity of its own.
    "SpecConstant.*|ConstantPipeStorage|GraphConstantARM|Asm(Target)?INTEL": {
        "section": "globals"
    },
    "Type.*|Constant.*": {"section": "globals", "merge": "at_once"},
    "Variable|UntypedVariableKHR": {
        "section": "globals",
        "role": "variable",
        "local_if": _LOCAL,
    },
    "Undef|PoisonKHR": {"section": "globals", "role": "block_or_section"},
    "ExtInst|ExtInstWithForwardRefsKHR": {"section": "globals", "role": "anywhere"},
    "Line|NoLine": {"section": "globals", "role": "source_line"},
    "Function": {"section": "functions", "role": "opens_function"},
    "FunctionParameter": {"role": "parameter"},
    "FunctionEnd": {"role": "closes_function"},
    "Label": {"role": "opens_block"},
    "Phi": {"role": "phi"},
    "LoopMerge|SelectionMerge|LoopControlINTEL": {"role": "precedes_terminator"},
    _TERMINATORS: {"role": "closes_block"},
    "Graph.*ARM": {"section": "graphs"},
}
_DEBUG_SET = re.compile(r"(OpenCL\.|NonSemantic\.Shader\.)?DebugInfo\b")
_DEBUG_IN_BLOCKS = re.compile(
    r"Debug((No)?Scope|(No)?Line|Declare|Value|FunctionDefinition)"
)


def with_layout(core: InstructionSet) -> InstructionSet:
    """Adds sections and roles, unless the grammar is cut down too far to have functions."""
    if not {instruction.name for instruction in core.instructions} >= _NEEDED:
        return core
    placed = (replace(each, **_facts_of(each.name)) for each in core.instructions)
    return replace(core, sections=_SECTIONS, instructions=tuple(placed))


def with_debug_sections(extended: InstructionSet) -> InstructionSet:
    """Puts debug information among the globals, but for what describes a block."""
    if not _DEBUG_SET.match(extended.imported_as):
        return extended
    placed = (
        (
            each
            if _DEBUG_IN_BLOCKS.fullmatch(each.name)
            else replace(each, section="globals")
        )
        for each in extended.instructions
    )
    return replace(extended, instructions=tuple(placed))


def _facts_of(opname: str) -> dict[str, Any]:
    name = opname.removeprefix("Op")
    return next((_CORE[key] for key in _CORE if re.fullmatch(key, name)), {})
