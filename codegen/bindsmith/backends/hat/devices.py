"""The add-on for device functions. It is empty, since the back end writes them itself."""

from collections.abc import Sequence

from bindsmith.backends.package import Addon, Package
from bindsmith.model.items import Item


def plan(package: Package, items: Sequence[Item]) -> Addon:
    return Addon(files=[])
