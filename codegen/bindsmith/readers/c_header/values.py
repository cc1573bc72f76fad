"""The values of constants, whether macros or `const` variables."""

from collections.abc import Callable, Iterator
from math import isinf, isnan

from bindsmith.model.items import Value
from bindsmith.model.targets import Target
from bindsmith.model.types import PRIMITIVES, Pointer, Type
from bindsmith.passes.layout import primitive_extent
from bindsmith.readers.c_header import scalars
from bindsmith.readers.c_header.clang_enums import Decl, Kind
from bindsmith.readers.c_header.cursors import fields_of, name_of
from bindsmith.readers.c_header.interfaces import guid_text
from bindsmith.readers.c_header.libclang import CType, Cursor, clang
from bindsmith.readers.c_header.probes import number_of, pointer_source, units_of
from bindsmith.readers.c_header.scope import Inexpressible

_MOST_NUMBERS = 1 << 16
_WIDE_PREFIXES = {"L": "wchar", "u": "char16", "U": "char32"}

#: Builds a value from the answers to a question's expressions, in order.
Assemble = Callable[[Iterator[int | float]], Value]


def text_of(expression: Cursor, target: Target) -> tuple[Type, Value] | None:
    literal = pointer_source(expression)
    if literal.kind != Decl.STRING:
        return None
    unit = _WIDE_PREFIXES.get(name_of(literal).partition('"')[0], "char")
    if unit == "wchar":
        size = clang.Type_getSizeOf(clang.getElementType(clang.getCursorType(literal)))
        if size != primitive_extent(unit, target).size:
            unit = {1: "char", 2: "char16", 4: "char32"}[size]
    type_, units = Pointer(PRIMITIVES[unit], const=True), units_of(literal)
    if unit == "char":
        return type_, bytes(units)
    try:
        text = "".join(map(chr, units)).encode("utf-16", "surrogatepass")
        return type_, text.decode("utf-16")
    except (ValueError, OverflowError):
        raise Inexpressible("its text is not Unicode") from None


def plain_value(variable: Cursor, expression: Cursor, canonical: CType) -> Value | None:
    """A constant's value, or None if it takes another compilation to find."""
    if canonical.kind in (*Kind.POINTERS, Kind.NULLPTR):
        source = pointer_source(expression)
        address = 0 if source.kind in Decl.NULL_POINTERS else number_of(source)
        return address if isinstance(address, int) else None
    if canonical.kind == Kind.LONG_DOUBLE or clang.Type_getSizeOf(canonical) > 8:
        return None
    number = number_of(variable)
    return (
        bool(number) if number is not None and canonical.kind == Kind.BOOL else number
    )


class Question:
    """Splits a wide or compound value into expressions that libclang can evaluate."""

    def __init__(self, expression: str, canonical: CType) -> None:
        self.parts: list[str] = []
        #: Set by `assemble` if a `long double` in the value had to be rounded to a `double`.
        self.is_rounded = False
        self.assemble = self._ask(expression, canonical)

    def _ask(self, expression: str, canonical: CType) -> Assemble:
        parts = self.parts
        if len(parts) > _MOST_NUMBERS:
            raise Inexpressible(f"it has more than {_MOST_NUMBERS} elements")
        if canonical.kind in (Kind.RECORD, Kind.ARRAY):
            inner = [self._ask(*member) for member in _members(expression, canonical)]
            if scalars.is_guid(canonical):
                return lambda numbers: guid_text(
                    [int(next(numbers)) for _ in range(11)]
                )
            return lambda numbers: tuple(assemble(numbers) for assemble in inner)
        if canonical.kind in Kind.POINTERS:
            parts.append(f"(__INTPTR_TYPE__)({expression})")
        elif canonical.kind == Kind.LONG_DOUBLE:
            parts.append(f"(double)({expression})")
            parts.append(f"({expression}) == (double)({expression})")
            return self._long_double
        elif canonical.kind not in (
            *scalars.BY_KIND,
            Kind.ENUM,
        ) and not scalars.is_char8(canonical):
            raise Inexpressible("a constant cannot be complex or a vector")
        elif clang.Type_getSizeOf(canonical) > 8:
            signed = "unsigned " if scalars.is_unsigned(canonical) else ""
            parts.append(f"({signed}long long)(({expression}) >> 64)")
            parts.append(f"(unsigned long long)({expression})")
            return lambda numbers: int(next(numbers)) << 64 | int(next(numbers))
        else:
            parts.append(expression)
        if canonical.kind == Kind.BOOL:
            return lambda numbers: bool(next(numbers))
        return next

    def _long_double(self, numbers: Iterator[int | float]) -> float:
        nearest, is_exact = next(numbers), next(numbers)
        if not is_exact and not isnan(nearest):
            if isinf(nearest) or abs(nearest) < 2.3e-308:
                raise Inexpressible("its value is outside the range of a double")
            self.is_rounded = True
        return nearest


def _members(expression: str, canonical: CType) -> Iterator[tuple[str, CType]]:
    if canonical.kind == Kind.ARRAY:
        element = clang.getElementType(canonical)
        for position in range(clang.getNumElements(canonical)):
            yield f"({expression})[{position}]", element
        return
    is_union = clang.getTypeDeclaration(canonical).kind == Decl.UNION
    for field in fields_of(canonical):
        name = name_of(field)
        if (
            is_union
            or not name.isidentifier()
            or clang.getFieldDeclBitWidth(field) >= 0
        ):
            raise Inexpressible("a constant cannot hold a union or a bit-field")
        yield f"({expression}).{name}", clang.getCanonicalType(
            clang.getCursorType(field)
        )
