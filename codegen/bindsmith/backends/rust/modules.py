"""The module tree."""

from collections import defaultdict
from typing import Any, TypeVar

from bindsmith.model.api import Api
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Item

T = TypeVar("T", bound=Item)


def parent_of(module: str) -> str:
    return module.rpartition(".")[0]


class Modules:
    """The API's modules. The root is named "", and holds everything if there is only one."""

    def __init__(self, api: Api) -> None:
        items: dict[str, list[Item]] = defaultdict(list)
        for item in api.items:
            items[item.module].append(item)
        self.split = len(items) > 1
        #: The items of each module that has any.
        self.items = dict(items) if self.split else {"": list(api.items)}
        self._kinds = {module: _by_kind(some) for module, some in self.items.items()}

        #: The submodules of each module. A parent comes before its children.
        self.children: dict[str, list[str]] = {"": []}
        for module in sorted(self.items):
            parts = module.split(".") if module else []
            for path in (".".join(parts[: end + 1]) for end in range(len(parts))):
                if path not in self.children:
                    self.children[path] = []
                    self.children[parent_of(path)].append(path)

    def of_kind(self, module: str, kind: type[T]) -> list[T]:
        return self._kinds.get(module, {}).get(kind, [])

    def home(self, item: Item) -> str:
        is_own = self.split and item is not IUNKNOWN and not item.package
        return item.module if is_own else ""


def _by_kind(items: list[Item]) -> dict[type, list[Any]]:
    kinds: dict[type, list[Any]] = defaultdict(list)
    for item in items:
        kinds[type(item)].append(item)
    return kinds
