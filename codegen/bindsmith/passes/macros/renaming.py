"""Updating the names inside bodies, after an overlay renames something."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bindsmith.model.expressions import (
    Call,
    Expression,
    Member,
    Name,
    names_in,
    rewritten,
    with_names,
)
from bindsmith.model.items import Constant, Function, Item, Record
from bindsmith.model.names import unused_name
from bindsmith.model.types import innermost
from bindsmith.model.walk import of_kinds


def following_parameters(function: Function, new_names: Mapping[str, str]) -> Function:
    if function.body is None:
        return function
    body = with_names(function.body, lambda name: new_names.get(name, name))
    return replace(function, body=body)


def following_edits(
    before: Sequence[Item],
    edited: list[Item],
    new_names: dict[int, str],
    enumerators: Mapping[str, str],
) -> list[Item]:
    """Update each body with the new names of what it mentions.

    `edited` has a copy of each item in `before`. `new_names` is keyed by the identities of
    those copies, and is updated when a copy is replaced.
    """
    if all(function.body is None for function in of_kinds(edited, (Function,))):
        return edited
    values = dict(enumerators)
    fields: dict[tuple[str, str], str] = {}
    for old, new in zip(before, edited, strict=True):
        if type(new) in (Function, Constant) and id(new) in new_names:
            values[new.name] = new_names[id(new)]
        elif type(old) is Record and type(new) is Record:
            pairs = zip(old.fields, new.fields, strict=True)
            fields |= {(old.name, was.name): now.name for was, now in pairs}
    followed = []
    for old, item in zip(before, edited, strict=True):
        if type(old) is Function and type(item) is Function and item.body is not None:
            params = {
                a.name: b.name for a, b in zip(old.params, item.params, strict=True)
            }
            new = _following_items(following_parameters(item, params), values, fields)
            if id(item) in new_names:
                new_names[id(new)] = new_names.pop(id(item))
            item = new
        followed.append(item)
    return followed


def _following_items(
    item: Item, values: Mapping[str, str], fields: Mapping[tuple[str, str], str]
) -> Item:
    """Rename what one body mentions.

    `values` has the new names of functions, constants and enumerators. `fields` has the new
    names of fields, keyed by the old names of the record and the field.
    """
    if type(item) is not Function or item.body is None:
        return item
    records = {param.name: str(innermost(param.type)) for param in item.params}
    # If a constant's new name is also a parameter's, the parameter is renamed.
    taken = {values.get(n, n) for n in names_in(item.body) if n not in records}
    own = {n: unused_name(n, taken, records) if n in taken else n for n in records}

    def follow(part: Expression) -> Expression:
        match part:
            case Call(function):
                return replace(part, function=values.get(function, function))
            case Member(Name(name), field):
                return replace(
                    part, field=fields.get((records.get(name, ""), field), field)
                )
        return part

    body = rewritten(item.body, follow)
    return replace(
        item,
        body=with_names(body, lambda name: own.get(name) or values.get(name, name)),
        params=tuple(replace(param, name=own[param.name]) for param in item.params),
    )
