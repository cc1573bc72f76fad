"""C's rules for the types of expressions: promotions, conversions and literals."""

import struct
from collections.abc import Iterable
from typing import assert_never

from bindsmith.model import expressions as syntax
from bindsmith.model.expressions import COMPARISONS, Expression
from bindsmith.model.index import Index
from bindsmith.model.items import (
    Callback,
    Constant,
    Enum,
    Enumerator,
    Function,
    Item,
    Record,
)
from bindsmith.model.targets import Target
from bindsmith.model.types import (
    BOOL,
    HRESULT,
    INTEGERS,
    PRIMITIVES,
    VOID,
    Array,
    Named,
    Pointer,
    Primitive,
    Type,
    element_of,
)
from bindsmith.passes.layout import Layouts, primitive_extent
from bindsmith.passes.layout.scalars import is_signed
from bindsmith.passes.macros import typed as t
from bindsmith.passes.macros.typed import Typed, ValueType

_TEXT = Pointer(PRIMITIVES["char"], const=True)
#: The types that a literal may have, by its suffix. The first that holds it is its type.
_LITERALS = {
    "": ("i32", "u32", "i64", "u64"),
    "u": ("u32", "u64"),
    "l": ("long", "ulong", "i64", "u64"),
    "ul": ("ulong", "u64"),
    "ll": ("i64", "u64"),
    "ull": ("u64",),
}
_Named = tuple[Constant | Enum, Enumerator | None]


class Mistyped(Exception):
    """Raised, with the reason, for a body that is invalid or that bindings cannot express."""


class Unknown(Mistyped):
    """Raised for a body that uses an unknown name."""

    def __init__(self, name: str, what: str) -> None:
        super().__init__(f"`{name}` is not {what} of this API")
        self.name = name


def named_values(items: Iterable[Item]) -> dict[str, list[_Named]]:
    """Each constant, and each enumerator with its enum, by name."""
    values: dict[str, list[_Named]] = {}
    for item in items:
        if type(item) is Constant:
            values.setdefault(item.name, []).append((item, None))
        elif type(item) is Enum:
            for member in item.members:
                if not member.scoped:
                    values.setdefault(member.name, []).append((item, member))
    return values


class Symbols:
    """The names that bodies can use. A body sees only those of its own module."""

    def __init__(self, items: Iterable[Item], index: Index, layouts: Layouts) -> None:
        self.index, self.layouts = index, layouts
        self.values = named_values(items)

    def typed_body(self, function: Function, target: Target) -> Typed:
        """Type a function's body, and convert it to the return type. Raises `Mistyped`."""
        assert function.body is not None
        typer = Typer(self, function, target)
        for param in function.params:
            typer.value_type(param.type)
        result = typer.value_type(function.returns)
        return typer.assigned(typer.of(function.body), result, "the result")


