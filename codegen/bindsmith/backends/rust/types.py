"""Spells types as one module refers to them."""

from collections.abc import Callable
from functools import cache, partial

from bindsmith.backends.rust.dependencies import Dependencies
from bindsmith.backends.rust.modules import Modules
from bindsmith.backends.rust.names import ModuleNames, Names
from bindsmith.backends.rust.runtime import Runtime
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.errors import StatusError
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Function, Interface, Item, Opaque, Record
from bindsmith.model.targets import TARGETS
from bindsmith.model.types import (
    PRIMITIVES,
    VA_LIST,
    VOID,
    Array,
    Named,
    Pointer,
    Primitive,
    Qualifiers,
    Type,
    Vector,
)
from bindsmith.passes.calls.roles import Encoding
from bindsmith.passes.layout.scalars import primitive_extent

ADDRESS = "*mut ::core::ffi::c_void"
_ATOMIC = "::core::sync::atomic::Atomic"

_BYTES = (VOID, PRIMITIVES["char"])
_UNITS = {"utf-8": "u8", "utf-16": "char16", "utf-32": "char32", "wchar": "wchar"}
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


class Paths:
    """How one module refers to the prelude and runtime items that the templates use.

    A name is short unless an item of the API hides it. Being listed here does not add an item's
    runtime file to the crate.
    """

    def __init__(self, names: ModuleNames, runtime: Callable[[str], str]) -> None:
        def prelude(path: str) -> str:
            name = path.rpartition("::")[2]
            is_hidden = names.has_type(name) or names.has_value(name)
            return f"::core::{path}" if is_hidden else name

        self.Option = prelude("option::Option")
        self.Some = prelude("option::Option::Some")
        self.none = prelude("option::Option::None")
        self.Ok = prelude("result::Result::Ok")
        self.Err = prelude("result::Result::Err")
        self.From = prelude("convert::From")
        self.Into = prelude("convert::Into")
        self.Send = prelude("marker::Send")
        self.Sync = prelude("marker::Sync")
        self.CoreResult = prelude("result::Result")
        self.Array = runtime("Array")
        self.ArrayError = runtime("ArrayError")
        self.AsText = runtime("AsText")
        self.Error = runtime("Error")
        self.GUID = runtime("GUID")
        self.HRESULT = runtime("HRESULT")
        self.Interface = runtime("Interface")
        self.IUnknown = runtime("IUnknown")
        self.Owned = runtime("Owned")
        self.Result = runtime("Result")
        self.Text = runtime("Text")
        self.TextOrId = runtime("TextOrId")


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
        self.runtime = cache(partial(runtime.used_path, module))
        self.paths = Paths(names.of[module], partial(runtime.path, module))

    def __call__(self, type_: Type) -> str:
        if (text := self._types.get(type_)) is None:
            text = self._types[type_] = self._spell(type_)
        return text

    def qualified(self, type_: Type, qualifiers: Qualifiers) -> str:
        """Spell a type inside `Volatile` or an atomic, unless it is an alias that already is."""
        if not qualifiers:
            return self(type_)
        if type(type_) is Array:
            return f"[{self.qualified(type_.element, qualifiers)}; {type_.length or 0}]"
        index = self._index
        inherited = index.qualifiers(type_)
        if "atomic" in qualifiers and "atomic" not in inherited:
            return self._atomic(type_)
        has_no_value = index.unalias(type_) == VOID or isinstance(
            index.item_behind(type_), Opaque | Interface
        )
        if inherited or has_no_value:
            return self(type_)
        if type(array := index.unalias(type_)) is Array:
            return self.qualified(array, qualifiers)
        return f"{self.runtime('Volatile')}<{self(type_)}>"

    def _atomic(self, type_: Type) -> str:
        """The atomic type. An enum or a handle uses the atomic of its underlying type."""
        behind = self._index.underlying(type_)
        if type(behind) is not Primitive:
            pointer = self(behind) if type(behind) is Pointer else ADDRESS
            return f"{_ATOMIC}Ptr<{pointer.split(' ', 1)[1]}>"
        plain = "i32" if behind.name == "hresult" else self(behind)
        if plain in ("f32", "f64"):
            return self.runtime(f"Atomic{plain.upper()}")
        if plain == "bool" or (plain[0] in "iu" and self._index.is_uniform(type_)):
            return _ATOMIC + plain.capitalize()
        is_alias = type(self._index.unalias(type_)) is Primitive
        number = self(self._index.unqualified(type_)) if is_alias else plain
        return f"{self.runtime('AtomicOf')}<{number}>"

    def _parameter(self, type_: Type) -> str:
        """Spell a parameter's type. As in C, an array or a `va_list` is passed as a pointer."""
        behind = self._index.unalias(type_)
        if type(behind) is Array:
            return self(Pointer(behind.element))
        return ADDRESS if behind == VA_LIST else self(type_)

    def _returned(self, type_: Type) -> str:
        """Spell a return type. The result is empty for `void`."""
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

    def twin(self, record: Record | Alias, suffix: str = "Ref") -> str:
        """The path of a record's twin, without a lifetime: `NAME_Ref` or `NAME_Owned`."""
        prefix, names = self._home(record)
        return prefix + names.generic(f"{record.name}_{suffix}")

    def element(self, type_: Type) -> str:
        """Spell a slice's element type. `void` and `char` become `u8`."""
        return "u8" if self._index.unalias(type_) in _BYTES else self(type_)

    def code_unit(self, encoding: Encoding) -> str:
        self.runtime("Text")
        return self(PRIMITIVES[_UNITS[encoding]])

    def raw(self, function: Function) -> str:
        prefix, names = self._home(function)
        return f"{prefix}raw::{names.values[function.name]}"

    def error(self, error: StatusError) -> str:
        prefix, names = self._home(error)
        return prefix + names.errors[error.name]

    def wrapper(self, function: Function) -> str:
        prefix, names = self._home(function)
        return prefix + names.values[function.name]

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
            target = self.qualified(type_.target, type_.qualifiers)
            return f"*{'const' if type_.const else 'mut'} {target}"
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
