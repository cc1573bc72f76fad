"""What every language needs to know of checked instruction sets."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from bindsmith.model.instructions import (
    BUILT_IN_KINDS,
    ENUMS,
    IDS,
    Encoding,
    Entry,
    Instruction,
    InstructionSet,
    NumberType,
    Operand,
    OperandKind,
    size_of,
)
from bindsmith.model.items import Item


class Kind:
    """An operand kind. Its `category` tells `unsigned` from `signed` integers."""

    def __init__(self, node: OperandKind, owner: "Set") -> None:
        self.node, self.owner, self.name = node, owner, node.name
        self.size = size_of(node.type, owner.encoding)
        self.category: str = node.category
        if node.category == "integer":
            self.category = "signed" if (node.type or "u")[0] == "i" else "unsigned"
        self.enumerants = sorted(node.enumerants, key=lambda entry: entry.value)
        #: Its value decides what follows it.
        self.has_params = node.category == "opcode" or any(
            entry.operands for entry in node.enumerants
        )

    @property
    def scalar(self) -> str:
        return (
            self.node.type
            or f"{'f' if self.category == 'float' else 'u'}{8 * self.size}"
        )

    @cached_property
    def parts(self) -> list["Kind"]:
        return [self.owner.kind_of(part) for part in self.node.parts]

    def params_size(self, entry: Entry) -> int | None:
        """The bytes that an enumerant's parameters take, if any such bytes are valid."""
        size = 0
        for operand in entry.operands:
            kind = self.owner.kind_of(operand)
            is_number = kind.category in (*IDS, *ENUMS, "unsigned", "signed", "float")
            if operand.quantifier != "one" or kind.has_params or not is_number:
                return None
            size += kind.size
        return size

    def holds(self, category: str) -> bool:
        """Whether it, or a part of it, has this category."""
        return self.category == category or any(p.holds(category) for p in self.parts)


class Positions(NamedTuple):
    """The positions of the operands that a decoder acts on."""

    #: The id whose definition decides how the rest is read.
    subject: int | None
    imports: int | None
    #: These three are those of a `NumberType`.
    bits: int | None
    signed: int | None
    format: int | None


class Local(NamedTuple):
    """A variable is local where the operand at this position has this value."""

    position: int
    value: int


class Set:
    """An instruction set with its kinds resolved, and its instructions by opcode."""

    def __init__(self, node: InstructionSet, base: "Set | None" = None) -> None:
        self.node, self.base = node, base
        self.encoding: Encoding = base.encoding if base else node.encoding or Encoding()
        self.instructions = sorted(node.instructions, key=lambda entry: entry.value)
        entries: list[Entry] = [e for kind in node.kinds for e in kind.enumerants]
        used = {o.kind for e in (*node.instructions, *entries) for o in e.operands}
        used |= {part.kind for kind in node.kinds for part in kind.parts}
        built_in = [kind for name, kind in BUILT_IN_KINDS.items() if name in used]
        self.kinds = {kind.name: Kind(kind, self) for kind in (*node.kinds, *built_in)}

    def kind_of(self, operand: Operand) -> Kind:
        if self.base and operand.kind not in self.kinds:
            return self.base.kinds[operand.kind]
        return self.kinds[operand.kind]

    @property
    def title(self) -> str:
        return self.node.imported_as or self.node.name

    @property
    def facts(self) -> dict[str, str]:
        keys = ("name", "version", "imported_as", "prefix")
        return {key: getattr(self.node, key) for key in keys}

    def positions_of(self, instruction: Instruction) -> Positions:
        names = [operand.name for operand in instruction.operands]
        number = instruction.declares or NumberType(number="integer", bits="")
        named = (instruction.imports, number.bits, number.signed, number.format)
        positions = (names.index(name) if name else None for name in named)
        return Positions(self._subject_of(instruction), *positions)

    def local_of(self, instruction: Instruction) -> Local | None:
        if not (condition := instruction.local_if):
            return None
        position = [o.name for o in instruction.operands].index(condition.operand)
        entries = self.kind_of(instruction.operands[position]).enumerants
        (entry,) = (e for e in entries if condition.equals in (e.name, *e.aliases))
        return Local(position, entry.value)

    def result_of(self, instruction: Instruction) -> Operand | None:
        """The operand that a builder numbers and returns."""
        operands = instruction.operands
        return next((o for o in operands if self.kind_of(o).category == "result"), None)

    def _subject_of(self, instruction: Instruction) -> int | None:
        kinds = [self.kind_of(operand) for operand in instruction.operands]
        for position, kind in enumerate(kinds):
            if kind.category == "extended_opcode":
                return position - 1
        return 0 if any(kind.holds("typed_number") for kind in kinds) else None


