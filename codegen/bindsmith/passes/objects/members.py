"""Picks the methods and constructors of each object, and names them."""

import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Item
from bindsmith.model.walk import of_kinds
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan, is_result
from bindsmith.passes.objects.lending import Lending, lending_of
from bindsmith.passes.objects.relations import bases, is_usable_as
from bindsmith.passes.patterns import Globs

PlanOf = Callable[[Function], CallPlan]


class Member(Struct, frozen=True):
    """A function, as a method or a constructor of an object."""

    handle: Handle
    name: str
    function: Function
    #: The position of the argument that is the object itself. It is None for a constructor, and
    #: for a function that takes only other objects.
    receiver: int | None


def members_by_object(
    items: Sequence[Item], index: Index, plan_of: PlanOf
) -> dict[str, list[Member]]:
    """The members of each object, by the object's name. Each variant of a function is a member."""
    if not index.object_names:
        return {}
    handles = {
        handle.name: handle
        for handle in reversed(of_kinds(items, (Handle,)))
        if handle.name in index.object_names
    }
    own: dict[str, list[Member]] = {name: [] for name in handles}
    globs = {name: Globs(handle.method_globs) for name, handle in handles.items()}
    for function in of_kinds(items, (Function,)):
        pickers = [h for n, h in handles.items() if globs[n].matching(function.name)]
        if pickers:
            for member in _members(function, pickers, plan_of(function), index):
                own[member.handle.name].append(member)
    own = {name: _with_unique_names(members) for name, members in own.items()}
    return {
        name: _with_inherited(handles[name], own, index) for name in sorted(handles)
    }


def method_name(function: str, handle: Handle) -> str:
    """A method's name: the function's name without the prefix that its glob matched before `*`.

    A function that is listed in full loses the leading words that it shares with the
    destructor.
    """
    lengths = [
        length
        for glob in handle.method_globs
        if "*" in glob and fnmatchcase(function, glob)
        for length in range(len(function) + 1)
        if fnmatchcase(function[:length], glob.partition("*")[0])
    ]
    words = (match.end() for match in re.finditer("_", function))
    shared = max((n for n in words if handle.free.startswith(function[:n])), default=0)
    name = function[max(lengths, default=shared) :].lstrip("_")
    return name if name.isidentifier() else function


def _members(
    function: Function, pickers: list[Handle], call: CallPlan, index: Index
) -> list[Member]:
    lending = lending_of(function, call, index)
    first = _first_passed(call)
    taken = None
    if first is not None and type(call.arguments[first]) is not roles.Slice:
        taken = lending.lent.get(first) or lending.consumed.get(first)
    found = []
    for handle in pickers:
        name = method_name(function.name, handle)
        if function.name == handle.add_ref:
            continue
        if taken and is_usable_as(handle, taken, index):
            found.append(Member(handle, name, function, first))
        elif _constructs(handle, lending):
            found.append(Member(handle, name, function, None))
        elif len(pickers) == 1 and lending.takes_objects:
            # Make it an associated function, since that is the only way to pass objects to it
            # safely.
            found.append(Member(handle, name, function, None))
    return found


def _first_passed(call: CallPlan) -> int | None:
    """The first argument that is not a result, as some libraries put results first."""
    arguments = enumerate(call.arguments)
    return next((position for position, a in arguments if not is_result(a)), None)


def _constructs(handle: Handle, lending: Lending) -> bool:
    return any(
        tie.handle and tie.handle.name == handle.name
        for tie in lending.results.values()
        if tie.kind == "owned" or not (handle.free and tie.lenders)
    )


def _with_unique_names(members: Iterable[Member]) -> list[Member]:
    """Resolve clashes of method names.

    The earlier glob wins, and the others keep their full names.
    """

    def rank(member: Member) -> int:
        globs = enumerate(member.handle.method_globs)
        return next(n for n, glob in globs if fnmatchcase(member.function.name, glob))

    holders: dict[str, str] = {}
    settled = []
    for member in sorted(members, key=rank):
        name, function = member.name, member.function.name
        while holders.setdefault(name, function) != function:
            name = function if name == member.name != function else f"{name}_"
        settled.append(replace(member, name=name))
    return settled


def _with_inherited(
    handle: Handle, own: dict[str, list[Member]], index: Index
) -> list[Member]:
    """The handle's members and its bases' methods, except overridden ones and the bases' destructors."""
    members = list(own[handle.name])
    for base in bases(handle, index):
        hidden = {member.name for member in members}
        members += [
            replace(member, handle=handle)
            for member in own.get(base.name, ())
            if member.receiver is not None
            and member.name not in hidden
            and (member.function.name != base.free or base.free == handle.free)
        ]
    return sorted(members, key=lambda member: member.name)
