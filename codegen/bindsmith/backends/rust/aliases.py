"""Views of the items that stand for another type: aliases, handles and callbacks."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import Attributes, attributes, parameter_sections
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.signatures import Signature, signature_of
from bindsmith.model.items import Alias, Callback, Handle
from bindsmith.model.targets import Target
from bindsmith.model.types import INTEGERS, Pointer, Type
from bindsmith.passes.objects.relations import invalid_values


class AliasView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    type: str
    #: Whether it is written as a `use ... as`. A type alias cannot be called or matched.
    is_synonym: bool


class Conversion(Struct, frozen=True, gc=False):
    """A conversion to the handle type that `usable_as` names."""

    handle: str
    parameter: str
    needs_cast: bool


class HandleView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    type: str
    #: The values of `type` that stand for no handle.
    invalid: list[str]
    #: Its zero, if that stands for no handle.
    null: str
    usable_as: Conversion | None
    #: Extra derives, beyond those that every handle has.
    derives: list[str]


class CallbackView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    abi: str
    #: None if Rust cannot make the call.
    signature: Signature | None


def alias_views(unit: Unit) -> list[AliasView]:
    return [
        AliasView(
            attributes(alias, unit.cfg(targets)),
            unit.spell.item(alias),
            (
                unit.spell.item(enum)
                if enum
                else unit.spell.qualified(alias.type, alias.qualifiers)
            ),
            is_synonym=bool(enum),
        )
        for alias, targets in unit.each(Alias)
        for enum in [unit.index.synonym_of(alias)]
    ]


def handle_views(unit: Unit) -> list[HandleView]:
    views = []
    for handle, targets in unit.each(Handle):
        unit.runtime.use("layout")
        is_object = handle.name in unit.index.object_names
        values = invalid_values(handle, unit.index) if is_object else handle.invalid
        invalid = (literal(unit, handle.type, v, targets[0]) for v in values)
        views.append(
            HandleView(
                attributes(handle, unit.cfg(targets)),
                unit.spell.item(handle),
                unit.spell(handle.type),
                list(dict.fromkeys(invalid)),
                literal(unit, handle.type, 0, targets[0]) if 0 in values else "",
                _conversion(unit, handle, targets[0]),
                unit.crate.derives.of_newtype(handle),
            )
        )
    return views


def _conversion(unit: Unit, handle: Handle, target: Target) -> Conversion | None:
    other = handle.usable_as and unit.index.item_behind(handle.usable_as, target)
    if not isinstance(other, Handle) or other is handle:
        return None
    same = unit.index.unalias(other.type) == unit.index.unalias(handle.type)
    if same or all(_is_castable(unit, h.type, target) for h in (handle, other)):
        return Conversion(unit.spell.item(other), unit.names.local("handle"), not same)
    return None


def _is_castable(unit: Unit, type_: Type, target: Target) -> bool:
    behind = unit.index.unalias(type_, target)
    return isinstance(behind, Pointer) or str(behind) in INTEGERS


def callback_views(unit: Unit) -> list[CallbackView]:
    views = []
    for callback, targets in unit.each(Callback):
        for flavour, served in unit.crate.abi.flavours(callback, targets).items():
            if flavour.obstacle:
                reason = f"{flavour.obstacle}, so it is an untyped pointer"
                unit.skip(callback.name, reason, served)
            views.append(
                CallbackView(
                    attributes(
                        callback, unit.cfg(served), parameter_sections(callback)
                    ),
                    unit.spell.item(callback),
                    flavour.abi,
                    None if flavour.obstacle else signature_of(unit, callback),
                )
            )
    return views
