"""The idiomatic layer of calls, decided once for every language."""

from bindsmith.passes.calls.destructors import takes_address
from bindsmith.passes.calls.planner import returns_struct
from bindsmith.passes.calls.pointees import interface_of, never_closed
from bindsmith.passes.calls.roles import Encoding

__all__ = [
    "Encoding",
    "interface_of",
    "never_closed",
    "returns_struct",
    "takes_address",
]
