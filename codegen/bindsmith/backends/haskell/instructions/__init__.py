"""Instruction sets in Haskell: a module for the opcodes, and one for each enum."""

from collections.abc import Iterator, Sequence

from bindsmith.backends.haskell.blocks import Block
from bindsmith.backends.haskell.context import PRIMITIVES
from bindsmith.backends.haskell.enums import (
    TEMPLATE,
    EnumView,
    Member,
    enum_file,
    enum_view,
)
from bindsmith.backends.haskell.names import (
    RESERVED_TYPES,
    ModuleNames,
    assign,
    own_members,
    prefix_of,
    upper,
)
from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Addon, Package
from bindsmith.model.instructions import ENUMS, Entry, InstructionSet
from bindsmith.model.items import Node
from bindsmith.passes.instructions import Family, Set, families_of

_OPCODES = "Code"


def plan(package: Package, items: Sequence[InstructionSet]) -> Addon:
    prefix, modules = prefix_of(package.api), ModuleNames()
    families = families_of(items)
    by_name = {own.node.name: (own, each) for each in families for own in each.sets}
    files = {}
    for own, family in (by_name[item.name] for item in items):
        is_main = len(families) == 1 and own is family.base
        home = prefix if is_main else f"{prefix}.{own.node.name}"
        if not package.api.haskell_prefix:
            home = own.node.haskell_prefix or home
        for view in _views(own, family):
            module = modules.claim(home, view.name)
            files[module] = enum_file(module, [Block(TEMPLATE, view)])
    return Addon(files=list(files.values()), modules=dict.fromkeys(files, ()))


def _views(own: Set, family: Family) -> Iterator[EnumView]:
    node, bits = own.node, family.code_bits(own)
    # To be `Storable` as it is in a module.
    if not family.has_modules:
        bits = max(bits, 8 * own.encoding.word)
    elif not own.base and own.encoding.opcode_bits <= 8:
        bits = 8
    yield _view(node, _OPCODES, _OPCODES, f"u{bits}", node.instructions)

    kinds = [kind for kind in node.kinds if kind.category in ENUMS]
    scope = Scope({_OPCODES}, (kind.name for kind in kinds))
    names = assign(scope, ((k, k.name, upper(k.name)) for k in kinds), RESERVED_TYPES)
    for kind, name in names.items():
        constructor = name + "Bits" * (kind.category == "mask")
        constructor += "_" * (constructor in RESERVED_TYPES)
        scalar = own.kinds[kind.name].scalar
        yield _view(kind, name, constructor, scalar, kind.enumerants)


def _view(
    node: Node, name: str, constructor: str, scalar: str, entries: Sequence[Entry]
) -> EnumView:
    spelled = [(e, each) for e in entries for each in (e.name, *e.aliases)]
    names = own_members([each for _, each in spelled], name, (name, constructor))
    members = (Member(entry, names[each], entry.value) for entry, each in spelled)
    return enum_view(node, name, constructor, PRIMITIVES[scalar], members)
