"""Clearing `doubted`, an importer's guess that a pointer may be an array, when an overlay edits it."""

from collections.abc import Mapping

from bindsmith.model.items import Param
from bindsmith.model.types import Pointer

#: Each of these keys implies a single value or string, unless the edit also gives a length.
_SPEAK_OF_ONE = ("direction", "string", "free", "borrowed", "iid_from")
_SPEAK_OF_SEVERAL = ("array", "length", "byte_length", "shape", "size")


def settle_doubt(param: Param, changes: Mapping[str, object]) -> dict[str, object]:
    """The further changes that an edit of a `doubted` parameter implies."""
    if any(changes.get(key) for key in _SPEAK_OF_SEVERAL):
        return {"doubted": False}
    as_one: dict[str, object] = {"doubted": False, "array": False}
    # A type that is not a pointer here is text, such as PWSTR. The doubt is whether the callee
    # writes to it.
    if type(param.type) is not Pointer:
        new_type = changes.get("type")
        is_const = type(new_type) is Pointer and new_type.const
        is_only_read = is_const or changes.get("direction") == "in"
        if is_only_read or changes.get("string") or "array" in changes:
            return as_one | {"string": True, "direction": "in"}
        return {}
    return as_one if "array" in changes or any(map(changes.get, _SPEAK_OF_ONE)) else {}
