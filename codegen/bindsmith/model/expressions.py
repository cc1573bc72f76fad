"""The expressions that a function's `body` is made of. They mean what they mean in C."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import assert_never, final

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.types import VOID, Named, Pointer, Type, innermost, with_innermost

#: How deep an expression may nest. Python's own parser stops at 200 parentheses.
MAX_EXPRESSION_DEPTH = 60


@final
class Number(Struct, frozen=True):
    """An integer literal, which is never negative. C gives it a type by its form."""

    value: int
    #: Empty, `u`, `l`, `ul`, `ll` or `ull`.
    suffix: str = ""
    is_hex: bool = False


@final
class Real(Struct, frozen=True):
    """A literal of the type `f64`."""

    value: float


@final
class Text(Struct, frozen=True):
    value: bytes


@final
class Name(Struct, frozen=True):
    """The name of a parameter, or else of a constant or an enumerator."""

    name: str


@final
class Call(Struct, frozen=True):
    function: str
    arguments: tuple["Expression", ...]


@final
class Unary(Struct, frozen=True):
    """A unary operation. `++` and `--` are postfix, and the other operators are prefix."""

    operator: str
    operand: "Expression"


@final
class Binary(Struct, frozen=True):
    """A binary operation. The operator may also be `,`, `=` or `[]`."""

    operator: str
    left: "Expression"
    right: "Expression"


@final
class Conditional(Struct, frozen=True):
    condition: "Expression"
    then: "Expression"
    otherwise: "Expression"


@final
class Cast(Struct, frozen=True):
    type: Type
    operand: "Expression"


@final
class SizeOf(Struct, frozen=True):
    type: Type


@final
class Member(Struct, frozen=True):
    """`pointer->field`"""

    pointer: "Expression"
    field: str


Expression = (
    Number
    | Real
    | Text
    | Name
    | Call
    | Unary
    | Binary
    | Conditional
    | Cast
    | SizeOf
    | Member
)
NULL = Cast(Pointer(VOID), Number(0))
NOTHING = Cast(VOID, Number(0))

COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
#: The binary operators, from the loosest to the tightest.
_LEVELS = (
    *((",",), ("=",), ("?",), ("||",), ("&&",), ("|",), ("^",), ("&",)),
    *(("==", "!="), ("<", ">", "<=", ">="), ("<<", ">>"), ("+", "-"), ("*", "/", "%")),
)
PRECEDENCE = {each: level for level, own in enumerate(_LEVELS) for each in own}
_PREFIX, _POSTFIX = len(_LEVELS), len(_LEVELS) + 1
_OPERANDS: dict[type, tuple[str, ...]] = {
    Unary: ("operand",),
    Cast: ("operand",),
    Member: ("pointer",),
    Binary: ("left", "right"),
    Conditional: ("condition", "then", "otherwise"),
}


def operands(expression: Expression) -> tuple[Expression, ...]:
    if type(expression) is Call:
        return expression.arguments
    return tuple(getattr(expression, a) for a in _OPERANDS.get(type(expression), ()))


def parts_of(expression: Expression) -> Iterator[Expression]:
    """The expression and all that is inside it, from left to right."""
    pending = [expression]
    while pending:
        yield (part := pending.pop())
        pending += reversed(operands(part))


def depth_of(expression: Expression) -> int:
    depth, level = 0, [expression]
    while level:
        depth, level = depth + 1, [o for part in level for o in operands(part)]
    return depth


def rewritten(
    expression: Expression, change: Callable[[Expression], Expression]
) -> Expression:
    """A copy in which each part has gone through `change`, after its own operands."""
    inner = tuple(rewritten(operand, change) for operand in operands(expression))
    if type(expression) is Call:
        return change(replace(expression, arguments=inner))
    names = _OPERANDS.get(type(expression), ())
    return change(replace(expression, **dict(zip(names, inner, strict=True))))


def types_in(expression: Expression) -> list[Type]:
    return [p.type for p in parts_of(expression) if isinstance(p, Cast | SizeOf)]


def with_references(body: Expression, change: Callable[[Named], Named]) -> Expression:
    """A copy in which each type's name has gone through `change`."""

    def changed(part: Expression) -> Expression:
        if isinstance(part, Cast | SizeOf):
            inner = innermost(part.type)
            if type(inner) is Named:
                return replace(part, type=with_innermost(part.type, change(inner)))
        return part

    return rewritten(body, changed)


def with_names(body: Expression, new_name: Callable[[str], str]) -> Expression:
    """A copy in which each `Name` has gone through `new_name`."""
    return rewritten(body, lambda p: Name(new_name(p.name)) if type(p) is Name else p)


