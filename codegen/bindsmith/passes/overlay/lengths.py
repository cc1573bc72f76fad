"""Has a parameter's `computed_length`, `inner_length` or `mapped` follow a renamed field."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Item, Param, Record
from bindsmith.model.sizes import Operation, Size
from bindsmith.model.types import Pointer


def following_fields(before: Sequence[Item], edited: Sequence[Item]) -> Sequence[Item]:
    """Update the field names in lengths.

    `before` and `edited` have the same items in the same order, and no item has been renamed
    yet.
    """
    new_names = {
        (old.name, was.name): now.name
        for old, new in zip(before, edited, strict=True)
        if old is not new and type(old) is Record and type(new) is Record
        for was, now in zip(old.fields, new.fields, strict=False)
        if was.name != now.name
    }
    if not new_names:
        return edited
    index = Index(edited)

    def followed(size: Size, params: Sequence[Param]) -> Size:
        if isinstance(size, Operation):
            left, right = followed(size.left, params), followed(size.right, params)
            return Operation(size.operator, left, right)
        name, _, field = str(size).partition(".")
        for param in params:
            if field and param.name == name:
                pointer = index.unalias(param.type)
                record = type(pointer) is Pointer and index.item_behind(pointer.target)
                if type(record) is Record:
                    return f"{name}.{new_names.get((record.name, field), field)}"
        return size

    def follow(param: Param, function: Function) -> Param:
        sizes = {"computed_length": param.computed_length, "mapped": param.mapped}
        sizes["inner_length"] = param.inner_length
        changes = {k: followed(v, function.params) for k, v in sizes.items() if v}
        return replace(param, **changes)

    return [
        (
            replace(item, params=tuple(follow(p, item) for p in item.params))
            if type(item) is Function
            and any(
                p.computed_length or p.inner_length or p.mapped for p in item.params
            )
            else item
        )
        for item in edited
    ]
