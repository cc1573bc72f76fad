"""The view of a struct or a union."""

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
    Code,
    Group,
    Hinted,
    call,
    class_header,
    docstring,
    fit,
    quoted,
    remark,
    signature,
    subscript,
)
from bindsmith.model.items import Record
from bindsmith.model.targets import Targets
from bindsmith.passes.storage import BitRun, Member, Storage, storage_by_target

_MARGIN = "\n        "


def record_views(record: Record, context: Context) -> list[Builder]:
    """One for each way in which the targets store it."""
    name, names = context.names.of(record), field_names(record)
    if context.stub.is_new(name):
        _declare(record, name, names, context)
    layouts, targets = context.package.layouts, context.package.api.targets
    return [
        _view(record, name, names, served, storage, context)
        for served, storage in storage_by_target(record, layouts, targets)
    ]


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
        ]
        assert not isinstance(part, Member)
        lines.append(fit(call(types.helper("Bits"), str(part.size), *bits), 2, ","))
    lines += _expectations(record, targets, context)

    options: list[Code] = ["union=True"] if record.union else []
    if storage.pack:
        options.append(f"pack={storage.pack}")
    if storage.align:
        options.append(f"align={storage.align}")
    if holders := [f for f in record.fields if f.anonymous and is_holder(f)]:
        options.append(
            Group("anonymous=[", [f'"{names[f.name]}"' for f in holders], "]")
        )
    return (
        context.define("record", name, targets, *options),
        docstring(record.doc, 1, record.deprecated),
        _MARGIN.join(lines) + "\n    ]",
    )


def _expectations(record: Record, targets: Targets, context: Context) -> list[str]:
    shared, lay_out = context.shared, context.package.layouts.record
    layouts = [lay_out(record, target) for target in targets]
    stand_ins = shared.passing.stand_ins(record, targets)
    key = (targets, *map(id, layouts), *stand_ins.items())
    if known := shared.expectations.get(key):
        return known
    served: dict[tuple[int, int, str, str], Targets] = {}
    for target, layout in zip(targets, layouts, strict=True):
        placed = zip(record.fields, layout.bit_offsets, strict=True)
        offsets = " ".join([str(bit // 8) for f, bit in placed if f.bits is None])
        facts = layout.size, layout.align, offsets, stand_ins.get(target, "")
        served[facts] = (*served.get(facts, ()), target)
    expectations = [
        call(
            context.types.helper("Expect"),
            shared.selectors(where),
            f"size={size}",
            f"align={align}",
            f'offsets="{offsets}"',
            *([f'passed="{passed}"'] if passed else []),
        )
        for (size, align, offsets, passed), where in served.items()
    ]
    lines = shared.expectations[key] = [fit(part, 2, ",") for part in expectations]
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
    hints = context.hints.within(members)
    lines: list[str] = []
    keywords, params = list(members), []
    for member, field in members.items():
        hint, takes = field_hints(field, record, hints, context)
        lines.append(hint.after(member, 1))
        if field.doc:
            lines += filter(None, [remark(field.doc, field.deprecated)])
        params.append(takes)
        if field.tag and field in record.fields:
            cases = subscript("_y.Union", *hints.payloads(record), "_y.NoReturn")
            alias = context.names.companion(record, "Cases")
            context.stub.variables.append(fit(Annotated(alias, cases, joint=" = ")))
    this = ["_self" if "self" in members else "self"]
    if len(own) < len(members):
        keywords.insert(len(own), "*")
        params.insert(len(own), Hinted(""))
    lines.append(signature("__init__", this, keywords, params, [], "None", 1))
    kind = "Union" if record.union else "Structure"
    doc = record.doc.strip() or ("A union." if record.union else "A struct.")
    header = class_header(name, f"_c.{kind}")
    context.stub.classes.append((header, docstring(doc, 1, record.deprecated), lines))
