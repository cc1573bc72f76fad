"""The view of an enum."""

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.reserved import enumerator_names
from bindsmith.backends.python.text import (
    Code,
    Group,
    class_header,
    declared,
    docstring,
    prefixed,
    quoted,
    remark,
)
from bindsmith.model.items import Enum


def enum_view(enum: Enum, context: Context) -> str:
    name, members = context.names.of(enum), enumerator_names(enum)
    roots = context.names.roots(enum)
    options: list[Code] = [prefixed("storage=", context.types.integer(enum.type))]
    if enum.flags:
        options.append("flags=True")
    pairs = list(zip(members, enum.members, strict=True))
    entries = [f'"{own}": {member.value}' for own, member in pairs]
    options.append(Group("members={", entries, "}"))
    if roots != members:
        renamed = [
            f'"{member}": {quoted(root) if root else None}'
            for member, root in zip(members, roots, strict=True)
            if root != member
        ]
        options.append(Group("roots={", renamed, "}"))
    if enum.doc:
        options.append(f"doc={quoted(enum.doc)}")
    stub = context.stub
    if stub.is_new(name):
        hint = context.hints.within(members).item(enum)
        lines = []
        for own, member in pairs:
            lines.append(declared(own, hint, 1))
            if member.doc:
                lines += filter(None, [remark(member.doc, member.deprecated)])
        base = context.types.helper("Flags" if enum.flags else "Enum")
        doc = docstring(
            enum.doc.strip() or "Any integer is a value.", 1, enum.deprecated
        )
        stub.classes.append((class_header(name, base), doc, lines))
    stub.variables += [
        declared(root, name) for root in roots if root and stub.is_new(root)
    ]
    return context.define("enum", name, context.targets(enum), *options, lead="")
