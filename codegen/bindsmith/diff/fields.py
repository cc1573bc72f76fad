"""Pairing the members of two records, and comparing each pair."""

import re
from collections.abc import Callable, Hashable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.contracts import LENGTHS, compare_lengths
from bindsmith.diff.members import Member
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.side import key_of
from bindsmith.diff.types import Relation, note_type, relate
from bindsmith.diff.words import code
from bindsmith.model.diagnostics import counted
from bindsmith.model.items import Field, Record
from bindsmith.model.sizes import renamed
from bindsmith.model.types import VOID, Array, Pointer, Type
from bindsmith.passes.layout import is_signed

#: Two inner records that are still to be compared, and the member path that leads to them.
Inner = tuple[Record, Record, str]

DECLARATOR_FACTS = annotations("array", "string", "optional")

_RESERVED = re.compile(
    r"_*([a-z]{1,4}(?=[A-Z]))?(?i:reserved|rsvd|unused|padding|pad|spare)[_\d]*"
)


class Members(Struct):
    pairs: list[tuple[Member, Member]]
    removed: list[Member]
    added: list[Member]
    #: The reserved fields that were removed or shrank to make room for new fields.
    reserved: list[Member] = []


def pair_members(
    context: DiffContext, olds: list[Member], news: list[Member]
) -> Members:
    by_name = {member.name: member for member in news}
    removed = [member for member in olds if member.name not in by_name]
    pairs = [(old, by_name.pop(old.name)) for old in olds if old.name in by_name]
    members = Members(pairs, removed, list(by_name.values()))
    if members.removed and members.added:
        _pair_renamed(context, members, lambda member: (member.offset, member.width))
        if len(olds) == len(news):
            # Offsets may have shifted, because of a type that grew.
            positions = {id(m): n for side in (olds, news) for n, m in enumerate(side)}
            _pair_renamed(context, members, lambda member: positions[id(member)])
    if members.added:
        shrunk = [old for old, new in members.pairs if new.width < old.width]
        members.reserved = list(filter(_is_reserved, members.removed + shrunk))
        if any(map(_is_reserved, members.removed)):
            # The remaining reserved fields may have been renumbered.
            moved = (
                o
                for o, n in members.pairs
                if o.offset != n.offset and o.width == n.width
            )
            members.reserved += filter(_is_reserved, moved)
        names = {member.name for member in members.reserved}
        members.removed = [old for old in members.removed if old.name not in names]
        members.pairs = [pair for pair in members.pairs if pair[0].name not in names]
    return members


def _is_reserved(member: Member) -> bool:
    return bool(_RESERVED.fullmatch(member.name))


def _pair_renamed(
    context: DiffContext, members: Members, place: Callable[[Member], Hashable]
) -> None:
    free: dict[Hashable, list[Member]] = {}
    for member in reversed(members.added):
        free.setdefault(place(member), []).append(member)
    paired = set()
    for old in members.removed:
        heirs = free.get(place(old))
        if heirs and _is_renamed(context, old, heirs[-1]):
            members.pairs.append((old, heirs.pop()))
            paired |= set(map(id, members.pairs[-1]))
    members.removed = [old for old in members.removed if id(old) not in paired]
    members.added = [new for new in members.added if id(new) not in paired]


def _is_renamed(context: DiffContext, old: Member, new: Member) -> bool:
    return (
        _is_reserved(old) <= _is_reserved(new)
        and old.field.bits == new.field.bits
        and relate(context, old.field.type, new.field.type) < Relation.BROKEN
    )


def compare_field_facts(
    context: DiffContext,
    old: Field,
    new: Field,
    name: str,
    new_names: Mapping[str, str],
) -> None:
    """Compare a field's annotations, which is everything but its name, type and position."""
    compare_lengths(context, old, new, name, new_names)
    judged = ("type", "qualifiers", "bits", "align", "packed", "cases", *LENGTHS)
    rules = DECLARATOR_FACTS | annotations(
        "tag", "default", "cursor", "computed_length"
    )
    if old.default and (new.default is None or "sizeof" in (old.default, new.default)):
        # Programs that relied on the default would now pass a different value.
        rules["default"] = source.WRAPPER_CHANGED
    # With `chain`, Python refuses values that it accepted for a plain `void*`.
    rules["chain"] = source.WRAPPER_CHANGED
    if old.computed_length is not None:
        old = replace(old, computed_length=renamed(old.computed_length, new_names))
        if new.computed_length is not None:
            rules["computed_length"] = abi.LENGTH_CHANGED
    if old.cursor:
        old = replace(old, cursor=new_names.get(old.cursor, old.cursor))
        rules["cursor"] = abi.LENGTH_CHANGED if new.cursor else source.WRAPPER_CHANGED
    if old.string and type(context.old.index.unalias(old.type)) is Array:
        # Programs may use the text accessors that `string` gives an array.
        rules["string"] = source.WRAPPER_CHANGED
    context.remaining(old, new, name, *judged, rules=rules)
    _compare_cases(context, old, new, name)


