"""Which of a call's results close themselves, in a language that cannot call everything."""

from collections.abc import Callable

from msgspec.structs import replace

from bindsmith.model.items import Function
from bindsmith.model.targets import Targets
from bindsmith.passes.calls.plan import Call

CanCall = Callable[[Function], bool]


def is_usable(closer: Function, targets: Targets, can_call: CanCall) -> bool:
    return set(targets) <= set(closer.targets) and can_call(closer)


def keep_closers(call: Call, targets: Targets, can_call: CanCall) -> Call:
    """A result with no usable closer stays as C gives it, so the user can still free it."""
    lost = set()
    for closer in call.closers:
        if not is_usable(closer, targets, can_call):
            lost.add(closer.name)
    if not lost:
        return call
    arguments = tuple(
        replace(a, free=None, encoding=None) if a.free and a.free.name in lost else a
        for a in call.arguments
    )
    if call.return_free and call.return_free.name in lost:
        call = replace(call, return_free=None, return_encoding=None)
    return replace(call, arguments=arguments)