def calls_in(expression: Expression) -> list[Call]:
    return [part for part in parts_of(expression) if type(part) is Call]


def names_in(expression: Expression) -> list[str]:
    return [part.name for part in parts_of(expression) if type(part) is Name]


def names_needed(body: Expression, parameters: Container[str]) -> tuple[str, ...]:
    """The functions, constants and enumerators that a body names."""
    values = (name for name in names_in(body) if name not in parameters)
    return (*(call.function for call in calls_in(body)), *values)


def passed_name(argument: Expression) -> str:
    """The name that an argument consists of, ignoring pointer casts. "" for any other
    argument.
    """
    while type(argument) is Cast and type(argument.type) is Pointer:
        argument = argument.operand
    return argument.name if type(argument) is Name else ""


def forwarded_to(body: Expression | None, parameters: Sequence[str]) -> str:
    """If a body only calls a function with its own parameters, that function's name.

    Otherwise "".
    """
    if type(body) is Cast and body.type == VOID:
        body = body.operand
    if type(body) is Call and [*map(passed_name, body.arguments)] == [*parameters]:
        return body.function
    return ""


def without_null_check(body: Expression | None) -> Expression | None:
    """Strip a null check from a body, so that `p ? f(p) : 0` becomes `f(p)`."""
    match body:
        case Cast(type_, Conditional() as inner) if type_ == VOID:
            return without_null_check(inner)
        case Conditional(Binary("!=", tested, absent), then, otherwise) if absent in (
            NULL,
            Number(0),
        ):
            return without_null_check(Conditional(tested, then, otherwise))
        case Conditional(Name(), then, otherwise) if not has_effects(otherwise):
            return then
    return body


def has_effects(expression: Expression) -> bool:
    """Whether it calls a function or writes to memory."""
    return any(
        type(part) is Call or getattr(part, "operator", "") in ("=", "++", "--")
        for part in parts_of(expression)
    )


def spell_expression(
    expression: Expression, spell_type: Callable[[Type], str] = str
) -> str:
    """Write an expression as metadata does.

    That is C's syntax, with Bindsmith's names for types.
    """

    def inside(part: Expression, least: int) -> str:
        text, level = spelled(part)
        return text if level >= least else f"({text})"

    def spelled(part: Expression) -> tuple[str, int]:
        match part:
            case Number(value, suffix, is_hex):
                return (hex(value) if is_hex else str(value)) + suffix, _POSTFIX
            case Real(value):
                return repr(value), _POSTFIX
            case Text(value):
                return f'"{"".join(map(_character, value))}"', _POSTFIX
            case Name(name):
                return name, _POSTFIX
            case Call(function, arguments):
                listed = ", ".join(inside(each, PRECEDENCE["="]) for each in arguments)
                return f"{function}({listed})", _POSTFIX
            case SizeOf(type_):
                return f"sizeof({spell_type(type_)})", _PREFIX
            case Member(pointer, field):
                return f"{inside(pointer, _POSTFIX)}->{field}", _POSTFIX
            case Unary("++" | "--" as operator, operand):
                return inside(operand, _POSTFIX) + operator, _POSTFIX
            case Unary(operator, operand):
                return operator + prefixed(operand), _PREFIX
            case Cast(type_, operand):
                if part == NULL and spell_type is str:
                    return "NULL", _POSTFIX
                return f"({spell_type(type_)}){prefixed(operand)}", _PREFIX
            case Conditional(condition, then, otherwise):
                level = PRECEDENCE["?"]
                first, second = inside(condition, level + 1), inside(then, level)
                return f"{first} ? {second} : {inside(otherwise, level)}", level
            case Binary("[]", left, right):
                return f"{inside(left, _POSTFIX)}[{inside(right, 0)}]", _POSTFIX
            case Binary(operator, left, right):
                level, gap = PRECEDENCE[operator], "" if operator == "," else " "
                first = inside(left, level + (operator == "="))
                return f"{first}{gap}{operator} {inside(right, level + 1)}", level
            case _:
                assert_never(part)

    def prefixed(operand: Expression) -> str:
        """Write the operand of a prefix operator.

        A unary operand gets parentheses, because `- -x` and `(T)-x` would be misread.
        """
        return inside(operand, _POSTFIX if type(operand) is Unary else _PREFIX)

    return spelled(expression)[0]


def _character(byte: int) -> str:
    if chr(byte) in '"\\':
        return f"\\{chr(byte)}"
    return chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}"
