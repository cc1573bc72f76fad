"""Structs and unions, with their nested types hoisted out."""

from collections.abc import Mapping

from msgspec.structs import replace

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Field, Record
from bindsmith.model.targets import Targets
from bindsmith.model.types import PRIMITIVES, Named
from bindsmith.readers.win32 import conventions, schema
from bindsmith.readers.win32.corrections import CORRECTIONS, TaggedUnion
from bindsmith.readers.win32.members import Members, Needs, deprecation, leaf_of
from bindsmith.readers.win32.namespaces import Namespace
from bindsmith.readers.win32.size_fields import starts_with_size

_STORAGE_BITS = {f"{sign}{bits}": bits for sign in "iu" for bits in (8, 16, 32, 64)}


class Records:
    def __init__(
        self, namespace: Namespace, module: str, members: Members, needs: Needs
    ) -> None:
        self._needs = needs
        self._namespace = namespace
        self._module = module
        self._members = members
        #: Each hoisted name, with the parent and field that it was given for.
        self._owners: dict[str, tuple[str, str]] = {}

    def convert(self, record: schema.Record, place: Place) -> list[Record]:
        """Converts a record. Its nested types come first in the result."""
        found: list[Record] = []
        targets = conventions.targets_of(record.architectures)
        self._add(_with_true_fields(record), record.name, {}, targets, place, found)
        if union := CORRECTIONS.tagged_unions.get(record.name):
            found = self._as_tagged_union(found, union)
        if owned := CORRECTIONS.owned_fields.get(record.name):
            fields = (replace(f, owned=f.name in owned) for f in found[-1].fields)
            found[-1] = replace(found[-1], fields=tuple(fields))
        return [*found[:-1], *_aligned(found[-1])]

    def _as_tagged_union(self, found: list[Record], union: TaggedUnion) -> list[Record]:
        """Marks the tag and the cases of a tagged union. `found` is its nested types, then itself."""
        if not (clear := self._needs.helper(self._namespace, union.clear)):
            return found

        def marked(field: Field) -> Field:
            empty = union.empty if field.name == union.tag else ()
            case, truth = union.cases.get(field.name), union.truths.get(field.name)
            return replace(field, empty=empty, case=case, truth=truth)

        found = [replace(r, fields=tuple(map(marked, r.fields))) for r in found]
        copy = self._needs.helper(self._namespace, union.copy)
        parts = (self._needs.helper(self._namespace, name) for name in union.free_parts)
        keys = {"clear": clear, "copy": copy, "free_parts": tuple(filter(None, parts))}
        return [*found[:-1], replace(found[-1], **keys)]

    def _add(
        self,
        record: schema.Record,
        name: str,
        outer: Mapping[str, Named],
        targets: Targets,
        place: Place,
        found: list[Record],
    ) -> set[str]:
        """Appends a record and its nested types to `found`. Returns its visible members' names."""
        own = {
            child.name: Named(self._hoisted(name, record, child), self._module)
            for child in record.nested_types
        }
        scope = {**outer, **own}
        shown = {
            own[child.name]: self._add(
                child, own[child.name].name, scope, targets, place, found
            )
            for child in record.nested_types
        }
        fields = [
            self._members.field(f, record.fields, scope, place) for f in record.fields
        ]
        if mended := CORRECTIONS.field_types.get(name):
            fields = [
                replace(f, type=PRIMITIVES[mended[f.name]]) if f.name in mended else f
                for f in fields
            ]
        if not outer and starts_with_size(record, self._needs):
            fields[0] = replace(fields[0], default="sizeof")
        if any(member.bit_fields for member in record.fields):
            fields = _with_bit_fields(record, fields)
        visible = _show_members(fields, shown) if shown or outer else set()
        found.append(
            Record(
                name=name,
                module=self._module,
                targets=targets,
                fields=tuple(fields),
                union=isinstance(record, schema.Union),
                pack=record.packing_size or CORRECTIONS.packings.get(name),
                nested=bool(outer),
                deprecated=deprecation(record.attrs),
                place=place,
            )
        )
        return visible

    def _hoisted(self, parent: str, record: schema.Record, child: schema.Record) -> str:
        users = (f.name for f in record.fields if leaf_of(f.type).name == child.name)
        owner = parent, next(users, child.name)
        name = "_".join(owner)
        while (
            name in self._namespace.names
            or self._owners.setdefault(name, owner) != owner
        ):
            name += "_"
        return name


def _with_true_fields(record: schema.Record) -> schema.Record:
    """Restore a first field that win32json lost, or a last array that it made a pointer."""
    if lost := CORRECTIONS.lost_fields.get(record.name):
        ((name, nested),) = lost.items()
        has_type = any(child.name == nested for child in record.nested_types)
        if has_type and all(field.name != name for field in record.fields):
            first = schema.Member(name, schema.ApiRef(nested, api=""))
            return replace(record, fields=(first, *record.fields))
    if record.name in CORRECTIONS.trailing_arrays and record.fields:
        *others, last = record.fields
        if type(last.type) is schema.PointerTo:
            last = replace(last, type=schema.Array(last.type.child))
            return replace(record, fields=(*others, last))
    return record


def _aligned(record: Record) -> list[Record]:
    """Gives a record the alignment that the data lacks, on the targets that have it."""
    known = CORRECTIONS.alignments.get(record.name)
    if not known or all(field.name != known.field for field in record.fields):
        return [record]
    where = conventions.targets_of(known.only)
    aligned = tuple(target for target in record.targets if target in where)
    if aligned == record.targets:
        return [replace(record, align=known.align)]
    if not aligned:
        return [record]
    others = tuple(t for t in conventions.described(record.targets) if t not in where)
    return [
        replace(record, targets=others),
        replace(record, targets=aligned, align=known.align),
    ]


def _with_bit_fields(record: schema.Record, fields: list[Field]) -> list[Field]:
    """Replaces each storage field by its bit-fields, which then fill all of it."""
    names = [f.name for f in fields] + [
        b.name for m in record.fields for b in m.bit_fields
    ]
    if type(record) is schema.Union or len(set(names)) < len(names):
        return fields
    result = []
    for member, field in zip(record.fields, fields, strict=True):
        size = _STORAGE_BITS.get(str(field.type), 0)
        parts, end = [], 0
        for bits in sorted(member.bit_fields, key=lambda bits: bits.offset):
            if bits.offset != end:
                parts.append(_gap(field, end, bits.offset))
            parts.append(replace(field, name=bits.name, bits=bits.width))
            end = bits.offset + bits.width
        if parts and end != size:
            parts.append(_gap(field, end, size))
        # Widths that overlap or overflow cannot be trusted.
        result += parts if parts and all((p.bits or 0) > 0 for p in parts) else [field]
    return result


def _gap(storage: Field, start: int, end: int) -> Field:
    name = f"{storage.name}_{start}"
    return replace(storage, name=name, bits=end - start, anonymous=True)


def _show_members(fields: list[Field], shown: Mapping[Named, set[str]]) -> set[str]:
    """Marks the fields that C leaves unnamed, where that repeats no name."""
    taken = {field.name for field in fields}
    for position, field in enumerate(fields):
        if isinstance(field.type, Named) and conventions.is_anonymous(field.name):
            inner = shown.get(field.type)
            if inner is not None and taken.isdisjoint(inner):
                fields[position] = replace(field, anonymous=True)
                taken |= inner
    return taken - {field.name for field in fields if field.anonymous}
