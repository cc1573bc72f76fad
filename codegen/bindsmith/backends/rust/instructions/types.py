"""A set's opcodes, kinds and instructions as Rust types, and the builder's methods."""

from collections.abc import Sequence

from bindsmith.backends.cases import with_letter_first
from bindsmith.backends.instruction_names import (
    constant_names,
    described,
    method_names,
)
from bindsmith.backends.naming import claim_all
from bindsmith.backends.rust.instructions.names import Names, member_names
from bindsmith.backends.rust.names import UNUSABLE, escape
from bindsmith.backends.rust.text import doc_comment
from bindsmith.model.instructions import IDS, Entry, Instruction
from bindsmith.model.items import Node
from bindsmith.passes.instructions import Family, Set

_BUILDER = UNUSABLE | {
    *("new", "default", "with_header", "id", "define", "append", "finish"),
    *("next_result", "emit", "write"),
}


def doc(node: Node, depth: int, otherwise: str = "") -> str:
    """Comment lines, after which a declaration is indented `depth` times."""
    text = described(node, otherwise)
    return doc_comment(text).replace("\n", "\n" + "    " * depth) if text else ""


def set_doc(own: Set) -> str:
    return doc_comment(
        described(own.node, f"The instruction set `{own.title}`."), "//!"
    )


def set_view(own: Set, family: Family, names: Names) -> dict[str, object]:
    codes = constant_names(own.instructions, "Code", own.node.prefix)
    structs = names.structs[own]
    bare = (with_letter_first(own[0].removeprefix("Inst"), "N") for own in structs)
    variants = claim_all(bare, ("Unknown", "Self", "_"))
    encodes = own is family.base and family.has_modules
    return {
        "doc": set_doc(own),
        "code_type": f"u{family.code_bits(own)}",
        "codes": _constants(own.instructions, codes),
        "embeds": any(kind.category == "opcode" for kind in own.kinds.values()),
        "kinds": [
            {
                "macro": "id" if kind.category in IDS else kind.category,
                "doc": doc(kind.node, 1),
                "name": names.types[kind],
                "type": kind.scalar,
                "facts": names.facts[kind],
                "constants": _constants(
                    kind.enumerants,
                    constant_names(kind.enumerants, kind.name),
                    "#x" if kind.category == "mask" else "d",
                ),
            }
            for kind in own.kinds.values()
            if kind in names.types
        ],
        "encodes": 'feature = "alloc"' if encodes else "any()",
        "instructions": [
            {
                "code": code[0],
                "variant": variant,
                "name": struct[0],
                "aliases": struct[1:],
                **_struct(own, instruction, names),
            }
            for instruction, code, struct, variant in zip(
                own.instructions, codes, structs, variants, strict=True
            )
        ],
    }


def _constants(
    entries: Sequence[Entry], names: list[list[str]], style: str = "d"
) -> list[dict[str, str]]:
    return [
        {"doc": doc(entry, 1), "name": name, "value": format(entry.value, style)}
        for entry, spellings in zip(entries, names, strict=True)
        for name in spellings
    ]


def _struct(own: Set, instruction: Instruction, names: Names) -> dict[str, object]:
    operands = instruction.operands
    fields = [
        {"doc": doc(operand, 2), "name": name, "type": names.field_type(own, operand)}
        for operand, name in zip(operands, member_names(operands), strict=True)
    ]
    return {
        "doc": doc(instruction, 1, f"`{instruction.name}`"),
        "lifetime": "<'a>" * any("'a" in field["type"] for field in fields),
        "fields": fields,
    }


def method_views(own: Set, names: Names) -> list[dict[str, object]]:
    methods = method_names(own, _BUILDER)
    codes = constant_names(own.instructions, "Code", own.node.prefix)
    return [
        {"name": escape(method), "code": code[0], **_method(own, instruction, names)}
        for instruction, method, code in zip(
            own.instructions, methods, codes, strict=True
        )
    ]


def _method(own: Set, instruction: Instruction, names: Names) -> dict[str, object]:
    params, operands, result = [], [], ""
    given = instruction.operands
    for operand, name in zip(given, member_names(given), strict=True):
        spelled = names.param_type(own, operand)
        if operand is own.result_of(instruction):
            result = name
        else:
            params.append((name, spelled))
        operands.append(f"&{name}" + ".into()" * spelled.startswith("impl "))
    borrows = any("'a" in spelled for _, spelled in params)
    return {
        "doc": doc(instruction, 1, f"`{instruction.name}`"),
        "lifetime": "<'a>" * borrows,
        "params": params,
        "operands": operands,
        "result": result,
    }
