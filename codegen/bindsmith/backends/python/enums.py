"""The view of an enum."""

from operator import attrgetter

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.reserved import enumerator_names
from bindsmith.backends.python.text import (
    all_declared,
    class_header,
    declared,
    docstring,
    quoted,
    remark,
    wrapped,
)
from bindsmith.model.items import Enum

_DOC = attrgetter("doc")


def enum_view(enum: Enum, context: Context) -> str:
    name, members = context.names.of(enum), enumerator_names(enum)
    roots = context.names.roots(enum)
    options = [f"storage={context.types.integer(enum.type)}"]
    if enum.flags:
        options.append("flags=True")
    pairs = zip(members, enum.members, strict=True)
    entries = [f'"{own}": {member.value}' for own, member in pairs]
    options.append(wrapped("members={", entries, "}", 1, ","))
    if roots != members:
        renamed = [
            f'"{member}": {quoted(root) if root else None}'
            for member, root in zip(members, roots, strict=True)
            if root != member
        ]
        options.append(wrapped("roots={", renamed, "}", 1, ","))
    if enum.doc:
        options.append(f"doc={quoted(enum.doc)}")
    stub = context.stub
    if stub.is_new(name):
        _declare(enum, name, members, context)
    if new := stub.only_new(list(filter(None, roots))):
        stub.variables.append(all_declared(new, name))
    return context.define("enum", name, context.targets(enum), *options, lead="")


def _declare(enum: Enum, name: str, members: list[str], context: Context) -> None:
    hint = context.hints.within(members).item(enum)
    lines = []
    if any(map(_DOC, enum.members)):
        for own, member in zip(members, enum.members, strict=True):
            lines.append(declared(own, hint, 1))
            if member.doc:
                lines += filter(None, [remark(member.doc, member.deprecated)])
    elif members:
        lines.append(all_declared(members, hint, 1))
    base = context.types.helper("Flags" if enum.flags else "Enum")
    doc = docstring(enum.doc.strip() or "Any integer is a value.", 1, enum.deprecated)
    context.stub.add_class(class_header(name, base), doc, lines)
