"""Views of functions that have a body. They are in `raw`, beside what they call."""

from typing import assert_never

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import Attributes
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.newtypes import inside, newtypes
from bindsmith.backends.rust.records import field_names
from bindsmith.backends.rust.signatures import Signature
from bindsmith.backends.rust.text import bytes_literal
from bindsmith.backends.rust.types import ADDRESS
from bindsmith.model.items import Function
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.passes.macros import typed as t
from bindsmith.passes.macros.typed import Typed, ValueType, nodes_of, statements_of
from bindsmith.passes.storage import Member

_METHODS = {
    "+": "wrapping_add",
    "-": "wrapping_sub",
    "*": "wrapping_mul",
    "/": "wrapping_div",
    "%": "wrapping_rem",
    "<<": "wrapping_shl",
    ">>": "wrapping_shr",
}


class Body(Struct, frozen=True):
    statements: tuple[str, ...]
    #: The expression that it returns. Empty for `void`.
    result: str
    #: Whether it only computes with numbers, which makes it a `const fn`.
    is_pure: bool
    needs_unsafe: bool


class MacroView(Struct, frozen=True, gc=False):
    attributes: Attributes
    cfg: str
    name: str
    signature: Signature
    body: Body
    is_safe: bool


def is_pure(unit: Unit, function: Function, targets: Targets) -> bool:
    """Whether the function, and everything that it calls, only computes with numbers."""
    model = unit.crate.package.model
    return all(model.is_pure(function, target) for target in targets)


def callable_on(unit: Unit, function: Function, targets: Targets) -> Targets:
    """The targets on which Rust can make the body's calls. The others are reported as skips."""
    usable = []
    for target in targets:
        reasons = [
            f"it calls `{callee.name}`, and {flavour.obstacle}"
            for callee in unit.crate.package.model.callees_of(function, target)
            for flavour in unit.crate.abi.flavours(callee, (target,))
            if flavour.obstacle
        ]
        if reasons:
            unit.skip(function.name, reasons[0], (target,))
        else:
            usable.append(target)
    return tuple(usable)


def bodies_of(
    unit: Unit, function: Function, names: list[str], targets: Targets
) -> dict[Body, Targets]:
    """Each spelling of the body, with the targets that have it."""
    pure = is_pure(unit, function, targets)

    def body(target: Target) -> Body:
        typed = unit.crate.package.model.body_of(function, target)
        speller, steps = _Speller(unit, names, target), statements_of(typed)
        result = "" if typed.type.kind == "void" else speller.known(steps.pop())
        calls = t.Invoke in map(type, nodes_of(typed))
        return Body(
            tuple(map(speller.statement, steps)), result, pure, calls or not pure
        )

    return group_targets(targets, body)


