"""Checks a HAT file's TOML against its other half, the C declarations."""

import os
import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from bindsmith.model.diagnostics import BindsmithError, Diagnostic, Log, Place
from bindsmith.model.items import Function, Item, Param
from bindsmith.model.targets import Target
from bindsmith.model.types import (
    Pointer,
    Primitive,
    Type,
    innermost,
    pointee_qualifiers,
)
from bindsmith.passes.layout import is_signed, primitive_extent
from bindsmith.readers.c_header.clang_enums import (
    EXTERNAL_LINKAGE,
    CallingConvention,
    Decl,
    Kind,
)
from bindsmith.readers.c_header.cursors import children, name_of, spelling_of
from bindsmith.readers.c_header.installation import installation
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.scalars import BY_KIND
from bindsmith.readers.c_header.unit import Unit
from bindsmith.readers.sources import TextSource, depends_on

# The system's headers differ between machines, and may be for another target.
_SYSTEM_INCLUDE = re.compile(r"^[ \t]*#[ \t]*include[ \t]*<.*", re.MULTILINE)
_OPTIONS = (
    *("-ffreestanding", "-nostdlibinc", "-fms-extensions"),
    *("-include", "stdint.h", "-include", "stddef.h", "-include", "stdbool.h"),
    *("-Dfloat16_t=uint16_t", "-Dbfloat16_t=uint16_t"),
)
_MOST_ERRORS = 5
_CONVENTIONS = {
    CallingConvention.STDCALL: "system",
    CallingConvention.FASTCALL: "fastcall",
    CallingConvention.VECTORCALL: "vectorcall",
}
_GOES_BY_TOML = "the TOML is used; mend whichever half is wrong"


def compare_halves(
    items: Sequence[Item],
    source: TextSource,
    target: Target,
    clang_args: Sequence[str],
    log: Log,
) -> list[Item]:
    """Warn of each difference. An argument becomes writable if either half says it is written."""
    try:
        installation()
    except BindsmithError as error:
        (fault,) = error.diagnostics
        message = (
            f"only the TOML is used, and the C half is not checked: {fault.message}"
        )
        log.warnings.append(Diagnostic(message, fault.hint, source.name))
        return list(items)
    text = _SYSTEM_INCLUDE.sub("", source.text).replace("\0", " ")
    options = [
        f"--target={target.clang_triple}",
        f"-I{source.path.parent}",
        *_OPTIONS,
        *clang_args,
    ]
    # `Unit` encodes its source with `os.fsencode`, which undoes this and gives clang UTF-8.
    given = os.fsdecode(text.encode())
    includes = "include" in text or bool(clang_args)
    with Unit(given, ["-x", "c", *options], macros=includes) as as_c:
        if as_c.errors():
            with Unit(given, ["-x", "c++", *options], macros=includes) as as_cpp:
                if not as_cpp.errors():
                    return _Halves(as_cpp, text, source, target, log).compare(items)
        return _Halves(as_c, text, source, target, log).compare(items)


def _points_at_volatile(type_: CType) -> bool:
    while type_.kind in Kind.POINTERS:
        type_ = clang.getPointeeType(type_)
        if clang.isVolatileQualifiedType(type_):
            return True
    return False


