"""Converts the entries that are asked for, and then all that they depend on."""

from collections.abc import Iterable, Sequence
from typing import cast

from msgspec.structs import replace

from bindsmith.model.api import Skipped
from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.model.items import Alias, Function, Item, Opaque
from bindsmith.model.types import Named
from bindsmith.readers.win32 import schema
from bindsmith.readers.win32.conventions import (
    MEMBER_ATTRIBUTES,
    targets_of,
    with_opaque_types,
)
from bindsmith.readers.win32.items import Converter
from bindsmith.readers.win32.members import Reference
from bindsmith.readers.win32.namespaces import Namespace, Namespaces

_SECTIONS = ("Constants", "Types", "Functions", "UnicodeAliases")


class Gatherer:
    """Collects converted items. With `only_module`, it puts them all in that module."""

    def __init__(self, namespaces: Namespaces, only_module: str, log: Log) -> None:
        self._namespaces = namespaces
        self._only_module = only_module
        self._log = log
        self._converters: dict[str, Converter] = {}
        #: The items by namespace, section and position, which keeps the files' order.
        self._items: dict[str, dict[str, dict[int, Sequence[Item]]]] = {}
        self._pending: list[tuple[Namespace, str, int]] = []
        self._named: dict[schema.ApiRef, Named] = {}
        self._definitions: dict[schema.ApiRef, schema.Definition | None] = {}
        self._stand_ins: dict[tuple[str, str], Opaque] = {}
        self._unknown: set[str] = set()
        self._absent: set[str] = set()
        self._skipped: set[Skipped] = set()
        self._place: Place | None = None

    def add(self, namespace: Namespace, key: str, position: int) -> None:
        self._add(namespace, key, (position,))

    def add_all(self, namespace: Namespace) -> None:
        for key, entries in namespace.sections.items():
            self._add(namespace, key, range(len(entries)))
        for position in range(len(namespace.unicode_aliases)):
            self.add_alias(namespace, position)

    def _add(self, namespace: Namespace, key: str, positions: Iterable[int]) -> None:
        section, entries = self._section(namespace, key), namespace.sections[key]
        convert = self._converters[namespace.name].convert
        for position in positions:
            if position not in section:
                self._place = place = Place(namespace.source, (key, position))
                section[position] = convert(entries[position], place)

    def add_alias(self, namespace: Namespace, position: int) -> None:
        """Adds a Unicode alias, such as `CreateFile` for `CreateFileW`."""
        section = self._section(namespace, "UnicodeAliases")
        name = namespace.unicode_aliases[position]
        if position in section or name in namespace.names:
            return
        self._place = place = Place(namespace.source, ("UnicodeAliases", position))
        wide = name + "W"
        if positions := namespace.functions.supported(wide):
            self._add(namespace, "Functions", positions)
            functions = self._section(namespace, "Functions")
            section[position] = [
                replace(item, name=name, symbol=item.symbol or wide, place=place)
                for found in positions
                for item in functions[found]
                if isinstance(item, Function)
            ]
        elif positions := namespace.types.supported(wide):
            types = (_type_at(namespace, found) for found in positions)
            arches = tuple(arch for each in types for arch in each.architectures)
            type_ = self.type(namespace, schema.ApiRef(wide, namespace.name))
            section[position] = [
                Alias(
                    name=name,
                    module=type_.module,
                    targets=targets_of(arches),
                    type=type_,
                    place=place,
                )
            ]
        else:
            self.skip(name, f"it stands for `{wide}`, which is no type or function")

    def finish(self) -> tuple[tuple[Item, ...], tuple[Skipped, ...]]:
        while self._pending:
            self.add(*self._pending.pop())
        used = [t for own in self._converters.values() for t in own.members.used]
        # Converters refer to this object, and that cycle would keep every file in memory.
        self._converters.clear()
        items = [
            item
            for _, sections in sorted(self._items.items())
            for section in sections.values()
            for position in sorted(section)
            for item in section[position]
        ]
        items += (self._stand_ins[key] for key in sorted(self._stand_ins))
        return tuple(with_opaque_types(items, used)), tuple(
            sorted(self._skipped, key=str)
        )

    def type(self, user: Namespace, reference: Reference) -> Named:
        name = reference.name
        if isinstance(reference, schema.MissingClrType):
            return self._stand_in(user, name, reference.namespace)
        if named := self._named.get(reference):
            return named
        home = self._home(reference)
        if home is None or self.behind(reference) is None:
            return self._stand_in(user, name, reference.api)
        self._pending += (
            (home, "Types", found) for found in home.types.positions[name]
        )
        named = self._named[reference] = Named(name, self._only_module or home.name)
        return named

    def function(self, user: Namespace, name: str) -> str:
        if not (found := self.helper(user, name)):
            self.skip(name, "it is named for freeing things, but the metadata lacks it")
        return found

    def helper(self, user: Namespace, name: str) -> str:
        is_own = user.functions.supported(name)
        home = user if is_own else self._namespaces.defining("Functions", name)
        if home is None:
            return ""
        positions = home.functions.supported(name)
        self._pending += ((home, "Functions", found) for found in positions)
        return name

    def behind(self, reference: schema.ApiRef) -> schema.Definition | None:
        if reference not in self._definitions:
            self._definitions[reference] = self._look_up(reference)
        return self._definitions[reference]

    def _look_up(self, reference: schema.ApiRef) -> schema.Definition | None:
        home = self._home(reference)
        if home is None or reference.name not in home.types.positions:
            return None
        found = _type_at(home, home.types.positions[reference.name][0])
        return None if type(found) is schema.Unsupported else found

    def skip(self, name: str, reason: str) -> None:
        self._skipped.add(Skipped(name, reason))

    def unknown_attribute(self, word: str) -> None:
        """Warns once of an attribute. It is no error, since newer metadata may add some."""
        if word not in self._unknown:
            self._unknown.add(word)
            hint = did_you_mean(word, MEMBER_ATTRIBUTES)
            self._log.warn(self._place, f"the attribute `{word}` is ignored", hint)

    def _home(self, reference: schema.ApiRef) -> Namespace | None:
        """The namespace that defines a type. If the reference names none, it is searched for."""
        namespaces, api = self._namespaces, reference.api
        if api in namespaces.known:
            return namespaces.load(api)
        if not api:
            return namespaces.defining("Types", reference.name)
        if api not in self._absent:
            self._absent.add(api)
            self._log.error(
                self._place,
                f"`{reference.name}` is in the namespace `{api}`, whose file is missing",
                namespaces.how_to_add(api),
            )
        return None

    def _stand_in(self, user: Namespace, name: str, namespace: str) -> Named:
        module = self._only_module or user.name
        self._stand_ins[module, name] = Opaque(
            name=name, module=module, place=self._place
        )
        self.skip(
            f"{namespace}.{name}".lstrip("."),
            "the metadata refers to this type but lacks it, so it is opaque",
        )
        return Named(name, module)

    def _section(self, namespace: Namespace, key: str) -> dict[int, Sequence[Item]]:
        name = namespace.name
        if name not in self._items:
            self._items[name] = {section: {} for section in _SECTIONS}
            self._converters[name] = Converter(
                namespace, self._only_module or name, self
            )
        return self._items[name][key]


def _type_at(namespace: Namespace, position: int) -> schema.Definition:
    return cast(schema.Definition, namespace.types[position])
