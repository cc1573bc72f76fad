"""An API as one target sees it."""

from collections.abc import Sequence

from bindsmith.backends.package import Package
from bindsmith.model.items import Callback, Field, Interface, Opaque, Record, Value
from bindsmith.model.targets import Target
from bindsmith.model.types import (
    BOOL,
    INTEGERS,
    VA_LIST,
    VOID,
    Array,
    Pointer,
    Primitive,
    Type,
)
from bindsmith.passes.layout.scalars import is_signed
from bindsmith.verify.toolchain import Toolchain

#: The letters by which every probe reports the kind of a number. Anything else is "-".
KINDS = {
    "i": "a signed integer",
    "u": "an unsigned integer",
    "f": "a float",
    "b": "a bool",
    "-": "no number",
}


class Subject:
    """What is being verified: a package, on one target."""

    def __init__(self, package: Package, target: Target) -> None:
        self.package, self.target = package, target
        seen = package.model.on_target(target)
        #: `known` has every item that `items` may refer to. `index` is already for this
        #: target.
        self.known, self.index = seen.items, seen.index
        #: What the bindings define.
        self.items = [item for item in package.api.items if target in item.targets]
        self.layouts = package.layouts
        self.toolchain = Toolchain(target)

    def size(self, type_: Type) -> int:
        return self.layouts.extent(type_, self.target).size

    def in_hex(self, value: int, size: int) -> str:
        """An integer's bytes, in the target's order."""
        return (value % (1 << 8 * size)).to_bytes(size, self.target.byte_order).hex()

    def record_behind(self, type_: Type) -> Record | None:
        item = self.index.item_behind(type_)
        return item if isinstance(item, Record) else None

    def owners(self, record: Record, path: Sequence[Field]) -> list[Record]:
        """The record that each field of a path through anonymous members is in."""
        inner = (self.record_behind(field.type) for field in path[:-1])
        return [record, *filter(None, inner)]

    def is_callback(self, type_: Type) -> bool:
        return isinstance(self.index.item_behind(type_), Callback)

    def is_address(self, type_: Type) -> bool:
        """Whether it is a pointer or a callback, behind any aliases and handles."""
        behind = self.index.underlying(type_)
        return isinstance(behind, Pointer) or self.is_callback(behind)

    def as_parameter(self, type_: Type) -> Type:
        """The type that a parameter is passed as.

        An array or a `va_list` becomes a pointer.
        """
        behind = self.index.unalias(type_)
        if behind == VA_LIST:
            return Pointer(VOID)
        return Pointer(behind.element) if isinstance(behind, Array) else type_

    def is_record_va_list(self, type_: Type) -> bool:
        """Whether it is a `va_list` that C copies when it is passed, as on ARM Linux."""
        is_record = self.target.va_list.kind == "record"
        return is_record and self.index.unalias(type_) == VA_LIST

    def is_sized(self, type_: Type) -> bool:
        behind = self.index.unalias(type_)
        if isinstance(behind, Array):
            return behind.length is not None
        return behind != VOID and not isinstance(
            self.index.item_behind(behind), Opaque | Interface
        )

    def kind(self, type_: Type) -> str:
        """A key of `KINDS` for a plain number, which every language has. "" for any
        other type.
        """
        behind = self.index.unalias(type_)
        if not isinstance(behind, Primitive):
            return ""
        if behind.name in INTEGERS:
            if behind.name.endswith("128") and not self.target.has_int128:
                return ""
            return "i" if is_signed(behind.name, self.target) else "u"
        return "b" if behind == BOOL else "f" if behind.name in ("f32", "f64") else ""

    def character(self, text: Type) -> Type:
        """The element of a pointer or an array that holds text."""
        behind = self.index.underlying(text)
        assert isinstance(behind, Pointer | Array)
        return behind.target if isinstance(behind, Pointer) else behind.element

    def units(self, text: Type, value: Value) -> list[int]:
        """The code units of a text, without its NUL."""
        if isinstance(value, bytes):
            return list(value)
        size = self.size(self.character(text))
        encoding = {1: "utf-8", 2: "utf-16-le", 4: "utf-32-le"}[size]
        data = str(value).encode(encoding, "surrogatepass")
        starts = range(0, len(data), size)
        return [int.from_bytes(data[at : at + size], "little") for at in starts]
