"""What the parts of a machine are called in Python."""

import keyword

from bindsmith.backends.machine_names import constant_names, snake_names, type_names
from bindsmith.passes.machines.parts import Isa, Shape

KEYWORDS = frozenset(keyword.kwlist)
RUNTIME_EXPORTS = (
    *("AssemblyError", "DecodeError", "EncodeError", "Instruction"),
    *("assemble", "decode", "decode_all", "disassemble"),
)
_NOT_FOR_OPERANDS = KEYWORDS | {"self", "size", "mnemonic", "branch_target"}


class Names:
    def __init__(self, isa: Isa) -> None:
        enums, choices = isa.node.enums, isa.choices
        cases = {
            c: choice.node.name for choice in choices for c in choice.table.encodings
        }
        instructions = isa.table.encodings
        wanted = [
            *(
                f"Inst_{name}"
                for name in type_names([one.name for one in instructions])
            ),
            *(enum.name for enum in enums),
            *(choice.node.name for choice in choices),
            *(
                "_".join(type_names([owner]) + type_names([c.name]))
                for c, owner in cases.items()
            ),
        ]
        #: Every class that users see.
        self.public = type_names(wanted, KEYWORDS | {*RUNTIME_EXPORTS})
        given = iter(self.public)
        self.records = {one: next(given) for one in instructions}
        self.enums = {enum.name: next(given) for enum in enums}
        self.choices = {choice: next(given) for choice in choices}
        self.records |= {case: next(given) for case in cases}
        self.members = {enum.name: constant_names(enum.values) for enum in enums}


def operand_names(shape: Shape) -> dict[str, str]:
    names = [operand.name for operand in shape.operands]
    return dict(zip(names, snake_names(names, _NOT_FOR_OPERANDS), strict=True))
