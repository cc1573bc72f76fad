"""Pairs each callback parameter with the `void*` that carries its user data."""

import re
from collections.abc import Iterator

from bindsmith.model.items import Callback, Function, Param
from bindsmith.model.types import PRIMITIVES, VOID
from bindsmith.suggest.clues import Clues, words
from bindsmith.suggest.draft import Suggestion

_VISITS = {"foreach", "each", "walk", "iterate", "visit", "traverse", "enumerate"}
_VISITS |= {"sort", "qsort", "search", "exec"}
_ZERO_FAILS = re.compile(
    r"(fail|error|abort|stop)[^.]*\breturn\w*( value)?( should| must)?( be)? (@c )?(0|zero)\b"
    r"(?! (on|for|if) succe| to continue| otherwise)"
    r"|\b(?<!non-)(0|zero) (on|for|to) (fail|error|abort|stop)",
    re.IGNORECASE,
)
_STOPS = re.compile(r"stop|abort|terminat|cancel|error|fail", re.IGNORECASE)


def suggest_closures(clues: Clues) -> Iterator[Suggestion]:
    paired: dict[str, Callback] = {}
    for function in clues.functions:
        carriers = [p for p in function.params if clues.is_untyped(p.type)]
        callbacks = {
            param.name: callback
            for param in function.params
            if type(callback := clues.index.item_behind(param.type)) is Callback
        }
        if len(carriers) != 1 or any(p.user_data for p in function.params):
            continue
        carrier = carriers[0].name
        destructor = _destructor(clues, function, carriers[0])
        for name, callback in callbacks.items():
            if name != destructor and _context(clues, callback):
                scope, why = _scope(function, destructor)
                keys = {"user_data": carrier, "scope": scope}
                why = f"`{carrier}` is its only `void*`; {why}"
                yield Suggestion("edit", (function.name, name), keys, why)
                paired[callback.name] = callback
    for callback in paired.values():
        context = _context(clues, callback)
        if context and context.user_data is None:
            path = callback.name, context.name
            yield Suggestion(
                "edit", path, {"user_data": True}, "it is the only `void*`"
            )
        can_stop = callback.returns == PRIMITIVES["i32"] and _STOPS.search(callback.doc)
        # Without `on_error`, C gets zero.
        is_zero = _ZERO_FAILS.search(" ".join(callback.doc.split()))
        if can_stop and not is_zero and callback.on_error is None:
            why = "its comment says that its result can stop the library"
            yield Suggestion("edit", (callback.name,), {"on_error": -1}, why)


def _context(clues: Clues, callback: Callback) -> Param | None:
    untyped = [p for p in callback.params if clues.is_untyped(p.type)]
    return untyped[0] if len(untyped) == 1 and not callback.variadic else None


def _destructor(clues: Clues, function: Function, carrier: Param) -> str:
    """The name of a later callback parameter that takes only the user data and returns
    nothing, or "".
    """
    for param in reversed(function.params[function.params.index(carrier) :]):
        last = clues.index.item_behind(param.type)
        if type(last) is Callback:
            is_shaped = last.returns == VOID and len(last.params) == 1
            return param.name if is_shaped and _context(clues, last) else ""
    return ""


def _scope(function: Function, destructor: str) -> tuple[str, str]:
    if destructor:
        return destructor, f"`{destructor}` looks like a destructor for it"
    if _VISITS.intersection(words(function.name)):
        return "call", "the name says that it is done when the call returns"
    return "forever", "nothing says when the library lets go of it"
