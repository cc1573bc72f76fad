"""Comparing nodes by content, ignoring where they were written.

The comparison follows the model's own lists of attributes, so it never misses a new
one.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache
from itertools import compress
from operator import attrgetter, is_not
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import fields, replace

from bindsmith.model.types import Named

#: These attributes say where a node came from, and nothing about the API. Pairing finds
#: moves between modules.
_PROVENANCE = ("place", "places", "c_spelling", "module", "url")

Getter = Callable[[Any], tuple[object, ...]]
_GETTERS: dict[type, tuple[Getter, Getter, list[str]]] = {}


def same(old: Any, new: Any, ambiguous: Container[str] = ()) -> bool:
    """Whether two values are equal, ignoring source places. A NaN equals itself.

    The module of a type reference counts only if the type's name is in `ambiguous`.
    """
    kind: Any = type(old)
    if kind is not type(new):
        return False
    if kind not in _GETTERS:
        if isinstance(old, tuple):
            return _same_elements(old, new, ambiguous)
        if kind is Named:
            return old.name == new.name and (old.name not in ambiguous or old == new)
        if not isinstance(old, Struct):
            return (
                repr(old) == repr(new) if isinstance(old, float) else bool(old == new)
            )
        _GETTERS[kind] = _getters(kind)
    plain, types, deep = _GETTERS[kind]
    is_flat = True
    for name in deep:
        one, other = getattr(old, name), getattr(new, name)
        if one is other or (type(one) is type(other) is int and one == other):
            continue
        if not same(one, other, ambiguous):
            return False
        is_flat = False
    if is_flat and _equal_but_for_place(old, new):
        return True
    return plain(old) == plain(new) and (
        types(old) == types(new) or same(types(old), types(new), ambiguous)
    )


def _same_elements(
    old: Sequence[Any], new: Sequence[Any], ambiguous: Container[str]
) -> bool:
    if len(old) != len(new):
        return False
    for one, other in zip(old, new, strict=True):
        if one is not other and not same(one, other, ambiguous):
            return False
    return True


def _equal_but_for_place(old: Any, new: Any) -> bool:
    """A quick test for the commonest case, such as a parameter that has not changed."""
    return hasattr(old, "place") and bool(replace(old, place=new.place) == new)


def differences(old: Struct, new: Struct, *judged: str) -> Iterator[str]:
    """Yield the attributes that both nodes have and that differ, except those in `judged`."""
    names, values = _attributes(old.__struct_fields__, new.__struct_fields__, judged)
    # Most attributes have their defaults, which both nodes share.
    for name in compress(names, map(is_not, values(old), values(new))):
        if not same(getattr(old, name), getattr(new, name)):
            yield name


@cache
def _attributes(
    old: tuple[str, ...], new: tuple[str, ...], judged: tuple[str, ...]
) -> tuple[list[str], Getter]:
    """The names of the attributes to compare, and a getter for their values."""
    names = [name for name in old if name in new and name not in _PROVENANCE + judged]
    return names, _getter(names)


def _getters(kind: type[Struct]) -> tuple[Getter, Getter, list[str]]:
    """Sort a class's attributes by how they must be compared.

    Return a getter for those that `==` decides, a getter for those that need `same`
    only if `==` fails, and the names of those that always need `same`.
    """
    plain, types, deep = [], [], []
    for field in fields(kind):
        if field.name in _PROVENANCE:
            continue
        if _mentions(field.type, _is_deep):
            deep.append(field.name)
        elif _mentions(field.type, lambda part: part is Named):
            types.append(field.name)
        else:
            plain.append(field.name)
    return _getter(plain), _getter(types), deep


def _getter(names: list[str]) -> Getter:
    """A function that gives a tuple which starts with the values of these attributes."""
    # `attrgetter` returns a tuple only if it has two names or more.
    return attrgetter(*names, "__class__", "__class__")


def _is_deep(annotation: Any) -> bool:
    return annotation is float or "place" in getattr(
        annotation, "__struct_fields__", ()
    )


def _mentions(annotation: Any, test: Callable[[Any], bool]) -> bool:
    return test(annotation) or any(_mentions(a, test) for a in get_args(annotation))
