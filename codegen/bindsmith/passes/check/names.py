"""The rules for names: each is an identifier, and is defined only once."""

import re
from collections.abc import Iterable, Sequence

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import (
    Constant,
    Enum,
    Enumerator,
    Interface,
    Item,
    Node,
    Opaque,
    Record,
    TypeItem,
)
from bindsmith.model.targets import Targets
from bindsmith.model.types import PRIMITIVES
from bindsmith.model.walk import members_of

_MODULE = re.compile(r"([A-Za-z_]\w*(\.[A-Za-z_]\w*)*)?", re.ASCII)
_NOT_FOR_TYPES = {*PRIMITIVES, IUNKNOWN.name, "const"}
# These kinds may share a name with a value, as `struct stat` and `stat()` do in C.
_TAGS = (Record, Opaque, Enum)


def check_names(items: Sequence[Item], log: Log) -> None:
    first: dict[str, dict[str, tuple[Node, Targets]]] = {}
    repeated: dict[tuple[str, str], list[tuple[Node, Targets]]] = {}

    def define_again(node: Node, item: Item) -> None:
        original = first[item.module][node.name]
        earlier = repeated.setdefault((item.module, node.name), [original])
        for other, targets in earlier:
            if _clash(node, other) and not set(targets).isdisjoint(item.targets):
                report_repeat(node, other, log)
                break
        earlier.append((node, item.targets))

    for item in items:
        name, defined = item.name, first.get(item.module)
        if defined is None:
            defined = first[item.module] = {}
            if not _MODULE.fullmatch(item.module):
                hint = "join identifiers with dots, as in Graphics.Imaging"
                log.error(item.at_name(), f"`{item.module}` is not a module name", hint)
        if not (name.isidentifier() and name.isascii()):
            _report_spelling(item, log)
        if type(item) is not Constant:
            _check_inside(item, log)
        if name in defined:
            define_again(item, item)
        else:
            defined[name] = item, item.targets
        if type(item) is Enum:
            for member in item.members:
                if member.scoped:
                    continue
                if member.name in defined:
                    define_again(member, item)
                else:
                    defined[member.name] = member, item.targets


def _check_inside(item: Item, log: Log) -> None:
    if item.name in _NOT_FOR_TYPES and isinstance(item, TypeItem):
        message = f"`{item.name}` is built in"
        log.error(item.at_name(), message, "remove this definition, or rename it")
    if type(item) is not Interface:
        _check_members(members_of(item), log)
        return
    for method in item.methods:
        if not (method.name.isidentifier() and method.name.isascii()):
            _report_spelling(method, log)
        _check_members(method.params, log)


def report_repeat(node: Node, first: Node, log: Log) -> None:
    where = f" at {first.at_name()}" if first.place else " elsewhere"
    hint = f"it is also defined{where}; rename one"
    if isinstance(node, Enumerator):
        hint += ", or mark the enumerator `scoped: true`"
    log.error(node.at_name(), f"the name `{node.name}` is repeated", hint)


def _clash(one: Node, other: Node) -> bool:
    if isinstance(one, TypeItem) == isinstance(other, TypeItem):
        return True
    return not isinstance(one, _TAGS) and not isinstance(other, _TAGS)


def _check_members(members: Iterable[Node], log: Log) -> None:
    seen: dict[str, Node] = {}
    for member in members:
        name = member.name
        if not (name.isidentifier() and name.isascii()):
            _report_spelling(member, log)
        if seen.setdefault(name, member) is not member:
            report_repeat(member, seen[name], log)


def _report_spelling(node: Node, log: Log) -> None:
    log.error(
        node.at_name(),
        f"the name {node.name!r:.80} is not an identifier".replace("'", "`"),
        "use ASCII letters, digits and `_`, and do not start with a digit",
    )
