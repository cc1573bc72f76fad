"""Carrying an exception from a callback, through C, to the call that led to it."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

#: Exceptions that wait for a call to return, by the frame of that call. A function that
#: calls C has this as the global `_callback_errors`, and looks at it after the call.
pending: dict[FrameType, BaseException] = {}
_GLOBAL = "_callback_errors"


def callback_error() -> BaseException | None:
    """Take the exception that waits for the calling function, if one does."""
    return pending.pop(sys._getframe(1), None)


def raise_callback_error() -> None:
    """Raise the exception that waits for the calling function, if one does."""
    frame = sys._getframe(1)
    if frame in pending:
        raise pending.pop(frame)


def resume(error: BaseException | None) -> None:
    """Make the calling finisher raise the exception that a callback left for its compiled call."""
    if error is not None:
        pending[sys._getframe(1)] = error


def defer(error: BaseException, is_mine: Callable[[Any], bool] | None = None) -> None:
    """Arrange for the call that led to a callback to raise its exception, or else print it.

    If the callback runs on one of the library's threads, that is a call on another thread
    that has an argument for which `is_mine` is true.
    """
    call = _call_under(sys._getframe(1))
    if call is None and (compiled := _compiled_call()):
        _keep(error, *compiled)
        return
    if call is None and is_mine:
        calls = filter(None, map(_call_under, sys._current_frames().values()))
        call = next((c for c in calls if any(map(is_mine, c.f_locals.values()))), None)
    if call is None:
        sys.excepthook(type(error), error, error.__traceback__)
        return
    _keep(error, call, call.f_globals[_GLOBAL])


def _keep(error: BaseException, call: Any, errors: dict[Any, BaseException]) -> None:
    """Store a call's exception. The first wins, unless a later one asks the program to stop."""
    first = errors.setdefault(call, error)
    if isinstance(first, Exception) and not isinstance(error, Exception):
        errors[call] = error


def _call_under(frame: FrameType | None) -> FrameType | None:
    """The nearest frame that will look for an exception, if only our own code lies between."""
    while frame is not None:
        if _GLOBAL in frame.f_code.co_names and _GLOBAL in frame.f_globals:
            return frame
        if not (_is_in(frame, "__package__", "._runtime") or _is_macro_body(frame)):
            return None
        frame = frame.f_back
    return None


def _is_in(frame: FrameType, key: str, ending: str) -> bool:
    return str(frame.f_globals.get(key)).endswith(ending)


def _is_macro_body(frame: FrameType) -> bool:
    """Whether a frame is a macro's body, which is the only generated code that `macros` calls."""
    caller = frame.f_back
    return caller is not None and _is_in(caller, "__name__", "._runtime.macros")


def _compiled_call() -> tuple[int, dict[int, BaseException]] | None:
    """This thread's innermost compiled call in any package, and that package's pending errors."""
    calls = [
        (module.innermost_call(), module.callback_errors)
        for name, module in sys.modules.copy().items()
        if name.endswith("._extension") and hasattr(module, "innermost_call")
    ]
    # Each is an address on the stack, which grows down.
    return min((c for c in calls if c[0]), key=lambda call: call[0], default=None)
