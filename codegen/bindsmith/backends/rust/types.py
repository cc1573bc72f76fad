"""Spelling types as one module sees them."""

from functools import cache, partial

from bindsmith.backends.rust.dependencies import Dependencies
from bindsmith.backends.rust.modules import Modules
from bindsmith.backends.rust.names import ModuleNames, Names
from bindsmith.backends.rust.runtime import Runtime
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Interface, Item
from bindsmith.model.targets import TARGETS
from bindsmith.model.types import VA_LIST, VOID, Array, Named, Pointer, Type, Vector
from bindsmith.passes.layout.scalars import primitive_extent

ADDRESS = "*mut ::core::ffi::c_void"

_CORE = {
    "void": "::core::ffi::c_void",
    "char": "::core::ffi::c_char",
    "long": "::core::ffi::c_long",
    "ulong": "::core::ffi::c_ulong",
    "char16": "u16",
    "char32": "u32",
}
_RUNTIME = {
    "guid": ("GUID", ""),
    "hresult": ("HRESULT", ""),
    "wchar": ("wchar_t", ""),
    "longdouble": ("LongDouble", ""),
    "va_list": ("VaList", ""),
    "complex_f32": ("Complex", "<f32>"),
    "complex_f64": ("Complex", "<f64>"),
}
_PRELUDE = {
    "Option": "::core::option::Option",
    "None": "::core::option::Option::None",
    "Ok": "::core::result::Result::Ok",
    "Err": "::core::result::Result::Err",
    "Into": "::core::convert::Into",
    "Default": "::core::default::Default",
    "From": "::core::convert::From",
    "PartialEq": "::core::cmp::PartialEq",
    "Send": "::core::marker::Send",
    "Sync": "::core::marker::Sync",
}


class Speller:
    def __init__(
        self,
        index: Index,
        modules: Modules,
        names: Names,
        runtime: Runtime,
        dependencies: Dependencies,
        module: str,
    ) -> None:
        self._index = index
        self._modules = modules
        self._names = names
        self._foreign = dependencies.homes
        self._module = module
        self._types: dict[Type, str] = {}
        self._items: dict[int, str] = {}
        self.parameter = cache(self._parameter)
        self.returned = cache(self._returned)
        #: How this module refers to an item of the runtime.
        self.runtime = cache(partial(runtime.path, module))
        own = names.of[module]
        #: The short name, unless the API hides it.
        self.prelude = {
            name: path if own.has_type(name) or own.has_value(name) else name
            for name, path in _PRELUDE.items()
        }

    def __call__(self, type_: Type) -> str:
        if (text := self._types.get(type_)) is None:
            text = self._types[type_] = self._spell(type_)
        return text

    def _parameter(self, type_: Type) -> str:
        """As C passes it: an array or a `va_list` goes as a pointer."""
        behind = self._index.unalias(type_)
        if type(behind) is Array:
            return self(Pointer(behind.element))
        return ADDRESS if behind == VA_LIST else self(type_)

    def _returned(self, type_: Type) -> str:
        """Nothing, for `void`."""
        return "" if self._index.unalias(type_) == VOID else self(type_)

    def item(self, item: Item) -> str:
        if (path := self._items.get(id(item))) is None:
            if item is IUNKNOWN:
                path = self.runtime("IUnknown")
            else:
                prefix, names = self._home(item)
                path = prefix + names.types[item.name]
            self._items[id(item)] = path
        return path

    def vtable(self, interface: Interface) -> str:
        if interface is IUNKNOWN:
            return self.runtime("IUnknown_Vtbl")
        prefix, names = self._home(interface)
        return prefix + names.vtables[interface.name]

    def trait(self, interface: Interface) -> str:
        prefix, names = self._home(interface)
        return prefix + names.traits[interface.name]

    def raw(self, function: Function) -> str:
        prefix, names = self._home(function)
        return f"{prefix}raw::{names.values[function.name]}"

    def _home(self, item: Item) -> tuple[str, ModuleNames]:
        if item.package:
            return self._foreign[item.package]
        home = self._modules.home(item)
        prefix = "" if home == self._module else self._names.prefixes[home]
        return prefix, self._names.of[home]

    def _spell(self, type_: Type) -> str:
        if type(type_) is Named:
            return self.item(self._index.get(type_))
        if type(type_) is Pointer:
            # An interface's own type counts references, which a plain pointer must not.
            if type(self._index.item_behind(type_.target)) is Interface:
                return ADDRESS
            return f"*{'const' if type_.const else 'mut'} {self(type_.target)}"
        if type(type_) is Array:
            return f"[{self(type_.element)}; {type_.length or 0}]"
        if type(type_) is Vector:
            lane, count = self(type_.element), type_.length
            sizes = {primitive_extent(type_.element.name, t).size for t in TARGETS}
            size = f"{{ ::core::mem::size_of::<[{lane}; {count}]>() }}"
            if len(sizes) == 1:
                size = str(count * sizes.pop())
            return f"{self.runtime('Vector')}<{lane}, {count}, {size}>"
        if type_.name in _RUNTIME:
            name, arguments = _RUNTIME[type_.name]
            return self.runtime(name) + arguments
        return _CORE.get(type_.name, type_.name)
