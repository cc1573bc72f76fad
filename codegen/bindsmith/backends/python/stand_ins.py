"""How libffi, which knows only structs of plain scalars, is made to pass any record.

A record goes as a stand-in: a struct of the same size that the target's rules put in
the same registers.
"""

from itertools import groupby

from bindsmith.backends.package import Package
from bindsmith.model.items import Record
from bindsmith.model.targets import Target
from bindsmith.passes.by_value import Passage
from bindsmith.passes.by_value.classifiers import (
    FLOAT,
    INTEGER,
    LARGEST_IN_WORDS,
    PADDING,
    UNNAMED,
)

_INTEGER_UNITS = {1: "B", 2: "H", 4: "I", 8: "Q"}
_FLOAT_UNITS = {"f32": "f", "f64": "d", "longdouble": "g"}
_ODD_WORDS = {
    UNNAMED: "compilers differ on its unnamed bit-fields",
    PADDING: "half of it is padding",
}


class Unpassable(Exception):
    """Says why a call cannot be made."""


class StandIns:
    def __init__(self, package: Package) -> None:
        self._layouts, self._by_value = package.layouts, package.by_value
        self._stand_ins: dict[tuple[int, Target], str | Unpassable] = {}

    def of(self, record: Record, target: Target) -> str | Unpassable:
        """The stand-in's fields, as counts and `struct` codes such as `2I 1f`, or why there
        is none.
        """
        key = id(record), target
        if key not in self._stand_ins:
            try:
                self._stand_ins[key] = self._runs(record, target)
            except Unpassable as reason:
                self._stand_ins[key] = reason
        return self._stand_ins[key]

    def _runs(self, record: Record, target: Target) -> str:
        layout = self._layouts.record(record, target)
        size, align = layout.size, layout.align
        if not target.python_platform:
            raise Unpassable("Python packages do not serve this target")
        if not size:
            raise Unpassable("it is empty")
        passage = self._by_value.of(record, target)
        if "vector" in passage.holds:
            raise Unpassable("it holds a vector")
        if "flexible" in passage.holds and size <= LARGEST_IN_WORDS:
            raise Unpassable("compilers differ on its flexible array")
        # The stand-in's alignment is what tells libffi to start at an even register.
        widest = 8 if passage.is_paired else target.pointer_size
        unit = max(u for u in _INTEGER_UNITS if u <= widest and size % u == 0)
        integers = f"{size // unit}{_INTEGER_UNITS[unit]}"
        if target.classifier == "win64" and align <= 16:
            return integers
        if passage.is_irregular:
            raise Unpassable("it might go in other registers than in C")
        if target.classifier == "sysv64" and align == 16 and not passage.words:
            return f"{size // 16}g"
        if align > 8 or self._by_value.goes_by_address(record, target):
            raise Unpassable(f"it is aligned to {align}")
        if passage.scalars:
            codes = (
                _FLOAT_UNITS.get(p.kind) or _INTEGER_UNITS[p.size]
                for p in passage.scalars
            )
            return " ".join(f"{len([*run])}{code}" for code, run in groupby(codes))
        return _word_runs(passage, size, unit) if passage.words else integers


def _word_runs(passage: Passage, size: int, unit: int) -> str:
    if passage.is_forced_to_memory or "empty" in passage.misaligned:
        raise Unpassable("it is small, yet goes in memory")
    if odd := next(filter(None, map(_ODD_WORDS.get, passage.words)), ""):
        raise Unpassable(odd)
    if FLOAT in passage.words and unit < 4:
        raise Unpassable("its floats are packed")
    codes = {INTEGER: _INTEGER_UNITS[unit], FLOAT: "d" if unit == 8 else "f"}
    return " ".join(
        f"{min(8, size - 8 * position) // unit}{codes[word]}"
        for position, word in enumerate(passage.words)
    )
