"""Withholds what a header computes from a layout on which gcc and clang disagree.

clang has already folded each `sizeof`, `alignof` and `offsetof` into a number, so only the
reader can tell where a constant or an array's length came from.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.items import Alias, Callback, Enum, Item, Record
from bindsmith.passes.disputed import (
    CLANGS_MAX_ALIGN,
    dispute_over,
    disputed_types,
    withhold,
)
from bindsmith.passes.resolve import Resolved
from bindsmith.readers.c_header.clang_enums import Decl, Kind
from bindsmith.readers.c_header.cursors import children, fields_of, name_of, printed
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.probes import number_of
from bindsmith.readers.c_header.scope import Scope

_ALIGNMENT = re.compile(r"(?:lignas|aligned)\((.*)\)")
_VALUES = (Decl.ENUMERATOR, Decl.VARIABLE, Decl.FUNCTION)


def withhold_measures(
    scope: Scope,
    records: Mapping[str, Cursor],
    top_level: Sequence[Cursor],
    probes: Mapping[str, Cursor],
) -> None:
    """Drop each item or enumerator that measures a disputed type. A record becomes opaque.

    `records` has each record's declaration, and `probes` has each macro's variable.
    """
    if not scope.target.has_gcc:
        return
    _find_disputes(scope, records)
    if not scope.disputed:
        return
    values, measures = _values_by_name(top_level), Measures(scope, top_level)

    def cause_of_value(spelling: str) -> str:
        name = spelling.rpartition("::")[2]
        cursors = [probes[name]] if name in probes else values.get(name, [])
        return next(filter(None, map(measures.cause_of, cursors)), "")

    def cause_of(item: Item) -> str:
        if isinstance(item, Record):
            record = records.get(item.name)
            return measures.cause_of(_tag_of(record)) if record else ""
        if isinstance(item, Alias | Callback):
            typedef = scope.typedefs.get(item.c_spelling.rpartition("::")[2])
            return measures.cause_of(typedef) if typedef else ""
        return cause_of_value(item.c_spelling)

    roots: list[tuple[Item, str]] = []
    for position, item in enumerate(scope.items):
        if isinstance(item, Enum):
            kept = []
            for member in item.members:
                if cause := cause_of_value(member.c_spelling):
                    scope.skip(f"{item.name}.{member.name}", dispute_over(cause))
                else:
                    kept.append(member)
            scope.items[position] = replace(item, members=tuple(kept))
        elif cause := cause_of(item):
            roots.append((item, cause))
    if roots:
        api = withhold(_model_of(scope), scope.target, roots)
        scope.items = list(api.items)
        scope.skipped += api.skipped


def _model_of(scope: Scope) -> Resolved:
    return Resolved(Api(targets=(scope.target,), items=tuple(scope.items)))


def _find_disputes(scope: Scope, records: Mapping[str, Cursor]) -> None:
    for item in disputed_types(_model_of(scope), scope.target):
        if isinstance(item, Record) and item.name in records:
            scope.disputed[_identity(_tag_of(records[item.name]))] = item.name
        elif typedef := scope.typedefs.get(item.c_spelling):
            scope.disputed[_identity(typedef)] = item.name
    # A header may measure this type and never use it, and then it is not an item.
    widest = scope.typedefs.get("max_align_t")
    if widest and scope.target.max_align_is_disputed:
        type_ = clang.getCanonicalType(clang.getCursorType(widest))
        if CLANGS_MAX_ALIGN in map(name_of, fields_of(type_)):
            scope.disputed[_identity(_tag_of(widest))] = "max_align_t"


class Measures:
    """Follows a declaration's expressions to the layouts that they depend on."""

    def __init__(self, scope: Scope, top_level: Sequence[Cursor] = ()) -> None:
        self._scope = scope
        self._tags = {name_of(c): c for c in top_level if c.kind in Decl.RECORDS}
        #: The steps that are known to lead to no disputed type.
        self._harmless: set[tuple[int, bool]] = set()
        #: Each enumerator's predecessor, by identity.
        self._previous: dict[int, Cursor | None] = {}

    def cause_of(self, declaration: Cursor) -> str:
        """The name of a disputed type that the declaration measures, or "" if there is none."""
        disputed, seen = self._scope.disputed, set()
        # Each step is a declaration, and whether the layout of its type is measured.
        pending = [(declaration, False)] if disputed else []
        while pending:
            cursor, is_measured = pending.pop()
            step = cursor.identity, is_measured
            if step in seen or step in self._harmless:
                continue
            seen.add(step)
            if is_measured and (cause := disputed.get(_identity(cursor))):
                return cause
            pending += self._used_by(cursor)
            if is_measured:
                pending += ((part, True) for part in _parts_of(cursor))
        self._harmless |= seen
        return ""

    def _used_by(self, declaration: Cursor) -> Iterator[tuple[Cursor, bool]]:
        """The values that a declaration's expressions name, and the types that they measure."""
        pending = children(declaration)
        if declaration.kind == Decl.ENUMERATOR and not any(
            Decl.IMPLICIT_CAST <= each.kind < Decl.BODY for each in pending
        ):
            previous = self._before(declaration)
            yield from [(previous, False)] if previous else ()
        while pending:
            cursor = pending.pop()
            if cursor.kind == Decl.BODY or cursor.kind in Decl.TAGS:
                continue
            pending += (inner := children(cursor))
            if cursor.kind == Decl.REFERENCE:
                yield clang.getCursorReferenced(cursor), False
            elif cursor.kind == Decl.FIELD:
                yield cursor, False
            for type_ in self._measured_by(cursor, inner, declaration):
                yield from ((each, True) for each in _declaration_of(type_))

    def _measured_by(
        self, cursor: Cursor, inner: list[Cursor], owner: Cursor
    ) -> Iterator[CType]:
        if cursor.kind == Decl.SIZEOF:
            yield from (
                clang.getCursorType(each)
                for each in inner
                if not self._is_behind_pointer(each, cursor)
            )
        elif cursor.kind in (Decl.MEMBER_REFERENCE, Decl.MEMBER_ACCESS):
            field = clang.getCursorReferenced(cursor)
            yield clang.getCursorType(clang.getCursorSemanticParent(field))
        elif cursor.kind in (Decl.SUBSCRIPT, Decl.BINARY_OPERATOR):
            # A pointer moves by the size of what it points at.
            types = (clang.getCanonicalType(clang.getCursorType(c)) for c in inner)
            yield from (
                clang.getPointeeType(t) for t in types if t.kind == Kind.POINTER
            )
        elif cursor.kind == Decl.ALIGNED:
            # libclang shows an attribute's argument only as text.
            for word in re.findall(
                r"\w+", " ".join(_ALIGNMENT.findall(printed(owner)))
            ):
                if named := self._scope.typedefs.get(word) or self._tags.get(word):
                    yield clang.getCursorType(named)

    def _is_behind_pointer(self, operand: Cursor, sizeof: Cursor) -> bool:
        """Whether it is `sizeof(T *)`, which libclang shows like `sizeof(T)`.

        Only the value tells them apart, so `T` counts as measured if that could be its own.
        """
        type_, size = clang.getCursorType(operand), self._scope.target.pointer_size
        own = clang.Type_getSizeOf(type_), clang.Type_getAlignOf(type_)
        is_alone = operand.kind == Decl.TYPE_REFERENCE and len(children(sizeof)) == 1
        return is_alone and number_of(sizeof) == size and size not in own

    def _before(self, enumerator: Cursor) -> Cursor | None:
        if enumerator.identity not in self._previous:
            inside = children(clang.getCursorSemanticParent(enumerator))
            members = [each for each in inside if each.kind == Decl.ENUMERATOR]
            for member, previous in zip(members, (None, *members), strict=False):
                self._previous[member.identity] = previous
        return self._previous.get(enumerator.identity)


