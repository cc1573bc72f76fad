"""The prefixes that keep an add-on's names apart from the API's."""

from collections.abc import Collection

from bindsmith.backends.package import Package
from bindsmith.model.items import Enum
from bindsmith.model.walk import of_kinds


def names_in(package: Package) -> set[str]:
    items = package.whole.items
    members = (m for enum in of_kinds(items, (Enum,)) for m in enum.members)
    return {node.name for node in (*items, *members)}


def claim_prefix(prefix: str, names: Collection[str], taken: set[str]) -> str:
    """Lengthen a prefix until no prefixed name is in `taken`, and add those names to `taken`."""
    prefix = prefix.lower()
    while taken & (
        own := {(prefix.upper() if n.isupper() else prefix) + n for n in names}
    ):
        prefix += "x_"
    taken |= own
    return prefix
