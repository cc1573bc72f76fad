"""Views of functions that have a body, which are `static inline`."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.declarations import (
    Declaration,
    Signature,
    parameter_names,
    signature_of,
)
from bindsmith.backends.c.docs import routine_doc
from bindsmith.backends.c.filters import literal
from bindsmith.backends.c.records import member_names
from bindsmith.backends.c.values import expression
from bindsmith.model.items import Enum, Function
from bindsmith.model.targets import Target, group_targets
from bindsmith.passes.macros import typed as t
from bindsmith.passes.macros.typed import Typed, ValueType, nodes_of, statements_of
from bindsmith.passes.order import dependencies_first


class Body(Struct, frozen=True):
    statements: tuple[str, ...]
    #: The expression to return. It is empty for `void`.
    result: str


class MacroView(Declaration, frozen=True, kw_only=True):
    signature: Signature
    body: Body


def macro_views(context: Context, functions: Sequence[Function]) -> Iterator[MacroView]:
    """The views of the functions that have a body, sorted so that callees come first."""
    package = context.package

    def callees(function: Function) -> Iterator[Function]:
        for target in package.targets_of(function):
            called = package.model.callees_of(function, target)
            yield from (callee for callee in called if callee.body is not None)

    bodies = [function for function in functions if function.body is not None]
    for function in dependencies_first(bodies, callees):
        yield from _views(context, function)


def _views(context: Context, function: Function) -> Iterator[MacroView]:
    names = parameter_names(context, function)

    def body(target: Target) -> Body:
        typed = context.package.model.body_of(function, target)
        speller, steps = _Speller(context, names, target), statements_of(typed)
        result = "" if typed.type.kind == "void" else speller.spell(steps.pop())
        used = {node.position for node in nodes_of(typed) if type(node) is t.Argument}
        unused = [f"(void){name}" for n, name in enumerate(names) if n not in used]
        return Body((*unused, *map(speller.spell, steps)), result)

    targets = context.package.targets_of(function)
    for own, served in group_targets(targets, body).items():
        yield MacroView(
            condition=context.condition(served),
            name=context.names.of_value(function),
            doc=routine_doc(function, names),
            deprecated=function.deprecated,
            signature=signature_of(context, function, names),
            body=own,
        )


class _Speller:
    """Spells a body in C. Every conversion is an explicit cast, so that it is valid C++ too."""

    def __init__(self, context: Context, names: list[str], target: Target) -> None:
        self._context, self._names, self._target = context, names, target

    def _operand(self, typed: Typed) -> str:
        text = self.spell(typed)
        is_compound = isinstance(
            typed, t.Infix | t.Choice | t.Offset | t.Store | t.Prefix
        )
        return f"({text})" if is_compound else text

    def _cast(self, type_: ValueType, text: str) -> str:
        return f"({self._context.types.spell(type_.declared)}){text}"

    def spell(self, typed: Typed) -> str:
        context = self._context
        match typed:
            case t.Integer(type_, value) | t.Float(type_, value):
                if not (type_.is_integer or type_.kind == "float"):
                    return self._cast(type_, "0")
                return expression(context, type_.declared, value, self._target).text
            case t.String(_, value):
                return literal(value)
            case t.Argument(_, position):
                return self._names[position]
            case t.NamedInteger(type_, item, enumerator):
                if type(item) is Enum and enumerator:
                    return self._cast(
                        type_, context.names.of_enumerator(item, enumerator)
                    )
                return context.names.of_value(item)
            case t.Size(_, of):
                return f"sizeof({context.types.spell(of)})"
            case t.Invoke(_, function, arguments):
                passed = ", ".join(map(self.spell, arguments))
                return f"{context.names.of_value(function)}({passed})"
            case t.Convert(type_, operand):
                return self._converted(operand, type_)
            case t.Prefix(_, operator, operand):
                return operator + self._operand(operand)
            case t.Infix(_, operator, left, right):
                return f"{self._operand(left)} {operator} {self._operand(right)}"
            case t.Choice(_, condition, then, otherwise):
                test, first, second = map(self._operand, (condition, then, otherwise))
                return f"{test} ? {first} : {second}"
            case t.Then(_, first_step, second_step):
                return f"({self.spell(first_step)}, {self.spell(second_step)})"
            case t.Offset(_, pointer, count):
                return f"{self._operand(pointer)} + {self._operand(count)}"
            case t.Load(_, pointer, record, field):
                text = self.spell(pointer)
                text = text if type(pointer) is t.Argument else f"({text})"
                if not (record and field):
                    return f"*{text}"
                return (
                    f"{text}->{member_names(context, record, self._target)[id(field)]}"
                )
            case t.Store(_, place, stored):
                return f"{self.spell(place)} = {self.spell(stored)}"
            case _:
                assert_never(typed)

    def _converted(self, operand: Typed, type_: ValueType) -> str:
        text = self._operand(operand)
        if type_.kind == "bool":
            return f"({text} != 0)"
        if type_.kind == "record":
            return text
        kinds = {type_.kind, operand.type.kind}
        if (
            "void" not in kinds
            and kinds & {"pointer", "callback"}
            and kinds != {"pointer"}
        ):
            text = f"(size_t){text}"
        return self._cast(type_, text)
