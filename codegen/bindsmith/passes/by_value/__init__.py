"""How C passes a record by value. Each back end decides whether its language can too."""

from collections.abc import Set

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import Record
from bindsmith.model.targets import Target
from bindsmith.model.types import VA_LIST, Primitive, Type, Vector
from bindsmith.passes.by_value.classifiers import (
    BY_MEMBERS,
    CLASSIFIERS,
    INTEGER,
    LARGEST_IN_WORDS,
    PAIRING,
    words_of,
)
from bindsmith.passes.by_value.contents import Dissector, Piece
from bindsmith.passes.layout import Layouts

#: No convention passes a larger record in registers, unless the record is mostly padding.
_LARGEST_IN_REGISTERS = 64


class Passage(Struct, frozen=True, gc=False):
    """How a record is passed by value on one target.

    For a record that is too large for registers, only `is_paired` and `is_irregular` are set.
    """

    #: The kinds of `Piece` that it holds, at any depth.
    holds: Set[str] = frozenset()
    #: The kinds of `Piece` that packing has misaligned, and `record` if a nested record is
    #: misaligned.
    misaligned: Set[str] = frozenset()
    #: The record and each non-empty record within it, with its offset.
    records: tuple[tuple[int, Record], ...] = ()
    #: These three are copied from the `Registers` that the classifier gives.
    words: str = ""
    scalars: tuple[Piece, ...] = ()
    is_irregular: bool = False
    #: On ARM, whether it must start at an even register, or at a stack offset aligned to two
    #: words. None where that cannot matter.
    is_paired: bool | None = None

    @property
    def has_misaligned_scalar(self) -> bool:
        return not self.misaligned <= {"record", "void", "empty", "flexible"}

    @property
    def is_forced_to_memory(self) -> bool:
        """Whether System V on x86-64 keeps it out of the registers of its `words`."""
        return self.has_misaligned_scalar or "longdouble" in self.holds


_IN_MEMORY = Passage()


class ByValue:
    def __init__(self, index: Index, layouts: Layouts) -> None:
        self._index, self._layouts = index, layouts
        self._dissector = Dissector(index, layouts)
        self._known: dict[tuple[int, Target], Passage] = {}

    def of(self, record: Record, target: Target) -> Passage:
        key = id(record), target
        if key not in self._known:
            passage = self._classify(record, target)
            if target.classifier in PAIRING:
                passage = self._with_pairing(passage, record, target)
            self._known[key] = passage
        return self._known[key]

    def goes_by_address(self, record: Record, target: Target) -> bool:
        """Whether a record is passed by address: on 32-bit Windows, if it requires more than
        4-byte alignment.
        """
        is_win32 = target.classifier == "win32"
        return is_win32 and self._layouts.record(record, target).required > 4

    def registers_of(self, record: Record, target: Target) -> object:
        """A key that is equal for two records of one size if the target's convention passes them alike."""
        if target.classifier in ("win64", "win32", "sysv32"):
            return self.goes_by_address(record, target)
        passage = self.of(record, target)
        if target.classifier == "sysv64":
            return "" if passage.is_forced_to_memory else passage.words
        kinds = tuple(p.kind.replace("pointer", "integer") for p in passage.scalars)
        return kinds, bool(passage.is_paired), passage.is_irregular

    def words_of(self, type_: Type, target: Target) -> str:
        """The System V register class of each word of a value.

        It is empty if the value goes in memory.
        """
        behind = self._index.underlying(type_, target)
        if isinstance(record := self._index.item_behind(behind, target), Record):
            passage = self.of(record, target)
            return "" if passage.is_forced_to_memory else passage.words
        if not isinstance(behind, Primitive | Vector) or behind == VA_LIST:
            return INTEGER
        size = self._layouts.extent(behind, target).size
        pieces = self._dissector.pieces(behind, 0, target)
        return "" if pieces[0].kind == "longdouble" else words_of(pieces, size)

    def _classify(self, record: Record, target: Target) -> Passage:
        layout = self._layouts.record(record, target)
        # RISC-V passes two scalars in registers however far apart their alignment puts them.
        spread = 2 * layout.align if target.classifier == "lp64d" else 0
        if layout.size > max(_LARGEST_IN_REGISTERS, spread):
            return _IN_MEMORY
        contents = self._dissector.contents(record, target)
        misaligned = {p.kind for p in contents.pieces if p.start % p.align}
        registers = CLASSIFIERS[target.classifier](contents)
        return Passage(
            contents.kinds,
            misaligned | ({"record"} if contents.has_misaligned_record else set()),
            tuple(contents.records),
            registers.words,
            registers.scalars,
            registers.is_irregular,
        )

    def _with_pairing(
        self, passage: Passage, record: Record, target: Target
    ) -> Passage:
        layout, pair = self._layouts.record(record, target), 2 * target.pointer_size
        # AArch64 passes the address of a large record, and 32-bit ARM its bytes.
        is_large = pair == LARGEST_IN_WORDS < layout.size
        if is_large and not passage.scalars:
            return passage
        is_paired, is_irregular = layout.align >= pair, passage.is_irregular
        if target.classifier in BY_MEMBERS:
            align_of = self._dissector.member_align
            is_paired = any(align_of(record, f, target) >= pair for f in record.fields)
            # gcc uses the alignment of a bit-field's type even if it is packed, and clang does
            # not.
            is_irregular |= not is_paired and any(
                self._layouts.extent(field.type, target).align >= pair
                for field in record.fields
                if field.bits is not None
            )
            # On the stack, C aligns a record of floats as the record, and other languages align
            # it as a float.
            if passage.scalars:
                is_irregular |= is_paired != (passage.scalars[0].size >= pair)
        return replace(passage, is_paired=is_paired, is_irregular=is_irregular)
