"""Records that own what they hold: tagged unions, and structs with `owned` handles."""

from collections.abc import Iterator
from typing import Literal
from weakref import WeakKeyDictionary

from msgspec import Struct

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.index import Index
from bindsmith.model.items import Enum, Field, Function, Handle, Interface, Item, Record
from bindsmith.model.types import Primitive, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.destructors import can_be_owned
from bindsmith.passes.calls.pointees import encoding_of, interface_of
from bindsmith.passes.calls.text_handles import (
    Misfit,
    is_integer,
    is_item,
    named_function,
    points_at,
    text_handle_of,
)
from bindsmith.passes.layout.scalars import integer_range

#: The numbers that a case may be. A `char` counts as an `i8`.
_NUMBERS = {*(f"{s}{bits}" for s in "iu" for bits in (8, 16, 32, 64)), "f32", "f64"}


class Step(Struct, frozen=True, gc=False):
    record: Record
    field: Field


#: The fields that lead from a record to a member, through anonymous records.
Path = tuple[Step, ...]


class Case(Struct, frozen=True, gc=False):
    """A member of a tagged union. `text` is a handle, and a `string` can only be read."""

    tag: int
    path: Path
    kind: Literal["number", "truth", "text", "string", "object"]
    #: The name of a number's type.
    number: str = ""
    item: Handle | Interface | None = None
    encoding: roles.Encoding | None = None

    @property
    def field(self) -> Field:
        return self.path[-1].field


class TaggedUnion(Struct, frozen=True, gc=False):
    tag: Path
    #: Sorted by tag. If several cases have the same type, a conversion from that type makes the
    #: first.
    cases: list[Case]
    clear: Function
    copy: Function | None


class OwnedField(Struct, frozen=True, gc=False):
    field: Field
    handle: Handle
    free: Function


#: A cache for `tagged_union_of`. Thousands of calls may ask about one union.
_UNIONS = WeakKeyDictionary[Index, dict[Record, TaggedUnion | None]]()


def is_holder(record: Item | None, index: Index) -> bool:
    """Whether a result of this type has an owner."""
    return bool(tagged_union_of(record, index) or owned_fields_of(record, index))


def tagged_union_of(record: Item | None, index: Index) -> TaggedUnion | None:
    """The tagged union that a record is, or None.

    A case that an overlay or a selection has made unusable is left out.
    """
    if type(record) is not Record or not record.clear or _is_foreign(record):
        return None
    known = _UNIONS.setdefault(index, {})
    if record not in known:
        try:
            known[record] = checked_union(record, index, [])
        except Misfit:
            known[record] = None
    return known[record]


def owned_fields_of(record: Item | None, index: Index) -> list[OwnedField]:
    if type(record) is not Record or _is_foreign(record):
        return []
    try:
        return [checked_field(record, f, index) for f in record.fields if f.owned]
    except Misfit:
        return []


def functions_of(item: Handle | Record, index: Index) -> list[Function]:
    """The functions that an item's conversions and owners call."""
    if type(item) is Handle:
        text = text_handle_of(item, index)
        return [text.new, text.length, text.free] if text else []
    if union := tagged_union_of(item, index):
        return [union.clear, union.copy or union.clear]
    return [each.free for each in owned_fields_of(item, index)]


def check_free_parts(record: Record, index: Index) -> None:
    """Raises `Misfit` unless each of `free_parts` takes one pointer or handle."""
    for name in record.free_parts:
        function = named_function(record, "free_parts", name, index)
        if [can_be_owned(param.type, index) for param in function.params] != [True]:
            hint = "name a function that takes only the pointer"
            raise Misfit(record, "free_parts", f"`{name}` cannot free a member", hint)


def checked_field(record: Record, field: Field, index: Index) -> OwnedField:
    handle = index.item_behind(field.type)
    if type(handle) is not Handle or not handle.free or handle.parent:
        hint = "give it the type of a handle that has `free` and no `parent`"
        raise Misfit(field, "owned", f"`{field.name}` cannot be owned", hint)
    if record.union or record.clear or any(f.bits is not None for f in record.fields):
        hint = "use it in a struct that has no `clear` and no bit-fields"
        raise Misfit(field, "owned", f"`{record.name}` cannot own a field", hint)
    free = named_function(handle, "free", handle.free, index)
    if [is_item(param.type, handle, index) for param in free.params] != [True]:
        hint = f"give its parameter the type `{handle.name}`"
        raise Misfit(field, "owned", f"`{free.name}` does not take the handle", hint)
    return OwnedField(field, handle, free)


