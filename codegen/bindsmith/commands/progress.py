"""Progress messages, which the command line shows while a run works."""

from collections.abc import Callable
from contextvars import ContextVar

LISTENER: ContextVar[Callable[[str], None] | None] = ContextVar(
    "listener", default=None
)


def announce(step: str) -> None:
    if listener := LISTENER.get():
        listener(step)
