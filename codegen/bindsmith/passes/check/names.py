"""Names are identifiers, and each means one thing."""

import re
from collections.abc import Iterable, Sequence

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import (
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
# As in C, where `struct stat` and `stat()` live side by side.
_TAGS = (Record, Opaque, Enum)


def check_names(items: Sequence[Item], log: Log) -> None:
    defined: dict[tuple[str, str], list[tuple[Node, Targets]]] = {}
    modules = set()

    def define(node: Node, item: Item) -> None:
        earlier = defined.setdefault((item.module, node.name), [])
        for other, targets in earlier:
            if _clash(node, other) and not set(targets).isdisjoint(item.targets):
                report_repeat(node, other, log)
                break
        earlier.append((node, item.targets))

    for item in items:
        if item.module not in modules and not _MODULE.fullmatch(item.module):
            hint = "join identifiers with dots, as in Graphics.Imaging"
            log.error(item.at_name(), f"`{item.module}` is not a module name", hint)
        modules.add(item.module)
        _check_identifier(item, log)
        if item.name in _NOT_FOR_TYPES and isinstance(item, TypeItem):
            message = f"`{item.name}` is built in"
            log.error(item.at_name(), message, "remove this definition, or rename it")
        define(item, item)
        _check_members(item, log)
        if isinstance(item, Enum):
            for member in item.members:
                if not member.scoped:
                    define(member, item)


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


def _check_members(owner: Node, log: Log) -> None:
    members: Iterable[Node] = members_of(owner)
    seen: dict[str, Node] = {}
    for member in members:
        _check_identifier(member, log)
        if isinstance(owner, Interface):
            _check_members(member, log)
        elif seen.setdefault(member.name, member) is not member:
            report_repeat(member, seen[member.name], log)


def _check_identifier(node: Node, log: Log) -> None:
    if not (node.name.isidentifier() and node.name.isascii()):
        log.error(
            node.at_name(),
            f"the name {node.name!r:.80} is not an identifier".replace("'", "`"),
            "use ASCII letters, digits and `_`, and do not start with a digit",
        )
