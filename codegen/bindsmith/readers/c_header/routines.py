"""Functions, function types and their parameters."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Callback, Convention, Function, Param
from bindsmith.model.names import unused_name
from bindsmith.model.targets import Target
from bindsmith.model.types import PRIMITIVES, VOID, Named, Pointer, Type, combined
from bindsmith.readers.c_header.abi import (
    require_known_attributes,
    require_known_origin,
    require_usual_call,
)
from bindsmith.readers.c_header.attributes import attributes_in, nonnull_in
from bindsmith.readers.c_header.clang_enums import (
    EXTERNAL_LINKAGE,
    HIDDEN_VISIBILITY,
    Availability,
    CallingConvention,
    Decl,
    Kind,
)
from bindsmith.readers.c_header.cursors import (
    attributes_of,
    children,
    definition_of,
    fields_of,
    name_of,
    printed,
    spelling_of,
    take,
)
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.names import identifier
from bindsmith.readers.c_header.sal import Annotations
from bindsmith.readers.c_header.scope import Inexpressible, Use
from bindsmith.readers.c_header.types import Types
from bindsmith.readers.c_header.unit import place_of_member

_CONVENTIONS: dict[int, Convention] = {
    CallingConvention.C: "c",
    CallingConvention.STDCALL: "system",
    CallingConvention.FASTCALL: "fastcall",
    CallingConvention.THISCALL: "thiscall",
    CallingConvention.WIN64: "microsoft",
    CallingConvention.SYSTEM_V: "sysv",
    CallingConvention.VECTORCALL: "vectorcall",
}
_NORETURN = re.compile(r"\b_Noreturn\b|\bnoreturn\b(?=\)|\])")


class Routines:
    def __init__(self, types: Types) -> None:
        self._types, self._scope = types, types.scope
        self.annotations = Annotations(types.scope.unit)
        #: A cache, by identity, of the parameter types that need no special handling.
        self._plain: dict[int, Type] = {}
        types.read_callback = self._callback_in_place

    def function(self, declarations: Sequence[Cursor]) -> Function:
        """Read a function from all of its declarations, as a later one may add an `asm` label."""
        last = declarations[-1]
        name, type_ = self._scope.name_of(last), clang.getCursorType(last)
        symbol = symbol_of(last, name, self._scope.target)
        inline = _is_defined_here(last)
        if clang.getCursorAvailability(last) == Availability.NOT_AVAILABLE:
            raise Inexpressible("it is marked unavailable")
        if self._scope.is_cpp or clang.Cursor_hasAttrs(last):
            require_c_linkage(last, symbol)
        if not inline and clang.getCursorLinkage(last) != EXTERNAL_LINKAGE:
            raise Inexpressible("it is static, and the header does not define it")
        for declaration in declarations:
            require_known_attributes(declaration, self._scope)
        own = (
            max(reversed(declarations), key=_named_parameters)
            if declarations[1:]
            else last
        )
        if clang.getCursorType(own).kind != type_.kind:
            own = last
        shape = self.free_signature(clang.getCursorType(own), Use(name, own))
        shape["params"] = _with_nonnull(shape["params"], declarations)
        if inline and shape["variadic"]:
            raise Inexpressible("a shim cannot pass `...` on to an inline function")
        if inline and symbol:
            raise Inexpressible(f"it is inline, and a shim cannot export `{symbol}`")
        if inline and self._scope.is_cpp:
            raise Inexpressible("it is inline in C++, and a shim is C")
        return Function(
            name=name,
            c_spelling=self._scope.qualified(last, name),
            symbol=symbol,
            inline=inline,
            exported=inline or is_exported(last),
            noreturn=_never_returns(last, shape["returns"]),
            **shape,
            **self._scope.describe(own),
        )

    def callback(self, type_: CType, use: Use, c_spelling: str = "") -> Callback:
        shape = self.free_signature(type_, use)
        if use.cursor is not None:
            described = self._scope.describe(use.cursor)
            shape |= described if c_spelling else {"place": described["place"]}
        return Callback(name=use.name, c_spelling=c_spelling, **shape)

    def free_signature(self, type_: CType, use: Use) -> dict[str, Any]:
        """The attributes that functions and callbacks share."""
        convention, target = convention_of(type_), self._scope.target
        if convention == "system" and not target.windows:
            raise Inexpressible("it is `stdcall`, which has a binding only on Windows")
        variadic = is_variadic(type_)
        params, returns = self.signature(type_, use)
        if variadic and not params:
            raise Inexpressible("it has `...` and no parameter before it")
        return {
            "params": params,
            "returns": returns,
            "convention": convention,
            "variadic": variadic,
        }

    def signature(self, type_: CType, use: Use) -> tuple[tuple[Param, ...], Type]:
        require_usual_call(type_, self._scope)
        if use.cursor and type_.kind not in Kind.FUNCTIONS:
            require_known_origin(use.cursor, self._scope)
        count = max(0, clang.getNumArgTypes(type_))
        cursors = _parameter_cursors(use, count)
        params: list[Param] = []
        names = [name_of(cursor) for cursor in cursors]
        place = self._scope.place_of(use.cursor) if use.cursor else None
        for position in range(count):
            if cursors:
                cursor, written = cursors[position], names[position]
                require_known_attributes(cursor, self._scope)
                own = clang.getCursorType(cursor)
            else:
                cursor, written, own = None, "", clang.getArgType(type_, position)
            name = identifier(written or unused_name(f"arg{position + 1}", names))
            here = place and place_of_member(place, written)
            if plain := self._plain.get(own.identity):
                params.append(Param(name=name, type=plain, place=here))
            else:
                inner = Use(f"{use.name}_{name}", cursor)
                params.append(self._param(name, own, inner, names, here))
        if cursors and place:
            params = self.annotations.apply(params, cursors, place)
        result = Use(f"{use.name}_result", use.cursor, use.taken + len(cursors))
        return tuple(params), self._types.of(clang.getResultType(type_), result)

    def _param(
        self,
        name: str,
        type_: CType,
        use: Use,
        siblings: list[str],
        place: Place | None,
    ) -> Param:
        canonical = (
            type_ if type_.kind in Kind.POINTERS else clang.getCanonicalType(type_)
        )
        if member := transparent_member(canonical):
            if clang.getCanonicalType(member).kind in Kind.ARRAYS:
                raise Inexpressible("it passes an array in a `transparent_union`")
            return self._param(name, member, replace(use, cursor=None), siblings, place)
        is_array = canonical.kind in Kind.ARRAYS
        array = self._types.structure_of(type_) if is_array else type_
        if array.kind not in Kind.ARRAYS:
            translated = self._types.of(type_, use)
            if self._types.is_settled(type_):
                self._plain[type_.identity] = translated
            return Param(name=name, type=translated, place=place)
        pointer = self._types.pointer_to(clang.getElementType(array), use)
        assert isinstance(pointer, Pointer)
        length: str | int | None = None
        bounds = re.findall(
            r"\[(?:(?:static|const|restrict) ?)*([^]]*)\]", spelling_of(canonical)
        )
        if all(bound.isdecimal() for bound in bounds[1:]):
            if array.kind == Kind.ARRAY:
                length = clang.getNumElements(array) or None
            elif bounds and bounds[0] and bounds[0] in siblings:
                length = identifier(bounds[0])
        const = bool(clang.isConstQualifiedType(canonical))
        qualifiers, element = pointer.qualifiers, pointer.target
        if const and clang.getElementType(array).kind in Kind.CHARS:
            element = PRIMITIVES["char"]
        if clang.isVolatileQualifiedType(canonical):
            qualifiers = combined(qualifiers, ("volatile",))
        return Param(
            name=name,
            type=Pointer(element, const, qualifiers),
            length=length,
            array=length is None,
            place=place,
        )

    def _callback_in_place(self, type_: CType, use: Use) -> Type:
        name = self._scope.names.invented(use.name)
        self._scope.items.append(self.callback(type_, replace(use, name=name)))
        return Named(name)


def symbol_of(cursor: Cursor, name: str, target: Target) -> str:
    """The item's symbol in the library. Empty if that is the same as the item's name."""
    if label := attributes_of(cursor).get(Decl.ASM_LABEL):
        # A label includes the object format's prefix, such as `_`. The model's symbols do not.
        written = name_of(label)
        if target.object_format == "macho" and not written.startswith(
            target.symbol_prefix
        ):
            raise Inexpressible(
                f"its `asm` label `{written}` is not the symbol of any C name"
            )
        symbol = written.removeprefix(target.symbol_prefix)
        return "" if symbol == identifier(name) else symbol
    return "" if name == identifier(name) else name


def is_exported(cursor: Cursor) -> bool:
    """Whether a shared library exports the symbol, going by its visibility."""
    return bool(clang.getCursorVisibility(cursor) != HIDDEN_VISIBILITY)


def require_c_linkage(cursor: Cursor, symbol: str) -> None:
    mangled = take(clang.Cursor_getMangling(cursor))
    is_mangled = mangled.lstrip("_").startswith(("Z", "?")) and name_of(cursor) not in (
        mangled,
        mangled[1:].partition("@")[0],
    )
    if is_mangled and not symbol and clang.getCursorLinkage(cursor) == EXTERNAL_LINKAGE:
        raise Inexpressible('its symbol is mangled as in C++; declare it `extern "C"`')


def convention_of(function: CType) -> Convention:
    canonical = clang.getCanonicalType(function)
    convention = _CONVENTIONS.get(clang.getFunctionTypeCallingConv(canonical))
    if convention is None:
        raise Inexpressible(f"the convention of `{spelling_of(canonical)}` is unknown")
    return convention


def is_variadic(function: CType) -> bool:
    """Whether it ends in `...`. `int f()` does not: it is called as `int f(void)` is."""
    canonical = clang.getCanonicalType(function)
    return canonical.kind == Kind.PROTOTYPED and bool(
        clang.isFunctionTypeVariadic(canonical)
    )


def transparent_member(record: CType) -> CType | None:
    """The type of a transparent union's first member, which is passed in its place."""
    if record.kind != Kind.RECORD:
        return None
    union = clang.getTypeDeclaration(record)
    if union.kind != Decl.UNION or not clang.Cursor_hasAttrs(union):
        return None
    if "transparent_union" not in attributes_in(printed(union)):
        return None
    first: CType = clang.getCursorType(fields_of(record)[0])
    return first


