"""Enums, and the constants of those that have no name."""

import re
from collections.abc import Iterator

from bindsmith.model.items import Constant, Enum, Enumerator
from bindsmith.model.targets import Target
from bindsmith.model.types import VOID, Primitive
from bindsmith.readers.c_header.clang_enums import Decl
from bindsmith.readers.c_header.comments import deprecation_of, doc_of
from bindsmith.readers.c_header.cursors import children, name_of, printed, spelling_of
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.names import identifier
from bindsmith.readers.c_header.scalars import fixed_width
from bindsmith.readers.c_header.scope import Inexpressible, Scope, Wanted
from bindsmith.readers.c_header.unit import HeaderFile, place_of_member

_FLAGS = re.compile(rb"DEFINE_ENUM_FLAG_OPERATORS\s*\(\s*(\w+)")
_INT, _INT_VALUES = Primitive("i32"), range(-(2**31), 2**31)


class Enums:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._flags: dict[HeaderFile, set[bytes]] = {}

    def read(self, wanted: Wanted) -> Enum:
        scope, cursor = self._scope, wanted.cursor
        type_ = _integer_type(cursor, scope.target)
        scoped = bool(clang.EnumDecl_isScoped(cursor))
        inside, described = children(cursor), scope.describe(cursor)
        place, has_docs = described["place"], scope.has_docs(cursor)
        members = [
            Enumerator(
                name=identifier(name) if scoped else scope.names.value(name),
                c_spelling=scope.qualified(member, name),
                value=_value(member, type_),
                scoped=scoped,
                doc=doc_of(member) if has_docs else "",
                deprecated=deprecation_of(member),
                place=place_of_member(place, name),
            )
            for member in inside
            if member.kind == Decl.ENUMERATOR and (name := name_of(member))
        ]
        file = scope.file_of(cursor)
        if file not in self._flags:
            self._flags[file] = set(_FLAGS.findall(file.data))
        return Enum(
            name=wanted.name,
            c_spelling=wanted.c_spelling,
            type=type_,
            members=tuple(members),
            flags=any(child.kind == Decl.FLAG_ENUM for child in inside)
            or wanted.name.encode() in self._flags[file],
            **described,
        )

    def constants(self, enum: Cursor) -> Iterator[Constant]:
        """The enumerators of an unnamed enum.

        As in C17, a value that fits an `int` has that type.
        """
        scope = self._scope
        may_be_int = not scope.is_cpp and ":" not in printed(enum).partition("{")[0]
        for member in children(enum):
            if member.kind == Decl.ENUMERATOR:
                name, own = name_of(member), _canonical_type(member)
                is_enum = clang.getTypeDeclaration(own).kind == Decl.ENUM
                type_ = (
                    _integer_type(enum, scope.target)
                    if is_enum
                    else fixed_width(own, scope.target)
                )
                value = _value(member, type_)
                yield Constant(
                    name=scope.names.value(name),
                    c_spelling=scope.qualified(member, name),
                    type=_INT if may_be_int and value in _INT_VALUES else type_,
                    value=value,
                    **scope.describe(member),
                )


def _canonical_type(cursor: Cursor) -> CType:
    canonical: CType = clang.getCanonicalType(clang.getCursorType(cursor))
    return canonical


def _integer_type(enum: Cursor, target: Target) -> Primitive:
    written = clang.getCanonicalType(clang.getEnumDeclIntegerType(enum))
    type_ = fixed_width(written, target)
    if type_ == VOID:
        raise Inexpressible(f"`{spelling_of(written)}` has no counterpart")
    if type_.name.endswith("128"):
        raise Inexpressible("an enum cannot be wider than 64 bits")
    return type_


def _value(member: Cursor, type_: Primitive) -> int:
    """An enumerator's value. libclang's signed getter would make a `bool` -1."""
    if type_.name[0] == "u":
        return int(clang.getEnumConstantDeclUnsignedValue(member))
    return int(clang.getEnumConstantDeclValue(member))
