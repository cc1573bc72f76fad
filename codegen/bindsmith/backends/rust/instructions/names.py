"""The Rust names and types of a family of instruction sets."""

from collections.abc import Container, Sequence

from bindsmith.backends.cases import snake
from bindsmith.backends.instruction_names import kind_names, snake_names, type_names
from bindsmith.backends.naming import claim_all
from bindsmith.backends.rust.names import UNUSABLE, escape
from bindsmith.model.instructions import ENUMS, IDS, Operand
from bindsmith.model.items import Node
from bindsmith.passes.instructions import Family, Kind, Set

#: What the runtime offers: always, where the set has modules, and then with `alloc`.
EXPORTS = (
    *("ByteOrder", "Category", "EXTENDED_SETS", "Enumerated", "Error", "ErrorKind"),
    *("Field", "Id", "Info", "Inst", "Instruction", "KindInfo", "List", "Number"),
    *("NumberType", "Operand", "OperandInfo", "Quantifier", "SetInfo", "Text"),
    *("Value", "With", "Words"),
)
MODULE_EXPORTS = ("Header", "Instructions", "Module", "IdTable", "Table", "decode")
ALLOC_EXPORTS = ("Builder", "Encode", "Encoder", "encode")
#: A set with sections adds these, with `alloc`.
STRUCTURE_EXPORTS = ("Block", "Function", "OwnedInst", "Section", "StructuredModule")

#: The categories of the kinds that have a type of their own.
_TYPED = (*IDS, *ENUMS, "opcode")
_TAKEN = {
    *(*EXPORTS, *MODULE_EXPORTS, *ALLOC_EXPORTS, "Code", "Op", "SET", "Self"),
    *("Option", "Some", "None", "Ok", "Err", "From", "Into"),
    *("Result", "String", "Vec", "Box"),
}
_MODULES = UNUSABLE | {"mod", "base", "builder", "runtime", "core", "alloc", "std"}


def member_names(
    members: Sequence[Node], reserved: Container[str] = UNUSABLE
) -> list[str]:
    return [escape(name) for name in snake_names([m.name for m in members], reserved)]


def borrows(kind: Kind, is_parameter: bool = False) -> bool:
    """Whether its type has the lifetime `'a`. The builder takes text as a plain `&str`."""
    if kind.category == "string":
        return not is_parameter
    if kind.category in _TYPED:
        return kind.has_params
    in_parts = any(borrows(part, is_parameter) for part in kind.parts)
    return in_parts or kind.category == "typed_number"


class Names:
    def __init__(self, family: Family) -> None:
        extended = snake_names([own.node.name for own in family.extended], _MODULES)
        #: Each set's folder.
        self.folders = dict(zip(family.sets, ["base", *extended], strict=True))
        #: The kinds that have a type of their own.
        self.types: dict[Kind, str] = {}
        #: The static that holds each kind's facts.
        self.facts: dict[Kind, str] = {}
        #: For each instruction, its struct and then its aliases.
        self.structs: dict[Set, list[list[str]]] = {}
        reserved = _TAKEN.union(STRUCTURE_EXPORTS if family.sections else ())
        for own in family.sets:
            kinds = list(own.kinds.values())
            statics = claim_all(f"KIND_{snake(kind.name).upper()}" for kind in kinds)
            self.facts.update(zip(kinds, statics, strict=True))
            typed = [k for k in kinds if k.category in _TYPED]
            names = kind_names(typed, reserved)
            self.types |= names
            taken = {*reserved, *names.values()}
            self.structs[own] = type_names(own.instructions, own.node.prefix, taken)

    def field_type(self, own: Set, operand: Operand) -> str:
        """As a set's own module spells it."""
        one = self._type(own.kind_of(operand), own)
        shapes = {
            "one": one,
            "optional": f"Option<{one}>",
            "many": f"rt::List<'a, {one}>",
        }
        return shapes[operand.quantifier]

    def param_type(self, own: Set, operand: Operand) -> str:
        """What the builder takes: any id, and a slice for many."""
        one = self._type(own.kind_of(operand), None)
        shapes = {"one": one, "optional": f"Option<{one}>", "many": f"&[{one}]"}
        return shapes[operand.quantifier]

    def _type(self, kind: Kind, within: Set | None) -> str:
        if within is None and kind.category in (*IDS, "string"):
            return "&str" if kind.category == "string" else "rt::Id"
        if name := self.types.get(kind):
            path = name if kind.owner is within else f"base::{name}"
            return f"rt::With<'a, {path}>" if kind.has_params else path
        if kind.parts:
            return f"({', '.join(self._type(part, within) for part in kind.parts)})"
        borrowed = {"string": "rt::Text<'a>", "typed_number": "rt::Number<'a>"}
        return borrowed.get(kind.category, kind.scalar)
