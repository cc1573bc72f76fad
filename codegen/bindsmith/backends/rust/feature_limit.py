"""Chooses the modules that get no feature, when a crate would have too many to publish."""

from collections.abc import Mapping, Set

from bindsmith.backends.rust.modules import Modules
from bindsmith.model.items import Function, Item
from bindsmith.model.walk import members_of

#: Cargo's registry refuses a crate that has more.
MAX_FEATURES = 300
#: An upper bound on the number of features that belong to no module, such as `std`.
_OTHER_FEATURES = 20
#: A function counts as this many other names, since programs enable a module for its functions.
_FUNCTION_WEIGHT = 10


def may_exceed_limit(module_count: int) -> bool:
    """Whether a crate may have too many modules to give each a feature."""
    return module_count + _OTHER_FEATURES > MAX_FEATURES


def modules_without_features(
    modules: Modules, needs: Mapping[str, Set[str]], room: int
) -> set[str]:
    """The fewest modules to leave without a feature so that only `room` features remain.

    Modules that no other module needs go first, and among those the smallest.
    """
    named = list(filter(None, modules.items))
    if len(named) <= room:
        return set()
    needed = {each for some in needs.values() for each in some}
    named.sort(key=lambda m: (m in needed, sum(map(_weight, modules.items[m])), m))
    return set(named[: len(named) - room])


def _weight(item: Item) -> int:
    return _FUNCTION_WEIGHT if type(item) is Function else 1 + len(members_of(item))
