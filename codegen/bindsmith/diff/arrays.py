"""Comparing what array functions ask of their callers."""

from collections.abc import Mapping

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.rules import abi, compatible
from bindsmith.diff.rules.rule import Rule
from bindsmith.diff.side import Side
from bindsmith.diff.words import listed
from bindsmith.model.arrays import ARRAY_KEYS, is_array, wants_checks
from bindsmith.model.extensions import extension_called
from bindsmith.model.items import Function, Param, Routine
from bindsmith.passes.array_roles import Array
from bindsmith.passes.arrays import ArrayCall, Unchecked

_CHANGED = dict.fromkeys(ARRAY_KEYS, abi.ARRAY_CHANGED)
_ANNOTATED = annotations(*ARRAY_KEYS)


def array_rules(old: Param, new: Param) -> Mapping[str, Rule]:
    """The rules for an array's keys.

    They are only annotations unless both versions have a shape.
    """
    return _CHANGED if is_array(old) and is_array(new) else _ANNOTATED


def compare_extensions(context: DiffContext, old: Function, new: Function) -> None:
    if old.extensions != new.extensions:
        had = {_identity(name) for name in old.extensions} | {None}
        if more := [name for name in new.extensions if _identity(name) not in had]:
            context.note(abi.EXTENSION_REQUIRED, new, "", f"now needs {listed(more)}")
        else:
            text = "needs fewer CPU extensions, or names them otherwise"
            context.note(compatible.ANNOTATION_CHANGED, new, "", text)


def _identity(name: str) -> str | None:
    extension = extension_called(name)
    return None if extension is None else extension.flag or name


def checked_call(routine: Routine, side: Side) -> ArrayCall | None:
    if type(routine) is not Function or not wants_checks(routine):
        return None
    try:
        return side.model.array_call_of(routine, has_shapes=True)
    except Unchecked:
        return None


def checked_wrapper(routine: Routine, side: Side) -> object:
    """The parts of an array function's wrapper that users see, or None if it has no
    such wrapper.
    """
    checked = checked_call(routine, side)
    return checked and [
        (a.role, type(a) is Array and a.mutable, a.is_result) for a in checked.arguments
    ]
