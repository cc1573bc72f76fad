"""Views of the items that stand for another type: aliases, handles and callbacks."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.signatures import raw_function, signature_of
from bindsmith.backends.rust.text import attributes
from bindsmith.model.items import Alias, Callback, Handle
from bindsmith.model.targets import Target
from bindsmith.model.types import INTEGERS, Pointer, Type


class HandleView(Struct, frozen=True, gc=False):
    attributes: str
    cfg: str
    name: str
    type: str
    #: The test for an invalid value, if there are any.
    is_invalid: str
    #: The handle that it converts to, and the converted contents of `value`.
    usable_as: str
    converted: str
    value: str
    from_trait: str


def alias_views(unit: Unit) -> list[tuple[str, str, str]]:
    return [
        (
            attributes(alias, unit.cfg(targets)),
            unit.spell.item(alias),
            unit.spell.qualified(alias.type, alias.qualifiers),
        )
        for alias, targets in unit.each(Alias)
    ]


def handle_views(unit: Unit) -> list[HandleView]:
    views = []
    for handle, targets in unit.each(Handle):
        unit.runtime.use("layout")
        condition, target = unit.cfg(targets), targets[0]
        invalid = [literal(unit, handle.type, v, target) for v in handle.invalid]
        value = unit.names.local("handle")
        other = handle.usable_as and unit.index.item_behind(handle.usable_as, target)
        usable_as = converted = ""
        if isinstance(other, Handle) and other is not handle:
            same = unit.index.unalias(other.type) == unit.index.unalias(handle.type)
            if same or all(_is_castable(unit, h.type, target) for h in (handle, other)):
                usable_as = unit.spell.item(other)
                converted = f"{value}.0{'' if same else ' as _'}"
        views.append(
            HandleView(
                attributes(handle, condition),
                condition,
                unit.spell.item(handle),
                unit.spell(handle.type),
                " || ".join(
                    f"*self == Self({each})" for each in dict.fromkeys(invalid)
                ),
                usable_as,
                converted,
                value,
                unit.spell.prelude["From"],
            )
        )
    return views


def _is_castable(unit: Unit, type_: Type, target: Target) -> bool:
    behind = unit.index.unalias(type_, target)
    return isinstance(behind, Pointer) or str(behind) in INTEGERS


def callback_views(unit: Unit) -> list[tuple[str, str, str]]:
    views = []
    for callback, targets in unit.each(Callback):
        for flavour, served in unit.crate.abi.flavours(callback, targets).items():
            if flavour.obstacle:
                reason = f"{flavour.obstacle}, so it is an untyped pointer"
                unit.skip(callback.name, reason, served)
                pointer = "::core::ptr::NonNull<::core::ffi::c_void>"
            else:
                signature = raw_function(callback, signature_of(unit, callback))
                pointer = f'unsafe extern "{flavour.abi}" fn{signature}'
            type_ = f"{unit.spell.prelude['Option']}<{pointer}>"
            views.append(
                (
                    attributes(callback, unit.cfg(served)),
                    unit.spell.item(callback),
                    type_,
                )
            )
    return views
