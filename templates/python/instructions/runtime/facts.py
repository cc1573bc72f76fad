"""What is known of instructions, enumerants and kinds of operands."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

IDS = ("id", "result", "result_type")
_QUANTIFIERS = {"?": "optional", "*": "many"}

#: What each generated enum, mask and type of opcodes stands for.
KINDS: dict[type, KindInfo] = {}
#: The base set and its extended sets.
SETS: list[SetInfo] = []


@dataclass(frozen=True)
class Encoding:
    """Sizes are in bytes. An instruction's head holds its opcode and its length."""

    byte_order: Literal["little", "big"]
    magic: int
    #: The size of each field of the header, and the names of those that bound the ids.
    header: Sequence[int]
    header_names: Sequence[str]
    id_bounds: Sequence[str]
    #: For each field of the header, the bits at which the parts of `1.3` start.
    header_dots: Sequence[Sequence[int]]
    sections: Sequence[str]
    function_section: str
    word: int
    id_size: int
    magic_size: int
    header_size: int
    head_size: int
    opcode_bits: int
    opcode_shift: int
    length_shift: int
    either_order: bool
    low_word_first: bool
    has_length: bool
    tracks_ids: bool

    @property
    def max_words(self) -> int:
        return (1 << 8 * self.head_size - self.opcode_bits) - 1

    def swapped(self, data: bytes, is_text: bool = False) -> bytes:
        """A number or a string, turned between big-endian and low byte first."""
        if len(data) == self.word or not (is_text or self.low_word_first):
            return data[::-1]
        starts = range(0, len(data), self.word)
        return b"".join(data[start : start + self.word][::-1] for start in starts)


class OperandInfo(NamedTuple):
    """An operand, a parameter of an enumerant or a part of a tuple."""

    name: str
    kind: KindInfo
    #: `one`, `optional` or `many`.
    quantifier: str


class Info:
    """An instruction or an enumerant. Any one of its `capabilities` enables it."""

    operands: tuple[OperandInfo, ...] = ()
    #: How many ids it starts with.
    leading_ids = 0
    #: The position of its result. The result's type, if it has one, comes before.
    result: int | None = None
    #: It invokes an instruction of an extended set.
    invokes = False

    def __init__(
        self,
        name: str,
        value: int,
        operands: Mapping[str, str] | None = None,
        *,
        type: Any = None,
        aliases: Sequence[str] = (),
        group: str = "",
        capabilities: Sequence[str] = (),
        extensions: Sequence[str] = (),
        since: str = "",
        until: str = "",
        provisional: bool = False,
        subject: int | None = None,
        imports: int | None = None,
        declares: tuple[str, int, int | None] | None = None,
        section: str = "",
        role: str = "",
        merge: str = "",
        local_if: Sequence[int] | None = None,
        exponent_bits: int = 0,
    ) -> None:
        self.name, self.value, self.type, self.group = name, value, type, group
        self.aliases, self.capabilities = tuple(aliases), tuple(capabilities)
        self.extensions, self.provisional = tuple(extensions), provisional
        self.since, self.until = since, until
        #: The position of the id whose definition decides how the rest is read.
        self.subject = subject
        #: The position of the name of the set that it imports.
        self.imports = imports
        #: `integer` or `float`, and the positions of its width and its sign or format.
        self.declares = declares
        #: Its place in a structured module, and when equal ones become one.
        self.section, self.role, self.merge = section, role, merge
        #: The position and the value of the operand that makes a variable local.
        self.local_if = local_if
        self.exponent_bits = exponent_bits
        self._spelled = operands or {}

    def _link(self, kinds: Mapping[str, KindInfo]) -> None:
        self.operands = _operands(self._spelled, kinds)
        self.invokes = any(o.kind.category == "extended_opcode" for o in self.operands)
        for _, kind, quantifier in self.operands:
            if quantifier != "one" or kind.category not in IDS:
                break
            if kind.category == "result":
                self.result = self.leading_ids
            self.leading_ids += 1

    def __repr__(self) -> str:
        return f"<Info {self.name}: {self.value}>"


class KindInfo:
    """A kind of operand. `size` is in bytes, where it is fixed."""

    parts: tuple[OperandInfo, ...] = ()

    def __init__(
        self,
        name: str,
        category: str,
        size: int,
        enumerants: Sequence[Info] = (),
        *,
        type: Any = None,
        parts: Mapping[str, str] | None = None,
        has_params: bool = False,
    ) -> None:
        self.name, self.category, self.size = name, category, size
        self.enumerants = {entry.value: entry for entry in enumerants}
        self.type, self.has_params = type or int, has_params
        self._spelled = parts or {}
        if type:
            KINDS[type] = self

    def entries_of(self, value: int) -> Iterator[Info | None]:
        """Yields the enumerants whose parameters follow a value. None is an unknown one."""
        if self.category != "mask":
            yield self.enumerants.get(value)
            return
        for bit in bits_of(value):
            # A bit may be named only as part of a wider value.
            if bit in self.enumerants or value not in self.enumerants:
                yield self.enumerants.get(bit)

    def knows(self, value: int) -> bool:
        return value in self.enumerants or None not in self.entries_of(value)

    def spell(self, value: int) -> str:
        if entry := self.enumerants.get(value):
            return entry.name
        if self.category != "mask" or not value:
            return str(int(value))
        names = self.enumerants
        return "|".join(names[b].name if b in names else hex(b) for b in bits_of(value))

    def __repr__(self) -> str:
        return f"<KindInfo {self.name}>"


class SetInfo:
    """An instruction set. `instructions` are by opcode and `kinds` by name."""

    def __init__(
        self,
        base: SetInfo | Encoding,
        codes: Any,
        *,
        name: str,
        version: str,
        imported_as: str,
        prefix: str,
        kinds: Sequence[KindInfo],
        instructions: Sequence[Info],
    ) -> None:
        self.name, self.version = name, version
        self.imported_as, self.prefix, self.codes = imported_as, prefix, codes
        self.base = base if isinstance(base, SetInfo) else self
        self.encoding: Encoding = base.encoding if isinstance(base, SetInfo) else base
        #: The sets that its modules can import, in the order in which names are tried.
        self.extended: list[SetInfo] = []
        self.kinds = {kind.name: kind for kind in kinds}
        self.instructions = KindInfo(
            name, "opcode", 0, instructions, type=codes
        ).enumerants
        SETS.append(self)
        visible = self.base.kinds | self.kinds
        for kind in kinds:
            kind.parts = _operands(kind._spelled, visible)
            for entry in kind.enumerants.values():
                entry._link(visible)
            if kind.category == "opcode":
                kind.type, kind.enumerants = self.base.codes, self.base.instructions
        for info in instructions:
            info._link(visible)
            info.type.code, info.type._info, info.type._set = (
                codes(info.value),
                info,
                self,
            )

    def imported(self, name: str) -> SetInfo | None:
        for other in self.extended:
            pattern = other.imported_as
            if name.startswith(pattern[:-1]) if pattern[-1] == "*" else name == pattern:
                return other
        return None

    def __repr__(self) -> str:
        return f"<SetInfo {self.name}>"


def bits_of(mask: int) -> Iterator[int]:
    mask = int(mask)
    return (1 << n for n in range(mask.bit_length()) if mask >> n & 1)


def _operands(
    spelled: Mapping[str, str], kinds: Mapping[str, KindInfo]
) -> tuple[OperandInfo, ...]:
    return tuple(
        OperandInfo(name, kinds[kind.rstrip("?*")], _QUANTIFIERS.get(kind[-1], "one"))
        for name, kind in spelled.items()
    )
