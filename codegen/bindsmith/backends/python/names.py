"""The Python name of every module, item and member."""

import keyword
from collections import Counter, defaultdict
from collections.abc import Iterable

from bindsmith.backends.naming import Scope, file_name
from bindsmith.backends.package import Package
from bindsmith.backends.python.reserved import BUILTINS, MODULE, method_names
from bindsmith.model.api import Api
from bindsmith.model.items import Alias, Callback, Enum, Interface, Item, Opaque, Record
from bindsmith.model.walk import of_kinds


class Module:
    """A Python module, with the items that it defines."""

    def __init__(self, package: str, path: tuple[str, ...], root: str = "_api") -> None:
        """`root` is the alias under which generated code imports the package."""
        self.path = path
        self.absolute = ".".join((package, *path))
        #: The expression for this module in generated code.
        self.alias = ".".join((root, *path))
        self.children: list[str] = []
        self.items: list[Item] = []
        self.scope = Scope(MODULE)


def escaped(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


def package_name(api: Api) -> str:
    """The package's import name, which is also its folder's name."""
    return escaped(api.name)


class Names:
    def __init__(self, package: Package, addon_modules: Iterable[str] = ()) -> None:
        self._index = package.index
        self.package = package_name(package.api)
        self.root = Module(self.package, ())
        self.root.children += addon_modules
        self._modules: dict[tuple[str, ...], Module] = {(): self.root}
        self._homes: dict[str, Module] = {}
        self._foreign: dict[str, Module] = {}
        #: The alias of each package that this one uses.
        self.uses: dict[str, str] = {}
        # Keyed by identity, as hashing an item would walk all of its members.
        self._renamed: dict[int, str] = {}
        self._roots: dict[int, list[str | None]] = {}
        self._methods: dict[int, list[str]] = {}
        #: The built-in names that some module defines for itself.
        self.shadowed: set[str] = set()
        self._place(package.api.modules)
        for item in package.api.items:
            self._homes[item.module].items.append(item)
        self.modules = list(self._modules.values())
        for module in self.modules:
            self._name_items(module)
        for item in package.foreign_items:
            self._add_foreign(item)

    def of(self, item: Item) -> str:
        return self._renamed.get(id(item), item.name)

    def home(self, item: Item) -> Module:
        return self._foreign[item.package] if item.package else self._homes[item.module]

    def reference(self, item: Item) -> str:
        """How generated code names an item."""
        return f"{self.home(item).alias}.{self.of(item)}"

    def hint(self, item: Item, prefix: str) -> str:
        """The name of an item's helper type, which exists only for type checkers."""
        return f"{self.home(item).alias}._hints.{prefix}_{self.of(item)}"

    def roots(self, enum: Enum) -> list[str | None]:
        """Each enumerator's name at the top of its module, or None if it is only on its type."""
        return self._roots[id(enum)]

    def methods(self, interface: Interface) -> list[str]:
        """The names of an interface's own methods, which never hide inherited methods."""
        if id(interface) not in self._methods:
            taken: set[str] = set()
            for owner in self._index.lineage(interface):
                if id(owner) not in self._methods:
                    own = [method.name for method in owner.methods]
                    self._methods[id(owner)] = method_names(own, taken)
                taken.update(self._methods[id(owner)])
        return self._methods[id(interface)]

    def _place(self, modules: list[str]) -> None:
        for dotted in modules:
            module = self.root
            parts = dotted.split(".") if dotted and len(modules) > 1 else []
            for position in range(len(parts)):
                key = tuple(parts[: position + 1])
                if key not in self._modules:
                    name = file_name(key[-1])
                    # Some file systems do not tell the cases apart.
                    taken = {child.lower() for child in module.children}
                    while name in MODULE or name.lower() in taken:
                        name += "_"
                    module.children.append(name)
                    path = (*module.path, name)
                    self._modules[key] = Module(self.package, path)
                module = self._modules[key]
            self._homes[dotted] = module

    def _add_foreign(self, item: Item) -> None:
        if item.package not in self._foreign:
            package, *path = map(escaped, item.package.split("."))
            folders = tuple(map(file_name, path))
            alias = self.uses.setdefault(package, f"_use_{package.rstrip('_')}")
            self._foreign[item.package] = Module(package, folders, alias)
        if item.name in MODULE:
            self._renamed[id(item)] = item.name + "_"

    def _name_items(self, module: Module) -> None:
        enums = of_kinds(module.items, (Enum,))
        for enum in enums:
            self._roots[id(enum)] = [None if m.scoped else m.name for m in enum.members]
        enumerators = [name for e in enums for name in self._roots[id(e)] if name]
        names = [*[item.name for item in module.items], *enumerators, *module.children]
        regained = _regained_names(module.items)
        names += regained.values()
        distinct = set(names)
        module.scope = Scope(MODULE, distinct)
        for child in module.children:
            module.scope.claim(child)
        self.shadowed.update(BUILTINS & distinct)
        troubled = set(MODULE.among(distinct))
        if len(distinct) < len(names):
            troubled.update([name for name, n in Counter(names).items() if n > 1])
        if troubled:
            items = [item for item in module.items if item.name in troubled]
            taken = troubled.intersection(enumerators).union(regained.values())
            self._settle_items(items, taken, module.scope)
            claimed = {
                name: module.scope.claim(name) for name in sorted({*regained.values()})
            }
            self._renamed |= {key: claimed[name] for key, name in regained.items()}
            plain = {item.name for item in items if not _is_tagged(item)}
            self._settle_enumerators(enums, troubled, plain, module.scope)

    def _settle_items(self, items: list[Item], taken: set[str], scope: Scope) -> None:
        """Name the items whose names clash. A struct, union or enum yields to any other item."""
        plain = {item.name for item in items if not _is_tagged(item)}
        definitions: dict[str, list[Item]] = defaultdict(list)
        for item in sorted(items, key=_is_tagged):
            earlier = definitions[item.name]
            if twin := next(
                (o for o in earlier if _is_for_other_targets(o, item)), None
            ):
                name = self.of(twin)
            elif _is_tagged(item) and (item.name in plain or item.name in taken):
                name = scope.invent(f"{_tag(item)}_{item.name}")
            else:
                name = scope.claim(item.name)
            self._renamed[id(item)] = name
            earlier.append(item)

    def _settle_enumerators(
        self, enums: list[Enum], troubled: set[str], seen: set[str], scope: Scope
    ) -> None:
        """Drop an enumerator from its module if an item or an earlier enumerator has its name."""
        claimed: dict[tuple[str, str], str] = {}
        for enum in enums:
            roots = self._roots[id(enum)]
            for position, name in enumerate(
                () if troubled.isdisjoint(roots) else roots
            ):
                if name and name in troubled:
                    if name not in seen:
                        seen.add(name)
                        claimed[enum.name, name] = scope.claim(name)
                    roots[position] = claimed.get((enum.name, name))


def _regained_names(items: list[Item]) -> dict[int, str]:
    """The C names, by `id`, of typedefs that were renamed because a tag has the same name.

    In Python the typedef gets its name back, and the tag is renamed.
    """
    typedefs = [
        item
        for item in of_kinds(items, (Alias, Callback))
        if isinstance(item, Alias | Callback) and item.c_name
    ]
    tags = {item.name for item in items if _is_tagged(item)} if typedefs else set()
    return {
        id(item): item.c_name
        for item in typedefs
        if item.c_name in tags and item.name.rstrip("_") == item.c_name.rstrip("_")
    }


def _is_tagged(item: Item) -> bool:
    return type(item) in (Record, Enum, Opaque)


def _tag(item: Item) -> str:
    if isinstance(item, Enum):
        return "enum"
    return "union" if isinstance(item, Record) and item.union else "struct"


def _is_for_other_targets(one: Item, other: Item) -> bool:
    """Whether two items of the same name are for different targets."""
    return set(one.targets).isdisjoint(other.targets)
