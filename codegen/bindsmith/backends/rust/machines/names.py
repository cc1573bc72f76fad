"""What the parts of a machine are called in Rust."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from bindsmith.backends.machine_names import constant_names, snake_names, type_names
from bindsmith.backends.naming import claim_all
from bindsmith.backends.rust.machines.contents import Value, element_of
from bindsmith.backends.rust.names import KEYWORDS, UNUSABLE, escape
from bindsmith.passes.machines.parts import Encoding, Integer, Isa, Operand, Shape

EXPORTS = ("Inst", "Instructions", "Op", "decode", "decode_all")
ERRORS = ("DecodeError", "DecodeErrorKind", "EncodeError", "EncodeErrorKind")
VECTORS = ("Elements", "Vector")
#: The generated code uses these beside the machine's own types.
_NOT_FOR_TYPES = {
    *(*UNUSABLE, *EXPORTS, *ERRORS, *VECTORS),
    *("Count", "Decoded", "Group", "Head", "Integer", "Opcode", "Reader", "Storage"),
    *("Widths", "Writer", "Err", "From", "None", "Ok", "Option", "Result", "Some"),
}
_NOT_FOR_FUNCTIONS = KEYWORDS | {"bits", "sign_extend"}


class OperandNames(Struct, frozen=True):
    """The items of the module `operands` that serve one operand."""

    function: str
    constant: str
    count: str


class Names:
    def __init__(self, isa: Isa) -> None:
        enums, choices = isa.node.enums, isa.choices
        wanted = [*(enum.name for enum in enums), *(c.node.name for c in choices)]
        #: The machine's own types.
        self.public = type_names(wanted, _NOT_FOR_TYPES)
        given = iter(self.public)
        self.enums = {enum.name: next(given) for enum in enums}
        self.choices = {choice: next(given) for choice in choices}
        self.members = {enum.name: constant_names(enum.values) for enum in enums}
        self.variants: dict[Encoding, str] = {}
        for table in (isa.table, *(choice.table for choice in choices)):
            own = type_names([one.name for one in table.encodings], UNUSABLE)
            self.variants.update(zip(table.encodings, own, strict=True))
        encodings = list(self.variants)
        self.operands = _operand_names(encodings, self.public)
        #: The integer type in each enum's newtype.
        self.enum_types = _enum_types(isa, [value for _, value in self.operands])
        fields = {name for one in encodings for name in field_names(one.shape).values()}
        #: Parameters that no operand's field hides.
        self.out, self.widths = claim_all(["out", "widths"], fields)

    def of(self, operand: Operand) -> OperandNames:
        return self.operands[operand.name, operand.value]


def field_names(shape: Shape) -> dict[str, str]:
    names = [operand.name for operand in shape.operands]
    return dict(zip(names, map(escape, snake_names(names, UNUSABLE)), strict=True))


def _operand_names(
    encodings: Sequence[Encoding], types: Sequence[str]
) -> dict[tuple[str, Value], OperandNames]:
    """The commonest operand of a name keeps it. Each other adds its first instruction's."""
    owners: dict[tuple[str, Value], str] = {}
    uses: Counter[tuple[str, Value]] = Counter()
    for encoding in encodings:
        for operand in encoding.shape.operands:
            key = operand.name, operand.value
            owners.setdefault(key, f"{encoding.name}_{operand.name}")
            uses[key] += 1
    commonest = {key[0]: key for key, _ in reversed(uses.most_common())}
    owners.update((key, name) for name, key in commonest.items())
    functions = snake_names(list(owners.values()), _NOT_FOR_FUNCTIONS)
    wanted = [name.upper() + end for name in functions for end in ("", "_COUNT")]
    constants = iter(claim_all(wanted, types))
    return {
        key: OperandNames(function, next(constants), next(constants))
        for key, function in zip(owners, functions, strict=True)
    }


def _enum_types(isa: Isa, values: Sequence[Value]) -> dict[str, str]:
    highest = {
        enum.name: max((one.value for one in enum.values), default=0)
        for enum in isa.node.enums
    }
    for number in map(element_of, values):
        if isinstance(number, Integer) and number.enum:
            name = number.enum.name
            highest[name] = max(highest[name], number.allowed[-1][1])
    return {
        name: next(f"u{bits}" for bits in (8, 16, 32, 64) if not high >> bits)
        for name, high in highest.items()
    }
