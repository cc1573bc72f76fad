"""The view of a struct or a union."""

from msgspec import Struct

from bindsmith.backends.python.context import Context, StubClass
from bindsmith.backends.python.hints import Hints
from bindsmith.backends.python.names import field_names
from bindsmith.backends.python.text import (
    Annotated,
    Code,
    Group,
    call,
    docstring,
    fit,
    quoted,
    remark,
    subscript,
)
from bindsmith.backends.python.values import class_header
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Targets
from bindsmith.model.types import Primitive
from bindsmith.passes.storage import BitRun, Member, Storage, storage_by_target


class RecordView(Struct):
    decorator: str
    doc: str
    parts: list[str]


def record_views(record: Record, context: Context) -> list[RecordView]:
    """One for each way in which the targets store it."""
    name = context.names.of(record)
    if context.stub.is_new(name):
        context.stub.classes.append(_declaration(record, name, context))
    layouts, targets = context.package.layouts, context.package.api.targets
    return [
        _view(record, name, served, storage, context)
        for served, storage in storage_by_target(record, layouts, targets)
    ]


def _view(
    record: Record, name: str, targets: Targets, storage: Storage, context: Context
) -> RecordView:
    names, types = field_names(record), context.types
    parts: list[Code] = []
    for part in storage.parts:
        if isinstance(part, Member):
            member = quoted(names[id(part.field)]), types.spell(part.field.type)
            parts.append(call("", *member))
            continue
        bits = [
            call(
                "",
                quoted(names[id(bit.field)]),
                types.integer(bit.field.type),
                str(bit.shift),
                str(bit.width),
            )
            for bit in (part.fields if isinstance(part, BitRun) else ())
        ]
        parts.append(call(types.helper("Bits"), str(part.size), *bits))
    parts += _expectations(record, targets, context)

    options: list[Code] = ["union=True"] if record.union else []
    if storage.pack:
        options.append(f"pack={storage.pack}")
    if storage.align:
        options.append(f"align={storage.align}")
    if holders := [quoted(names[id(f)]) for f in record.fields if _is_holder(f)]:
        options.append(Group("anonymous=[", holders, "]"))
    return RecordView(
        context.define("record", name, targets, *options),
        docstring(record.doc, 1, record.deprecated),
        [fit(part, 2, ",") for part in parts],
    )


def _expectations(record: Record, targets: Targets, context: Context) -> list[Code]:
    served: dict[tuple[int, int, str, str], Targets] = {}
    for target in targets:
        layout = context.package.layouts.record(record, target)
        placed = zip(record.fields, layout.bit_offsets, strict=True)
        offsets = " ".join([str(bit // 8) for f, bit in placed if f.bits is None])
        passed = context.shared.passing.stand_in(record, target)
        key = layout.size, layout.align, offsets, passed
        served[key] = (*served.get(key, ()), target)
    return [
        call(
            context.types.helper("Expect"),
            context.shared.selectors(where),
            f"size={size}",
            f"align={align}",
            f'offsets="{offsets}"',
            *([f'passed="{passed}"'] if passed else []),
        )
        for (size, align, offsets, passed), where in served.items()
    ]


def _is_holder(field: Field) -> bool:
    return field.anonymous and field.bits is None


def _own_members(record: Record) -> dict[str, Field]:
    names = field_names(record)
    return {names[id(f)]: f for f in record.fields if _is_holder(f) or not f.anonymous}


def _all_members(record: Record, context: Context) -> dict[str, Field]:
    """With those that show through, named as the runtime names them."""
    members = _own_members(record)
    for holder in [field for field in members.values() if _is_holder(field)]:
        inner = context.index.item_behind(holder.type, record.targets[0])
        assert isinstance(inner, Record)
        for name, field in _all_members(inner, context).items():
            if not _is_holder(field):
                while name in members:
                    name += "_"
                members[name] = field
    return members


def _declaration(record: Record, name: str, context: Context) -> StubClass:
    members = _all_members(record, context)
    for twin in context.index.types[record.name]:
        is_twin = twin is not record and twin.module == record.module
        if is_twin and isinstance(twin, Record):
            members = members | _all_members(twin, context) | members
    hints = context.hints.within(members)
    lines: list[str] = []
    params: list[Code] = ["_self" if "self" in members else "self"]
    positional = len(_own_members(record))
    for position, (member, field) in enumerate(members.items()):
        gives, takes = _hints(field, hints, context)
        same = str(gives) == str(takes)
        hint = gives if same else subscript("_t.Field", gives, takes)
        lines.append(fit(Annotated(member, hint), 1))
        if doc := remark(field.doc, field.deprecated):
            lines.append(doc)
        if position == positional:
            params.append("*")
        params.append(Annotated(member, takes, " = ..."))
    lines.append(fit(Group("def __init__(", params, ") -> None: ..."), 1))
    kind = "Union" if record.union else "Structure"
    doc = record.doc or ("A union." if record.union else "A struct.")
    header = class_header(name, f"_c.{kind}")
    return StubClass(header, docstring(doc, 1, record.deprecated), lines)


def _hints(field: Field, hints: Hints, context: Context) -> tuple[Code, Code]:
    behind = context.index.unalias(field.type)
    if field.bits is not None and behind in (Primitive("char"), Primitive("wchar")):
        return hints.builtin("int"), hints.builtin("int")
    return hints.value(field.type), hints.assigned(field.type)
