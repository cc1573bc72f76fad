"""Planning the wrappers of calls, once for every language."""

from bindsmith.passes.calls.planner import returns_struct
from bindsmith.passes.calls.pointees import never_closed

__all__ = ["never_closed", "returns_struct"]
