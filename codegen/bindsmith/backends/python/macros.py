"""The view of a macro's body, translated to Python's own arithmetic.

An address is a number too. The runtime's `Macro` converts the arguments and the result.
"""

from typing import assert_never

from msgspec import Struct

from bindsmith.backends.python.constants import is_literal
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.types import SIMPLE
from bindsmith.model.items import Constant, Function
from bindsmith.model.targets import Target, Targets, group_targets
from bindsmith.passes.macros import typed as t
from bindsmith.passes.macros.typed import Typed, ValueType, statements_of

_WORDS = {"&&": "and", "||": "or"}
_FUNCTIONS = {"/": "_rt.quotient", "%": "_rt.remainder"}
_MAY_OVERFLOW = ("+", "-", "*", "/", "<<")


class Body(Struct, frozen=True):
    name: str
    parameters: tuple[str, ...]
    statements: tuple[str, ...]
    #: The expression to return. It is empty for `void`.
    result: str


def callable_on(function: Function, context: Context, targets: Targets) -> Targets:
    """The targets on which Python can make the body's calls. The rest are reported as skipped."""
    usable = []
    for target in targets:
        reasons = [
            f"it calls `{callee.name}`, and {reason}"
            for callee in context.package.model.callees_of(function, target)
            for reason in context.shared.passing.obstacles(
                callee, callee.convention, (target,)
            ).values()
        ]
        if reasons:
            context.skip(function.name, reasons[0], (target,))
        else:
            usable.append(target)
    return tuple(usable)


def bodies_of(
    function: Function, name: str, names: list[str], context: Context, targets: Targets
) -> dict[Body, Targets]:
    """Each spelling of the body, with the targets that have it."""
    speller = _Speller(function, names, context)

    def body(target: Target) -> Body:
        typed = context.package.model.body_of(function, target)
        steps = statements_of(typed)
        result = "" if typed.type.kind == "void" else speller.spell(steps.pop())
        return Body(name, tuple(names), tuple(map(speller.spell, steps)), result)

    return group_targets(targets, body)


class _Speller:
    def __init__(self, function: Function, names: list[str], context: Context) -> None:
        self._names, self._context = names, context
        self._last_error = ", last_error=True" * function.last_error

    def spell(self, typed: Typed) -> str:
        return self._spelled(typed)[0]

    def _operand(self, typed: Typed) -> str:
        text, is_primary = self._spelled(typed)
        return text if is_primary else f"({text})"

    def _spelled(self, typed: Typed) -> tuple[str, bool]:
        """The text, and whether it can be an operand with no parentheses."""
        match typed:
            case t.Integer(type_, value, is_hex):
                text = hex(value) if is_hex else str(value)
                return "None" if type_.kind == "void" else text, True
            case t.Float(_, value):
                return (
                    repr(value) if value - value == 0 else f'_b.float("{value}")'
                ), True
            case t.String(_, value):
                return f"_rt.literal({value!r})", True
            case t.Argument(_, position):
                return self._names[position], True
            case t.NamedInteger(type_, item, _, value):
                context = self._context
                if type(item) is Constant and is_literal(item, context.index):
                    return context.names.reference(item), True
                return str(value), True
            case t.Size(_, _, value):
                return str(value), True
            case t.Invoke():
                return self._call(typed), True
            case t.Convert(type_, operand):
                return self._converted(operand, type_)
            case t.Prefix(_, "!", operand):
                return f"not {self._operand(operand)}", False
            case t.Prefix(type_, operator, operand):
                return _wrapped(operator + self._operand(operand), type_), True
            case t.Infix():
                return self._infix(typed)
            case t.Choice(_, condition, then, otherwise):
                first, test, second = map(self._operand, (then, condition, otherwise))
                return f"{first} if {test} else {second}", False
            case t.Then():
                steps = [*statements_of(typed.first), typed.second]
                return f"[{', '.join(map(self.spell, steps))}][-1]", True
            case t.Offset(type_, pointer, count, stride):
                distance = self._operand(count) + f" * {stride}" * (stride != 1)
                return _wrapped(f"{self._operand(pointer)} + {distance}", type_), True
            case t.Load():
                return f"_rt.load({self._place(typed)})", True
            case t.Store(_, place, value):
                return f"_rt.store({self.spell(value)}, {self._place(place)})", True
            case _:
                assert_never(typed)

    def _call(self, call: t.Invoke) -> str:
        names, fixed = self._context.names, len(call.function.params)
        passed = [*map(self.spell, call.arguments[:fixed])]
        passed += [f"{_ctype(a.type)}({self.spell(a)})" for a in call.arguments[fixed:]]
        where = f'{names.home(call.function).alias}, "{names.of(call.function)}"'
        return f"_rt.callee({where}{self._last_error})({', '.join(passed)})"

    def _converted(self, operand: Typed, type_: ValueType) -> tuple[str, bool]:
        if type_.kind == "bool" and operand.type.kind != "bool":
            return f"{self._operand(operand)} != 0", False
        if type_.kind == "float":
            return f"{_ctype(type_)}({self.spell(operand)}).value", True
        if type_.kind in ("void", "record") or type_.holds(operand.type):
            return self._spelled(operand)
        return _wrapped(self.spell(operand), type_), True

    def _infix(self, infix: t.Infix) -> tuple[str, bool]:
        type_, operator = infix.type, infix.operator
        left, right = self._operand(infix.left), self._operand(infix.right)
        if operator in ("<<", ">>") and type(infix.right) is not t.Integer:
            right = f"({right} % {type_.bits})"
        text = f"{left} {_WORDS.get(operator, operator)} {right}"
        if function := _FUNCTIONS.get(operator):
            text = f"{function}({self.spell(infix.left)}, {self.spell(infix.right)})"
        if operator in _MAY_OVERFLOW:
            return _wrapped(text, type_), True
        return text, bool(function)

    def _place(self, load: t.Load) -> str:
        offset = f", {load.offset}" if load.offset else ""
        return f"{_ctype(load.type)}, {self.spell(load.pointer)}{offset}"


def _wrapped(text: str, type_: ValueType) -> str:
    return f"_rt.{'signed' if type_.is_signed else 'unsigned'}({type_.bits}, {text})"


def _ctype(type_: ValueType) -> str:
    """The ctypes type whose values are plain numbers."""
    if type_.is_address:
        return "_c.c_size_t"
    if type_.kind == "integer":
        return f"_c.c_{'' if type_.is_signed else 'u'}int{type_.bits}"
    return f"_c.{SIMPLE[str(type_.behind)]}"
