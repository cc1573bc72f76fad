"""Adds a call to the extension, and tells the wrapper's view about the compiled call."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.backends.python import views as wrapper
from bindsmith.backends.python.context import Context, selectors
from bindsmith.backends.python.extension.arguments import owners_of
from bindsmith.backends.python.extension.bridges import BridgedPassing
from bindsmith.backends.python.extension.c_types import identifier
from bindsmith.backends.python.extension.entries import Entries
from bindsmith.backends.python.extension.views import (
    Bridge,
    Compiled,
    Entry,
    Export,
    Finisher,
    Listed,
    NotCompiled,
    Prototype,
)
from bindsmith.model.items import Function, Method
from bindsmith.model.names import unused_name
from bindsmith.model.targets import Target, Targets, group_targets


def with_extension(
    call: wrapper.Call,
    routine: Function | Method,
    convention: str,
    targets: Targets,
    context: Context,
    interface: str = "",
) -> wrapper.Call:
    """Add a call to the package's extension, if there is one, and return the updated view.

    For a method, `interface` is the expression for its class.
    """
    passing = context.shared.passing
    if not isinstance(passing, BridgedPassing):
        return call
    c_types, collected = passing.c_types, context.extension
    among = context.package.api.targets
    home = context.module if type(routine) is Method else context.names.home(routine)
    title = ".".join([*home.path, call.title])
    key = ".".join(map(identifier, title.split(".")))
    entries = Entries(routine, call, interface, targets, c_types, context)

    def prototype(target: Target) -> Prototype:
        return c_types.prototype(routine, convention, target)

    def entry(target: Target) -> Entry | str:
        try:
            return entries.on(target, prototype(target))
        except NotCompiled as reason:
            return str(reason)

    def export(view: Entry | Prototype, served: Targets) -> None:
        collected.exports.append(Export(key, view, served))
        for target in served:
            for record in c_types.definitions(prototype(target), target):
                collected.records[record] = (*collected.records.get(record, ()), target)

    made = []
    for view, served in group_targets(targets, entry).items():
        if isinstance(view, str):
            on = selectors(served, among) if served != targets else ""
            collected.listed.append(Listed(title, view, on))
        else:
            made.append(view)
            export(view, served)
    if made:
        collected.listed.append(Listed(title, ""))
        finisher = _finisher(call) if any(each.finish_if for each in made) else None
        compiled = Compiled(key, entries.cache.expressions, finisher)
        call = replace(call, compiled=compiled)
    if bridged := passing.bridged_on(routine, convention, targets):
        for bridge, served in group_targets(bridged, prototype).items():
            export(bridge, served)
        on = "" if len(bridged) == len(targets) else selectors(bridged, among)
        call = replace(call, bridge=Bridge(key, on))
    return call


def _finisher(call: wrapper.Call) -> Finisher:
    taken = [each for each in call.arguments if each.takes]
    used = {
        variable
        for owner in owners_of(call)
        for variable in (owner.unless, *owner.made_from)
    }
    used |= {
        variable for copy in call.copies for variable in (copy.record, *copy.sources)
    }
    status = call.failure.status
    if status and status.message:
        used.add(status.message.handle)
    outputs = [each for each in call.arguments if each.gives]
    names = {
        call.result,
        *(n for each in call.arguments for n in (each.name, each.local)),
    }
    return Finisher(
        error=unused_name("error", names),
        taken=taken,
        renamed=[
            each for each in taken if each.local in used and each.local != each.name
        ],
        outputs=outputs,
        rooms=_rooms(outputs),
    )


def _rooms(outputs: Sequence[wrapper.Argument]) -> dict[str, str]:
    """The type of each result that the finisher gets as bytes, by its variable."""
    rooms = {}
    for each in outputs:
        if type(each) is wrapper.ObjectResult:
            rooms[each.local] = "_c.c_void_p"
        elif type(each) is wrapper.Length or (
            type(each) is wrapper.Result
            and (each.is_number or each.output.kind != "plain")
        ):
            rooms[each.local] = each.ctype
    return rooms
