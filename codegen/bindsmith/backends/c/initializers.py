"""Views of the macros that initialise a record with its defaults."""

from collections.abc import Iterator

from msgspec import Struct

from bindsmith.backends.c.context import Context
from bindsmith.backends.c.names import keyword_of
from bindsmith.backends.c.records import member_names
from bindsmith.backends.c.values import expression
from bindsmith.model.items import Record, Value
from bindsmith.model.targets import Target, Targets
from bindsmith.model.types import Array, Type


class InitializerView(Struct, frozen=True, gc=False):
    condition: str
    name: str
    #: `struct NAME` or `union NAME`.
    type: str
    #: The value of each member that is not zero, by its designator.
    values: dict[str, str]


def initializer_views(context: Context, record: Record) -> Iterator[InitializerView]:
    """A record's `_INIT` macros: one for each group of targets with the same defaults."""
    names, targets = context.names, context.package.targets_of(record)
    type_ = f"{keyword_of(record)} {names.of_type(record)}"
    name = f"{names.of_type(record)}_INIT"
    while not names.may_be_macro(name):
        name += "S"
    name = names.invent(record, name)
    varies = any(_may_vary(context, field.type) for field in record.fields)
    served: dict[tuple[tuple[str, str], ...], Targets] = {}
    for some in [(target,) for target in targets] if varies else [targets]:
        pairs = tuple(_Defaults(context, some[0]).of(record, "", f"sizeof({type_})"))
        served[pairs] = served.get(pairs, ()) + some
    for pairs, some in served.items():
        if pairs:
            yield InitializerView(context.condition(some), name, type_, dict(pairs))


def _may_vary(context: Context, type_: Type) -> bool:
    held = context.index.item_behind(type_)
    return context.varies(type_) or id(held) in context.package.records_with_defaults


class _Defaults:
    def __init__(self, context: Context, target: Target) -> None:
        self._context, self._target = context, target

    def of(
        self, record: Record, path: str, size: str, names: dict[int, str] | None = None
    ) -> Iterator[tuple[str, str]]:
        """Yield the designator and the value of each member that has a default.

        `size` is the value for the record's size field. An anonymous member uses the `names`
        of the record that holds it.
        """
        context, target = self._context, self._target
        names = names or member_names(context, record, target)
        for field in record.fields:
            inner = context.index.item_behind(field.type, target)
            has_defaults = id(inner) in context.package.records_with_defaults
            if field.default is None and (record.union or not has_defaults):
                continue
            is_named = id(field) in names
            own = f"{path}.{names[id(field)]}" if is_named else path
            if field.default is not None and field.default != "sizeof":
                yield from self._value(own, field.type, field.default)
            elif type(inner) is Record:
                inner_size = f"sizeof({context.types.spell(field.type)})"
                held = size if field.default else inner_size
                yield from self.of(inner, own, held, None if is_named else names)
            else:
                yield own, size

    def _value(self, path: str, type_: Type, value: Value) -> Iterator[tuple[str, str]]:
        """C++ cannot assign a whole array, so each element has its own designator."""
        array = self._context.index.unalias(type_, self._target)
        if type(array) is Array and isinstance(value, tuple):
            for position, element in enumerate(value):
                yield from self._value(f"{path}[{position}]", array.element, element)
        else:
            yield path, expression(self._context, type_, value, self._target).text
