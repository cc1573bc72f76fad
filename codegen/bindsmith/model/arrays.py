"""Helpers for the keys that make a parameter an array of numbers."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bindsmith.model.items import Function, Param
from bindsmith.model.sizes import Size, renamed

INTEGER_ELEMENTS = (
    *("i8", "i16", "i32", "i64", "isize", "long"),
    *("u8", "u16", "u32", "u64", "usize", "ulong"),
)
ELEMENTS = (*INTEGER_ELEMENTS, "f32", "f64", "bool")
ARRAY_KEYS = ("shape", "size", "strides", "element", "offset")


def is_array(param: Param) -> bool:
    return param.shape is not None or param.size is not None


def wants_checks(function: Function) -> bool:
    """Whether a function's wrapper checks array sizes or CPU extensions before the call."""
    for param in function.params:
        if param.shape is not None or param.size is not None:
            return True
    return bool(function.extensions)


def sizes_of(param: Param) -> dict[str, tuple[Size, ...]]:
    """Each size expression, by the key that holds it."""
    size = () if param.size is None else (param.size,)
    return {"shape": param.shape or (), "strides": param.strides or (), "size": size}


def following_renames(param: Param, new_names: Mapping[str, str]) -> Param:
    """Update the parameter names in a parameter's sizes, `retained_by` and `stride`."""
    changes: dict[str, Any] = {}
    for key, sizes in sizes_of(param).items():
        if sizes:
            new = tuple(renamed(size, new_names) for size in sizes)
            changes[key] = new[0] if key == "size" else new
    if param.computed_length is not None:
        changes["computed_length"] = renamed(param.computed_length, new_names)
    if param.mapped is not None:
        changes["mapped"] = renamed(param.mapped, new_names)
    if param.inner_length is not None:
        changes["inner_length"] = renamed(param.inner_length, new_names)
    if param.mapped_from in new_names:
        changes["mapped_from"] = new_names[param.mapped_from]
    if param.retained_by in new_names:
        changes["retained_by"] = new_names[param.retained_by]
    if param.stride in new_names:
        changes["stride"] = new_names[param.stride]
    return replace(param, **changes) if changes else param


def row_major(shape: tuple[Size, ...]) -> tuple[int, ...] | None:
    """The default, row-major strides of a shape. None if they are not all constants."""
    strides = [1]
    for extent in shape[:0:-1]:
        if not isinstance(extent, int):
            return None
        strides.insert(0, strides[0] * extent)
    return tuple(strides[: len(shape)])
