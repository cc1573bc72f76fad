"""Updating the keys that name a constant, an enumerator or a function, when that is renamed."""

from collections.abc import Mapping

from msgspec.structs import replace

from bindsmith.model.items import Function, Item, Record, Value


def following_values(item: Item, new_names: Mapping[str, str]) -> Item:
    """Update the names in an item's keys. `new_names` maps each old name to its new one."""

    def follow(value: Value) -> Value:
        return new_names.get(value, value) if isinstance(value, str) else value

    if type(item) is Record and any(f.default in new_names for f in item.fields):
        fields = (
            replace(f, default=follow(f.default)) if f.default else f
            for f in item.fields
        )
        return replace(item, fields=tuple(fields))
    if type(item) is not Function:
        return item
    if (name := item.length_function) in new_names:
        key = "byte_length" if item.length is None else "length"
        item = replace(item, **{key: new_names[name]})
    if any(param.incomplete for param in item.params):
        params = (
            replace(p, incomplete=tuple(map(follow, p.incomplete))) for p in item.params
        )
        item = replace(item, params=tuple(params))
    return item
