"""Which modules go without a feature, where a crate would have too many to be published."""

from collections.abc import Mapping, Set

from bindsmith.backends.rust.modules import Modules
from bindsmith.model.items import Function, Item
from bindsmith.model.walk import members_of

#: Cargo's registry refuses a crate that has more.
MAX_FEATURES = 300
#: An upper bound on the features that are no module's, such as `std`.
_OTHER_FEATURES = 20
#: Programs turn a module on for its functions, so one counts as this many other names.
_FUNCTION_WEIGHT = 10


def may_exceed_limit(module_count: int) -> bool:
    """Whether a crate may have too many modules to give each a feature."""
    return module_count + _OTHER_FEATURES > MAX_FEATURES


def modules_without_features(
    modules: Modules, needs: Mapping[str, Set[str]], room: int
) -> set[str]:
    """As few as leave `room` features: the smallest, and first those that no other needs."""
    named = list(filter(None, modules.items))
    if len(named) <= room:
        return set()
    needed = {each for some in needs.values() for each in some}
    named.sort(key=lambda m: (m in needed, sum(map(_weight, modules.items[m])), m))
    return set(named[: len(named) - room])


def _weight(item: Item) -> int:
    return _FUNCTION_WEIGHT if type(item) is Function else 1 + len(members_of(item))
