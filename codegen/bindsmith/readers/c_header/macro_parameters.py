"""Infers the types of a macro's parameters from what its body does with them.

For arguments of these types the function returns what the macro does. It accepts no others.
"""

from collections.abc import Sequence
from contextlib import suppress

from bindsmith.model.expressions import (
    COMPARISONS,
    Binary,
    Call,
    Cast,
    Conditional,
    Expression,
    Member,
    Name,
    Unary,
    has_effects,
    names_in,
    operands,
    parts_of,
)
from bindsmith.model.items import Function, Param, Record
from bindsmith.model.targets import Target
from bindsmith.model.types import PRIMITIVES, VOID, Named, Pointer, Type
from bindsmith.passes.macros import typed
from bindsmith.passes.macros.typed import ValueType
from bindsmith.passes.macros.typer import Mistyped, Symbols, Typer

_INT = PRIMITIVES["i32"]
#: For these operators, the low bits of the result depend only on the low bits of the operands. An
#: operand can therefore have the type that the result is converted to.
_MODULAR = ("+", "-", "*", "&", "|", "^", "~", "<<")
#: The kinds of evidence, from the weakest to the strongest.
_FLOWS_INTO, _CAST_TO, _PASSED_AS = range(3)


class Parameters:
    def __init__(self, symbols: Symbols, records: Sequence[Record], target: Target):
        self._symbols, self._records, self._target = symbols, records, target

    def infer(self, names: Sequence[str], body: Expression) -> tuple[Param, ...]:
        """Infer each parameter's type. Raises `Mistyped` if the body does not decide one."""
        self._names, self._body = names, body
        self._types: dict[str, Type] = {}
        self._evidence: dict[str, list[tuple[int, ValueType]]] = {}
        #: The parameters that integer operators work on, and those that must not default to `int`.
        self._computed: set[str] = set()
        self._open: set[str] = set()
        self._typer = self._typer_so_far()
        self._visit(body, None, _FLOWS_INTO)
        for name, evidence in self._evidence.items():
            self._types[name] = max(evidence, key=_strength)[1].declared
        if self._is_narrowing(body):
            self._types[names[0]] = PRIMITIVES["i64"]
        for find in (self._record_with_its_fields, self._type_beside):
            for name in names:
                if name not in self._types and (found := find(name)):
                    self._types[name] = found
        for name in names:
            if name in self._computed - self._open:
                self._types.setdefault(name, _INT)
            if name not in self._types:
                raise Mistyped(f"nothing says what type `{name}` has")
        return tuple(Param(name=name, type=self._types[name]) for name in names)

    def _typer_so_far(self) -> Typer:
        params = (Param(name=name, type=type_) for name, type_ in self._types.items())
        function = Function(name="", params=tuple(params))
        return Typer(self._symbols, function, self._target)

    def _visit(self, part: Expression, wanted: ValueType | None, strength: int) -> None:
        """Collect evidence.

        `wanted` is the type that the part is converted to, if that is known.
        """
        match part:
            case Name(name) if name in self._names and wanted:
                self._evidence.setdefault(name, []).append((strength, wanted))
            case Call(function, arguments):
                params = self._typer.callee(function).params
                for argument, param in zip(arguments, params, strict=False):
                    self._convert(argument, param.type, _PASSED_AS)
                for extra in arguments[len(params) :]:
                    self._open.update(names_in(extra))
                    self._visit(extra, None, _FLOWS_INTO)
            case Cast(type_, operand):
                self._convert(operand, self._cast_from(type_), _CAST_TO)
            case Conditional(condition, then, otherwise):
                self._compute(condition, None)
                self._visit(then, wanted, strength)
                self._visit(otherwise, wanted, strength)
            case Binary(",", first, second):
                self._visit(first, None, _FLOWS_INTO)
                self._visit(second, wanted, strength)
            case Unary("*", pointer) | Member(pointer) | Binary("[]", pointer):
                if type(pointer) is Name:
                    self._open.add(pointer.name)
                for operand in operands(part):
                    self._compute(operand, None)
            case Binary("=", place, value):
                self._visit(place, None, _FLOWS_INTO)
                self._visit(value, None, _FLOWS_INTO)
            case Unary(operator) | Binary(operator):
                is_wide = wanted and wanted.kind == "integer" and wanted.bits >= 32
                for position, operand in enumerate(operands(part)):
                    flows = operator in _MODULAR and not (operator == "<<" and position)
                    self._compute(operand, wanted if is_wide and flows else None)

    def _compute(self, operand: Expression, wanted: ValueType | None) -> None:
        if type(operand) is Name:
            self._computed.add(operand.name)
        self._visit(operand, wanted, _FLOWS_INTO)

    def _convert(self, part: Expression, type_: Type, strength: int) -> None:
        wanted = self._typer.value_type(type_)
        if wanted.kind == "float":
            # In `half(x / 2)`, an integer and a float would give different results.
            self._open.update(names_in(part))
        self._visit(part, None if wanted.kind == "void" else wanted, strength)

    def _cast_from(self, type_: Type) -> Type:
        """The type that a cast accepts: `int` for a narrow integer, and any pointer for `char*`."""
        cast = self._typer.value_type(type_)
        if cast.is_integer and cast.bits < 32:
            return _INT
        if type(cast.behind) is Pointer and cast.behind.target == PRIMITIVES["char"]:
            return Pointer(VOID, cast.behind.const)
        return type_

    def _is_narrowing(self, body: Expression) -> bool:
        """Whether the body only casts its argument to 32 bits, which suggests a wider argument."""
        if type(body) is not Cast or [body.operand] != list(map(Name, self._names)):
            return False
        cast = self._typer.value_type(body.type)
        return type(cast.declared) is not Named and cast.is_integer and cast.bits == 32

    def _record_with_its_fields(self, name: str) -> Type | None:
        members = (part for part in parts_of(self._body) if type(part) is Member)
        used = {member.field for member in members if member.pointer == Name(name)}
        having = [
            record
            for record in (self._records if used else ())
            if used <= {field.name for field in record.fields}
        ]
        if len(having) != 1:
            return None
        return Pointer(Named(having[0].name), const=not has_effects(self._body))

    def _type_beside(self, name: str) -> Type | None:
        """Infer a parameter's type from the other operand of an operator, or from a shift count."""
        typer, own, found = self._typer_so_far(), Name(name), []
        for part in parts_of(self._body):
            pair = operands(part)[-2:]
            if not isinstance(part, Binary | Conditional) or own not in pair:
                continue
            operator = part.operator if type(part) is Binary else "?"
            other = pair[pair[0] == own]
            with suppress(Mistyped):
                if set(names_in(other)).intersection(self._names) <= self._types.keys():
                    is_first = pair[0] == own
                    found.append(_partner(typer, operator, typer.of(other), is_first))
        types = [(0, typer.value_type(type_)) for type_ in found if type_]
        if name in self._open:
            types = [each for each in types if each[1].is_address]
        return max(types, key=_strength)[1].declared if types else None


def _partner(
    typer: Typer, operator: str, other: typed.Typed, is_first: bool
) -> Type | None:
    if operator in (",", "&&", "||"):
        return None
    if operator in ("<<", ">>"):
        count = (
            other.value if isinstance(other, typed.Integer | typed.NamedInteger) else 0
        )
        return PRIMITIVES["u64"] if is_first and count >= 32 else None
    if operator == "=" or (other.type.is_address and operator in ("?", *COMPARISONS)):
        return other.type.declared
    if other.type.kind == "pointer":
        return None if is_first and operator == "-" else PRIMITIVES["isize"]
    if is_first and operator == "[]":
        return None
    return typer.promoted(other, operator).type.declared


def _strength(evidence: tuple[int, ValueType]) -> tuple[int, ...]:
    """A sort key for evidence. In a tie, the widest integer or most specific pointer wins."""
    strength, type_ = evidence
    behind = type_.behind
    if type(behind) is Pointer:
        return strength, type_.bits, behind.target != VOID, not behind.const
    return strength, type_.bits
