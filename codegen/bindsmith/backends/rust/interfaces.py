"""Views of COM interfaces: the pointer, its vtable, its methods and its trait."""

from msgspec import Struct

from bindsmith.backends.rust.conditions import cfg, combine
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import guid
from bindsmith.backends.rust.methods import Methods, Spelling
from bindsmith.backends.rust.names import UNUSABLE, member_names
from bindsmith.backends.rust.safety_docs import safety_section
from bindsmith.backends.rust.text import attributes, indented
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


class InterfaceView(Struct, gc=False):
    attributes: str
    cfg: str
    name: str
    vtable: str
    #: The nearest first.
    bases: list[str]
    base_field: str
    base_vtable: str
    iid: str
    counted: bool
    #: How `identify!` treats its IID: `counted `, `shared `, or nothing.
    identity: str
    #: `Send` and `Sync`, if any thread may use it.
    markers: list[str]
    trait: str
    #: With their colon.
    supertraits: str
    #: Whether the IID in `iid`, a `u128`, is that of the interface or a base.
    has_iid: str
    #: The attributes, name, convention and signature of each slot. One that cannot be
    #: called has no convention, and is there so that those after it stay put.
    slots: list[tuple[str, str, str, str]] = []
    #: Attributes, qualifier, name, and the signature, opening and closing of a wrapper.
    methods: list[tuple[str, str, str, str, str, str]] = []
    #: The attributes, name and signature of each of the trait's methods, and its end.
    declarations: list[tuple[str, str, str, str]] = []
    #: Attributes, name, convention, signature, and the opening and closing of a body.
    bodies: list[tuple[str, str, str, str, str, str]] = []
    #: The attributes and name of each slot that the runtime makes, and its maker.
    made: list[tuple[str, str, str]] = []
    #: The attributes and name of each slot that Rust cannot fill.
    unfilled: list[tuple[str, str]] = []
    #: The trait needs the features of all its methods.
    trait_cfg: str = ""
    #: The trait's `# Safety` section. Without one, it is safe to implement.
    trait_safety: str = ""


def slot_names(interface: Interface) -> tuple[str, list[str]]:
    """In its vtable, the names of the base and of its own methods."""
    names = member_names([method.name for method in interface.methods], _RESERVED)
    return unused_name("base", names), names


def interface_views(unit: Unit) -> list[InterfaceView]:
    methods = Methods(unit)
    views = []
    for interface, targets in unit.each(Interface):
        unit.runtime.use("com")
        base_field, names = slot_names(interface)
        view = _outline(unit, interface, targets, base_field)
        needed: set[str] = set()
        obligations = [_SHARED_IID] if interface.shared_iid else []
        for method, name in zip(interface.methods, names, strict=True):
            spelling = methods.spell(method, view.counted, targets)
            _add_method(view, method, name, spelling)
            for reason, served in spelling.obstacles:
                where = f"{interface.name}.{method.name}"
                unit.skip(where, reason, served)
            if spelling.is_trusted:
                obligations.append(_GIVES_ADDRESSES.format(method.name))
            if spelling.modules:
                needed |= spelling.modules
        if obligations:
            view.trait_safety = safety_section(_CALLERS_TRUST, obligations)
        unit.crate.lineages.note_needs(interface, needed)
        views.append(view)
    features = unit.crate.features
    for view, (interface, _) in zip(views, unit.each(Interface), strict=True):
        required = unit.crate.lineages.required(interface)
        missing = required - features.present_with(unit.module)
        view.trait_cfg = view.cfg + cfg(features.predicate(missing))
    return views


def _outline(
    unit: Unit, interface: Interface, targets: Targets, base_field: str
) -> InterfaceView:
    spell, condition = unit.spell, unit.cfg(targets)
    bases = unit.crate.lineages.bases(interface)
    base_vtable = spell.vtable(bases[0]) if bases else ""
    markers = [spell.prelude["Send"], spell.prelude["Sync"]] if interface.agile else []
    supertraits = [spell.trait(base) for base in bases[:1] if base is not IUNKNOWN]
    bounds, iid = " + ".join(supertraits + markers), unit.names.local("iid")
    tests = [
        interface.iid and f"{iid} == 0x{interface.iid.replace('-', '_')}",
        base_vtable and f"{base_vtable}::has({iid})",
    ]
    counted = bool(bases) and bases[-1] is IUNKNOWN
    return InterfaceView(
        attributes(interface, condition),
        condition,
        spell.item(interface),
        spell.vtable(interface),
        [spell.item(base) for base in bases],
        base_field,
        base_vtable,
        interface.iid and guid(unit, interface.iid),
        counted,
        ("shared " if interface.shared_iid else "counted ") if counted else "",
        markers,
        spell.trait(interface),
        f": {bounds}" if bounds else "",
        " || ".join(filter(None, tests)) or "false",
    )


def _add_method(
    view: InterfaceView, method: Method, name: str, spelling: Spelling
) -> None:
    documented = attributes(method, "", 1)
    for condition, (signature, opening, closing) in spelling.wrappers:
        head = attributes(method, condition, 1, spelling.safety)
        qualifier = "unsafe " if spelling.safety else ""
        view.methods.append((head, qualifier, name, signature, opening, closing))
    for form in spelling.forms:
        abi, signature, slot = form.abi, form.signature, form.slot
        view.slots.append((form.cfg and indented(form.cfg, 1), name, abi, signature))
        head = form.where and indented(cfg(form.where), 3)
        if slot.maker:
            view.made.append((head, name, slot.maker))
        else:
            view.bodies.append((head, name, abi, signature, slot.opening, slot.closing))
    if spelling.vacant is not None:
        view.slots.append((indented(spelling.vacant, 1), name, "", ""))
    if spelling.obstacles:
        where = combine("any", [form.where for form in spelling.forms])
        view.unfilled.append((indented(cfg(where and f"not({where})"), 3), name))
        documented = attributes(method, cfg(where), 1)
    if spelling.forms:
        slot = spelling.forms[0].slot
        view.declarations.append((documented, name, slot.signature, slot.default))
