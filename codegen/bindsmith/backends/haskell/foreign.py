"""Functions, callbacks and variables."""

import re
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.backends.haskell.blocks import Block, Declaration, InexpressibleError
from bindsmith.backends.haskell.bridge import is_by_value
from bindsmith.backends.haskell.context import Context, atom
from bindsmith.backends.haskell.haddock import Doc, doc_of, escaped
from bindsmith.backends.haskell.names import lower
from bindsmith.backends.shim import shim_symbol
from bindsmith.model.items import Callback, Convention, Function, Routine, Variable
from bindsmith.model.targets import Target
from bindsmith.model.types import VA_LIST, VOID, Array, Pointer, Type
from bindsmith.passes.conventions import effective_convention

_SYMBOL = re.compile(r"[A-Za-z_][A-Za-z0-9_.]*")
#: The attributes that choose either of x86-64's conventions where the other is the default.
_ATTRIBUTES = {"microsoft": "ms_abi", "sysv": "sysv_abi"}


class Parameter(Struct, frozen=True, gc=False):
    type: str
    #: The doc starts with the parameter's name, which a Haskell type cannot show.
    doc: Doc


class Signature(Struct, frozen=True, gc=False):
    convention: str
    params: tuple[Parameter, ...]
    result: str


class ImportView(Declaration, frozen=True):
    entity: str
    signature: Signature


class Argument(Struct, frozen=True, gc=False):
    name: str
    by_value: bool
    #: The variable that is passed to the bridge. For an aggregate, it is a pointer.
    passed: str


class BridgedView(ImportView, frozen=True):
    bridge: str
    #: The types of what the bridge takes after the function's address.
    bridge_params: tuple[str, ...]
    arguments: tuple[Argument, ...]
    #: Whether the bridge writes the result through its last argument.
    receives: bool


class CallbackView(Declaration, frozen=True):
    stem: str
    #: It is None if GHC cannot call it, so that it is an untyped pointer.
    signature: Signature | None


def function_blocks(context: Context, function: Function) -> list[Block]:
    blocks = context.blocks(function, "import", partial(_function, context, function))
    for position, block in enumerate(blocks):
        if isinstance(block.view, BridgedView):
            blocks[position] = replace(block, template="haskell/bridged.hs.j2")
            context.bridge_imports.append(
                replace(block, template="haskell/bridge.hs.j2")
            )
    return blocks


def variable_view(context: Context, variable: Variable, target: Target) -> ImportView:
    if variable.thread_local:
        raise InexpressibleError("GHC cannot import a thread-local variable")
    signature = Signature("ccall", (), context.address_of(variable.type, target))
    symbol = _checked(variable.symbol or variable.name)
    name, doc = context.names.of(variable), doc_of(variable)
    return ImportView(name, doc, variable.deprecated, f"&{symbol}", signature)


def callback_blocks(context: Context, callback: Callback) -> list[Block]:
    name, doc = context.names.of(callback), doc_of(callback)

    def view(target: Target) -> CallbackView:
        try:
            signature = _direct(context, callback, target)
        except InexpressibleError:
            signature = None
        return CallbackView(name, doc, callback.deprecated, lower(name), signature)

    # This call only reports the targets on which the callback is untyped.
    context.blocks(callback, "callback", partial(_direct, context, callback))
    return context.blocks(callback, "callback", view)


def _checked(symbol: str) -> str:
    if not _SYMBOL.fullmatch(symbol):
        raise InexpressibleError(f"GHC cannot import a symbol called `{symbol}`")
    return symbol


def _function(context: Context, function: Function, target: Target) -> ImportView:
    if function.ordinal and target.windows:
        raise InexpressibleError("GHC cannot import a function by its ordinal")
    symbol = shim_symbol(context.api, function) if function.inline else function.symbol
    symbol = _checked(symbol or function.name)
    try:
        signature = _direct(context, function, target)
    except InexpressibleError:
        attribute = _attribute(function, target)
        if function.variadic or attribute is None:
            raise
        bridge = context.bridge.add(function, attribute, target)
        return _bridged(context, function, symbol, bridge, target)
    name, doc = context.names.of(function), doc_of(function)
    return ImportView(name, doc, function.deprecated, symbol, signature)


def _bridged(
    context: Context, function: Function, symbol: str, bridge: str, target: Target
) -> BridgedView:
    types, arguments = [], []
    for number, type_ in enumerate(_decayed(context, function, target), 1):
        by_value = is_by_value(type_, context.index, target)
        types.append(context.spell(Pointer(type_) if by_value else type_, target))
        arguments.append(
            Argument(f"a{number}'", by_value, f"{'ap'[by_value]}{number}'")
        )
    signature = _signature(context, function, "ccall", target)
    if receives := is_by_value(function.returns, context.index, target):
        types.append(context.spell(Pointer(function.returns), target))
    return BridgedView(
        context.names.of(function),
        doc_of(function),
        function.deprecated,
        entity=symbol,
        signature=signature,
        bridge=bridge,
        bridge_params=tuple(types),
        arguments=tuple(arguments),
        receives=receives,
    )


def _direct(
    context: Context, routine: Function | Callback, target: Target
) -> Signature:
    """The signature for a plain foreign import. Raises if GHC cannot make the call itself."""
    if routine.variadic:
        raise InexpressibleError("GHC has no variadic calls")
    for type_ in (*_decayed(context, routine, target), routine.returns):
        if is_by_value(type_, context.index, target):
            raise InexpressibleError(f"GHC cannot pass `{type_}` by value")
    if convention := _convention(routine.convention, target):
        return _signature(context, routine, convention, target)
    raise InexpressibleError(f"GHC has no `{routine.convention}` calling convention")


def _signature(
    context: Context, routine: Routine, convention: str, target: Target
) -> Signature:
    params = tuple(
        Parameter(
            context.spell(type_, target),
            doc_of(param, f"{param.name}:") or (escaped(param.name),),
        )
        for param, type_ in zip(
            routine.params, _decayed(context, routine, target), strict=True
        )
    )
    result = f"IO {atom(context.spell(routine.returns, target))}"
    return Signature(convention, params, result)


def _decayed(context: Context, routine: Routine, target: Target) -> list[Type]:
    """The parameters' types. An array or a `va_list` is passed as a pointer."""
    types = []
    for param in routine.params:
        behind, type_ = context.index.unalias(param.type, target), param.type
        if isinstance(behind, Array):
            type_ = Pointer(behind.element)
        types.append(Pointer(VOID) if behind == VA_LIST else type_)
    return types


def _convention(convention: Convention, target: Target) -> str | None:
    effective = effective_convention(convention, target)
    if effective == effective_convention("c", target):
        return "ccall"
    return "stdcall" if effective == "microsoft" and target.windows else None


def _attribute(function: Function, target: Target) -> str | None:
    """The attribute with which the bridge calls a function, or None if it cannot.

    It cannot if the convention decorates the symbol's name.
    """
    if _convention(function.convention, target) == "ccall":
        return ""
    if target.c_convention in _ATTRIBUTES:
        return _ATTRIBUTES.get(function.convention)
    return None