class Typer:
    """Types the expressions in one function, on one target."""

    def __init__(self, symbols: Symbols, function: Function, target: Target) -> None:
        self._symbols, self._function, self._target = symbols, function, target
        self._index, self._layouts = symbols.index, symbols.layouts
        self._int, self._bool = self._primitive("i32"), self.value_type(BOOL)
        self._void = self.value_type(VOID)

    def value_type(self, type_: Type) -> ValueType:
        target = self._target
        behind = self._index.underlying(type_, target)
        item = self._index.item_behind(behind, target)
        if type(behind) is Pointer or type(item) is Callback:
            kind: t.Kind = "callback" if item else "pointer"
            return ValueType(type_, behind, kind, 8 * target.pointer_size)
        if type(item) is Record:
            return ValueType(type_, behind, "record")
        if behind == VOID:
            return ValueType(type_, behind, "void")
        if behind == BOOL:
            return ValueType(type_, behind, "bool", 1)
        if type(behind) is Primitive:
            name, bits = behind.name, 8 * primitive_extent(behind.name, target).size
            if name in ("f32", "f64"):
                return ValueType(type_, behind, "float", bits)
            if (name in INTEGERS or behind == HRESULT) and bits <= 64:
                return ValueType(
                    type_, behind, "integer", bits, is_signed(name, target)
                )
        raise Mistyped(f"a body cannot have a value of the type `{type_}`")

    def callee(self, name: str) -> Function:
        for function in self._index.functions.get(name, ()):
            if self._is_visible(function):
                return function
        raise Unknown(name, "a function")

    def of(self, expression: Expression) -> Typed:
        match expression:
            case syntax.Number():
                return self._literal(expression)
            case syntax.Real(value):
                return t.Float(self._primitive("f64"), value)
            case syntax.Text(value):
                return t.String(self.value_type(_TEXT), value)
            case syntax.Name(name):
                return self._name(name)
            case syntax.Call():
                return self._call(expression)
            case syntax.Cast(type_, operand):
                return self.converted(self.of(operand), self.value_type(type_))
            case syntax.SizeOf(type_):
                return t.Size(self._primitive("usize"), type_, self._size(type_))
            case syntax.Member(pointer, field):
                return self._member(self.of(pointer), field)
            case syntax.Unary(operator, operand):
                return self._unary(operator, self.of(operand))
            case syntax.Binary(operator, left, right):
                return self._binary(operator, self.of(left), self.of(right))
            case syntax.Conditional(condition, then, otherwise):
                first, second = self.of(then), self.of(otherwise)
                type_of_both = self._type_of_either(first, second)
                return t.Choice(
                    type_of_both,
                    self.converted(self.of(condition), self._bool),
                    self.converted(first, type_of_both),
                    self.converted(second, type_of_both),
                )
            case _:
                assert_never(expression)

    def result_type(self, body: Expression) -> Type:
        """The type that C gives a body, in which a comparison is an `int`."""
        value = self.of(body)
        while type(value) is t.Then:
            value = value.second
        while type(body) is syntax.Binary and body.operator == ",":
            body = body.right
        if type(body) is syntax.Cast:
            return body.type
        is_truth = isinstance(value, t.Infix | t.Prefix) and value.type.kind == "bool"
        return self._int.declared if is_truth else value.type.declared

    def assigned(self, value: Typed, type_: ValueType, what: str) -> Typed:
        """Convert as C does implicitly, which never turns a number into an address or back."""
        is_mixed = value.type.is_address != type_.is_address
        if is_mixed and type_.kind not in ("void", "bool") and not _is_zero(value):
            given = value.type.declared
            raise Mistyped(f"{what} is a `{type_.declared}`, and gets a `{given}`")
        return self.converted(value, type_)

    def converted(self, value: Typed, type_: ValueType) -> Typed:
        source, kinds = value.type, {value.type.kind, type_.kind}
        if source.declared == type_.declared or kinds == {"void"}:
            return value
        if type_.kind == "void":
            is_idle = isinstance(value, t.Integer | t.Argument | t.NamedInteger)
            return t.Integer(type_, 0) if is_idle else t.Convert(type_, value)
        if "record" in kinds and source.behind == type_.behind:
            return t.Convert(type_, value)
        if kinds & {"void", "record"} or (
            "float" in kinds and not _is_exact(source, type_)
        ):
            raise Mistyped(
                f"a body cannot convert a `{source.declared}` to a `{type_.declared}`"
            )
        if isinstance(value, t.Integer | t.Float) and type_.kind == "float":
            return t.Float(type_, _rounded(value.value, type_.bits))
        if type(value) is t.Integer and (type_.is_integer or not value.value):
            number = bool(value.value) if type_.kind == "bool" else value.value
            return t.Integer(type_, type_.wrapped(number), value.is_hex)
        if type(value) is t.Convert and _is_lossless(value):
            inner = value.operand.type
            if type_.is_integer if inner.is_integer else type_.is_address:
                return self.converted(value.operand, type_)
        return t.Convert(type_, value)

    def promoted(self, value: Typed, operator: str) -> Typed:
        """Apply C's integer promotion. It also turns an enum or a handle into its integer type."""
        if not value.type.is_integer:
            given = value.type.declared
            raise Mistyped(
                f"`{operator}` is applied to a `{given}`, which is not an integer"
            )
        if value.type.bits < 32 or value.type.behind == HRESULT:
            return self.converted(value, self._int)
        behind = value.type.behind
        if str(behind) in ("wchar", "char32"):
            behind = PRIMITIVES["i32" if value.type.is_signed else "u32"]
        return self.converted(value, self.value_type(behind))

    def _primitive(self, name: str) -> ValueType:
        return self.value_type(PRIMITIVES[name])

    def _is_visible(self, item: Item) -> bool:
        is_here = item.module == self._function.module and not item.package
        return is_here and self._target in item.targets

    def _literal(self, number: syntax.Number) -> Typed:
        for type_ in map(self._primitive, _LITERALS[number.suffix]):
            is_allowed = type_.is_signed or number.is_hex or "u" in number.suffix
            if is_allowed and number.value in type_.limits:
                return t.Integer(type_, number.value, number.is_hex)
        raise Mistyped(f"{syntax.spell_expression(number)} fits no integer type")

    def _name(self, name: str) -> Typed:
        for position, param in enumerate(self._function.params):
            if param.name == name:
                return t.Argument(self.value_type(param.type), position)
        for item, member in self._symbols.values.get(name, ()):
            if not self._is_visible(item):
                continue
            if type(item) is Constant:
                return self._constant(item)
            assert member
            type_ = self.value_type(Named(item.name, item.module))
            named = t.NamedInteger(type_, item, member, member.value)
            # As in C17, an enumerator is an `int` if it fits one.
            is_int = member.value in self._int.limits
            return self.converted(named, self._int) if is_int else named
        raise Unknown(name, "a parameter, a constant or an enumerator")

    def _constant(self, constant: Constant) -> Typed:
        type_, value = self.value_type(constant.type), constant.value
        if isinstance(value, int) and type_.is_integer:
            return t.NamedInteger(type_, constant, None, value)
        if isinstance(value, int) and type_.is_address:
            address = self._primitive("isize")
            return self.converted(t.Integer(address, address.wrapped(value)), type_)
        if isinstance(value, int | float) and type_.kind == "float":
            return t.Float(type_, _rounded(value, type_.bits))
        if isinstance(value, str | bytes) and type_.behind == _TEXT:
            data = value if isinstance(value, bytes) else value.encode()
            return t.String(self.value_type(_TEXT), data)
        raise Mistyped(f"a body cannot use a constant of the type `{constant.type}`")

    def _call(self, call: syntax.Call) -> Typed:
        function, given = self.callee(call.function), list(map(self.of, call.arguments))
        count = len(function.params)
        if len(given) < count or (len(given) > count and not function.variadic):
            raise Mistyped(
                f"`{function.name}` takes {count} arguments, and gets {len(given)}"
            )
        arguments = [
            self.assigned(
                value, self.value_type(p.type), f"`{p.name}` of `{function.name}`"
            )
            for value, p in zip(given, function.params, strict=False)
        ]
        for extra in given[count:]:
            if extra.type.is_address:
                arguments.append(self.converted(extra, self.value_type(Pointer(VOID))))
            elif extra.type.kind == "float":
                arguments.append(self.converted(extra, self._primitive("f64")))
            else:
                arguments.append(self.promoted(extra, "..."))
        return t.Invoke(self.value_type(function.returns), function, tuple(arguments))

    def _size(self, type_: Type) -> int:
        behind = element_of(self._index.underlying(type_, self._target))
        item = self._index.item_behind(behind, self._target)
        if behind == VOID or (item and not isinstance(item, Record | Callback | Enum)):
            raise Mistyped(f"`{type_}` has no known size")
        return self._layouts.extent(type_, self._target).size

    def _unary(self, operator: str, operand: Typed) -> Typed:
        if operator == "*":
            return self._load(operand)
        if operator == "!":
            return t.Prefix(self._bool, "!", self.converted(operand, self._bool))
        if operator in ("++", "--"):
            if operand.type.kind == "bool":
                raise Mistyped(f"`{operator}` is applied to a bool")
            one, back = t.Integer(self._int, 1), "-" if operator == "++" else "+"
            stored = self._store(operand, self._binary(operator[0], operand, one))
            return self.converted(self._binary(back, stored, one), operand.type)
        if operator == "-" and type(operand) is t.Float:
            return t.Float(operand.type, -operand.value)
        operand = self.promoted(operand, operator)
        if operator == "-" and type(operand) is t.Integer:
            return t.Integer(operand.type, operand.type.wrapped(-operand.value))
        return operand if operator == "+" else t.Prefix(operand.type, operator, operand)

    def _binary(self, operator: str, left: Typed, right: Typed) -> Typed:
        if operator == ",":
            return t.Then(right.type, self.converted(left, self._void), right)
        if operator == "=":
            return self._store(left, right)
        if operator == "[]":
            return self._load(self._binary("+", left, right))
        if operator in ("&&", "||"):
            return self._infix(self._bool, operator, left, right, self._bool)
        has_address = left.type.is_address or right.type.is_address
        if has_address and operator in COMPARISONS:
            self._type_of_either(left, right)
            word = self._primitive("usize")
            return self._infix(self._bool, operator, left, right, word)
        if operator == "+" and right.type.kind == "pointer":
            left, right = right, left
        if operator in ("+", "-") and left.type.kind == "pointer":
            return self._offset(left, operator, right)
        left, right = self.promoted(left, operator), self.promoted(right, operator)
        known = right.value if isinstance(right, t.Integer) else None
        if operator in ("<<", ">>"):
            if known is not None and known not in range(left.type.bits):
                raise Mistyped(f"a `{left.type.declared}` is shifted by {known} bits")
            count = self.converted(right, self._primitive("u32"))
            return t.Infix(left.type, operator, left, count)
        if operator in ("/", "%") and known == 0:
            raise Mistyped("it divides by zero")
        common = _common(left.type, right.type)
        result = self._bool if operator in COMPARISONS else common
        return self._infix(result, operator, left, right, common)

    def _infix(
        self, result: ValueType, operator: str, left: Typed, right: Typed, of: ValueType
    ) -> Typed:
        return t.Infix(
            result, operator, self.converted(left, of), self.converted(right, of)
        )

    def _type_of_either(self, one: Typed, other: Typed) -> ValueType:
        first, second = one.type, other.type
        if first.is_integer and second.is_integer:
            return _common(self.promoted(one, "?").type, self.promoted(other, "?").type)
        if "void" in (first.kind, second.kind):
            return self._void
        if first.behind == second.behind or (first.is_address and _is_zero(other)):
            return first
        if second.is_address and _is_zero(one):
            return second
        if type(first.behind) is Pointer and type(second.behind) is Pointer:
            is_alike = first.behind.target == second.behind.target
            const = first.behind.const or second.behind.const
            return self.value_type(
                Pointer(first.behind.target if is_alike else VOID, const)
            )
        if first.kind == second.kind and first.kind in ("float", "callback"):
            return max(first, second, key=lambda type_: type_.bits)
        raise Mistyped(f"a `{first.declared}` and a `{second.declared}` are mixed")

    def _pointer(self, value: Typed) -> Pointer:
        if type(value.type.behind) is not Pointer:
            raise Mistyped(f"a `{value.type.declared}` is used as a pointer")
        return value.type.behind

    def _offset(self, pointer: Typed, operator: str, count: Typed) -> Typed:
        behind = self._pointer(pointer)
        count = self.converted(self.promoted(count, operator), self._primitive("isize"))
        type_, count = self.value_type(behind), self._unary(operator, count)
        stride = self._size(behind.target)
        return t.Offset(type_, self.converted(pointer, type_), count, stride)

    def _stored(self, type_: Type, is_qualified: object) -> ValueType:
        stored = self.value_type(type_)
        if is_qualified or self._index.holds_qualified(type_):
            raise Mistyped("it reaches volatile or atomic memory")
        if stored.kind in ("void", "record"):
            raise Mistyped(f"it reads or writes a whole `{type_}` through a pointer")
        return stored

    def _load(self, pointer: Typed) -> Typed:
        behind = self._pointer(pointer)
        plain = self.converted(pointer, self.value_type(behind))
        return t.Load(self._stored(behind.target, behind.qualifiers), plain)

    def _member(self, pointer: Typed, name: str) -> Typed:
        behind = self._pointer(pointer)
        record = self._index.item_behind(behind.target, self._target)
        fields = record.fields if type(record) is Record else ()
        position = next((n for n, f in enumerate(fields) if f.name == name), None)
        if type(record) is not Record or position is None:
            raise Mistyped(f"`{behind.target}` has no field `{name}`")
        field = fields[position]
        is_packed = record.pack or record.packed or any(f.packed for f in fields)
        if is_packed or field.bits is not None or type(field.type) is Array:
            raise Mistyped(f"the field `{name}` is packed, a bit-field or an array")
        is_qualified = self._index.qualifiers(behind.target, behind.qualifiers)
        return t.Load(
            self._stored(field.type, field.qualifiers or is_qualified),
            self.converted(pointer, self.value_type(behind)),
            record,
            field,
            self._layouts.record(record, self._target).offsets[position],
        )

    def _store(self, place: Typed, value: Typed) -> Typed:
        if type(place) is not t.Load:
            raise Mistyped("it assigns to something that no pointer points at")
        if self._pointer(place.pointer).const:
            raise Mistyped("it assigns through a pointer to const")
        assigned = self.assigned(value, place.type, "what it assigns to")
        return t.Store(place.type, place, assigned)


def _common(one: ValueType, other: ValueType) -> ValueType:
    """C's usual arithmetic conversions, for promoted integers."""
    return max(one, other, key=lambda type_: (type_.bits, not type_.is_signed))


def _is_zero(value: Typed) -> bool:
    return type(value) is t.Integer and not value.value and value.type.kind != "void"


def _is_lossless(conversion: t.Convert) -> bool:
    outer, inner = conversion.type, conversion.operand.type
    if outer.is_integer and inner.is_integer:
        return outer.holds(inner)
    return outer.is_address and inner.is_address


def _is_exact(source: ValueType, type_: ValueType) -> bool:
    """Whether every language rounds this conversion to or from a float as C does."""
    if type_.kind != "float" or source.is_address:
        return False
    return source.kind == "float" or source.bits <= type_.bits


def _rounded(value: float, bits: int) -> float:
    try:
        code = "f" if bits == 32 else "d"
        return float(struct.unpack(code, struct.pack(f"={code}", value))[0])
    except OverflowError:
        raise Mistyped(f"{value} is out of range for f32") from None
