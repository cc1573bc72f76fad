"""Views of an object's methods and constructors, each of which calls a function."""

from msgspec import Struct

from bindsmith.backends.python import views
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.functions import function_definitions
from bindsmith.backends.python.reserved import member_names
from bindsmith.model.items import Handle
from bindsmith.model.names import unused_name
from bindsmith.passes.objects.members import Member
from bindsmith.passes.objects.relations import add_ref_of
from bindsmith.passes.objects.scoped import scoped_of


class MemberView(Struct, frozen=True, kw_only=True):
    name: str
    doc: str
    function: str
    has_receiver: bool
    #: The parameters, in the order in which the function takes them.
    parameters: list[views.Parameter]
    result_type: str
    returns: bool
    has_arrays: bool
    #: The key of the function's compiled call, if it has one, and the function's declaration.
    compiled: str
    native: str


class Counter(Struct, frozen=True, kw_only=True):
    """How `copy.copy` gets one more reference to an object."""

    function: str
    hint: str
    #: The position of the `out` parameter that receives the new reference, if there is one.
    result: int | None
    is_returned: bool
    destructor: str
    by_address: bool


def counter_of(handle: Handle, context: Context) -> Counter | None:
    found = None if context.package.raw else add_ref_of(handle, context.index)
    if found is None:
        return None
    function, destructor = found.function, found.ownership.destructor
    if not all(map(context.shared.passing.can_call, (function, destructor))):
        return None
    return Counter(
        function=context.types.native(function),
        hint=context.hints.item(handle),
        result=found.result,
        is_returned=found.is_returned,
        destructor=context.types.native(destructor),
        by_address=found.ownership.by_address,
    )


class ScopedView(Struct, frozen=True, kw_only=True):
    """How `scoped` makes an owner."""

    hint: str
    destructor: str
    native: str
    passed: tuple[str, ...]
    #: The class of the parent that the destructor takes, if any, and its hint.
    parent: str
    parent_hint: str


def scoped_view(handle: Handle, context: Context) -> ScopedView | None:
    found = None if context.package.raw else scoped_of(handle, context.index)
    if found is None or not context.shared.passing.can_call(found.destructor):
        return None
    parent = found.parent
    return ScopedView(
        hint=context.hints.item(handle),
        destructor=found.destructor.name,
        native=context.types.native(found.destructor),
        passed=found.passed,
        parent=context.types.item(parent) if parent else "",
        parent_hint=context.hints.item(parent) if parent else "",
    )


def member_views(handle: Handle, context: Context) -> list[MemberView]:
    """The views of a handle's methods and constructors.

    If a method differs between targets, type checkers see its first variant. `close` is left
    out, since every handle inherits it.
    """
    package = context.package
    members: dict[str, Member] = {}
    for member in () if package.raw else package.model.members.get(handle.name, ()):
        if (member.name, member.function.name) != ("close", handle.free):
            members.setdefault(member.name, member)
    names = member_names(list(members))
    # What cannot be called is reported in the function's own module.
    silent = Context(context.shared, context.module)
    return [
        _view(member, name, definition.view.call, context)
        for member, name in zip(members.values(), names, strict=True)
        for definition in function_definitions(member.function, silent, names)
    ]


def _view(member: Member, name: str, call: views.Call, context: Context) -> MemberView:
    parameters = call.parameters
    if member.receiver is not None:
        others = parameters[1:]
        receiver = unused_name("self", {each.name for each in others})
        parameters = [views.Parameter(receiver, ""), *others]
    return MemberView(
        name=name,
        doc=call.doc,
        function=context.names.reference(member.function),
        has_receiver=member.receiver is not None,
        parameters=parameters,
        result_type=call.result_type,
        returns=bool(call.results),
        has_arrays=bool(call.arrays),
        compiled=call.compiled.key if call.compiled else "",
        native=context.types.native(member.function),
    )
