"""What a node says, apart from where it was written.

All of this follows the model's own lists of attributes, so a new one is never missed.
"""

from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import fields

#: Where a fact came from, which is no fact about the API.
_PROVENANCE = ("place", "name_place", "c_spelling")


def same(old: Any, new: Any) -> bool:
    """Equality that is blind to places, and takes a NaN for itself."""
    kind: type = type(old)
    if kind is not type(new):
        return False
    if kind is tuple:
        return len(old) == len(new) and all(map(same, old, new))
    if kind is float:
        return repr(old) == repr(new)
    if not isinstance(old, Struct):
        return bool(old == new)
    plain, deep = _getters(kind)
    if plain(old) != plain(new):
        return False
    for name in deep:  # noqa: SIM110 - a generator is slower, and this is the hot loop
        if not same(getattr(old, name), getattr(new, name)):
            return False
    return True


def differences(old: Struct, new: Struct, *judged: str) -> Iterator[str]:
    """The attributes that both have and that differ, but for the `judged` ones."""
    for name in _attributes(type(old), type(new), judged):
        before, after = getattr(old, name), getattr(new, name)
        if before is not after and not same(before, after):
            yield name


@cache
def _attributes(old: Any, new: Any, judged: tuple[str, ...]) -> list[str]:
    shared = (name for name in old.__struct_fields__ if name in new.__struct_fields__)
    return [name for name in shared if name not in _PROVENANCE + judged]


@cache
def _getters(kind: Any) -> tuple[Callable[[Any], object], list[str]]:
    """One call gets all that `==` can judge. The other attributes need `same`."""
    own = [field for field in fields(kind) if field.name not in _PROVENANCE]
    deep = [field.name for field in own if _is_deep(field.type)]
    plain = [field.name for field in own if field.name not in deep]
    return attrgetter("__class__", *plain), deep


def _is_deep(annotation: Any) -> bool:
    has_place = "place" in getattr(annotation, "__struct_fields__", ())
    return has_place or annotation is float or any(map(_is_deep, get_args(annotation)))
