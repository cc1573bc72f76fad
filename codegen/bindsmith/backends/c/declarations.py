"""Views of single declarations: types without a body, functions and variables."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.docs import doc_of, paragraphs, routine_doc
from bindsmith.backends.c.names import keyword_of
from bindsmith.backends.c.types import Spelling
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


class Declaration(Struct, frozen=True, kw_only=True, gc=False):
    #: The preprocessor's test for the targets that have it. Empty if all do.
    condition: str
    name: str
    doc: str
    deprecated: str | None


class ForwardView(Declaration, frozen=True, kw_only=True):
    #: `struct` or `union`.
    keyword: str
    has_typedef: bool


class AliasView(Declaration, frozen=True, kw_only=True):
    type: Spelling


class Signature(Struct, frozen=True, gc=False):
    returns: Spelling
    #: The macro that gives the calling convention, unless that is C's own.
    convention: str
    #: Each parameter's declaration, with its type and its name.
    parameters: list[str]


class CallbackView(Declaration, frozen=True, kw_only=True):
    #: It is None in the fallback for compilers that lack the calling convention.
    signature: Signature | None


class FunctionView(Declaration, frozen=True, kw_only=True):
    signature: Signature
    noreturn: bool
    #: The macro that exports it, if it is this library's.
    export: str
    #: Its symbol, where that is not its name.
    symbol: str = ""
    #: Whether `symbol` is already decorated for its convention, and so needs no prefix.
    is_decorated: bool = False


class VariableView(Declaration, frozen=True, kw_only=True):
    type: Spelling
    #: Its symbol, where that is not its name.
    symbol: str
    thread_local: bool
    #: The macro that exports it, or imports it from a DLL.
    linkage: str


def forward_view(context: Context, item: Item) -> ForwardView:
    """The forward declaration of a record, an interface or an opaque type."""
    is_alike_everywhere = all(
        type(other) is type(item) and keyword_of(other) == keyword_of(item)
        for other in context.index.definitions(Named(item.name, item.module))
    )
    return ForwardView(
        condition="" if is_alike_everywhere else context.condition_of(item),
        name=context.names.of_type(item),
        doc=doc_of(item) if type(item) is Opaque else "",
        deprecated=item.deprecated,
        keyword=keyword_of(item),
        has_typedef=context.names.has_typedef(item),
    )


def alias_view(context: Context, item: Alias | Handle) -> AliasView:
    qualifiers = item.qualifiers if isinstance(item, Alias) else ()
    destructor = item.free if isinstance(item, Handle) else ""
    return AliasView(
        condition=context.condition_of(item),
        name=context.names.of_type(item),
        doc=paragraphs(item.doc, destructor and f"Closed by {destructor}."),
        deprecated=item.deprecated,
        type=context.types.qualified(item.type, qualifiers),
    )


def callback_views(context: Context, item: Callback) -> Iterator[CallbackView]:
    names, condition = parameter_names(context, item), context.condition_of(item)
    view = CallbackView(
        condition=if_callable(item, condition),
        name=context.names.of_type(item),
        doc=routine_doc(item, names),
        deprecated=item.deprecated,
        signature=signature_of(context, item, names),
    )
    yield view
    if item.convention == "vectorcall":
        condition = _both(condition, "!BINDSMITH_HAS_VECTORCALL")
        yield replace(view, condition=condition, doc=doc_of(item), signature=None)


def function_views(context: Context, item: Function) -> Iterator[FunctionView]:
    """A function's views: one for each way in which its targets decorate the symbol."""
    if not _is_linkable(context, item):
        return
    symbol = item.symbol or item.name
    if item.inline:
        symbol = shim_symbol(context.package.api, item)
    targets = context.package.targets_of(item)
    if item.ordinal and (on_windows := tuple(t for t in targets if t.windows)):
        entry = f"{symbol} @{item.ordinal} NONAME"
        reason = (
            f"C cannot import by ordinal, so it needs an import library with `{entry}`"
        )
        context.skipped.append(SkippedOn(item.name, reason, "c", targets=on_windows))
    names = parameter_names(context, item)
    view = FunctionView(
        condition=if_callable(item, context.condition(targets)),
        name=context.names.of_value(item),
        doc=routine_doc(item, names),
        deprecated=item.deprecated,
        signature=signature_of(context, item, names),
        noreturn=item.noreturn,
        export="" if item.inline else _export_macro(context, item, "API"),
    )
    if view.name == symbol:
        yield view
        return
    labels = group_targets(targets, lambda t: _decorated(context, item, symbol, t))
    for label, served in labels.items():
        yield replace(
            view,
            condition=if_callable(item, context.condition(served)),
            symbol=label or symbol,
            is_decorated=bool(label),
        )


