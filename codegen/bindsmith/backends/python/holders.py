"""Views of the records that own what they hold."""

from msgspec import Struct

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.fields import Fields
from bindsmith.backends.python.types import SIMPLE
from bindsmith.model.items import Record
from bindsmith.model.types import Pointer
from bindsmith.passes.calls.holders import Case, owned_fields_of, tagged_union_of


class CaseView(Struct, frozen=True, gc=False):
    tag: int
    name: str
    kind: str
    ctype: str
    truth: int | None


class VariantView(Struct, frozen=True, gc=False):
    tag: str
    empty: tuple[int, ...]
    cases: list[CaseView]
    clear: str
    copy: str
    knows_destructors: bool


def variant_view(
    record: Record, fields: Fields, context: Context
) -> VariantView | None:
    union = None if context.package.raw else tagged_union_of(record, context.index)
    if union is None:
        return None
    tag, native = union.tag[-1].field, context.types.native
    cases = [
        CaseView(
            case.tag,
            fields.name_of(case.field),
            case.kind,
            _class_of(case, context),
            case.field.truth,
        )
        for case in union.cases
    ]
    copy = native(union.copy) if union.copy else "None"
    functions = native(union.clear), copy, bool(record.free_parts)
    return VariantView(fields.name_of(tag), tag.empty, cases, *functions)


def owned_fields(record: Record, fields: Fields, context: Context) -> dict[str, str]:
    """The destructor of each field that a result owns."""
    found = [] if context.package.raw else owned_fields_of(record, context.index)
    return {fields.name_of(f.field): context.types.native(f.free) for f in found}


def _class_of(case: Case, context: Context) -> str:
    if case.item:
        return context.types.item(case.item)
    if type(text := context.index.unalias(case.field.type)) is Pointer:
        return context.types.unit(text.target)
    return f"_c.{SIMPLE[case.number]}"
