"""A set's table of facts, as a Python expression."""

from collections.abc import Iterator, Sequence

from bindsmith.backends.python.instructions.names import Names, field_names
from bindsmith.backends.python.text import (
    Code,
    Group,
    call,
    group,
    listed,
    prefixed,
    quoted,
)
from bindsmith.model.instructions import MARKS, Entry, Instruction, Operand, size_of
from bindsmith.passes.instructions import Family, Kind, Set, facts_of


def set_facts(own: Set, family: Family, names: Names) -> Group:
    instructions = [
        call("_rt.Info", *_entry(entry), *_roles(own, entry), f"type={classes[0]}")
        for entry, classes in zip(own.instructions, names.classes[own], strict=True)
    ]
    return call(
        "SET = _rt.SetInfo",
        "_base.SET" if own.base else _encoding(family),
        "Code",
        *(f"{key}={quoted(text)}" for key, text in own.facts.items()),
        prefixed("kinds=", listed([_kind(kind, names) for kind in own.kinds.values()])),
        prefixed("instructions=", listed(instructions)),
    )


def _encoding(family: Family) -> Group:
    encoding, header = family.encoding, family.encoding.header
    fields = zip(header, field_names(header), strict=True)
    lists = {
        "header": [str(size_of(field.type, encoding)) for field in header],
        "header_names": [quoted(field.name) for field in header],
        "id_bounds": [quoted(name) for field, name in fields if field.id_bound],
    }
    return call(
        "_rt.Encoding",
        f"byte_order={quoted(encoding.byte_order)}",
        f"magic=0x{encoding.magic or 0:X}",
        *(prefixed(f"{key}=", listed(items)) for key, items in lists.items()),
        *(f"{key}={value}" for key, value in {**family.sizes, **family.flags}.items()),
    )


def _kind(kind: Kind, names: Names) -> Group:
    items: list[Code] = [quoted(kind.name), quoted(kind.category), str(kind.size)]
    if kind.enumerants:
        entries = [call("_rt.Info", *_entry(entry)) for entry in kind.enumerants]
        items += [listed(entries), f"type={names.types[kind]}"]
    if kind.parts:
        items.append(prefixed("parts=", _operands(kind.node.parts)))
    if kind.has_params:
        items.append("has_params=True")
    return call("_rt.KindInfo", *items)


def _entry(entry: Entry) -> Iterator[Code]:
    yield from (quoted(entry.name), str(entry.value))
    if entry.operands:
        yield _operands(entry.operands)
    for key, fact in facts_of(entry).items():
        if isinstance(fact, tuple):
            yield prefixed(f"{key}=", listed([quoted(text) for text in fact]))
        else:
            yield f"{key}={quoted(fact) if isinstance(fact, str) else fact}"


def _roles(own: Set, entry: Instruction) -> Iterator[str]:
    role = own.role_of(entry)
    if role.subject is not None:
        yield f"subject={role.subject}"
    if role.imports is not None:
        yield f"imports={role.imports}"
    if declares := entry.declares:
        variant = role.format if declares.number == "float" else role.signed
        yield f'declares=("{declares.number}", {role.bits}, {variant})'


def _operands(operands: Sequence[Operand]) -> Group:
    pairs = [f'"{o.name}": "{o.kind}{MARKS[o.quantifier]}"' for o in operands]
    return group("{", pairs, "}")
