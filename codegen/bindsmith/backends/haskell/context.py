"""What the views of one package share, and how they spell types."""

from collections.abc import Callable

from bindsmith.backends.haskell.blocks import Block, by_view
from bindsmith.backends.haskell.bridge import Bridge
from bindsmith.backends.haskell.names import Names
from bindsmith.backends.haskell.targets import condition, served
from bindsmith.backends.package import Package
from bindsmith.backends.skips import SkippedOn
from bindsmith.model.api import Skipped
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Item
from bindsmith.model.targets import Target, Targets
from bindsmith.model.types import Array, Named, Pointer, Primitive, Type

PRIMITIVES = {
    **{f"i{bits}": f"Int{bits}" for bits in (8, 16, 32, 64, 128)},
    **{f"u{bits}": f"Word{bits}" for bits in (8, 16, 32, 64, 128)},
    "isize": "CIntPtr",
    "usize": "CSize",
    "long": "CLong",
    "ulong": "CULong",
    "char": "CChar",
    "wchar": "CWchar",
    "char16": "Word16",
    "char32": "Word32",
    "f32": "Float",
    "f64": "Double",
    "longdouble": "CLongDouble",
    "complex_f32": "Complex Float",
    "complex_f64": "Complex Double",
    "void": "()",
    "bool": "CBool",
    "guid": "CGuid",
    "hresult": "Int32",
    "va_list": "CVaList",
}


def atom(text: str) -> str:
    """Put a type or an expression in parentheses, if it needs them as an argument."""
    return f"({text})" if " " in text else text


class Context:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.api = package.api
        self.targets = served(package.api.targets)
        self.index = package.index
        self.names = Names(package.api)
        self.bridge = Bridge(package, self.names)
        self.bridge_imports: list[Block] = []
        self.skipped: list[Skipped] = []

    def spell(self, type_: Type, target: Target) -> str:
        if isinstance(type_, Primitive):
            return PRIMITIVES[type_.name]
        if isinstance(type_, Named):
            item = self.index.get(type_, target)
            return "()" if item is IUNKNOWN else self.names.of(item)
        if isinstance(type_, Pointer):
            return f"Ptr {atom(self.spell(type_.target, target))}"
        kind = "CArray" if isinstance(type_, Array) else "CVector"
        return f"{kind} {type_.length or 0} {atom(self.spell(type_.element, target))}"

    def address_of(self, type_: Type, target: Target) -> str:
        """The type of a pointer to a value. For a flexible array, it points at the elements."""
        behind = self.index.unalias(type_, target)
        if isinstance(behind, Array) and not behind.length:
            type_ = behind.element
        return self.spell(Pointer(type_), target)

    def blocks(
        self, item: Item, template: str, view_for: Callable[[Target], object]
    ) -> list[Block]:
        """An item's blocks, one for each distinct view. Targets with no view are reported as
        skipped.
        """
        views, reasons = by_view(self.targets_of(item), view_for)
        for reason, targets in reasons.items():
            self.skip(item, reason, targets)
        return [
            Block(f"haskell/{template}.hs.j2", view, self.condition(targets))
            for view, targets in views.items()
        ]

    def condition(self, targets: Targets) -> str:
        return condition(targets, self.targets)

    def targets_of(self, item: Item) -> Targets:
        return tuple(target for target in self.targets if target in item.targets)

    def skip(self, item: Item, reason: str, targets: Targets) -> None:
        self.skipped.append(SkippedOn(item.name, reason, targets=targets))
