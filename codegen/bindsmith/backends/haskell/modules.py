"""Decides which Haskell module declares each item.

Haskell's imports cannot form a cycle, so the types come first: a module for each enum, then
`Types` for all the others. Each of the API's modules imports `Types`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from bindsmith.backends.haskell.blocks import Block
from bindsmith.backends.haskell.context import Context
from bindsmith.backends.haskell.declarations import blocks_of
from bindsmith.backends.haskell.enums import (
    EnumView,
    Member,
    enum_file,
    enum_view,
    source_path,
)
from bindsmith.backends.haskell.foreign import BridgedView
from bindsmith.backends.haskell.haddock import Doc, doc_of
from bindsmith.backends.haskell.names import ModuleNames, prefix_of
from bindsmith.backends.haskell.targets import runtime_context
from bindsmith.backends.package import File
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import (
    Alias,
    Enum,
    Handle,
    Interface,
    Item,
    TypeItem,
)
from bindsmith.model.targets import Target
from bindsmith.model.walk import references
from bindsmith.passes.order import dependencies_first

#: The number of types in one module. GHC's time and memory grow faster than a module's size.
PART_SIZE = 100


class Import(Struct, frozen=True):
    module: str
    #: The enumerators that stay in their enum's module, and are not re-exported.
    hiding: tuple[str, ...] = ()


class Modules:
    def __init__(self, context: Context, taken: Iterable[str]) -> None:
        self._context = context
        self._names = ModuleNames(taken)
        self._prefix = prefix_of(context.api)
        self.root = self._names.claim(self._prefix)
        self._runtime = self._names.claim(self._prefix, "Runtime")
        self._types = self._names.claim(self._prefix, "Types")
        self._bridge = self._names.claim(self._prefix, "Bridge")
        self.files: list[File] = []
        self.exposed: list[str] = []
        self.hidden: list[str] = []
        #: The import of each enum, by its module and name in the API.
        self.of_enums: dict[tuple[str, str], Import] = {}

    def add_all(self) -> None:
        api = self._context.api
        values: dict[str, list[Item]] = {module: [] for module in api.modules}
        homes = {
            module: self._names.claim(self._prefix, module)
            for module in values
            if module and len(values) > 1
        }
        types: list[Item] = []
        for item in api.items:
            (types if isinstance(item, TypeItem) else values[item.module]).append(item)
        self._add_runtime()
        self._add_types(types, homes)
        shared = [Import(self._types)]
        for module, home in homes.items():
            self._add(home, values.pop(module), shared)
        rest = [item for items in values.values() for item in items]
        self._add(self.root, rest, [*shared, *map(Import, homes.values())], doc_of(api))
        if blocks := self._context.bridge_imports:
            self._add_blocks(self._bridge, blocks, shared, hidden=True)

    def _add_runtime(self) -> None:
        context = {"module": self._runtime, **runtime_context(self._context.package)}
        path = source_path(self._runtime)
        self.files.append(File(path, "haskell/runtime.hs.j2", context))
        self.hidden.append(self._runtime)

    def _add_types(self, types: list[Item], homes: dict[str, str]) -> None:
        definitions: dict[tuple[str, str], list[Enum]] = {}
        for item in types:
            if isinstance(item, Enum):
                definitions.setdefault((item.module, item.name), []).append(item)
        enums = self.of_enums = {
            key: self._add_enum(homes.get(key[0], self._prefix), each)
            for key, each in definitions.items()
        }
        others = [item for item in types if not isinstance(item, Enum)]
        parts = list(self._parts(others)) if len(others) > PART_SIZE else []
        found = {
            id(enum): enums[key] for key, each in definitions.items() for enum in each
        }
        for number, part in enumerate(parts, 1):
            name = self._names.claim(self._types, f"Part{number}")
            needed = dependencies_first(
                part, partial(self._seen_through, {*map(id, part)})
            )
            imports = {found[id(item)] for item in needed if id(item) in found}
            self._add(name, part, sorted(imports, key=lambda i: i.module), hidden=True)
            found |= dict.fromkeys(map(id, part), Import(name))
        everything = list(dict.fromkeys(found.values()))
        self._add(self._types, [] if parts else others, everything)

    def _add_enum(self, home: str, definitions: list[Enum]) -> Import:
        context, names = self._context, self._context.names
        module = self._names.claim(home, names.of(definitions[0]))
        blocks = [
            block
            for enum in definitions
            for block in context.blocks(enum, "enum", partial(self._enum_view, enum))
        ]
        self.files.append(enum_file(module, blocks))
        self.exposed.append(module)
        hiding: dict[str, None] = {}
        for enum in definitions:
            own = names.enumerators(enum)
            scoped = (m for m in enum.members if not names.is_at_root(enum, m))
            hiding |= {own[member.name]: None for member in scoped}
        return Import(module, tuple(hiding))

    def _enum_view(self, enum: Enum, target: Target) -> EnumView:
        names = self._context.names
        own = names.enumerators(enum)
        return enum_view(
            enum,
            names.of(enum),
            names.constructor(enum),
            self._context.spell(enum.type, target),
            (Member(member, own[member.name], member.value) for member in enum.members),
        )

    def _uses(self, item: Item) -> Iterator[Item]:
        for reference in () if isinstance(item, Interface) else references(item):
            found = self._context.index.definitions(reference)
            yield from (each for each in found if each is not IUNKNOWN)

    def _seen_through(self, own: set[int], item: Item) -> Iterable[Item]:
        """The types that a part must import for an item.

        A foreign import needs the constructors behind aliases and handles, so those are
        followed.
        """
        is_seen = id(item) in own or isinstance(item, Alias | Handle)
        return self._uses(item) if is_seen else ()

    def _parts(self, types: list[Item]) -> Iterator[list[Item]]:
        """Split types into parts, so that no part refers to a later one."""
        ordered = dependencies_first(types, self._uses)
        ordered = [item for item in ordered if not isinstance(item, Enum)]
        positions = {id(item): position for position, item in enumerate(ordered)}
        start = reach = 0
        for position, item in enumerate(ordered):
            used = (positions.get(id(each), 0) for each in self._uses(item))
            reach = max(reach, position, *used)
            if reach == position and position - start + 1 >= PART_SIZE:
                yield ordered[start : position + 1]
                start = position + 1
        if ordered[start:]:
            yield ordered[start:]

    def _add(
        self,
        name: str,
        items: Sequence[Item],
        imports: Sequence[Import],
        doc: Doc = (),
        hidden: bool = False,
    ) -> None:
        blocks = [block for item in items for block in blocks_of(self._context, item)]
        self._add_blocks(name, blocks, imports, doc, hidden)

    def _add_blocks(
        self,
        name: str,
        blocks: Sequence[Block],
        imports: Sequence[Import],
        doc: Doc = (),
        hidden: bool = False,
    ) -> None:
        is_bridged = any(isinstance(block.view, BridgedView) for block in blocks)
        context = {
            "module": name,
            "doc": doc,
            "runtime": self._runtime,
            "imports": imports,
            "bridge": self._bridge if is_bridged and not hidden else "",
            "offers_imports": not hidden,
            "offers_runtime": name == self._types,
            "blocks": blocks,
            "cpp": any(block.condition for block in blocks),
        }
        self.files.append(File(source_path(name), "haskell/module.hs.j2", context))
        (self.hidden if hidden else self.exposed).append(name)
