"""Finds the attributes that gcc obeys and clang ignores. Only clang's warnings show them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from bindsmith.model.diagnostics import failure
from bindsmith.readers.c_header.attributes import bare_name, is_harmless
from bindsmith.readers.c_header.clang_enums import Decl
from bindsmith.readers.c_header.cursors import children
from bindsmith.readers.c_header.libclang import Cursor, Location, clang
from bindsmith.readers.c_header.unit import HeaderFile, Unit

#: Maps a declaration's position to an ignored attribute of it that may change its ABI.
Ignored = dict[tuple[HeaderFile, int], str]

_BYTE_ORDER = "scalar_storage_order"
WARNINGS = (
    *("-Wsystem-headers", "-Wunknown-pragmas"),
    *("-Wunknown-attributes", "-Wignored-attributes"),
)
#: A header may turn these warnings off by pragma, under their own names or a group's.
_SILENCED = re.compile(
    rb'"-W(?=(?:(?:unknown-|ignored-)?(?:attributes|pragmas)|all|most|everything)\\?")'
)
#: In C++ clang knows `transparent_union`, and ignores it.
_ATTRIBUTE = re.compile(r"unknown attribute '([\w:]+)'|'(_*transparent_union_*)' attr")
#: Every target is little-endian.
_USUAL_ORDER = re.compile(rf'\w*{_BYTE_ORDER}(_*\("little-endian"|little|default)')
_BOUNDARY = re.compile(rb'/\*.*?\*/|//[^\n]*|"[^"\n]*"|(?P<end>[;{}])', re.DOTALL)


def may_ignore_attributes(unit: Unit) -> bool:
    """Whether `ignored_attributes` may find anything. This saves most headers a compilation."""
    if not unit.has_warnings or any(
        _SILENCED.search(f.data) for f in unit.files.values()
    ):
        return True
    for location, message in unit.diagnostics():
        if message.startswith("unknown pragma"):
            if unit.text_at(location).startswith(_BYTE_ORDER):
                return True
        elif (found := _ATTRIBUTE.match(message)) and not is_harmless(
            bare_name(found[1] or found[2])
        ):
            return True
    return False


def ignored_attributes(
    source: str, arguments: Sequence[str], files: dict[str, HeaderFile]
) -> Ignored:
    """Find the ignored attributes by compiling the headers with warnings on.

    `files` has every file that the headers include.
    """
    edited = {
        file: _SILENCED.sub(b'"-X', file.data)
        for file in files.values()
        if _SILENCED.search(file.data)
    }
    attributes: dict[HeaderFile, list[tuple[int, str]]] = {}
    #: Each pragma, and whether it reverses the order of bytes.
    pragmas: list[tuple[Location, bool]] = []
    only = ("-Wno-everything", *WARNINGS)
    with Unit(
        source, arguments, files, warnings=only, bodies=False, edited=edited
    ) as unit:
        for location, message in unit.diagnostics():
            if message.startswith("unknown pragma"):
                if (text := unit.text_at(location)).startswith(_BYTE_ORDER):
                    pragmas.append((location, not _USUAL_ORDER.match(text)))
            elif found := _ATTRIBUTE.match(message):
                name = bare_name(found[1] or found[2])
                is_usual = name == _BYTE_ORDER and _USUAL_ORDER.search(
                    unit.text_at(location)
                )
                if not is_harmless(name) and not is_usual:
                    file, offset = unit.position(location)
                    attributes.setdefault(file, []).append((offset, name))
        ignored: Ignored = {}
        if attributes:
            in_order = {file: sorted(some) for file, some in attributes.items()}
            _assign(unit, unit.top_level(), in_order, ignored)
        if any(reverses for _, reverses in pragmas):
            for record in _records(unit.top_level()):
                if _is_reversed(record, pragmas):
                    ignored[unit.where(record)] = _BYTE_ORDER
    return ignored


def _assign(
    unit: Unit,
    cursors: Sequence[Cursor],
    attributes: dict[HeaderFile, list[tuple[int, str]]],
    ignored: Ignored,
) -> set[int]:
    """Assign each attribute to the declarations that contain it or stand next to it.

    Returns the offsets of the attributes that were assigned.
    """
    taken: set[int] = set()
    for cursor in (c for c in cursors if c.kind <= Decl.USING_ALIAS):
        extent = clang.getCursorExtent(cursor)
        file, start = unit.position(clang.getRangeStart(extent))
        end = unit.position(clang.getRangeEnd(extent))[1]
        near = _near(file, start, end, attributes.get(file, []))
        if not near:
            continue
        inner: set[int] = set()
        if cursor.kind in (*Decl.GROUPS, *Decl.RECORDS):
            inner = _assign(unit, children(cursor), attributes, ignored)
        elif cursor.kind in (*Decl.TYPEDEFS, Decl.FIELD, Decl.VARIABLE):
            # An attribute inside a record that the declaration defines belongs to that record.
            for record in _records(children(cursor)):
                inner |= _assign(unit, children(record), attributes, ignored)
        taken.update(offset for offset, _ in near)
        for offset, name in near if cursor.kind not in Decl.GROUPS else ():
            if offset not in inner:
                ignored.setdefault(unit.where(cursor), name)
    return taken


def _near(
    file: HeaderFile, start: int, end: int, attributes: list[tuple[int, str]]
) -> list[tuple[int, str]]:
    """The attributes inside a span, and those next to it with no `;` or brace in between."""

    def is_joined(left: int, right: int) -> bool:
        found = _BOUNDARY.finditer(file.data, left, right)
        return not any(each["end"] for each in found)

    first, last = bisect_left(attributes, (start, "")), bisect_left(
        attributes, (end, "")
    )
    while first and is_joined(attributes[first - 1][0], start):
        first -= 1
    while last < len(attributes) and is_joined(end, attributes[last][0]):
        last += 1
    return attributes[first:last]


def _records(cursors: Sequence[Cursor]) -> Iterator[Cursor]:
    """The records among these, at any depth."""
    pending = list(cursors)
    while pending:
        cursor = pending.pop()
        if cursor.kind in Decl.RECORDS:
            yield cursor
        if cursor.kind in (*Decl.GROUPS, *Decl.RECORDS):
            pending += children(cursor)


def _is_reversed(record: Cursor, pragmas: list[tuple[Location, bool]]) -> bool:
    if not hasattr(clang, "isBeforeInTranslationUnit"):
        message = f"`#pragma {_BYTE_ORDER}` needs libclang 20 or later"
        raise failure(message, "use the libclang that comes with Bindsmith")
    end = clang.getRangeEnd(clang.getCursorExtent(record))
    for location, reverses in reversed(pragmas):
        if clang.isBeforeInTranslationUnit(location, end):
            return reverses
    return False
