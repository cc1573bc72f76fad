"""What the parts of a machine are called in C."""

from msgspec import Struct

from bindsmith.backends.c.reserved import WINDOWS_MACROS, reserved_with
from bindsmith.backends.machine_names import constant_names, snake_names
from bindsmith.backends.naming import Scope
from bindsmith.passes.machines.parts import Choice, Encoding, Isa, Shape, Table

#: <stdio.h> and <complex.h> have these macros.
_MACROS = WINDOWS_MACROS | {"stdin", "stdout", "stderr", "complex", "imaginary"}
_NOT_FOR_OPERANDS = reserved_with(_MACROS)
_NOT_FOR_INSTRUCTIONS = reserved_with(_MACROS, ("code", "size", "widths"))
_NOT_FOR_CASES = reserved_with(_MACROS, ("code",))
_VERBS = ("get", "put", "print")


class Functions(Struct, frozen=True):
    """The functions that decode, encode and print a value, given its address."""

    get: str
    put: str
    print: str


class Names:
    """Names that programs use are claimed first, so that they stay as plain as can be."""

    def __init__(self, isa: Isa, prefix: str, scope: Scope) -> None:
        self.machine, self.prefix, self._scope = isa.node, prefix, scope
        enums = isa.node.enums
        stems = snake_names([n.name for n in (*enums, *(c.node for c in isa.choices))])
        types = iter([self.claim(stem) for stem in stems])
        self.enums = {enum.name: next(types) for enum in enums}
        self.choices = {choice: next(types) for choice in isa.choices}
        self.codes: dict[Encoding, str] = {}
        #: The member of the union that has each one's operands.
        self.members: dict[Encoding, str] = {}
        self._name_entries(isa.table, None)
        for choice in isa.choices:
            self._name_entries(choice.table, choice)
        self.constants = {
            enum.name: [
                self._constant(self.enums[enum.name], name)
                for name in constant_names(enum.values)
            ]
            for enum in enums
        }
        #: The function that spells each enum's values.
        self.spellers = {
            name: self.claim(f"{self.stem(own)}_name")
            for name, own in self.enums.items()
        }
        self.functions = {
            choice: Functions(
                *(self.claim(f"{verb}_{self.stem(own)}") for verb in _VERBS)
            )
            for choice, own in self.choices.items()
        }

    def claim(self, stem: str) -> str:
        return self._scope.claim(self.prefix + stem)

    def stem(self, type_name: str) -> str:
        """A type's name as a part of other names: `int64` for `int64_t`."""
        if type_name.startswith(self.prefix):
            return type_name.removeprefix(self.prefix).rstrip("_")
        return type_name.removesuffix("_t")

    def built_in(self, stem: str) -> Functions:
        """The functions for a type that every machine has."""
        return Functions(*(f"{self.prefix}{verb}_{stem}" for verb in _VERBS))

    def _constant(self, owner: str, name: str) -> str:
        return self._scope.claim(f"{owner.rstrip('_').upper()}_{name}")

    def _name_entries(self, table: Table, choice: Choice | None) -> None:
        nodes = [encoding.node for encoding in table.encodings]
        owner = self.choices[choice] if choice else f"{self.prefix}code"
        reserved = _NOT_FOR_CASES if choice else _NOT_FOR_INSTRUCTIONS
        members = snake_names([node.name for node in nodes], reserved)
        codes = [self._constant(owner, name) for name in constant_names(nodes)]
        self.members.update(zip(table.encodings, members, strict=True))
        self.codes.update(zip(table.encodings, codes, strict=True))


def operand_names(shape: Shape) -> dict[str, str]:
    names = [operand.name for operand in shape.operands]
    return dict(zip(names, snake_names(names, _NOT_FOR_OPERANDS), strict=True))