def variable_views(context: Context, item: Variable) -> Iterator[VariableView]:
    if not _is_linkable(context, item):
        return
    name, symbol = context.names.of_value(item), item.symbol or item.name
    yield VariableView(
        condition=context.condition_of(item),
        name=name,
        doc=doc_of(item),
        deprecated=item.deprecated,
        type=context.types.qualified(item.type, item.qualifiers, const=item.const),
        symbol="" if symbol == name else symbol,
        thread_local=item.thread_local,
        linkage=_linkage(context, item),
    )


def _export_macro(context: Context, item: Function | Variable, kind: str) -> str:
    """The export macro of a symbol.

    It is empty for an imported API, and for a symbol that this library does not export.
    """
    api = context.package.api
    is_own = item.exported and context.package.library_of(item) == api.library
    return f"BINDSMITH_{kind}_{api.name}" if is_own and not api.origin else ""


def _linkage(context: Context, item: Variable) -> str:
    if item.thread_local:
        # A DLL cannot export a thread-local variable.
        return _export_macro(context, item, "API") and "BINDSMITH_VISIBLE"
    if is_windows_library(context.package.library_of(item)):
        return _export_macro(context, item, "DLL_DATA") or "BINDSMITH_IMPORT"
    return _export_macro(context, item, "API")


def parameter_names(context: Context, routine: Routine) -> list[str]:
    wanted = [param.name for param in routine.params]
    return claim_all(wanted, context.names.reserved_for_params)


def signature_of(
    context: Context, item: Function | Callback, names: list[str]
) -> Signature:
    parameters = [
        context.types.declare(param.type, name)
        for param, name in zip(item.params, names, strict=True)
    ]
    if item.variadic:
        parameters.append("..." if parameters else "BINDSMITH_ANY_ARGUMENTS")
    returns, convention = context.types.around(item.returns), _convention(item)
    if returns.after and convention:
        # If the result needs parentheses, as a function pointer does, a convention inside
        # them would apply to the result.
        returns = Spelling(f"{returns.as_prefix} ", "")
    return Signature(returns, convention, parameters)


def _convention(item: Function | Callback) -> str:
    if item.variadic and item.convention != "sysv":
        # A callee cannot pop arguments that it cannot count.
        return "BINDSMITH_MS_ABI" if item.convention == "microsoft" else ""
    return "" if item.convention == "c" else f"BINDSMITH_{item.convention.upper()}"


def if_callable(item: Function | Callback, condition: str) -> str:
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


def _decorated(context: Context, item: Function, symbol: str, target: Target) -> str:
    """The symbol as its calling convention decorates it, or an empty string if that does not."""
    form = ""
    if item.convention == "vectorcall" and "vectorcall" in target.other_conventions:
        form = "{}@@{}"
    elif target.object_format == "coff" and target.symbol_prefix:
        forms = {"system": "_{}@{}", "microsoft": "_{}@{}", "fastcall": "@{}@{}"}
        form = forms.get(item.convention, "")
    if item.variadic or not form:
        return ""
    word, size = target.pointer_size, 0
    for param in item.params:
        decays = isinstance(context.index.unalias(param.type, target), Array)
        own = (
            word if decays else context.package.layouts.extent(param.type, target).size
        )
        size += round_up(own, word)
    return form.format(symbol, size)
