"""Views of what takes one declaration: aliases, callbacks, functions and variables."""

import re
from collections.abc import Iterator

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.names import keyword_of
from bindsmith.backends.c.text import comment, deprecation, literal
from bindsmith.backends.c.types import NOTHING
from bindsmith.backends.naming import claim_all
from bindsmith.backends.shim import shim_symbol
from bindsmith.backends.skips import SkippedOn
from bindsmith.model.items import (
    Alias,
    Callback,
    Function,
    Handle,
    Item,
    Opaque,
    Routine,
    Variable,
)
from bindsmith.model.names import is_windows_library
from bindsmith.model.targets import Target, group_targets
from bindsmith.model.types import Array, Named
from bindsmith.passes.layout.extent import round_up

_SYMBOL = re.compile(r"[^\W\d][\w.$]*")


class Declaration(Struct, gc=False):
    doc: str
    text: str


def forward_view(context: Context, item: Item) -> tuple[str, Declaration]:
    """For a record, an interface or an opaque type, so that it can be pointed at."""
    name = context.names.of_type(item)
    text = f"{keyword_of(item)} {name}"
    if context.names.has_typedef(item):
        text = f"typedef {text} {name}{deprecation(item.deprecated)}"
    agreed = item.name in context.index.unique or all(
        type(other) is type(item) and keyword_of(other) == keyword_of(item)
        for other in context.index.definitions(Named(item.name, item.module))
    )
    doc = comment(item.doc) if type(item) is Opaque else ""
    return "" if agreed else context.condition_of(item), Declaration(doc, text)


def alias_view(context: Context, item: Alias | Handle) -> Declaration:
    qualifiers = item.qualifiers if isinstance(item, Alias) else ()
    name = context.names.of_type(item)
    text = context.types.declare_qualified(item.type, qualifiers, name)
    doc = item.doc
    if isinstance(item, Handle) and item.free:
        doc += f"\n\nClosed by {item.free}."
    return Declaration(comment(doc), f"typedef {text}{deprecation(item.deprecated)}")


def callback_views(
    context: Context, item: Callback
) -> Iterator[tuple[str, Declaration]]:
    name, doc = context.names.of_type(item), comment(item.doc)
    text = _prototype(context, item, f"({_convention(item)}*{name})")
    condition = context.condition_of(item)
    view = Declaration(doc, f"typedef {text}{deprecation(item.deprecated)}")
    yield _if_callable(item, condition), view
    if item.convention == "vectorcall":
        stand_in = Declaration(
            doc, f"typedef struct bindsmith_needs_vectorcall *{name}"
        )
        yield _both(condition, "!BINDSMITH_HAS_VECTORCALL"), stand_in


def function_views(
    context: Context, item: Function
) -> Iterator[tuple[str, Declaration]]:
    name = context.names.of_value(item)
    if not _is_linkable(context, item):
        return
    text = _prototype(context, item, _convention(item) + name)
    if item.noreturn:
        text = f"BINDSMITH_NORETURN {text}"
    targets = context.package.targets_of(item)
    if item.ordinal and (on_windows := tuple(t for t in targets if t.windows)):
        entry = f"{_symbol(context, item)} @{item.ordinal} NONAME"
        reason = (
            f"C cannot import by ordinal, so it needs an import library with `{entry}`"
        )
        context.skipped.append(SkippedOn(item.name, reason, "c", targets=on_windows))
    labels = {"": targets}
    if name != _symbol(context, item):
        labels = group_targets(targets, lambda target: _label(context, item, target))
    for label, served in labels.items():
        view = Declaration(
            comment(item.doc), text + label + deprecation(item.deprecated)
        )
        yield _if_callable(item, context.condition(served)), view


def variable_views(
    context: Context, item: Variable
) -> Iterator[tuple[str, Declaration]]:
    name = context.names.of_value(item)
    if not _is_linkable(context, item):
        return
    text = context.types.declare_qualified(
        item.type, item.qualifiers, name, const=item.const
    )
    if name != (symbol := item.symbol or item.name):
        text += f" BINDSMITH_SYMBOL({literal(symbol)})"
    if item.thread_local:
        text = f"BINDSMITH_THREAD_LOCAL {text}"
    elif is_windows_library(context.package.library_of(item)):
        text = f"BINDSMITH_IMPORT {text}"
    view = Declaration(
        comment(item.doc), f"extern {text}{deprecation(item.deprecated)}"
    )
    yield context.condition_of(item), view


def parameter_names(context: Context, routine: Routine) -> list[str]:
    wanted = [param.name for param in routine.params]
    return claim_all(wanted, context.names.reserved_for_params)


def _prototype(context: Context, item: Function | Callback, declarator: str) -> str:
    params = context.types.declare_each(
        item.params, parameter_names(context, item), NOTHING
    )
    if item.variadic:
        params.append("..." if params else "BINDSMITH_ANY_ARGUMENTS")
    declarator += f"({', '.join(params) or 'void'})"
    before, after = context.types.around(item.returns)
    if after and _convention(item):
        # Inside the parentheses of such a result, a convention would be misread.
        return f"__typeof__({before}{after}) {declarator}"
    return before + declarator + after


def _convention(item: Function | Callback) -> str:
    if item.variadic and item.convention != "sysv":
        # A callee cannot pop arguments that it cannot count.
        return "BINDSMITH_MS_ABI " if item.convention == "microsoft" else ""
    return "" if item.convention == "c" else f"BINDSMITH_{item.convention.upper()} "


def _if_callable(item: Function | Callback, condition: str) -> str:
    if item.convention == "vectorcall":
        return _both(condition, "BINDSMITH_HAS_VECTORCALL")
    return condition


def _both(condition: str, other: str) -> str:
    return f"({condition}) && {other}" if condition else other


def _is_linkable(context: Context, item: Function | Variable) -> bool:
    if not item.symbol or _SYMBOL.fullmatch(item.symbol):
        return True
    context.skip(item.name, f"C cannot name the symbol `{item.symbol}`", item)
    return False


def _symbol(context: Context, item: Function) -> str:
    if item.inline:
        return shim_symbol(context.package.api, item)
    return item.symbol or item.name


def _label(context: Context, item: Function, target: Target) -> str:
    """An assembler label is taken as it is, so it needs the convention's decoration."""
    symbol = _symbol(context, item)
    form = ""
    if item.convention == "vectorcall" and target.arch != "aarch64":
        form = "{}@@{}"
    elif target.windows and target.arch == "i686":
        forms = {"system": "_{}@{}", "microsoft": "_{}@{}", "fastcall": "@{}@{}"}
        form = forms.get(item.convention, "")
    if item.variadic or not form:
        return f" BINDSMITH_SYMBOL({literal(symbol)})"
    word, size = target.pointer_size, 0
    for param in item.params:
        decays = isinstance(context.index.unalias(param.type, target), Array)
        own = (
            word if decays else context.package.layouts.extent(param.type, target).size
        )
        size += round_up(own, word)
    return f" __asm__({literal(form.format(symbol, size))})"
