"""The view of a struct or a union."""

from itertools import compress

from bindsmith.backends.python.context import Builder, Context
from bindsmith.backends.python.fields import (
    field_hints,
    is_holder,
    member_type,
    own_members,
    shown_members,
)
from bindsmith.backends.python.reserved import field_names
from bindsmith.backends.python.text import (
    WIDTH,
    Annotated,
    call,
    class_header,
    declared,
    docstring,
    fit,
    parameter,
    quoted,
    remark,
    signature,
    subscript,
    wrapped,
)
from bindsmith.backends.python.types import NO_ATOMICS
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Targets
from bindsmith.passes.storage import BitRun, Member, Storage, storage_by_target

_MARGIN = "\n        "


def record_views(record: Record, context: Context) -> list[Builder]:
    """One for each way in which the targets store it."""
    name, names = context.names.of(record), field_names(record)
    if context.stub.is_new(name):
        _declare(record, name, names, context)
    layouts, targets = context.package.layouts, context.package.api.targets
    for field in record.fields if record.name in context.index.qualified else ():
        if reason := _limit(field, context):
            context.skip(f"{record.name}.{field.name}", reason, context.targets(record))
    return [
        _view(record, name, names, served, storage, context)
        for served, storage in storage_by_target(record, layouts, targets)
    ]


def _is_volatile_bits(field: Field, context: Context) -> bool:
    qualifiers = context.index.qualifiers(field.type, field.qualifiers)
    return field.bits is not None and bool(qualifiers)


def _limit(field: Field, context: Context) -> str:
    """What Python cannot do with a volatile or an atomic field."""
    if _is_volatile_bits(field, context) and not field.anonymous:
        return "it is a volatile bit-field, which ctypes cannot access as C does"
    is_atomic = "atomic" in context.index.qualifiers(field.type, field.qualifiers)
    return NO_ATOMICS if is_atomic else ""


def _view(
    record: Record,
    name: str,
    names: dict[str, str],
    targets: Targets,
    storage: Storage,
    context: Context,
) -> Builder:
    types = context.types
    lines = ["return ["]
    for part in storage.parts:
        if type(part) is Member:
            own = f'"{names[part.field.name]}"'
            type_ = member_type(part.field, record, names, context)
            line = f"({own}, {type_}),"
            lines.append(
                line if len(line) <= WIDTH - 8 else fit(call("", own, type_), 2, ",")
            )
            continue
        bits = [
            call(
                "",
                quoted(names[bit.field.name]),
                types.integer(bit.field.type),
                str(bit.shift),
                str(bit.width),
            )
            for bit in (part.fields if isinstance(part, BitRun) else ())
            if not _is_volatile_bits(bit.field, context)
        ]
        assert not isinstance(part, Member)
        lines.append(fit(call(types.helper("Bits"), str(part.size), *bits), 2, ","))
    lines += _expectations(record, targets, context)

    options = ["union=True"] if record.union else []
    if storage.pack:
        options.append(f"pack={storage.pack}")
    if storage.align:
        options.append(f"align={storage.align}")
    options += [f'sizeof="{names[f.name]}"' for f in record.fields if f.default]
    if holders := [f for f in record.fields if f.anonymous and is_holder(f)]:
        quoted_names = [f'"{names[holder.name]}"' for holder in holders]
        options.append(wrapped("anonymous=[", quoted_names, "]", 1, ","))
    return (
        context.define("record", name, targets, *options),
        docstring(record.doc, 1, record.deprecated),
        _MARGIN.join(lines) + "\n    ]",
    )


def _expectations(record: Record, targets: Targets, context: Context) -> list[str]:
    shared = context.shared
    layouts = context.package.layouts.on_targets(record, targets)
    stand_ins = shared.passing.stand_ins(record, targets)
    is_plain = [field.bits is None for field in record.fields]
    key = targets, layouts, *is_plain, *stand_ins.items()
    if known := shared.expectations.get(key):
        return known
    offsets = {
        bits: " ".join([str(bit // 8) for bit in compress(bits, is_plain)])
        for bits in {layout.bit_offsets for layout in layouts}
    }
    served: dict[tuple[int, int, str, str], Targets] = {}
    for target, layout in zip(targets, layouts, strict=True):
        passed = stand_ins.get(target, "")
        facts = layout.size, layout.align, offsets[layout.bit_offsets], passed
        served[facts] = (*served.get(facts, ()), target)
    lines, head = [], context.types.helper("Expect") + "("
    for (size, align, placed, passed), where in served.items():
        items = [shared.selectors(where), f"size={size}", f"align={align}"]
        items.append(f'offsets="{placed}"')
        items += [f'passed="{passed}"'] if passed else []
        lines.append(wrapped(head, items, "),", 2))
    shared.expectations[key] = lines
    return lines


def _declare(
    record: Record, name: str, names: dict[str, str], context: Context
) -> None:
    own = own_members(record, names)
    members = shown_members(record, own, context)
    for twin in context.index.types[record.name]:
        if twin is not record and twin.module == record.module and type(twin) is Record:
            others = own_members(twin, field_names(twin))
            members = members | shown_members(twin, others, context) | members
    members = {n: f for n, f in members.items() if not _is_volatile_bits(f, context)}
    own = {n: f for n, f in own.items() if n in members}
    hints = context.hints.within(members)
    lines: list[str] = []
    params = ["_self" if "self" in members else "self"]
    for member, field in members.items():
        hint, takes = field_hints(field, record, hints, context)
        lines.append(declared(member, hint, 1))
        if field.doc:
            lines += filter(None, [remark(field.doc, field.deprecated)])
        params.append(parameter(member, takes, 1, " = ..."))
        if field.tag and field in record.fields:
            cases = subscript("_y.Union", *hints.payloads(record), "_y.NoReturn")
            alias = context.names.companion(record, "Cases")
            context.stub.variables.append(fit(Annotated(alias, cases, joint=" = ")))
    if len(own) < len(members):
        params.insert(1 + len(own), "*")
    lines.append(signature("__init__", params, "None", 1))
    kind = "Union" if record.union else "Structure"
    doc = record.doc.strip() or ("A union." if record.union else "A struct.")
    header = class_header(name, f"_c.{kind}")
    context.stub.add_class(header, docstring(doc, 1, record.deprecated), lines)
