"""How libffi, which knows only structs of plain scalars, is made to pass any record.

A record goes as a stand-in: a struct of the same size that the target's rules put in
the same registers.
"""

from collections.abc import Iterator

from bindsmith.backends.package import Package
from bindsmith.model.items import Record
from bindsmith.model.targets import Target
from bindsmith.model.types import (
    COMPLEX,
    Array,
    Primitive,
    Type,
    Vector,
)
from bindsmith.passes.layout import primitive_extent

_BITS = ("bits", "unnamed")
_INTEGER_UNITS = {1: "B", 2: "H", 4: "I", 8: "Q"}
_FLOAT_UNITS = {"f32": "f", "f64": "d", "longdouble": "g"}
#: A record with more scalars than this is too large for any registers.
_LARGEST_IN_REGISTERS = 64

#: Its offset and size in bytes, and `integer`, one of `_BITS`, `vector` or a float's name.
#: An `empty` or `flexible` array has its alignment for a size.
Scalar = tuple[int, int, str]


class Unpassable(Exception):
    """Says why a call cannot be made."""


class StandIns:
    def __init__(self, package: Package) -> None:
        self._index, self._layouts = package.index, package.layouts
        self._stand_ins: dict[tuple[int, Target], str | Unpassable] = {}

    def size(self, record: Record, target: Target) -> int:
        return self._layouts.record(record, target).size

    def classes(self, type_: Type, target: Target) -> str:
        """The System V registers that a value takes: `i` or `f` for each."""
        behind = self._index.underlying(type_, target)
        if isinstance(record := self._index.item_behind(behind, target), Record):
            size = self.size(record, target)
            scalars = self._scalars(record, target)
            return _eightbytes(list(scalars), size) if size <= 16 else ""
        known = {"f32": "f", "f64": "f", "longdouble": "", "guid": "ii"}
        return known.get(str(behind), "i")

    def of(self, record: Record, target: Target) -> str | Unpassable:
        key = id(record), target
        if key not in self._stand_ins:
            try:
                self._stand_ins[key] = self._classify(record, target)
            except Unpassable as reason:
                self._stand_ins[key] = reason
        return self._stand_ins[key]

    def _classify(self, record: Record, target: Target) -> str:
        layout = self._layouts.record(record, target)
        size, align = layout.size, layout.align
        if not size:
            raise Unpassable("it is empty")
        small = size <= _LARGEST_IN_REGISTERS
        scalars = list(self._scalars(record, target)) if small else []
        kinds = {kind for _, _, kind in scalars}
        if "vector" in kinds:
            raise Unpassable("it holds a vector")
        if "flexible" in kinds and size <= 16:
            raise Unpassable("compilers differ on its flexible array")
        widest = 4 if target.arch == "i686" else 8
        unit = max(u for u in _INTEGER_UNITS if u <= widest and size % u == 0)
        integers = f"{size // unit}{_INTEGER_UNITS[unit]}"
        if target.name == "x86_64-windows" and align <= 16:
            return integers
        if target.name == "x86_64-linux" and align == 16 and size > 16:
            return f"{size // 16}g"
        if align > 8 or (target.name == "i686-windows" and layout.required > 4):
            raise Unpassable(f"it is aligned to {align}")
        if target.arch == "aarch64":
            return _homogeneous(scalars, size) or integers
        if target.arch == "i686" or size > 16:
            return integers
        if "longdouble" in kinds or any(
            offset % width for offset, width, kind in scalars if kind not in _BITS
        ):
            raise Unpassable("it is small, yet goes in memory")
        runs = []
        for start, class_ in zip((0, 8), _eightbytes(scalars, size), strict=False):
            if class_ == "f" and unit < 4:
                raise Unpassable("its floats are packed")
            code = _INTEGER_UNITS[unit] if class_ == "i" else "d" if unit == 8 else "f"
            runs.append(f"{min(8, size - start) // unit}{code}")
        return " ".join(runs)

    def _scalars(self, record: Record, target: Target) -> Iterator[Scalar]:
        pending: list[tuple[int, Record | Type]] = [(0, record)]
        while pending:
            start, part = pending.pop()
            if isinstance(part, Record):
                offsets = self._layouts.record(part, target).bit_offsets
                for field, bit in zip(part.fields, offsets, strict=True):
                    if field.bits is None:
                        pending.append((start + bit // 8, field.type))
                    elif field.bits:
                        kind = "unnamed" if field.anonymous else "bits"
                        yield start + bit // 8, (bit % 8 + field.bits + 7) // 8, kind
                continue
            part = self._index.underlying(part, target)
            size = self._layouts.extent(part, target).size
            if isinstance(inner := self._index.item_behind(part, target), Record):
                pending.append((start, inner))
            elif isinstance(part, Array) and not size:
                align = self._layouts.extent(part, target).align
                yield start, align, "flexible" if part.length is None else "empty"
            elif isinstance(part, Array):
                starts = range(start, start + size, size // (part.length or 1))
                pending += [(offset, part.element) for offset in starts]
            elif isinstance(part, Primitive):
                yield from _primitive_scalars(part.name, start, size, target)
            else:
                yield start, size, "vector" if isinstance(part, Vector) else "integer"


def _primitive_scalars(
    name: str, start: int, size: int, target: Target
) -> list[Scalar]:
    if name == "longdouble" and size == 8:
        name = "f64"
    if name in _FLOAT_UNITS:
        return [(start, size, name)]
    step = primitive_extent(name, target).align
    kind = name.removeprefix("complex_") if name in COMPLEX else "integer"
    return [(offset, step, kind) for offset in range(start, start + size, step)]


def _eightbytes(scalars: list[Scalar], size: int) -> str:
    classes = ""
    for start in range(0, size, 8):
        kinds = {k for at, width, k in scalars if start - width < at < start + 8}
        kinds.discard("empty")
        if "unnamed" in kinds and kinds.isdisjoint(("integer", "bits")):
            raise Unpassable("compilers differ on its unnamed bit-fields")
        if not kinds:
            raise Unpassable("half of it is padding")
        classes += "f" if kinds <= _FLOAT_UNITS.keys() else "i"
    return classes


def _homogeneous(scalars: list[Scalar], size: int) -> str:
    """On AArch64, up to four floats of one type, with no padding, go in registers."""
    kinds = {kind for _, _, kind in scalars}
    if len(kinds) != 1 or not kinds <= _FLOAT_UNITS.keys():
        return ""
    count = len(set(scalars))
    is_dense = count * scalars[0][1] == size
    return f"{count}{_FLOAT_UNITS[kinds.pop()]}" if count <= 4 and is_dense else ""