class _Halves:
    def __init__(
        self, unit: Unit, text: str, source: TextSource, target: Target, log: Log
    ) -> None:
        self._unit, self._target, self._log = unit, target, log
        self._source = TextSource(source.path)
        self._starts = [
            0,
            *accumulate(len(line) + 1 for line in text.encode().split(b"\n")),
        ]
        self._is_abi_in_doubt = False
        self._declared: dict[str, Cursor] = {}
        pending = unit.top_level()[::-1]
        while pending:
            cursor = pending.pop()
            if cursor.kind == Decl.LINKAGE:
                pending += children(cursor)[::-1]
            elif cursor.kind == Decl.FUNCTION:
                self._declared.setdefault(name_of(cursor), cursor)
            elif cursor.kind == Decl.INCLUDE and clang.getIncludedFile(cursor):
                depends_on(unit.file(clang.getIncludedFile(cursor)).path)

    def _place(self, offset: int) -> Place:
        line = bisect_right(self._starts, offset)
        return Place(self._source, (line, offset - self._starts[line - 1] + 1))

    def compare(self, items: Sequence[Item]) -> list[Item]:
        unit = self._unit
        for file, offset, message in unit.errors()[:_MOST_ERRORS]:
            place = self._place(offset) if file is unit.main else Place(file, (offset,))
            message = f"the C half does not compile: {message}"
            self._log.warn(place, message, "the TOML is used")
        described = {item.name for item in items}
        for name, cursor in self._declared.items():
            file, offset = unit.where(cursor)
            is_exported = clang.getCursorLinkage(cursor) == EXTERNAL_LINKAGE
            if name not in described and file is unit.main and is_exported:
                message = f"the TOML does not describe `{name}`, so it has no binding"
                self._log.warn(self._place(offset), message, "add it under `functions`")
        return [self._compared(i) if isinstance(i, Function) else i for i in items]

    def _compared(self, function: Function) -> Function:
        """The function as it is bound. It is unsafe if the halves call it differently."""
        self._is_abi_in_doubt = False
        function = self._function(function)
        return replace(function, safe=False) if self._is_abi_in_doubt else function

    def _function(self, function: Function) -> Function:
        name, cursor = function.name, self._declared.get(function.name)
        if cursor is None:
            self._differs(function.at_name(), f"the C half does not declare `{name}`")
            return function
        type_ = clang.getCanonicalType(clang.getCursorType(cursor))
        if not self._agrees(function.returns, result := clang.getResultType(type_)):
            halves = (
                f"`{function.returns}` in the TOML and `{spelling_of(result)}` in C"
            )
            self._abi_differs(function.at("return"), f"`{name}` returns {halves}")
        convention = _CONVENTIONS.get(clang.getFunctionTypeCallingConv(type_), "c")
        conventions = {convention, function.convention}
        if len(conventions) > 1 and (
            "fastcall" in self._target.other_conventions or "vectorcall" in conventions
        ):
            halves = f"`{function.convention}` in the TOML and `{convention}` in C"
            self._abi_differs(
                function.at("calling_convention"), f"`{name}` is called as {halves}"
            )
        count, ours = max(0, clang.getNumArgTypes(type_)), len(function.params)
        if count != ours:
            message = f"`{name}` has {ours} arguments in the TOML and {count} in C"
            self._abi_differs(function.at("arguments"), message)
            return function
        names = [name_of(clang.Cursor_getArgument(cursor, n)) for n in range(count)]
        listed = [param.name for param in function.params]
        if names != listed and sorted(names) == sorted(listed):
            message = f"C orders the arguments of `{name}` as {', '.join(names)}"
            self._abi_differs(function.at("arguments"), message)
            return function
        params = (
            self._param(param, clang.getArgType(type_, position), name)
            for position, param in enumerate(function.params)
        )
        return replace(function, params=tuple(params))

    def _param(self, param: Param, theirs: CType, owner: str) -> Param:
        subject, ours = f"`{param.name}` of `{owner}`", param.type
        if not self._agrees(ours, theirs):
            halves = f"`{ours}` in the TOML and `{spelling_of(theirs)}` in C"
            self._abi_differs(param.at("declared_type"), f"{subject} is {halves}")
        elif isinstance(ours, Pointer):
            if _points_at_volatile(theirs) and not pointee_qualifiers(ours):
                message = f"{subject} is volatile in C and not in the TOML"
                self._differs(param.at("declared_type"), message)
            is_const = bool(clang.isConstQualifiedType(clang.getPointeeType(theirs)))
            if is_const and param.direction == "in":
                return replace(param, type=replace(ours, const=True))
            if is_const:
                message = f"{subject} is written in the TOML and const in C"
                self._differs(param.at("usage"), message)
            elif ours.const:
                message = f"{subject} is a const input in the TOML and writable in C"
                hint = "it is bound as `input_output`; mend whichever half is wrong"
                self._log.warn(param.at("declared_type"), message, hint)
                writable = replace(ours, const=False)
                return replace(param, type=writable, direction="inout")
        return param

    def _differs(self, place: Place | None, message: str) -> None:
        self._log.warn(place, message, _GOES_BY_TOML)

    def _abi_differs(self, place: Place | None, message: str) -> None:
        self._is_abi_in_doubt = True
        hint = "the TOML is used, and Rust's call is `unsafe`; mend whichever half is wrong"
        self._log.warn(place, message, hint)

    def _agrees(self, ours: Type, theirs: CType) -> bool:
        is_behind_pointer = isinstance(ours, Pointer)
        while isinstance(ours, Pointer):
            if theirs.kind not in Kind.POINTERS:
                return False
            ours, theirs = ours.target, clang.getPointeeType(theirs)
            while theirs.kind in Kind.ARRAYS:
                theirs = clang.getElementType(theirs)
        if theirs.kind == Kind.VOID and is_behind_pointer:
            return True
        other = BY_KIND.get(theirs.kind)
        return other is not None and self._stored(other) == self._stored(
            innermost(ours)
        )

    def _stored(self, type_: object) -> object:
        assert isinstance(type_, Primitive)
        if type_.name in ("void", "bool", "f32", "f64", "longdouble"):
            return type_
        size = primitive_extent(type_.name, self._target).size
        return size, is_signed(type_.name, self._target)
