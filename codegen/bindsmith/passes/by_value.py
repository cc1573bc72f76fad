"""How C passes a small record by value. Whether a language can do the same is its own."""

from collections.abc import Iterable, Iterator, Set
from itertools import chain

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Record
from bindsmith.model.targets import Target
from bindsmith.model.types import COMPLEX, FLOATS, Array, Primitive, Type, Vector
from bindsmith.passes.layout import Layouts, primitive_extent

#: No convention passes a larger record in registers.
LARGEST_IN_REGISTERS = 64
#: System V on x86-64 has these for arguments, and gives a record two at most.
INTEGER_REGISTERS, FLOAT_REGISTERS = 6, 8
LARGEST_IN_WORDS = 16

#: The class of an 8-byte word. Compilers differ on one whose only integers are unnamed
#: bit-fields. A vector that is larger than a word has one register for all of its words.
INTEGER, FLOAT, UNNAMED, PADDING, VECTOR = "ifupv"


class Piece(Struct, frozen=True, gc=False):
    #: `integer`, the `bits` of a named bit-field or those of an `unnamed` one, a float's
    #: name, or `vector`. Or, of no size, an `empty` or a `flexible` array, or a `void` record.
    kind: str
    start: int
    size: int
    align: int = 1


class Passage(Struct, frozen=True, gc=False):
    """All is empty for a record that is too large for any registers."""

    #: The kinds of `Piece` that it holds, at any depth.
    holds: Set[str] = frozenset()
    #: Those of them that packing has put out of line, and `record` if one within it is.
    misaligned: Set[str] = frozenset()
    #: It and each record within it that has a size, with where that starts.
    records: tuple[tuple[int, Record], ...] = ()
    #: On x86-64, the class of each word, if it is small enough to go word by word.
    words: str = ""
    #: On AArch64, the floats that go in a register each: `("f32", "f32")`.
    floats: tuple[str, ...] = ()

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
        self._known: dict[tuple[int, Target], Passage] = {}

    def of(self, record: Record, target: Target) -> Passage:
        key = id(record), target
        if key not in self._known:
            self._known[key] = self._classify(record, target)
        return self._known[key]

    def goes_by_address(self, record: Record, target: Target) -> bool:
        """On 32-bit Windows, that is one which asks for more than the stack's alignment."""
        is_win32 = target.windows and target.arch == "i686"
        return is_win32 and self._layouts.record(record, target).required > 4

    def registers_of(self, record: Record, target: Target) -> object:
        """Equal for two records of one size that the target's own convention passes alike."""
        if target.arch == "aarch64":
            return self.of(record, target).floats
        if target.name != "x86_64-linux":
            return self.goes_by_address(record, target)
        passage = self.of(record, target)
        return "" if passage.is_forced_to_memory else passage.words

    def words_of(self, type_: Type, target: Target) -> str:
        """The System V registers that a value of any type wants. None means memory."""
        behind = self._index.underlying(type_, target)
        if isinstance(record := self._index.item_behind(behind, target), Record):
            passage = self.of(record, target)
            return "" if passage.is_forced_to_memory else passage.words
        if not isinstance(behind, Primitive | Vector) or str(behind) == "va_list":
            return INTEGER
        size = self._layouts.extent(behind, target).size
        pieces = self._pieces(behind, 0, target)
        return "" if pieces[0].kind == "longdouble" else _words(pieces, size)

    def _classify(self, whole: Record, target: Target) -> Passage:
        size = self._layouts.record(whole, target).size
        if size > LARGEST_IN_REGISTERS:
            return _IN_MEMORY
        pieces: set[Piece] = set()
        records: list[tuple[int, Record]] = []
        pending = [(0, whole)]
        # Unions reach one record by many ways.
        seen = set[tuple[int, int]]()
        misaligned = set()
        while pending:
            start, record = pending.pop()
            if (start, id(record)) in seen:
                continue
            seen.add((start, id(record)))
            layout = self._layouts.record(record, target)
            if not layout.size:
                pieces.add(Piece("void", start, 0, layout.align))
            else:
                records.append((start, record))
                misaligned |= {"record"} if start % layout.align else set()
            for field, bit in zip(record.fields, layout.bit_offsets, strict=True):
                at = start + bit // 8
                if field.bits is None:
                    for part in self._parts(field.type, at, target):
                        if isinstance(part, Piece):
                            pieces.add(part)
                        else:
                            pending.append(part)
                elif field.bits:
                    kind = "unnamed" if field.anonymous else "bits"
                    pieces.add(Piece(kind, at, (bit % 8 + field.bits + 7) // 8))
        return Passage(
            {piece.kind for piece in pieces},
            misaligned | {piece.kind for piece in pieces if piece.start % piece.align},
            tuple(records),
            _words(pieces, size) if target.arch == "x86_64" else "",
            _floats(pieces, size) if target.arch == "aarch64" else (),
        )

    def _parts(
        self, type_: Type, start: int, target: Target
    ) -> Iterable[Piece | tuple[int, Record]]:
        """A member with its arrays taken apart."""
        type_ = self._index.underlying(type_, target)
        whole = self._layouts.extent(type_, target)
        if isinstance(type_, Array) and not whole.size:
            kind = "flexible" if type_.length is None else "empty"
            return [Piece(kind, start, 0, whole.align)]
        starts: Iterable[int] = [start]
        if isinstance(type_, Array):
            while isinstance(type_, Array):
                type_ = self._index.underlying(type_.element, target)
            step = self._layouts.extent(type_, target).size
            starts = range(start, start + whole.size, step)
        if isinstance(record := self._index.item_behind(type_, target), Record):
            return [(at, record) for at in starts]
        return chain.from_iterable(self._pieces(type_, at, target) for at in starts)

    def _pieces(self, type_: Type, start: int, target: Target) -> list[Piece]:
        """Of what is neither a record nor an array."""
        extent = self._layouts.extent(type_, target)
        name = type_.name if isinstance(type_, Primitive) else ""
        if name in COMPLEX:
            kind = name.removeprefix("complex_")
            half = primitive_extent(kind, target).size
            return [Piece(kind, at, half, extent.align) for at in (start, start + half)]
        if name in FLOATS:
            kind = "f64" if extent.size == 8 else name
        else:
            kind = "vector" if isinstance(type_, Vector) else "integer"
        return [Piece(kind, start, extent.size, extent.align)]


def registers_taken(wanted: Iterable[str], integers: int) -> Iterator[tuple[int, int]]:
    """The System V integer and float registers in use before each of a call's arguments.

    `wanted` has each one's words. One that does not fit whole goes on the stack.
    """
    floats = 0
    for words in wanted:
        yield integers, floats
        after = integers + words.count(INTEGER), floats + words.count(FLOAT)
        if after[0] <= INTEGER_REGISTERS and after[1] <= FLOAT_REGISTERS:
            integers, floats = after


def _words(pieces: Iterable[Piece], size: int) -> str:
    if size > LARGEST_IN_WORDS:
        return ""
    words = ""
    for start in range(0, size, 8):
        here = [p for p in pieces if p.size and start - p.size < p.start < start + 8]
        kinds = {piece.kind for piece in here}
        if kinds & {"integer", "bits"}:
            words += INTEGER
        elif "unnamed" in kinds:
            words += UNNAMED
        elif any(piece.kind == "vector" and piece.size > 8 for piece in here):
            words += VECTOR
        else:
            words += FLOAT if kinds else PADDING
    return words


def _floats(pieces: Set[Piece], size: int) -> tuple[str, ...]:
    """Up to four floats of one type, with no padding, go in registers."""
    held = [piece for piece in pieces if piece.kind != "void"]
    kinds = {piece.kind for piece in held}
    if len(kinds) != 1 or not kinds <= set(FLOATS) or len(held) > 4:
        return ()
    return (*kinds,) * len(held) if sum(piece.size for piece in held) == size else ()
