"""Instruction sets in Haskell: a module for the opcodes, and one for each enum."""

from collections.abc import Iterator, Sequence

from bindsmith.backends.haskell.context import PRIMITIVES
from bindsmith.backends.haskell.enums import EnumView, enum_file, enum_view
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
from bindsmith.model.instructions import ENUMS, Encoding, Entry, InstructionSet
from bindsmith.model.items import Node

_OPCODES = "Code"


def plan(package: Package, items: Sequence[InstructionSet]) -> Addon:
    prefix, modules = prefix_of(package.api), ModuleNames()
    encodings = {own.name: own.encoding for own in items if own.encoding}
    files = {}
    for own in items:
        is_main = list(encodings) == [own.name]
        home = prefix if is_main else f"{prefix}.{own.name}"
        if not package.api.haskell_prefix:
            home = own.haskell_prefix or home
        for view in _views(own, own.encoding or encodings[own.extends]):
            module = modules.claim(home, view.name)
            files[module] = enum_file(module, [("", view)])
    return Addon(files=list(files.values()), modules=dict.fromkeys(files, ()))


def _views(own: InstructionSet, encoding: Encoding) -> Iterator[EnumView]:
    word = f"u{8 * encoding.word}"
    bits = own.encoding.opcode_bits if own.encoding else 0
    largest = max((entry.value for entry in own.instructions), default=0)
    needed = max(bits or 8 * encoding.word, largest.bit_length())
    code = next(f"u{size}" for size in (8, 16, 32, 64) if size >= needed)
    yield _view(own, _OPCODES, _OPCODES, code, own.instructions)

    kinds = [kind for kind in own.kinds if kind.category in ENUMS]
    scope = Scope({_OPCODES}, (kind.name for kind in kinds))
    names = assign(scope, ((k, k.name, upper(k.name)) for k in kinds), RESERVED_TYPES)
    for kind, name in names.items():
        constructor = name + "Bits" * (kind.category == "mask")
        constructor += "_" * (constructor in RESERVED_TYPES)
        yield _view(kind, name, constructor, kind.type or word, kind.enumerants)


def _view(
    node: Node, name: str, constructor: str, scalar: str, entries: Sequence[Entry]
) -> EnumView:
    spelled = [(e, each) for e in entries for each in (e.name, *e.aliases)]
    names = own_members([each for _, each in spelled], name, (name, constructor))
    members = ((entry, names[each], entry.value) for entry, each in spelled)
    return enum_view(node, name, constructor, PRIMITIVES[scalar], members)
