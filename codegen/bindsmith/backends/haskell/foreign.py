"""Functions, callbacks and variables: what GHC's foreign function interface reaches."""

import re
from functools import partial

from msgspec import Struct

from bindsmith.backends.haskell.blocks import Block, InexpressibleError
from bindsmith.backends.haskell.context import Context, atom
from bindsmith.backends.haskell.names import lower
from bindsmith.backends.haskell.text import comment, deprecation, haddock_lines
from bindsmith.backends.shim import shim_symbol
from bindsmith.model.items import Callback, Function, Record, Variable
from bindsmith.model.targets import Target
from bindsmith.model.types import COMPLEX, VA_LIST, Array, Pointer, Type, Vector

_SYMBOL = re.compile(r"[A-Za-z_][A-Za-z0-9_.]*")
_NOT_PASSED = ("i128", "u128", "longdouble", "guid", "va_list", *COMPLEX)


class Signature(Struct, frozen=True, gc=False):
    convention: str
    #: Each type, with a line about it.
    params: tuple[tuple[str, str], ...]
    result: str


class ImportView(Struct, frozen=True, gc=False):
    name: str
    doc: str
    deprecation: str
    entity: str
    signature: Signature


class CallbackView(Struct, frozen=True, gc=False):
    name: str
    doc: str
    deprecation: str
    stem: str
    #: None if it can only be handed on.
    signature: Signature | None


def function_view(context: Context, function: Function, target: Target) -> ImportView:
    symbol = shim_symbol(context.api, function) if function.inline else function.symbol
    signature = _signature(context, function, target)
    return _import(context, function, _checked(symbol or function.name), signature)


def variable_view(context: Context, variable: Variable, target: Target) -> ImportView:
    if variable.thread_local:
        raise InexpressibleError("GHC cannot import a thread-local variable")
    signature = Signature("ccall", (), context.address_of(variable.type, target))
    symbol = _checked(variable.symbol or variable.name)
    return _import(context, variable, f"&{symbol}", signature)


def callback_blocks(context: Context, callback: Callback) -> list[Block]:
    name = context.names.of(callback)
    doc, deprecated = comment(callback.doc), deprecation(callback, name)

    def view(target: Target) -> CallbackView:
        try:
            signature = _signature(context, callback, target)
        except InexpressibleError:
            signature = None
        return CallbackView(name, doc, deprecated, lower(name), signature)

    # This reports where it is left untyped.
    context.blocks(callback, "callback", partial(_signature, context, callback))
    return context.blocks(callback, "callback", view)


def _import(
    context: Context, item: Function | Variable, entity: str, signature: Signature
) -> ImportView:
    name = context.names.of(item)
    return ImportView(
        name, comment(item.doc), deprecation(item, name), entity, signature
    )


def _checked(symbol: str) -> str:
    if not _SYMBOL.fullmatch(symbol):
        raise InexpressibleError(f"GHC cannot import a symbol called `{symbol}`")
    return symbol


def _signature(
    context: Context, routine: Function | Callback, target: Target
) -> Signature:
    if routine.variadic:
        raise InexpressibleError("GHC has no variadic calls")
    params = (
        (
            _parameter(context, param.type, target),
            " ".join(haddock_lines(param.name + (param.doc and f": {param.doc}"))),
        )
        for param in routine.params
    )
    result = f"IO {atom(_passed(context, routine.returns, target))}"
    return Signature(_convention(routine.convention, target), (*params,), result)


def _parameter(context: Context, type_: Type, target: Target) -> str:
    behind = context.index.unalias(type_, target)
    if behind == VA_LIST:
        return "Ptr ()"
    if isinstance(behind, Array):
        type_ = Pointer(behind.element)
    return _passed(context, type_, target)


def _passed(context: Context, type_: Type, target: Target) -> str:
    behind = context.index.underlying(type_, target)
    if (
        isinstance(behind, Vector | Array)
        or isinstance(context.index.item_behind(behind, target), Record)
        or str(behind) in _NOT_PASSED
    ):
        raise InexpressibleError(f"GHC cannot pass `{type_}` by value")
    return context.spell(type_, target)


def _convention(convention: str, target: Target) -> str:
    is_32_bit = target.arch == "i686"
    if convention == "system" or (convention == "microsoft" and target.windows):
        return "stdcall" if is_32_bit and target.windows else "ccall"
    if (
        convention == "c"
        or (convention == "sysv" and not target.windows)
        or (convention in ("fastcall", "thiscall") and not is_32_bit)
    ):
        return "ccall"
    raise InexpressibleError(f"GHC has no `{convention}` calling convention")
