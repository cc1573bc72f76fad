"""Each calling convention's rule for the registers that carry a small record.

Each `Target` names its rule in `classifier`.
"""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from bindsmith.model.targets import Classifier
from bindsmith.model.types import FLOATS
from bindsmith.passes.by_value.contents import Contents, Piece

#: The argument registers of System V on x86-64. A record takes at most two.
INTEGER_REGISTERS, FLOAT_REGISTERS = 6, 8
LARGEST_IN_WORDS = 16

#: The classes of an 8-byte word. Compilers disagree on a word whose only integers are unnamed
#: bit-fields. A vector that is larger than a word uses one register for all of its words.
INTEGER, FLOAT, UNNAMED, PADDING, VECTOR = "ifupv"

_BITS = {"bits", "unnamed"}
_SIZELESS = {"empty", "flexible", "void", "break"}


class Registers(Struct, frozen=True):
    """The registers that carry a record. All fields are empty if its size alone decides."""

    #: In System V on x86-64, the class of each word.
    words: str = ""
    #: The scalars that the record is taken apart into, each for a register of its own.
    scalars: tuple[Piece, ...] = ()
    #: C compilers and other languages do not all pass this record the same way.
    is_irregular: bool = False


_BY_SIZE, _IRREGULAR = Registers(), Registers(is_irregular=True)


def words_of(pieces: Iterable[Piece], size: int) -> str:
    if size > LARGEST_IN_WORDS:
        return ""
    words = ""
    for start in range(0, size, 8):
        here = [p for p in pieces if p.size and start - p.size < p.start < start + 8]
        kinds = {piece.kind for piece in here}
        if kinds & {"integer", "pointer", "bits"}:
            words += INTEGER
        elif "unnamed" in kinds:
            words += UNNAMED
        elif any(piece.kind == "vector" and piece.size > 8 for piece in here):
            words += VECTOR
        else:
            words += FLOAT if kinds else PADDING
    return words


def registers_taken(wanted: Iterable[str], integers: int) -> Iterator[tuple[int, int]]:
    """Yield how many System V integer and float registers are in use before each argument.

    `wanted` has the word classes of each argument. An argument that does not fit whole goes on
    the stack.
    """
    floats = 0
    for words in wanted:
        yield integers, floats
        after = integers + words.count(INTEGER), floats + words.count(FLOAT)
        if after[0] <= INTEGER_REGISTERS and after[1] <= FLOAT_REGISTERS:
            integers, floats = after


def _by_size(contents: Contents) -> Registers:
    return _BY_SIZE


def _by_word(contents: Contents) -> Registers:
    """x86-64 System V: each 8-byte word goes in a register of its class."""
    words = words_of(contents.pieces, contents.size)
    # In gcc, a member of size 0 can turn the word that it lies in into an integer word.
    gcc_differs = any(
        words[piece.start // 8 :].startswith(FLOAT)
        and (piece.start % 8 != 0 or (piece.kind == "break" and contents.has_union))
        for piece in contents.pieces
        if piece.kind in ("empty", "break")
    )
    # clang keeps a record with a flexible array in memory, and gcc does not.
    is_open = bool(words) and "flexible" in contents.kinds
    return Registers(words=words, is_irregular=gcc_differs or is_open)


def _homogeneous_floats(contents: Contents) -> Registers:
    """ARM: up to four floats of one type, with no padding, go in float registers."""
    # Packing can give two members of a union different alignments.
    floats = sorted(
        {(piece.start, piece.kind, piece.size) for piece in contents.scalars}
    )
    kinds = {kind for _, kind, _ in floats}
    if len(kinds) != 1 or not kinds <= set(FLOATS) or len(floats) > 4:
        return _BY_SIZE
    if sum(size for *_, size in floats) != contents.size:
        return _BY_SIZE
    # Compilers, and their versions, differ on whether these members count.
    if contents.kinds & {"empty", "flexible", "break"}:
        return _IRREGULAR
    return Registers(scalars=tuple(Piece(kind, at, size) for at, kind, size in floats))


def _float_and_partner(contents: Contents) -> Registers:
    """RISC-V: a float goes in a float register, alone or with one more float or integer."""
    scalars = contents.scalars
    whole = [piece for piece in scalars if piece.kind not in _BITS]
    if len(whole) > 2 or not any(piece.kind in ("f32", "f64") for piece in whole):
        return _BY_SIZE
    if len(whole) < len(scalars):
        return _IRREGULAR if len(whole) == 1 else _BY_SIZE
    if any(piece.size > 8 for piece in whole):
        return _BY_SIZE
    if contents.kinds & _SIZELESS:
        return _IRREGULAR
    if contents.has_union or contents.kinds & {"pointer", "vector"}:
        return _BY_SIZE
    first, last = whole[0], whole[-1]
    widest = max(first.size, last.size)
    is_natural = last.start in (0, widest) and contents.size == widest * len(whole)
    return Registers(scalars=tuple(whole), is_irregular=not is_natural)


def _lone_float(contents: Contents) -> Registers:
    """IBM Z: a struct of one float goes in a float register, and any other by its size."""
    scalars = contents.scalars
    if contents.size > 8 or len(scalars) != 1 or scalars[0].kind not in FLOATS:
        return _BY_SIZE
    # C does not look into a union or an array, and Rust does.
    is_wrapped = contents.has_union or contents.has_array
    if contents.kinds & _SIZELESS or scalars[0].size != contents.size:
        return _IRREGULAR
    return _IRREGULAR if is_wrapped else Registers(scalars=tuple(scalars))


def _lone_scalar(contents: Contents) -> Registers:
    """WebAssembly: a record of one scalar goes as that scalar, and any other by address."""
    scalars = contents.scalars
    if contents.kinds & _BITS:
        named = [piece for piece in scalars if piece.kind != "unnamed"]
        fills = all(piece.size == contents.size for piece in scalars)
        return _IRREGULAR if len(named) < 2 or fills else _BY_SIZE
    classes = {piece.kind.replace("pointer", "integer") for piece in scalars}
    if len(classes) != 1 or any(piece.size != contents.size for piece in scalars):
        return _BY_SIZE
    # Rust passes a union of identical members as one of them, and C does not.
    if contents.has_union or contents.kinds & {"flexible"}:
        return _IRREGULAR
    return Registers(scalars=tuple(scalars))


CLASSIFIERS: dict[Classifier, Callable[[Contents], Registers]] = {
    "sysv64": _by_word,
    # The word classes are needed for functions that use the System V convention on Windows.
    "win64": _by_word,
    "sysv32": _by_size,
    "win32": _by_size,
    "aapcs64": _homogeneous_floats,
    "aapcs64_apple": _homogeneous_floats,
    "aapcs64_microsoft": _homogeneous_floats,
    "aapcs_vfp": _homogeneous_floats,
    "lp64d": _float_and_partner,
    "zseries": _lone_float,
    "wasm": _lone_scalar,
}
#: These conventions start an argument at an even register if it is aligned to two words.
PAIRING: frozenset[Classifier] = frozenset(
    ("aapcs64", "aapcs64_apple", "aapcs64_microsoft", "aapcs_vfp")
)
#: These conventions use the alignment of a record's members, and ignore its own `align`.
BY_MEMBERS: frozenset[Classifier] = frozenset(("aapcs64", "aapcs_vfp"))
