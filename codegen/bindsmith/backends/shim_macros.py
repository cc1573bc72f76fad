"""Spells the C signature of the shim function that wraps a macro.

The signature uses the type names of the library's own headers.
"""

from msgspec import Struct

from bindsmith.model.index import Index
from bindsmith.model.items import Callback, Function
from bindsmith.model.types import VOID, Array, Named, Pointer, Type, Vector

#: C spellings of the primitives that need no header.
_PRIMITIVES = {
    **{f"i{bits}": f"__INT{bits}_TYPE__" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"__UINT{bits}_TYPE__" for bits in (8, 16, 32, 64)},
    **{n: f"__{n.upper()}_TYPE__" for n in ("wchar", "char16", "char32")},
    **{name: name for name in ("void", "char", "long")},
    "i128": "__int128",
    "u128": "unsigned __int128",
    "isize": "__INTPTR_TYPE__",
    "usize": "__SIZE_TYPE__",
    "ulong": "unsigned long",
    "bool": "_Bool",
    "f32": "float",
    "f64": "double",
    "longdouble": "long double",
    "complex_f32": "float _Complex",
    "complex_f64": "double _Complex",
    "guid": "GUID",
    "hresult": "__INT32_TYPE__",
    "va_list": "__builtin_va_list",
}


class MacroCall(Struct, frozen=True):
    #: The parameters' types, each spelled so that a name can simply follow it.
    parameters: list[str]
    #: The return type. It is empty for `void`.
    returns: str


def macro_call(function: Function, index: Index) -> MacroCall:
    types = [*(param.type for param in function.params), function.returns]
    names = function.c_names or [""] * len(types)
    *parameters, returns = (
        c_type(type_, index, name) for type_, name in zip(types, names, strict=True)
    )
    is_void = index.unalias(function.returns) == VOID
    return MacroCall(parameters, "" if is_void else returns)


def c_type(type_: Type, index: Index, c_name: str = "") -> str:
    """Spell a type in C.

    `c_name` is the header's name for the record or callback in the type, if the item has another.
    """
    behind = index.underlying(type_)
    if type(behind) is Pointer:
        words = "".join(f" {w}" for w in ("const",) * behind.const + behind.qualifiers)
        return f"{c_type(behind.target, index, c_name)}{words.replace('atomic', '_Atomic')} *"
    if type(behind) is Array:
        element = c_type(behind.element, index, c_name)
        return f"__typeof__({element}[{behind.length or ''}])"
    if type(behind) is Vector:
        lane = c_type(behind.element, index)
        return f"{lane} __attribute__((vector_size(sizeof({lane}) * {behind.length})))"
    if type(behind) is not Named:
        return _PRIMITIVES[behind.name]
    item = index.get(behind)
    if type(item) is not Callback or c_name or item.variadic or item.convention != "c":
        return c_name or item.name
    # A reader or an overlay may have made up the callback's name, so the header may lack it.
    signature = [item.returns, *(param.type for param in item.params)]
    if any(type(index.underlying(each)) is Named for each in signature):
        return item.name
    returns, *taken = (_plain(each, index) for each in signature)
    return f"__typeof__({returns} (*)({', '.join(taken) or 'void'}))"


def _plain(type_: Type, index: Index) -> str:
    is_pointer = type(index.underlying(type_)) is Pointer
    return "void *" if is_pointer else c_type(type_, index)
