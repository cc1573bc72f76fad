"""Comparing a header's macros that have no binding. Only C programs use them."""

from bindsmith.diff.context import DiffContext
from bindsmith.diff.rules import compatible, source
from bindsmith.diff.side import Side
from bindsmith.diff.words import code
from bindsmith.model.items import Function


def compare_macros(context: DiffContext) -> None:
    old, new = context.old, context.new
    for name, head in old.macros.items():
        context.part = "macro", name
        heir = new.macros.get(name) or _head_of_item(name, head, new)
        if not heir:
            context.note(source.ITEM_REMOVED, None, "", "is removed", languages=("c",))
        elif not _takes_the_arguments(heir, head):
            text = f"changes from {code(head)} to {code(heir)}"
            context.note(source.MACRO_CHANGED, None, "", text)
    for name, head in new.macros.items():
        if name not in old.macros and not _head_of_item(name, head, old):
            context.part = "macro", name
            context.note(compatible.ITEM_ADDED, None, "", "is added")
    context.part = None


def _head_of_item(name: str, head: str, side: Side) -> str:
    """How a program uses the item that has a macro's name, as `NAME` or `NAME(a, b)`.

    Return "" if there is no such item.
    """
    if name in side.skipped:
        return head
    if name not in side.names and name not in side.enumerators:
        return ""
    function = side.items.get((False, "", name), [None])[0]
    if "(" not in head or not isinstance(function, Function):
        return name
    parameters = [param.name for param in function.params] + ["..."] * function.variadic
    return f"{name}({', '.join(parameters)})"


def _takes_the_arguments(new: str, old: str) -> bool:
    """Whether the new macro accepts every argument list that the old one did."""
    if "(" not in old or "(" not in new:
        return old == new
    (had, was_open), (has, is_open) = _arity(old), _arity(new)
    return has <= had if is_open else has == had and not was_open


def _arity(head: str) -> tuple[int, bool]:
    """The number of fixed parameters, and whether more may follow."""
    parameters = [p for p in head.partition("(")[2].rstrip(") ").split(",") if p]
    is_open = "..." in head
    return len(parameters) - is_open, is_open
