"""Turns the names of constants and enumerators in keys into their values."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log
from bindsmith.model.index import Index
from bindsmith.model.items import (
    Constant,
    Enum,
    Field,
    Function,
    Item,
    Param,
    Record,
    Value,
)
from bindsmith.model.targets import Targets
from bindsmith.model.types import Type
from bindsmith.passes.check.types import Fault, TypeRules
from bindsmith.passes.check.values import text_unit, typed_value
from bindsmith.passes.defaults import default_values

#: These look like names, and are values.
_WORDS = ("true", "false", "nan", "inf")


def with_typed_values(
    items: Sequence[Item], index: Index, targets: Targets, log: Log
) -> tuple[Item, ...]:
    """Convert each `default` and `incomplete` to values of its type. The items must be valid."""
    values = _Values(items, index, targets, log)
    checked = list(items)
    for position, item in enumerate(items):
        if type(item) is Record and default_values(item):
            fields = tuple(values.field(field, item) for field in item.fields)
            checked[position] = replace(item, fields=fields)
        elif type(item) is Function and any(p.incomplete for p in item.params):
            params = tuple(values.param(param, item) for param in item.params)
            checked[position] = replace(item, params=params)
    return tuple(checked)


class _Values:
    def __init__(
        self, items: Sequence[Item], index: Index, targets: Targets, log: Log
    ) -> None:
        self._items, self._index, self._targets, self._log = items, index, targets, log
        self._rules = TypeRules(index, ())

    @cached_property
    def _named(self) -> dict[str, list[tuple[Item, Value]]]:
        """Each definition of a name, with its value."""
        named: dict[str, list[tuple[Item, Value]]] = {}
        for item in self._items:
            if type(item) is Constant:
                named.setdefault(item.name, []).append((item, item.value))
            elif type(item) is Enum:
                for member in item.members:
                    named.setdefault(member.name, []).append((item, member.value))
        return named

    def field(self, field: Field, record: Record) -> Field:
        if field.default is None or field.default == "sizeof":
            return field
        try:
            if field.bits is not None or field.anonymous:
                what = "an anonymous member" if field.bits is None else "a bit-field"
                raise Fault(f"{what} cannot have this `default`", "set it yourself")
            value = self._typed(field.default, field.type, record)
            if text_unit(field.type, self._index) and isinstance(value, int):
                raise Fault("the `default` of text cannot be a number", "write text")
        except Fault as fault:
            self._log.error(field.at("default"), fault.message, fault.hint)
            return field
        return replace(field, default=value)

    def param(self, param: Param, function: Function) -> Param:
        returns = function.returns
        try:
            if param.incomplete and not self._rules.integer_name(
                returns, function.targets[0]
            ):
                message = (
                    f"`{function.name}` returns `{returns}`, which is not an integer"
                )
                raise Fault(message, "remove `incomplete`")
            values = [self._typed(each, returns, function) for each in param.incomplete]
        except Fault as fault:
            self._log.error(param.at("incomplete"), fault.message, fault.hint)
            return param
        return replace(param, incomplete=tuple(values))

    def _typed(self, value: Value, type_: Type, user: Item) -> Value:
        targets = tuple(t for t in user.targets if t in self._targets) or user.targets
        if isinstance(value, str) and value.isidentifier():
            value = self._value_of(value, type_, targets)
        return typed_value(value, type_, targets, self._rules)

    def _value_of(self, name: str, type_: Type, targets: Targets) -> Value:
        enum = self._index.item_behind(type_, targets[0])
        for member in enum.members if type(enum) is Enum else ():
            if member.name == name:
                return member.value
        values = {
            value
            for item, value in self._named.get(name, ())
            if not set(item.targets).isdisjoint(targets)
        }
        if len(values) > 1:
            raise Fault(f"`{name}` has several values", "write the number")
        if values:
            return values.pop()
        if name.lower() in _WORDS or text_unit(type_, self._index):
            return name
        hint = self._log.suggest(name, [*self._named, "sizeof"], "write a value")
        raise Fault(f"`{name}` names no constant or enumerator", hint)
