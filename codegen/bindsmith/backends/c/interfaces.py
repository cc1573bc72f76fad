"""Views of COM interfaces: a flattened vtable, an IID and a helper for each slot."""

from collections.abc import Iterator, Set

from msgspec import Struct

from bindsmith.backends.c.conditions import group
from bindsmith.backends.c.context import Context
from bindsmith.backends.c.declarations import parameter_scope, parameters
from bindsmith.backends.c.text import comment, deprecation
from bindsmith.backends.c.types import NOTHING
from bindsmith.backends.c.values import guid
from bindsmith.backends.naming import Scope
from bindsmith.model.items import Interface, Method
from bindsmith.model.targets import Target
from bindsmith.model.types import VOID, Named, Pointer
from bindsmith.passes.calls import returns_struct


class MethodView(Struct, gc=False):
    """What a method is in every interface that inherits it."""

    doc: str
    deprecated: str
    #: The names of the object and of a struct result.
    this: str
    result: str
    #: Each parameter and argument has a comma before it.
    params: str
    arguments: str
    #: What surrounds a declarator to give it the result's type.
    before: str
    after: str
    has_result: bool
    #: How the vtable returns: `value`, `pointer`, or `target` for a pointer on Windows.
    passing: str


class Slot(Struct, gc=False):
    name: str
    helper: str
    method: MethodView
    #: The method as the vtable spells it, where other slots may hide type names.
    entry: MethodView


class InterfaceView(Struct, gc=False):
    name: str
    doc: str
    vtable: str
    convention: str
    #: The type of `this`, in a helper and in the vtable.
    pointer: str
    entry_pointer: str
    iid_name: str
    iid: str
    slots: list[Slot]


class Interfaces:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._methods: dict[int, MethodView] = {}
        com = context.package.api.com
        self._passing = {"microsoft": "pointer", "platform": "value"}.get(com, "target")
        self.convention = f"BINDSMITH_{'MICROSOFT' if com == 'microsoft' else 'SYSTEM'}"

    def views(self, interface: Interface) -> Iterator[tuple[str, InterfaceView]]:
        """One view, unless a base has a definition for each target."""
        targets = self._context.package.targets_of(interface)
        variants = group(targets, lambda t: tuple(map(id, self._lineage(interface, t))))
        for served in variants.values():
            view = self._view(interface, self._lineage(interface, served[0]))
            yield self._context.condition(served), view

    def _lineage(self, interface: Interface, target: Target) -> list[Interface]:
        chain = [interface]
        while base := chain[-1].base:
            parent = self._context.index.item_behind(base, target)
            assert isinstance(parent, Interface)
            chain.append(parent)
        return chain[::-1]

    def _view(self, interface: Interface, lineage: list[Interface]) -> InterfaceView:
        names, types = self._context.names, self._context.types
        name = names.of_type(interface)
        # With no wanted names, a slot is named the same in every descendant.
        scope = Scope(names.reserved_for_members)
        named = [(scope.claim(m.name), m) for i in lineage for m in i.methods]
        hidden = names.types.intersection([slot for slot, _ in named])
        slots = []
        for slot, method in named:
            view = self._methods.get(id(method))
            if view is None:
                view = self._methods[id(method)] = self._method(method, NOTHING)
            entry = self._method(method, hidden) if hidden else view
            helper = names.invent(interface, f"{name}_{slot}")
            slots.append(Slot(slot, helper, view, entry))
        pointer = Pointer(Named(interface.name, interface.module))
        return InterfaceView(
            name,
            comment(interface.doc),
            names.invent(interface, f"{name}Vtbl"),
            self.convention,
            types.declare(pointer, ""),
            types.declare(pointer, "", hidden),
            names.invent(interface, f"IID_{name}") if interface.iid else "",
            guid(interface.iid) if interface.iid else "",
            slots,
        )

    def _method(self, method: Method, hidden: Set[str]) -> MethodView:
        context = self._context
        scope, names = parameter_scope(context, method)
        returns = context.index.unalias(method.returns)
        is_struct = returns_struct(method, context.index)
        return MethodView(
            comment(method.doc),
            deprecation(method.deprecated),
            scope.invent("self"),
            scope.invent("result") if is_struct else "",
            "".join([f", {p}" for p in parameters(context, method, names, hidden)]),
            "".join([f", {name}" for name in names]),
            *context.types.around(method.returns, hidden),
            has_result=returns != VOID,
            passing=self._passing if is_struct else "value",
        )
