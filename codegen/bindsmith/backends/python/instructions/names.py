"""The Python names and type hints of a family of instruction sets."""

import keyword
from collections.abc import Sequence

from bindsmith.backends.instruction_names import kind_names, snake_names, type_names
from bindsmith.model.instructions import Operand
from bindsmith.model.items import Node
from bindsmith.passes.instructions import Family, Kind, Set

RUNTIME_EXPORTS = (
    "AssemblyError",
    *("Bits", "DecodeError", "EncodeError", "Info", "InstUnknown", "Instruction"),
    *("KindInfo", "OperandInfo", "SetInfo", "Words"),
)
MODULE_EXPORTS = ("Builder", "Header", "Module", "assemble", "decode")
#: A set with sections adds these.
LAYOUT_EXPORTS = ("Block", "Function")

#: With the built-ins that hints use, which a member of the same name would hide.
KEYWORDS = frozenset({*keyword.kwlist, "int", "float", "str", "tuple", "self"})
_TAKEN = KEYWORDS | {*RUNTIME_EXPORTS, *MODULE_EXPORTS, "Code", "SET"}
_MEMBERS = KEYWORDS | {"code", "extended", "from_operands", "mro"}
_HINTS = {
    "string": "str",
    "float": "float | _rt.Bits",
    "typed_number": "float | _rt.Bits",
}


def field_names(members: Sequence[Node]) -> list[str]:
    return snake_names([member.name for member in members], _MEMBERS)


class Names:
    def __init__(self, family: Family) -> None:
        reserved = set(_TAKEN)
        if family.sections:
            reserved |= {*LAYOUT_EXPORTS, "StructuredModule"}
        extended = snake_names([own.node.name for own in family.extended], reserved)
        self.modules = dict(zip(family.sets, ["_base", *extended], strict=True))
        #: The kinds that have a class of their own.
        self.types: dict[Kind, str] = {}
        #: For each instruction, its class and then its aliases.
        self.classes: dict[Set, list[list[str]]] = {}
        for own in family.sets:
            typed = [kind for kind in own.kinds.values() if kind.enumerants]
            names = kind_names(typed, reserved)
            self.types |= names
            taken = {*reserved, *names.values()}
            self.classes[own] = type_names(own.instructions, own.node.prefix, taken)

    def hint(self, own: Set, operand: Operand, within: Set | None) -> str:
        """An operand's type, as the module of `within` spells it."""
        one = self._hint(own.kind_of(operand), within)
        if operand.quantifier == "many":
            return f"_abc.Sequence[{one}]"
        return one if operand.quantifier == "one" else f"{one} | None"

    def _hint(self, kind: Kind, within: Set | None) -> str:
        if name := "Code" if kind.category == "opcode" else self.types.get(kind):
            return name if kind.owner is within else f"_base.{name}"
        if kind.parts:
            return (
                f"tuple[{', '.join(self._hint(part, within) for part in kind.parts)}]"
            )
        return _HINTS.get(kind.category, "int")
