"""Views of COM interfaces: the pointer, its vtable, its methods and its trait."""

from msgspec import Struct

from bindsmith.backends.rust.conditions import combine
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import (
    Attributes,
    attributes,
    parameter_sections,
    safety_section,
)
from bindsmith.backends.rust.methods import Form, Methods, Spelling
from bindsmith.backends.rust.names import UNUSABLE, member_names
from bindsmith.backends.rust.slots import Slot
from bindsmith.backends.rust.wrappers import Wrapper
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface, Method
from bindsmith.model.names import unused_name
from bindsmith.model.targets import Targets

_RESERVED = UNUSABLE | {
    *("IID", "as_raw", "cast", "clone"),
    *("from_raw", "from_raw_borrowed", "into_raw", "vtable"),
}
_CALLERS_TRUST = "Callers trust an object of this interface without checking it."
_GIVES_ADDRESSES = "Each pointer, handle and length that `{}` gives must be valid."
_SHARED_IID = "Nothing may ask the object for the other interface that has this IID."


class WrapperView(Struct, frozen=True, gc=False):
    """A function or a method that wraps a call."""

    attributes: Attributes
    name: str
    is_unsafe: bool
    call: Wrapper
    #: The path of the function that it calls. Empty if that has the wrapper's own name.
    callee: str = ""


class MethodView(Struct, frozen=True, gc=False):
    """A method in its vtable and in its trait."""

    #: The attributes of the trait's method.
    attributes: Attributes
    name: str
    forms: list[Form]
    #: None if no target can call it.
    slot: Slot | None
    #: `cfg` predicates, where None means never. Under `vacant`, the vtable entry is an untyped
    #: pointer that keeps later entries in place. Under `unfilled`, Rust cannot implement it.
    vacant: str | None
    unfilled: str | None


class TraitView(Struct, frozen=True, gc=False):
    name: str
    #: The trait exists only when the features of all its methods are on.
    cfg: str
    supertraits: list[str]
    #: Its `# Safety` section. Without one, it is safe to implement.
    safety: list[str]


class InterfaceView(Struct, frozen=True, gc=False):
    attributes: Attributes
    name: str
    vtable: str
    #: The base interfaces, nearest first.
    bases: list[str]
    base_field: str
    base_vtable: str
    #: The IID as a `u128` literal. Empty if it has none.
    iid: str
    has_shared_iid: bool
    is_counted: bool
    #: `Send` and `Sync`, if any thread may use it.
    markers: list[str]
    wrappers: list[WrapperView]
    methods: list[MethodView]
    trait: TraitView


def slot_names(interface: Interface) -> tuple[str, list[str]]:
    """The field names in an interface's vtable: that of its base, and those of its methods."""
    names = member_names([method.name for method in interface.methods], _RESERVED)
    return unused_name("base", names), names


def interface_views(unit: Unit) -> list[InterfaceView]:
    methods, lineages, spelled = Methods(unit), unit.crate.lineages, []
    for interface, targets in unit.each(Interface):
        unit.runtime.use("com")
        counted = IUNKNOWN in lineages.bases(interface)[-1:]
        spellings = [methods.spell(m, counted, targets) for m in interface.methods]
        lineages.note_needs(interface, {m for each in spellings for m in each.modules})
        spelled.append((interface, targets, spellings))
    return [_interface(unit, *each) for each in spelled]


def _interface(
    unit: Unit, interface: Interface, targets: Targets, spellings: list[Spelling]
) -> InterfaceView:
    spell, features, cfg = unit.spell, unit.crate.features, unit.cfg(targets)
    base_field, names = slot_names(interface)
    wrappers, methods = [], []
    obligations = [_SHARED_IID] if interface.shared_iid else []
    for method, name, spelling in zip(interface.methods, names, spellings, strict=True):
        parameters = _parameter_docs(method, spelling)
        for where, call in spelling.wrappers.items():
            above = attributes(method, where, parameters, spelling.safety)
            wrappers.append(WrapperView(above, name, bool(spelling.safety), call))
        methods.append(_method(method, name, spelling, parameters))
        for obstacle in spelling.obstacles:
            path = f"{interface.name}.{method.name}"
            unit.skip(path, obstacle.reason, obstacle.targets)
        if spelling.is_trusted:
            obligations.append(_GIVES_ADDRESSES.format(method.name))

    bases = unit.crate.lineages.bases(interface)
    markers = [spell.paths.Send, spell.paths.Sync] if interface.agile else []
    required = unit.crate.lineages.required(interface)
    missing = features.predicate(required - features.present_with(unit.module))
    trait = TraitView(
        spell.trait(interface),
        combine("all", (cfg, missing)),
        [spell.trait(base) for base in bases[:1] if base is not IUNKNOWN],
        safety_section(_CALLERS_TRUST, obligations) if obligations else [],
    )
    return InterfaceView(
        attributes(interface, cfg),
        spell.item(interface),
        spell.vtable(interface),
        [spell.item(base) for base in bases],
        base_field,
        spell.vtable(bases[0]) if bases else "",
        interface.iid and f"0x{interface.iid.replace('-', '_')}",
        interface.shared_iid,
        IUNKNOWN in bases[-1:],
        markers,
        wrappers,
        methods,
        trait,
    )


def _parameter_docs(method: Method, spelling: Spelling) -> list[str]:
    arguments = spelling.slot.arguments if spelling.slot else ()
    return parameter_sections(method, (each.usage for each in arguments))


def _method(
    method: Method, name: str, spelling: Spelling, parameters: list[str]
) -> MethodView:
    where, unfilled = "", None
    if spelling.obstacles:
        where = combine("any", [form.where for form in spelling.forms])
        unfilled = where and f"not({where})"
    # Only the wrapper links to the online documentation.
    above = attributes(method, where, parameters, has_link=False)
    return MethodView(
        above, name, spelling.forms, spelling.slot, spelling.vacant, unfilled
    )