def _parameter_cursors(use: Use, count: int) -> list[Cursor]:
    """The declarations of a function type's parameters, if it is written with them.

    clang lists the parameters of a returned function before the function's own.
    """
    if use.cursor is None or not count:
        return []
    if not use.taken and clang.Cursor_getNumArguments(use.cursor) == count:
        return [clang.Cursor_getArgument(use.cursor, n) for n in range(count)]
    found = [child for child in children(use.cursor) if child.kind == Decl.PARAMETER]
    found = found[: len(found) - use.taken]
    return found[-count:] if len(found) >= count else []


def _with_nonnull(
    params: tuple[Param, ...], declarations: Sequence[Cursor]
) -> tuple[Param, ...]:
    """Marks the function pointers that `nonnull` or `_Nonnull` covers."""
    marked = list(params)
    named = [n for n, param in enumerate(params) if type(param.type) is Named]
    for function in declarations if named else ():
        type_ = clang.getCursorType(function)
        for position in named:
            if _is_function_pointer(clang.getArgType(type_, position)) and _is_nonnull(
                function, position
            ):
                marked[position] = replace(params[position], nonnull=True)
    return tuple(marked)


def _is_function_pointer(type_: CType) -> bool:
    canonical = clang.getCanonicalType(type_)
    if canonical.kind in Kind.POINTERS:
        canonical = clang.getPointeeType(canonical)
    return canonical.kind in Kind.FUNCTIONS