def compare_fields(
    context: DiffContext,
    old: Member,
    new: Member,
    name: str,
    effects: str,
    inner: list[Inner],
) -> bool:
    """Compare two fields, and return whether there is a break.

    The break's message includes `effects`, which says how the record's layout changed.
    Inner records are appended to `inner`, to be compared later.
    """
    before, after = old.field, new.field
    if old.name != new.name:
        context.note(
            source.FIELD_RENAMED, after, name, f"is renamed to {code(new.name)}"
        )
    elif [field.name for field in old.within] != [field.name for field in new.within]:
        path = ".".join(field.name for field in (*new.within, after))
        text = f"keeps its name, and in Rust is now {code(path)}"
        context.note(source.FIELD_REGROUPED, after, name, text)
    qualifiers = before.qualifiers, after.qualifiers
    if records := _inner_records(context, before.type, after.type):
        inner.append((*records, name))
        if before.qualifiers == after.qualifiers:
            return False
    relation = relate(context, before.type, after.type, qualifiers=qualifiers)
    detail = effects if relation is Relation.BROKEN else ""
    if before.bits and after.bits and _changes_sign(context, before.type, after.type):
        relation, detail = Relation.BROKEN, effects or "its bits read with another sign"
    is_broken = relation is Relation.BROKEN
    note_type(
        context,
        relation,
        (before.type, after.type),
        after,
        name,
        detail=detail,
        qualifiers=qualifiers,
    )
    if before.bits != after.bits:
        text = f"changes from {_width(before)} to {_width(after)}"
        if old.width != new.width or effects:
            context.note(abi.BIT_WIDTH_CHANGED, after, name, text, effects)
            return True
        context.note(source.KIND_CHANGED, after, name, text, languages=source.STATIC)
    return is_broken


def _changes_sign(context: DiffContext, old: Type, new: Type) -> bool:
    target = context.target
    before = context.old.index.underlying(old, target)
    after = context.new.index.underlying(new, target)
    return is_signed(str(before), target) != is_signed(str(after), target)


def _width(field: Field) -> str:
    return counted(field.bits, "bit") if field.bits else "a whole field"


def _compare_cases(context: DiffContext, old: Field, new: Field, name: str) -> None:
    """Compare the cases of two tagged pointers."""
    added = {case.name: case for case in new.cases}
    for case in old.cases:
        member = f"{name}.{case.name}"
        if heir := added.pop(case.name, None):
            relation = relate(context, Pointer(case.type), Pointer(heir.type))
            note_type(context, relation, (case.type, heir.type), heir, member)
            context.remaining(case, heir, member, "type")
        else:
            text = "is no longer a case"
            context.note(source.WRAPPER_CHANGED, new, member, text)
    payloads = [context.old.index.unalias(case.type) for case in old.cases]
    for case in added.values():
        member, payload = f"{name}.{case.name}", context.new.index.unalias(case.type)
        if payload != VOID and payloads.count(payload) == 1:
            text = f"is added, so {code(case.type)} alone no longer picks a tag"
            context.note(
                source.WRAPPER_CHANGED, case, member, text, "", ("rust", "c", "python")
            )
        else:
            context.note(compatible.MEMBER_ADDED, case, member, "is added")


def _inner_records(
    context: DiffContext, old: Type, new: Type
) -> tuple[Record, Record] | None:
    """The records that two fields hold, if at least one of them is an inner record."""
    while isinstance(old, Array) and isinstance(new, Array):
        if old.length != new.length:
            return None
        old, new = old.element, new.element
    before = context.old.index.item_behind(old, context.target)
    after = context.new.index.item_behind(new, context.target)
    if isinstance(before, Record) and isinstance(after, Record):
        is_inner = (
            key_of(before) in context.old.inner or key_of(after) in context.new.inner
        )
        return (before, after) if is_inner else None
    return None