class _Speller:
    """Spells a macro's body in Rust. Arithmetic uses fixed-width types, not `c_long`."""

    def __init__(self, unit: Unit, names: list[str], target: Target) -> None:
        self._unit, self._names, self._target = unit, names, target

    def statement(self, typed: Typed) -> str:
        """Spell an expression whose value is void or unused, as a statement."""
        match typed:
            case t.Convert(_, operand):
                return self.statement(operand)
            case t.Then():
                return " ".join(map(self.statement, statements_of(typed)))
            case t.Choice(_, condition, then, otherwise):
                text = f"if {self._spell(condition)} {{ {self.statement(then)} }}"
                rest = self.statement(otherwise)
                return f"{text} else {{ {rest} }}" if rest else text
            case t.Store(_, place, value):
                return f"{self._spell(place)} = {self.known(value)};"
            case t.Integer():
                return ""
        is_void = typed.type.kind == "void"
        return f"{'' if is_void else 'let _ = '}{self._spell(typed)};"

    def known(self, typed: Typed) -> str:
        """Spell an expression where Rust can infer its type, so that a literal needs no suffix."""
        if type(typed) is t.Integer and typed.type.kind == "integer":
            return self._wrapped(_digits(typed), typed.type)
        return self._spell(typed)

    def _operand(self, typed: Typed, is_known: bool = False) -> str:
        text = self.known(typed) if is_known else self._spell(typed)
        return text if self._is_primary(typed) else f"({text})"

    def _is_primary(self, typed: Typed) -> bool:
        match typed:
            case t.Integer() | t.Float():
                return not str(typed.value).startswith("-")
            case t.Infix():
                return _is_method(typed)
            case t.Prefix(_, operator):
                return operator == "-"
            case t.Load():
                return typed.field is not None
            case t.Convert(type_, operand):
                if self._newtypes(type_):
                    return True
                is_same = self._machine(type_) == self._machine(operand.type)
                return is_same and self._is_primary(operand)
        return not isinstance(typed, t.Choice | t.Then | t.Store)

    def _spell(self, typed: Typed) -> str:
        unit = self._unit
        match typed:
            case t.Integer(type_, value):
                if type_.kind != "integer":
                    return literal(unit, type_.declared, value, self._target)
                return self._wrapped(f"{_digits(typed)}_{self._machine(type_)}", type_)
            case t.Float(type_, value):
                text = literal(unit, type_.behind, value, self._target)
                return text if "::" in text else f"{text}_{type_.behind}"
            case t.String(_, value):
                if b"\0" not in value:
                    return f"c{bytes_literal(value)}.as_ptr()"
                text = bytes_literal(value + b"\0")
                return f"b{text}.as_ptr().cast::<::core::ffi::c_char>()"
            case t.Argument(_, position):
                return self._names[position]
            case t.NamedInteger(_, item, None):
                return unit.names.values[item.name]
            case t.NamedInteger(type_, item, enumerator):
                assert enumerator
                name = unit.names.enumerators[item.name].get(enumerator.name)
                return name or self._spell(t.Integer(type_, typed.value))
            case t.Size(_, of):
                return f"::core::mem::size_of::<{unit.spell(of)}>()"
            case t.Invoke(_, function, arguments):
                fixed = len(function.params)
                passed = [*map(self.known, arguments[:fixed])]
                passed += map(self._spell, arguments[fixed:])
                return f"self::{unit.names.values[function.name]}({', '.join(passed)})"
            case t.Convert(type_, operand):
                return self._wrapped(self._converted(operand, type_), type_)
            case t.Prefix(type_, "-", operand):
                return f"{self._machine(type_)}::wrapping_neg({self._spell(operand)})"
            case t.Prefix(_, _, operand):
                return f"!{self._operand(operand)}"
            case t.Infix(type_, operator, left, right):
                if _is_method(typed):
                    method = f"{self._machine(type_)}::{_METHODS[operator]}"
                    return f"{method}({self.known(left)}, {self.known(right)})"
                return f"{self._operand(left)} {operator} {self._operand(right, True)}"
            case t.Choice(_, condition, then, otherwise):
                arms = f"{{ {self._spell(then)} }} else {{ {self._spell(otherwise)} }}"
                return f"if {self._spell(condition)} {arms}"
            case t.Then(_, first, second):
                return f"{{ {self.statement(first)} {self._spell(second)} }}"
            case t.Offset(_, pointer, count):
                return f"{self._operand(pointer)}.wrapping_offset({self.known(count)})"
            case t.Load():
                return self._place(typed)
            case t.Store(_, place, value):
                local = unit.names.local("value", self._names)
                steps = f"let {local} = {self._spell(value)}; {self._place(place)} = {local};"
                return f"{{ {steps} {local} }}"
            case _:
                assert_never(typed)

    def _place(self, load: t.Load) -> str:
        pointee = f"*{self._operand(load.pointer)}"
        if not (load.record and load.field):
            return pointee
        shape = self._unit.crate.shapes.on(load.record, self._target)
        pairs = zip(shape.parts, field_names(load.record, shape)[1], strict=True)
        wanted = load.field.name
        name = next(n for p, n in pairs if type(p) is Member and p.field.name == wanted)
        return f"({pointee}).{name}"

    def _converted(self, operand: Typed, type_: ValueType) -> str:
        source, machine = operand.type, self._machine(type_)
        inner = ".0" * len(self._newtypes(source))
        if machine == self._machine(source) and not inner:
            return self._spell(operand)
        value = self._operand(operand) + inner
        if machine == self._machine(source):
            return value
        if source.kind == "callback":
            if type_.kind == "bool":
                return f"{value}.is_some()"
            value = _transmuted(value, self._machine(source), ADDRESS)
        if type_.kind == "bool":
            return f"!{value}.is_null()" if source.is_address else f"{value} != 0"
        if source.is_address != type_.is_address:
            value += " as usize"
        elif source.kind == "bool" and type_.kind == "float":
            value += " as u8"
        if type_.kind == "callback":
            return _transmuted(f"{value} as {ADDRESS}", ADDRESS, machine)
        return value if value.endswith(f" as {machine}") else f"{value} as {machine}"

    def _machine(self, type_: ValueType) -> str:
        """The Rust type without any newtypes around it."""
        if type_.kind == "integer" and str(type_.behind) not in ("isize", "usize"):
            return f"{'i' if type_.is_signed else 'u'}{type_.bits}"
        return self._unit.spell(type_.behind)

    def _newtypes(self, type_: ValueType) -> list[str]:
        return newtypes(self._unit, type_.declared, self._target)

    def _wrapped(self, value: str, type_: ValueType) -> str:
        return inside(value, self._newtypes(type_))


def _is_method(infix: t.Infix) -> bool:
    """Whether to use a `wrapping_` method. A shift by a literal is known to be in range."""
    is_fixed_shift = infix.operator in ("<<", ">>") and type(infix.right) is t.Integer
    return infix.operator in _METHODS and not is_fixed_shift


def _digits(integer: t.Integer) -> str:
    return hex(integer.value) if integer.is_hex else str(integer.value)


def _transmuted(value: str, source: str, type_: str) -> str:
    return f"::core::mem::transmute::<{source}, {type_}>({value})"
