"""Comparing the symbols that libraries export."""

from bindsmith.diff.context import DiffContext
from bindsmith.diff.routines import has_same_signature
from bindsmith.diff.rules import abi, compatible
from bindsmith.diff.side import symbol_of
from bindsmith.diff.types import Relation, relate
from bindsmith.diff.words import code
from bindsmith.model.items import Function, Item, Variable
from bindsmith.model.names import is_windows_library


def is_still_exported(context: DiffContext, old: Item) -> bool:
    """Whether the old item's symbol is still exported, with a type that built programs
    can use.
    """
    heirs = context.new.exporters(symbol_of(old), context.target)
    return any(
        _stands_in(context, old, heir) and _is_exported(heir) >= _is_exported(old)
        for heir in heirs
    )


def _is_exported(item: Item) -> bool:
    return isinstance(item, Function | Variable) and item.exported


def _stands_in(context: DiffContext, old: Item, new: Item) -> bool:
    if isinstance(old, Variable) and isinstance(new, Variable):
        return relate(context, old.type, new.type) < Relation.BROKEN
    if isinstance(old, Function) and isinstance(new, Function):
        return old.variadic == new.variadic and has_same_signature(context, old, new)
    return False


def compare_symbols(
    context: DiffContext, old: Function | Variable, new: Function | Variable
) -> None:
    before, after = symbol_of(old), symbol_of(new)
    if before != after and before and not is_still_exported(context, old):
        if after:
            text = f"changes its symbol from {code(before)} to {code(after)}"
            if old.name != new.name:
                text = f"is renamed to {code(new.name)}, and its symbol with it"
            context.note(abi.SYMBOL_RENAMED, new, "", text)
        else:
            context.note(abi.SYMBOL_REMOVED, new, "", "is now inline, and not exported")
    elif (old.symbol or old.name) != (new.symbol or new.name):
        text = f"now stands for the symbol {code(new.symbol or new.name)}"
        context.note(compatible.ANNOTATION_CHANGED, new, "", text)
    if before and before == after and old.exported and not new.exported:
        context.note(abi.SYMBOL_REMOVED, new, "", "is now hidden, and not exported")
    else:
        context.note_attribute(old, new, "", "exported")
    if old.library or new.library:
        # The library of the API as a whole is compared once, not for each symbol.
        libraries = context.old.library_of(old), context.new.library_of(new)
        compare_libraries(context, *libraries, new)


def compare_libraries(
    context: DiffContext, old: str, new: str, at: Function | Variable | None = None
) -> None:
    """Compare two library names.

    It is no break if one version names no library, as a header does not.
    """
    if old != new:
        is_broken = old and new and _file_name(old, context) != _file_name(new, context)
        rule = abi.LIBRARY_CHANGED if is_broken else compatible.ANNOTATION_CHANGED
        before, after = (code(name) if name else "none" for name in (old, new))
        context.note(rule, at, "", f"changes its library from {before} to {after}")


def _file_name(library: str, context: DiffContext) -> str:
    """Normalise a library's name. Windows ignores case, and adds `.dll` by itself."""
    if is_windows_library(library):
        return library.lower()
    gets_suffix = "." not in library and context.target.windows
    return f"{library.lower()}.dll" if gets_suffix else library
