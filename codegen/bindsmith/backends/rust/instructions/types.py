"""A set's opcodes, kinds and instructions as Rust types, and the builder's methods."""

from collections.abc import Sequence

from msgspec import Struct

from bindsmith.backends.cases import with_letter_first
from bindsmith.backends.instruction_names import (
    constant_names,
    method_names,
)
from bindsmith.backends.markdown import doc_lines, joined, text_lines
from bindsmith.backends.naming import claim_all
from bindsmith.backends.rust.docs import DOC_WIDTH, documented_parameter
from bindsmith.backends.rust.instructions.names import Names, borrows, member_names
from bindsmith.backends.rust.names import UNUSABLE, escape
from bindsmith.model.instructions import IDS, Entry, Instruction
from bindsmith.model.items import Node
from bindsmith.passes.instructions import Family, Kind, Set

_BUILDER = UNUSABLE | {
    *("new", "default", "with_header", "id", "define", "append", "finish"),
    *("from_module", "next_result", "emit", "emit_result", "write"),
}
_STRUCTURED_BUILDER = _BUILDER | {"in_order", "select_block"}


class ConstantView(Struct, frozen=True):
    doc: list[str]
    name: str
    value: str


class ParamsView(Struct, frozen=True):
    """The enumerants whose parameters take `size` bytes. A mask joins them in one value."""

    size: int
    values: list[str]


class KindView(Struct, frozen=True):
    doc: list[str]
    name: str
    #: `id`, `enum`, `mask` or `opcode`, each of which has a macro.
    category: str
    type: str
    #: The static that holds its facts.
    facts: str
    constants: list[ConstantView]
    params: list[ParamsView]


class FieldView(Struct, frozen=True):
    doc: list[str]
    name: str
    type: str


class InstructionView(Struct, frozen=True):
    doc: list[str]
    #: Its constant on `Code`, its variant of `Op`, and its struct with any aliases.
    code: str
    variant: str
    name: str
    aliases: list[str]
    #: It has the lifetime `'a`.
    borrows: bool
    fields: list[FieldView]


class SetView(Struct, frozen=True):
    doc: list[str]
    code_type: str
    codes: list[ConstantView]
    #: An operand may be an opcode.
    embeds: bool
    kinds: list[KindView]
    #: Its instructions can be written to a module.
    encodes: bool
    is_base: bool
    #: The codes of the instructions that invoke an extended one.
    invokers: list[str]
    instructions: list[InstructionView]


class OperandView(Struct, frozen=True):
    name: str
    #: Nothing for the result, which the builder makes.
    type: str
    #: The method takes whatever converts to `type`.
    converts: bool


class MethodView(Struct, frozen=True):
    doc: list[str]
    name: str
    code: str
    borrows: bool
    operands: list[OperandView]
    #: The name of the result, if it has one.
    result: str


def doc(node: Node, otherwise: str = "") -> list[str]:
    """A node's documentation, which says if it is deprecated."""
    own = doc_lines(node, DOC_WIDTH) if node.doc else []
    notice = "" if node.deprecated is None else f"Deprecated. {node.deprecated}"
    return joined(
        [own or text_lines(otherwise, DOC_WIDTH), text_lines(notice, DOC_WIDTH)]
    )


def set_doc(own: Set) -> list[str]:
    return doc(own.node, f"The instruction set `{own.title}`.")


def set_view(own: Set, family: Family, names: Names) -> SetView:
    codes = constant_names(own.instructions, "Code", own.node.prefix)
    structs = names.structs[own]
    bare = (with_letter_first(own[0].removeprefix("Inst"), "N") for own in structs)
    variants = claim_all(bare, ("Unknown", "Self", "_"))
    return SetView(
        set_doc(own),
        f"u{family.code_bits(own)}",
        _constants(own.instructions, codes),
        any(kind.category == "opcode" for kind in own.kinds.values()),
        [_kind(kind, names) for kind in own.kinds.values() if kind in names.types],
        own is family.base and family.has_modules,
        own is family.base,
        [
            code[0]
            for instruction, code in zip(own.instructions, codes, strict=True)
            if any(
                own.kind_of(o).category == "extended_opcode"
                for o in instruction.operands
            )
        ],
        [
            InstructionView(
                doc(instruction, f"`{instruction.name}`"),
                code[0],
                variant,
                struct[0],
                struct[1:],
                any(
                    borrows(own.kind_of(o)) or o.quantifier == "many"
                    for o in instruction.operands
                ),
                _fields(own, instruction, names),
            )
            for instruction, code, struct, variant in zip(
                own.instructions, codes, structs, variants, strict=True
            )
        ],
    )


def _kind(kind: Kind, names: Names) -> KindView:
    spellings = constant_names(kind.enumerants, kind.name)
    return KindView(
        doc(kind.node),
        names.types[kind],
        "id" if kind.category in IDS else kind.category,
        kind.scalar,
        names.facts[kind],
        _constants(
            kind.enumerants, spellings, "#x" if kind.category == "mask" else "d"
        ),
        _params(kind) if kind.has_params else [],
    )


def _params(kind: Kind) -> list[ParamsView]:
    by_size: dict[int, list[int]] = {}
    for entry in kind.enumerants:
        size = kind.params_size(entry)
        if size is not None and (
            kind.category != "mask" or entry.value.bit_count() == 1
        ):
            by_size.setdefault(size, []).append(entry.value)
    return [
        ParamsView(
            size,
            [hex(sum(values))] if kind.category == "mask" else list(map(str, values)),
        )
        for size, values in sorted(by_size.items())
    ]


def _constants(
    entries: Sequence[Entry], names: list[list[str]], style: str = "d"
) -> list[ConstantView]:
    return [
        ConstantView(doc(entry), name, format(entry.value, style))
        for entry, spellings in zip(entries, names, strict=True)
        for name in spellings
    ]


def _fields(own: Set, instruction: Instruction, names: Names) -> list[FieldView]:
    operands = instruction.operands
    return [
        FieldView(doc(operand), name, names.field_type(own, operand))
        for operand, name in zip(operands, member_names(operands), strict=True)
    ]


def method_views(own: Set, names: Names) -> list[MethodView]:
    methods = method_names(own, _STRUCTURED_BUILDER if own.node.sections else _BUILDER)
    codes = constant_names(own.instructions, "Code", own.node.prefix)
    return [
        _method(own, instruction, names, escape(method), code[0])
        for instruction, method, code in zip(
            own.instructions, methods, codes, strict=True
        )
    ]


def _method(
    own: Set, instruction: Instruction, names: Names, method: str, code: str
) -> MethodView:
    operands, documented, result, has_lifetime = [], [], "", False
    given = instruction.operands
    for operand, name in zip(given, member_names(given), strict=True):
        if operand is own.result_of(instruction):
            result = name
            operands.append(OperandView(name, "", converts=False))
            continue
        kind = own.kind_of(operand)
        has_lifetime |= borrows(kind, is_parameter=True)
        converts = operand.quantifier == "one" and (
            kind.has_params or kind.category in ("typed_number", "extended_opcode")
        )
        operands.append(OperandView(name, names.param_type(own, operand), converts))
        documented += documented_parameter(operand, f"`{name}`:")
    own_doc = doc(instruction, f"`{instruction.name}`")
    lines = joined([own_doc, documented and ["# Parameters", "", *documented]])
    return MethodView(lines, method, code, has_lifetime, operands, result)
