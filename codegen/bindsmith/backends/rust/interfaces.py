"""Views of COM interfaces: the pointer, its vtable and its methods."""

from msgspec import Struct

from bindsmith.backends.naming import Scope
from bindsmith.backends.rust.calls import (
    Wrapper,
    WrapperBuilder,
    call_of,
    parameter_names,
    raw_signature,
)
from bindsmith.backends.rust.conditions import cfg, combine, predicate
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import guid
from bindsmith.backends.rust.names import UNUSABLE, escape
from bindsmith.backends.rust.text import attributes
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface, Method
from bindsmith.model.targets import TARGETS, Targets

_RESERVED = UNUSABLE | {
    "IID",
    "as_raw",
    "cast",
    "clone",
    "from_raw",
    "into_raw",
    "vtable",
}
#: Stands in for a method that cannot be called, so that the slots after it stay put.
_PLACEHOLDER = "*const ::core::ffi::c_void"


class InterfaceView(Struct, frozen=True, gc=False):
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
    #: `Send` and `Sync`, if any thread may use it.
    markers: list[str]
    #: The attributes, name and type of each slot.
    slots: list[tuple[str, str, str]]
    methods: list[Wrapper]


def slot_names(interface: Interface) -> tuple[str, list[str]]:
    """In its vtable, the names of the base and of its own methods."""
    scope = Scope(_RESERVED, (method.name for method in interface.methods))
    names = [escape(scope.claim(method.name)) for method in interface.methods]
    return scope.invent("base"), names


def interface_views(unit: Unit) -> list[InterfaceView]:
    return [_interface(unit, *each) for each in unit.each(Interface)]


def _interface(unit: Unit, interface: Interface, targets: Targets) -> InterfaceView:
    unit.crate.runtime.use("com")
    spell, condition = unit.spell, unit.cfg(targets)
    bases = unit.index.lineage(interface)[-2::-1]
    base_field, names = slot_names(interface)
    view = InterfaceView(
        attributes(interface, condition),
        condition,
        spell.item(interface),
        spell.vtable(interface),
        [spell.item(base) for base in bases],
        base_field,
        spell.vtable(bases[0]) if bases else "",
        interface.iid and guid(unit, interface.iid),
        bool(bases) and bases[-1] is IUNKNOWN,
        [spell.prelude["Send"], spell.prelude["Sync"]] if interface.agile else [],
        [],
        [],
    )
    for method, name in zip(interface.methods, names, strict=True):
        _add_method(unit, view, interface, method, name, targets)
    return view


def _add_method(
    unit: Unit,
    view: InterfaceView,
    interface: Interface,
    method: Method,
    name: str,
    targets: Targets,
) -> None:
    crate = unit.crate
    call = call_of(unit, method)
    names = parameter_names(unit, method)
    features = crate.modules.method_predicate(method, unit.module)
    # Only the result pointer shows in a wrapper, so one may serve several conventions.
    wrapped: dict[bool, Targets] = {}
    callable_when = []
    flavours = crate.abi.flavours(method, targets, call.returns_struct)
    for flavour, served in flavours.items():
        if flavour.obstacle:
            crate.skip(
                f"{interface.name}.{method.name}", flavour.obstacle, served, targets
            )
            continue
        indirect = flavour.result_pointer
        when = combine("all", (predicate(served, targets), features))
        signature = raw_signature(
            unit, method, names, this=True, result_pointer=indirect
        )
        type_ = f'unsafe extern "{flavour.abi}" fn{signature}'
        view.slots.append((cfg(when).replace("\n", "\n    "), name, type_))
        callable_when.append(when)
        wrapped[indirect] = wrapped.get(indirect, ()) + served
    if features or len(callable_when) < len(flavours):
        otherwise = (
            f"#[cfg(not({combine('any', callable_when)}))]\n    " if wrapped else ""
        )
        view.slots.append((otherwise, name, _PLACEHOLDER))

    if wrapped:
        builder = WrapperBuilder(unit, method, call, names, is_method=True)
        for indirect, served in wrapped.items():
            if len(flavours) > 1:
                served = tuple(target for target in TARGETS if target in served)
            when = combine("all", (predicate(served, targets), features))
            head = attributes(method, cfg(when), depth=1)
            view.methods.append(
                builder.finish(head, name, f"(self.vtable().{name})", indirect)
            )
