"""Views of COM interfaces: a flattened vtable, an IID and a helper for each slot."""

from collections.abc import Iterator, Set
from typing import Literal

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.declarations import parameter_names
from bindsmith.backends.c.docs import doc_of, routine_doc
from bindsmith.backends.c.types import NOTHING, Spelling
from bindsmith.backends.c.values import guid
from bindsmith.backends.c.vtables import Vtable, vtables
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface, Method
from bindsmith.model.names import unused_name
from bindsmith.model.types import HRESULT, VOID, Named, Pointer
from bindsmith.model.walk import of_kinds
from bindsmith.passes.calls import returns_struct
from bindsmith.passes.conventions import method_convention

#: How a method returns its result, as `implement.h` names it. A `CODE` is an HRESULT. A
#: struct is returned as a `VALUE`, through a `POINTER`, or by `TARGET`, which means through a
#: pointer on Windows and as a value elsewhere.
Passing = Literal["VOID", "CODE", "VALUE", "POINTER", "TARGET"]

_STRUCT_PASSING: dict[str, Passing] = {"microsoft": "POINTER", "platform": "VALUE"}


class MethodView(Struct, frozen=True, gc=False):
    """The view of a method, which all the interfaces that inherit it share."""

    doc: str
    deprecated: str | None
    #: The name of the parameter for the object.
    this: str
    #: The declarations of the other parameters, and their names.
    parameters: list[str]
    arguments: list[str]
    returns: Spelling
    passing: Passing
    #: The name for a struct result, if it may be returned through a pointer.
    result: str


class SlotView(Struct, frozen=True, gc=False):
    name: str
    #: The function that calls it.
    helper: str
    method: MethodView
    #: The method as the vtable declares it. Inside that struct, a slot's name may hide a
    #: type.
    entry: MethodView


class Implementing(Struct, frozen=True, gc=False):
    """What BINDSMITH_IMPLEMENT needs to know of an interface."""

    extends_unknown: bool
    #: The name of its base, unless that is `IUnknown`.
    base: str
    #: The slots of its own methods, without those that it inherits.
    slots: list[SlotView]


class InterfaceView(Struct, frozen=True, kw_only=True, gc=False):
    condition: str
    name: str
    doc: str
    vtable: str
    convention: str
    #: The type of `this`, in a helper and in the vtable.
    pointer: str
    entry_pointer: str
    iid_name: str
    iid: str
    slots: list[SlotView]
    #: None with `--raw`.
    implementing: Implementing | None


class Interfaces:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._vtables = {
            id(interface): list(vtables(context, interface))
            for interface in of_kinds(context.package.api.items, (Interface,))
        }
        self._methods: dict[int, list[MethodView]] = {}
        com = context.package.api.com
        self._struct_passing = _STRUCT_PASSING.get(com, "TARGET")
        self.convention = f"BINDSMITH_{method_convention(com).upper()}"

    def views(self, interface: Interface) -> Iterator[InterfaceView]:
        for vtable in self._vtables[id(interface)]:
            yield self._view(interface, vtable)

    def _view(self, interface: Interface, vtable: Vtable) -> InterfaceView:
        names, types = self._context.names, self._context.types
        lineage = vtable.lineage
        methods = entries = [view for i in lineage for view in self._methods_of(i)]
        if hidden := names.types.intersection(vtable.slots):
            entries = [self._method(m, hidden) for i in lineage for m in i.methods]
        slots = list(map(SlotView, vtable.slots, vtable.helpers, methods, entries))
        base = lineage[-2] if interface.base else None
        implementing = Implementing(
            extends_unknown=base is IUNKNOWN,
            base=names.of_type(base) if base and base is not IUNKNOWN else "",
            slots=slots[len(slots) - len(interface.methods) :],
        )
        pointer = Pointer(Named(interface.name, interface.module))
        return InterfaceView(
            condition=vtable.condition,
            name=names.of_type(interface),
            doc=doc_of(interface),
            vtable=vtable.name,
            convention=self.convention,
            pointer=types.declare(pointer, ""),
            entry_pointer=types.declare(pointer, "", hidden),
            iid_name=vtable.iid_name,
            iid=guid(interface.iid) if interface.iid else "",
            slots=slots,
            implementing=None if self._context.package.raw else implementing,
        )

    def _methods_of(self, interface: Interface) -> list[MethodView]:
        """The views of an interface's own methods, which are cached for its descendants."""
        if id(interface) not in self._methods:
            views = [self._method(method, NOTHING) for method in interface.methods]
            self._methods[id(interface)] = views
        return self._methods[id(interface)]

    def _method(self, method: Method, hidden: Set[str]) -> MethodView:
        context = self._context
        names, passing = parameter_names(context, method), self._passing(method)
        reserved = context.names.reserved_for_params
        by_pointer = passing in ("POINTER", "TARGET")
        return MethodView(
            doc=routine_doc(method, names),
            deprecated=method.deprecated,
            this=unused_name("self", names, reserved),
            parameters=[
                context.types.declare(param.type, name, hidden)
                for param, name in zip(method.params, names, strict=True)
            ],
            arguments=names,
            returns=context.types.around(method.returns, hidden),
            passing=passing,
            result=unused_name("result", names, reserved) if by_pointer else "",
        )

    def _passing(self, method: Method) -> Passing:
        index = self._context.index
        returns = index.unalias(method.returns)
        if returns == HRESULT:
            return "CODE"
        if returns == VOID:
            return "VOID"
        return self._struct_passing if returns_struct(method, index) else "VALUE"