def _parts_of(declaration: Cursor) -> Iterator[Cursor]:
    """The declarations of the types that a record or a typedef holds by value."""
    if declaration.kind in Decl.TYPEDEFS:
        yield from _declaration_of(clang.getTypedefDeclUnderlyingType(declaration))
    elif declaration.kind in Decl.RECORDS:
        for field in fields_of(clang.getCursorType(declaration)):
            yield from _declaration_of(clang.getCursorType(field))


def _declaration_of(type_: CType) -> Iterator[Cursor]:
    """Yield the typedef or the record that a type, or each of its elements, is."""
    while type_.kind not in (Kind.TYPEDEF, Kind.RECORD):
        if type_.kind == Kind.ELABORATED:
            type_ = clang.Type_getNamedType(type_)
        elif type_.kind in Kind.ARRAYS:
            type_ = clang.getElementType(type_)
        elif (canonical := clang.getCanonicalType(type_)).kind != type_.kind:
            type_ = canonical
        else:
            return
    yield clang.getTypeDeclaration(type_)


def _values_by_name(top_level: Sequence[Cursor]) -> dict[str, list[Cursor]]:
    found, pending = defaultdict(list), list(top_level)
    while pending:
        cursor = pending.pop()
        if cursor.kind in _VALUES:
            found[name_of(cursor)].append(cursor)
        elif cursor.kind in (*Decl.GROUPS, *Decl.TAGS):
            pending += children(cursor)
    return found


def _tag_of(declaration: Cursor) -> Cursor:
    """The record that a declaration is, or is a typedef of."""
    type_ = clang.getCanonicalType(clang.getCursorType(declaration))
    tag: Cursor = clang.getTypeDeclaration(type_)
    return tag


def _identity(declaration: Cursor) -> int:
    identity: int = clang.getCanonicalCursor(declaration).identity
    return identity
