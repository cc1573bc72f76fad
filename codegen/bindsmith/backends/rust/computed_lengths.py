"""Spells a length that a wrapper computes from its other arguments."""

from collections.abc import Sequence

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.records import member_path
from bindsmith.model.items import Record
from bindsmith.model.sizes import Operation, Size, names_in, renamed
from bindsmith.model.targets import Target
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.lengths import source_of


class Computed(Struct, frozen=True, gc=False):
    #: An expression of type `i128`.
    expression: str
    #: The argument's name, and whether a wrong length is an error rather than a panic.
    name: str
    can_fail: bool


def field_expression(size: Size, record: Record, struct: str, unit: Unit) -> str:
    """A field's length as an `i128` expression. `struct` is the expression for the record."""
    fields, target = {field.name: field for field in record.fields}, record.targets[0]

    def spelled(name: str) -> str:
        path = member_path(unit, record, fields[name], target)
        depth = len(newtypes(unit, fields[name].type, target))
        return f"{struct}.{path}{'.0' * depth} as i128"

    return str(renamed(size, {name: spelled(name) for name in names_in(size)}))


def expression_of(
    size: Size,
    arguments: Sequence[roles.Argument],
    names: Sequence[str],
    unit: Unit,
    target: Target,
    element: str = "",
) -> str:
    """`element` is the index, in brackets, of the struct of a slice that has the fields."""

    def spelled(part: Size) -> Size:
        if isinstance(part, Operation):
            return Operation(part.operator, spelled(part.left), spelled(part.right))
        if isinstance(part, int):
            return part
        position, member = source_of(part, arguments, unit.index)
        value, type_ = names[position], arguments[position].param.type
        if member:
            value += f"{element}." + member_path(unit, *member, target)
            type_ = member[1].type
        return f"{value}{'.0' * len(newtypes(unit, type_, target))} as i128"

    unit.runtime.use("arguments")
    return str(spelled(size))