class Family:
    """A set that has an encoding, and the sets that extend it."""

    def __init__(
        self, base: InstructionSet, extended: Iterable[InstructionSet]
    ) -> None:
        self.base = Set(base)
        self.encoding = self.base.encoding
        #: An import is of the first whose name matches, so patterns come last.
        self.extended = [
            Set(node, self.base) for node in sorted(extended, key=_precision)
        ]
        self.sets = [self.base, *self.extended]
        self.has_modules = bool(self.encoding.opcode_bits)
        self.sections = base.sections
        #: The section that holds the functions, if there are sections.
        self.function_section = next(
            (i.section for i in base.instructions if i.role == "opens_function"), ""
        )
        self.id_size = self._size(IDS)
        self.max_words = (1 << self.encoding.length_bits) - 1

    def code_bits(self, own: Set) -> int:
        """The width of the type that holds a set's opcodes."""
        return 8 * self._size(("extended_opcode",)) if own.base else 16

    @property
    def sizes(self) -> dict[str, int]:
        """Sizes in bytes, and the bits of an instruction's head: its opcode and length."""
        encoding = self.encoding
        magic = 0 if encoding.magic is None else size_of(encoding.magic_type, encoding)
        fields = sum(size_of(field.type, encoding) for field in encoding.header)
        return {
            "word": encoding.word,
            "id_size": self.id_size,
            "magic_size": magic,
            "header_size": magic + fields,
            "head_size": (encoding.opcode_bits + encoding.length_bits) // 8,
            "opcode_bits": encoding.opcode_bits,
            "opcode_shift": encoding.length_bits if encoding.length_low else 0,
            "length_shift": 0 if encoding.length_low else encoding.opcode_bits,
        }

    @property
    def flags(self) -> dict[str, bool]:
        base = self.base
        return {
            "either_order": self.encoding.either_order,
            "low_word_first": self.encoding.low_word_first,
            "has_length": bool(self.encoding.length_bits) or not self.has_modules,
            # Only then does a decoder need to remember what ids stand for.
            "tracks_ids": any(
                base.positions_of(i).subject is not None for i in base.instructions
            ),
        }

    def _size(self, categories: Sequence[str]) -> int:
        kinds = (kind for own in self.sets for kind in own.kinds.values())
        return next((kind.size for kind in kinds if kind.category in categories), 4)


def families_of(items: Iterable[Item]) -> list[Family]:
    sets = [item for item in items if isinstance(item, InstructionSet)]
    return [
        Family(base, (own for own in sets if own.extends == base.name))
        for base in sets
        if not base.extends
    ]


def facts_of(entry: Entry) -> dict[str, str | tuple[str, ...] | bool]:
    """What an entry says beside its name, value and operands, less what is empty."""
    keys = (
        "aliases",
        "group",
        "capabilities",
        "extensions",
        "since",
        "until",
        "provisional",
    )
    return {key: fact for key in keys if (fact := getattr(entry, key, None))}


def _precision(node: InstructionSet) -> tuple[int, str]:
    is_pattern = node.imported_as.endswith("*")
    return (1 << 32) - len(node.imported_as) if is_pattern else 0, node.name