def checked_union(record: Record, index: Index, faults: list[Misfit]) -> TaggedUnion:
    """Build a record's tagged union.

    Raises `Misfit` if the whole record is unfit. Errors in single cases are added to `faults`.
    """
    members = list(members_shown(record, index))
    tags = [path for path in members if path[-1].field.empty]
    if record.union or not record.clear or len(tags) != 1:
        hint = "give a struct `clear`, and one field that has `empty`"
        key = "clear" if record.clear else "copy" if record.copy else "free_parts"
        raise Misfit(record, key, f"`{record.name}` is no tagged union", hint)
    tag = tags[0][-1].field
    is_number = is_integer(tag.type, index) or type(index.item_behind(tag.type)) is Enum
    if not is_number or tag.bits is not None or 0 not in tag.empty:
        hint = "a tag is an integer or an enum, and `empty` has 0, which a new record holds"
        raise Misfit(tag, "empty", f"`{tag.name}` cannot be the tag", hint)
    for number in tag.empty:
        _require_fit(number, tag.type, tags[0], "empty", index)
    cases: list[Case] = []
    for path in members:
        try:
            if path[-1].field.case is not None:
                cases.append(_case(path, tag, cases, index))
        except Misfit as fault:
            faults.append(fault)
    return TaggedUnion(
        tags[0],
        sorted(cases, key=lambda case: case.tag),
        _taking(record, "clear", 1, index),
        _taking(record, "copy", 2, index) if record.copy else None,
    )


def members_shown(record: Record, index: Index) -> Iterator[Path]:
    pending: list[Path] = [(Step(record, field),) for field in record.fields]
    for path in pending:
        field = path[-1].field
        inner = index.item_behind(field.type, record.targets[0])
        if field.anonymous and type(inner) is Record:
            pending += [(*path, Step(inner, each)) for each in inner.fields]
        else:
            yield path


def _is_foreign(record: Record) -> bool:
    return bool(record.package or record.rust_type)


def _taking(record: Record, key: str, count: int, index: Index) -> Function:
    function = named_function(record, key, getattr(record, key), index)
    if [points_at(p.type, record, index) for p in function.params] != [True] * count:
        taken = "its address" if count == 1 else "the copy's address and the original's"
        hint = f"name a function that takes only {taken}"
        raise Misfit(record, key, f"`{function.name}` cannot {key} it", hint)
    return function


def _case(path: Path, tag: Field, earlier: list[Case], index: Index) -> Case:
    field = path[-1].field
    assert field.case is not None
    if field.case in (*tag.empty, *(each.tag for each in earlier)):
        message = f"the tag {field.case} already has a meaning"
        raise Misfit(field, "case", message, "give each case its own tag")
    case = None if field.bits is not None else _by_type(field.case, path, index)
    encodings = {each.encoding for each in (*earlier, case) if each} - {None}
    if case is None or len(encodings) > 1:
        hint = (
            "a case is a number of a fixed width, text in the units of the other cases,"
            " or an object; `truth` needs an integer"
        )
        raise Misfit(field, "case", f"`{field.name}` cannot be a case", hint)
    _require_fit(field.case, tag.type, path, "case", index)
    if field.truth is not None:
        _require_fit(field.truth, field.type, path, "truth", index)
    return case


def _require_fit(number: int, type_: Type, path: Path, key: str, index: Index) -> None:
    for target in path[0].record.targets:
        least, greatest = integer_range(str(index.underlying(type_, target)), target)
        if not least <= number <= greatest:
            hint = f"give a number from {least} to {greatest}"
            raise Misfit(path[-1].field, key, f"{number} does not fit `{type_}`", hint)


def _by_type(tag: int, path: Path, index: Index) -> Case | None:
    field = path[-1].field
    plain, item = index.unalias(field.type), index.item_behind(field.type)
    number = plain.name if type(plain) is Primitive else ""
    if field.truth is not None:
        is_usable = field.truth and number in _NUMBERS and number[0] != "f"
        return Case(tag, path, "truth", number) if is_usable else None
    if number in _NUMBERS or number == "char":
        return Case(tag, path, "number", number.replace("char", "i8"))
    if type(item) is Handle and (text := text_handle_of(item, index)):
        return Case(tag, path, "text", item=item, encoding=text.encoding)
    if field.string and (encoding := encoding_of(field.type, index)):
        return Case(tag, path, "string", encoding=encoding)
    interface = interface_of(field.type, index)
    if interface and index.lineage(interface, path[0].record.targets[0])[0] is IUNKNOWN:
        return Case(tag, path, "object", item=interface)
    return None
