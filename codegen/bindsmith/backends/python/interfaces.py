"""The view of an interface."""

from bindsmith.backends.python.context import Builder, Context
from bindsmith.backends.python.routines import deprecation
from bindsmith.backends.python.signatures import routine_view
from bindsmith.backends.python.text import (
    WIDTH,
    call,
    class_header,
    declared,
    docstring,
    fit,
)
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface
from bindsmith.model.targets import Targets
from bindsmith.passes.conventions import method_convention

#: Its own builder, which returns its base, and those of its methods.
InterfaceView = tuple[Builder, list[Builder]]


def interface_views(interface: Interface, context: Context) -> list[InterfaceView]:
    """One for each line of bases that the targets give it."""
    lineages = context.index.lineages(interface, context.targets(interface))
    return [_view(interface, line[:-1], targets, context) for targets, line in lineages]


def _view(
    interface: Interface, bases: list[Interface], targets: Targets, context: Context
) -> InterfaceView:
    name = context.names.of(interface)
    first_slot = sum([len(base.methods) for base in bases])
    convention = method_convention(context.package.api.com)
    names = context.names.methods(interface)
    hints = context.hints.within(names)
    methods: list[Builder] = []
    members: list[str] = []
    raw_members: list[str] = []
    for slot, (own, method) in enumerate(
        zip(names, interface.methods, strict=True), first_slot
    ):
        usable = context.callable_on(method, convention, targets, interface)
        if not usable:
            continue
        decorator = f'@_method("{own}", slot={slot})'
        if (
            usable is not targets
            or method.deprecated is not None
            or len(decorator) > WIDTH - 4
        ):
            on = context.on(usable) if usable != targets else []
            options = f'"{own}"', f"slot={slot}", *on, *deprecation(method)
            decorator = fit(call("@_method", *options), 1)
        roles, declaration, raw = routine_view(method, own, usable, context, hints)
        methods.append((decorator, docstring(method.doc, 2, method.deprecated), roles))
        members.append(declaration)
        raw_members.append(raw)
    parent = bases[-1] if bases else None
    doc = docstring(interface.doc.strip() or "An interface.", 1, interface.deprecated)
    if context.stub.is_new(name):
        _declare(interface, parent, doc, members, raw_members, context)
    types = context.types
    base = types.item(parent) if parent else types.helper("Interface")
    slots = f"slots={first_slot + len(names)}"
    iid = [f'iid="{interface.iid}"'] if interface.iid else []
    result = (
        f"return {base}" if len(base) <= 70 else fit(call("return _rt.same", base), 1)
    )
    return (
        context.define("interface", name, targets, slots, *iid),
        doc,
        result,
    ), methods


def _declare(
    interface: Interface,
    parent: Interface | None,
    doc: str,
    members: list[str],
    raw_members: list[str],
    context: Context,
) -> None:
    names, hints = context.names, context.hints
    if parent is None:
        base, raw_base = "_rt.Interface", "_t.Raw"
    elif parent is IUNKNOWN:
        base, raw_base = "_rt.IUnknown", "_t.RawIUnknown"
    else:
        base = hints.item(parent)
        raw_base = hints.qualified(names.home(parent), names.companion(parent, "Raw"))
    name, raw = names.of(interface), names.companion(interface, "Raw")
    attributes = [declared("raw", raw, 1)]
    if interface.iid:
        attributes.append("IID: _y.ClassVar[_rt.GUID]")
    stub = context.stub
    stub.add_class(class_header(name, base), doc, attributes + members)
    stub.add_class(
        class_header(raw, raw_base), f'"""Raw calls of {name}."""', raw_members
    )