def _is_nonnull(function: Cursor, position: int) -> bool:
    count = clang.Cursor_getNumArguments(function)
    written = [printed(clang.Cursor_getArgument(function, n)) for n in range(count)]
    own = written[position] if position < count else ""
    # A `_Nonnull` further on belongs to one of the callback's own parameters.
    if re.search(r"^[^(]*(\([^()]*)?\b_Nonnull\b", own) or nonnull_in(own, 1):
        return True
    text = printed(function)
    for each in written:
        text = text.replace(each, "", 1) if nonnull_in(each, 1) else text
    return position in nonnull_in(text, position + 1)


def _named_parameters(function: Cursor) -> int:
    count = clang.Cursor_getNumArguments(function)
    return sum(
        bool(name_of(clang.Cursor_getArgument(function, n))) for n in range(count)
    )


def _is_defined_here(function: Cursor) -> bool:
    """Whether the header defines it. With GNU's `extern inline`, the library still does."""
    definition = definition_of(function)
    if definition is None:
        return False
    if not clang.Cursor_hasAttrs(definition):
        return True
    words = set(re.findall(r"\w+", printed(definition).partition("{")[0]))
    return not {"extern", "gnu_inline"} <= words


def _never_returns(function: Cursor, returns: Type) -> bool:
    if returns == VOID and spelling_of(clang.getCursorType(function)).endswith(
        "((noreturn))"
    ):
        return True
    if not clang.Cursor_hasAttrs(function) or returns != VOID:
        return False
    return bool(_NORETURN.search(printed(function).partition("{")[0]))
