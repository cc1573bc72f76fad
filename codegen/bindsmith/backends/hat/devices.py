"""Device functions, which the back end writes along with the others."""

from collections.abc import Sequence

from bindsmith.backends.package import Addon, Package
from bindsmith.model.items import Item


def plan(package: Package, items: Sequence[Item]) -> Addon:
    return Addon(files=[])
