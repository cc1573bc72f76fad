"""The Python name of every module, item and member."""

import keyword
import re
from collections import defaultdict
from collections.abc import Iterable

from bindsmith.backends.naming import Scope, claim_all
from bindsmith.backends.package import Package
from bindsmith.model.api import Api
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Enum, Interface, Item, Opaque, Record, Routine


class Reserved:
    """Keywords, Python's special names, and the given words."""

    def __init__(self, words: str, pattern: str = "") -> None:
        self._words = frozenset((*keyword.kwlist, *words.split()))
        own = f"|{pattern}" if pattern else ""
        self._pattern = re.compile(rf"__[a-z][a-z_]*[a-z]__{own}")

    def __contains__(self, name: object) -> bool:
        assert isinstance(name, str)
        if name in self._words:
            return True
        return name[0] == "_" and self._pattern.fullmatch(name) is not None


_IMPORTS = "_b _c _m _rt _t _x _y"
_MODULE = Reserved(f"{_IMPORTS} _ _define _runtime _Raw", r"_(m|l)\d+")
_PARAMETER = Reserved(f"{_IMPORTS} _f _call _code _values", r"_(m|t)?\d+")
_FIELD = Reserved(
    f"{_IMPORTS} _self _fields_ _pack_ _align_ _layout_ _anonymous_ _swappedbytes_"
    " _abstract_ _b_base_ _b_needsfree_ _objects _as_parameter_ _check_retval_"
    " _type_ _length_ _members_ _shown_ _holders_ _complete_ _alignment_ _aligner_"
    " _stand_in_ from_param from_address from_buffer from_buffer_copy in_dll",
    r"_m\d+",
)
_ENUMERATOR = Reserved(
    f"{_IMPORTS} _type_ _names_ _complete_ _stand_in_ _as_parameter_ name value mro"
    " as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag"
    " is_integer numerator real to_bytes",
    r"_m\d+",
)
_METHOD = Reserved(
    f"{_IMPORTS} _this _vtable _natives_ _address _as_parameter_ _complete_ mro"
    " IID as_raw cast from_raw raw release",
    r"_m\d+",
)


class Module:
    """A Python module, with the items that it defines."""

    def __init__(self, path: tuple[str, ...], number: int) -> None:
        self.path = path
        #: What other modules call it.
        self.alias = f"_m{number}"
        self.children: list[str] = []
        self.items: list[Item] = []
        self.scope = Scope()


def package_name(api: Api) -> str:
    """What is imported, and the folder that holds it."""
    return api.name + "_" if keyword.iskeyword(api.name) else api.name


class Names:
    def __init__(self, package: Package, addon_modules: Iterable[str] = ()) -> None:
        self._index = package.index
        self.package = package_name(package.api)
        self.root = Module((), 0)
        self.root.children += addon_modules
        self._modules: dict[tuple[str, ...], Module] = {(): self.root}
        self._homes: dict[str, Module] = {}
        # Keyed by identity, as hashing an item would walk all of its members.
        self._items: dict[int, str] = {}
        self._roots: dict[int, list[str | None]] = {}
        self._methods: dict[int, list[str]] = {}
        self._place(package.api.modules)
        for item in package.api.items:
            self._homes[item.module].items.append(item)
        self.modules = list(self._modules.values())
        for module in self.modules:
            self._name_items(module)

    def of(self, item: Item) -> str:
        return self._items[id(item)]

    def home(self, item: Item) -> Module:
        return self._homes[item.module]

    def roots(self, enum: Enum) -> list[str | None]:
        """Each enumerator's name in its module, if it has one there."""
        return self._roots[id(enum)]

    def methods(self, interface: Interface) -> list[str]:
        """The names of its own methods, which never hide inherited ones."""
        if id(interface) not in self._methods:
            lineage = self._index.lineage(interface)
            scope = Scope(_METHOD)
            for owner in lineage:
                if id(owner) in self._methods:
                    for name in self._methods[id(owner)]:
                        scope.claim(name)
                    continue
                own = [method.name for method in owner.methods]
                self._methods[id(owner)] = [_claim(scope, name, own) for name in own]
        return self._methods[id(interface)]

    def _place(self, modules: list[str]) -> None:
        for dotted in modules:
            module = self.root
            parts = dotted.split(".") if dotted and len(modules) > 1 else []
            for position in range(len(parts)):
                key = tuple(parts[: position + 1])
                if key not in self._modules:
                    name = re.sub(r"\W|^(?=\d)|^$", "_", key[-1], flags=re.ASCII)
                    # Some file systems do not tell the cases apart.
                    taken = {child.lower() for child in module.children}
                    while name in _MODULE or name.lower() in taken:
                        name += "_"
                    module.children.append(name)
                    path = (*module.path, name)
                    self._modules[key] = Module(path, len(self._modules))
                module = self._modules[key]
            self._homes[dotted] = module

    def _name_items(self, module: Module) -> None:
        """Where C's name spaces clash, a tag gives way, and an enumerator is hidden."""
        items = module.items
        enums = [item for item in items if isinstance(item, Enum)]
        plain = {item.name for item in items if not _is_tagged(item)}
        enumerators = {m.name for e in enums for m in e.members if not m.scoped}
        scope = module.scope = Scope(
            _MODULE, {*enumerators, *(item.name for item in items)}
        )
        for child in module.children:
            scope.claim(child)
        definitions: dict[str, list[Item]] = defaultdict(list)
        for item in sorted(items, key=_is_tagged):
            earlier = definitions[item.name]
            if twin := next((o for o in earlier if _is_twin(o, item)), None):
                name = self.of(twin)
            elif _is_tagged(item) and (item.name in plain or item.name in enumerators):
                name = scope.invent(f"{_tag(item)}_{item.name}")
            else:
                name = scope.claim(item.name)
            self._items[id(item)] = name
            earlier.append(item)
        claimed: dict[tuple[str, str], str] = {}
        seen = set(plain)
        for enum in enums:
            roots = self._roots[id(enum)] = []
            for member in enum.members:
                key = enum.name, member.name
                if not member.scoped and member.name not in seen:
                    seen.add(member.name)
                    claimed[key] = scope.claim(member.name)
                roots.append(claimed.get(key))


def _claim(scope: Scope, name: str, siblings: list[str]) -> str:
    if not scope.is_free(name):
        name += "_"
        while not scope.is_free(name) or name in siblings:
            name += "_"
    return scope.claim(name)


def _is_tagged(item: Item) -> bool:
    return isinstance(item, Record | Enum | Opaque)


def _tag(item: Item) -> str:
    if isinstance(item, Enum):
        return "enum"
    return "union" if isinstance(item, Record) and item.union else "struct"


def _is_twin(one: Item, other: Item) -> bool:
    """Whether they define one name for different targets."""
    return set(one.targets).isdisjoint(other.targets)


def is_builtin(item: Item) -> bool:
    return item is IUNKNOWN


def field_names(record: Record) -> dict[int, str]:
    """By the identity of each field."""
    names = claim_all((field.name for field in record.fields), _FIELD)
    return dict(zip(map(id, record.fields), names, strict=True))


def enumerator_names(enum: Enum) -> list[str]:
    return claim_all((member.name for member in enum.members), _ENUMERATOR)


def parameter_names(routine: Routine, also: Iterable[str] = ()) -> list[str]:
    names = [param.name for param in routine.params]
    scope = Scope(_PARAMETER, names)
    for name in also:
        scope.claim(name)
    return [scope.claim(name) for name in names]
