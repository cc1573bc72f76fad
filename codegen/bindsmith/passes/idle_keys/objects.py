"""Why the keys of an object handle have no effect."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from bindsmith.model.items import Handle
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.idle_keys.reasons import Reason
from bindsmith.passes.objects.relations import is_counted, threads_of
from bindsmith.passes.resolve import Resolved


def object_reasons(handle: Handle, model: Resolved, is_whole: bool) -> Iterator[Reason]:
    """Why a handle's `methods` or `threads` have no effect.

    Globs are checked only if `is_whole`, since they may rightly match nothing in a selection.
    """
    picked = [member.function.name for member in model.members.get(handle.name, ())]
    for glob in handle.method_globs if is_whole else ():
        if not any(fnmatchcase(name, glob) for name in picked):
            reason = f"`{glob}` matches no function that takes it first, or returns it"
            yield Reason("methods", reason, "check the glob, and the handle's `type`")
    if handle.threads and threads_of(handle, model.index) != handle.threads:
        if is_counted(handle, model.index) and handle.threads == "movable":
            reason = "its other references would stay on the first thread"
            yield Reason("threads", reason, "write `shared` if that is safe")
        else:
            reason = "it would use its parent from another thread, and the parent is not `shared`"
            yield Reason("threads", reason)


def consumption_reasons(argument: roles.Argument, call: CallPlan) -> Iterator[Reason]:
    if type(argument) is not roles.Consumed:
        if argument.param.consumed:
            yield Reason("consumed", "only a function takes a handle from its owner")
    elif argument.param.consumed == "on_success" and argument.closes:
        yield Reason("consumed", "a destructor takes the handle even if it fails")
    elif argument.on_success and not call.can_fail:
        hint = "give the function an `error`, or write `consumed: true`"
        yield Reason(
            "consumed", "no failure is known, so it always takes the handle", hint
        )
