"""The module tree."""

from bindsmith.model.api import Api
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Item


def parent_of(module: str) -> str:
    return module.rpartition(".")[0]


class Modules:
    """The root is "". It holds everything if the API has only one module."""

    def __init__(self, api: Api) -> None:
        self.split = len(api.modules) > 1
        self.items: dict[str, list[Item]] = {}
        for item in api.items:
            self.items.setdefault(self.home(item), []).append(item)

        #: A parent comes before its children.
        self.children: dict[str, list[str]] = {"": []}
        for module in sorted(self.items):
            parts = module.split(".") if module else []
            for path in (".".join(parts[: end + 1]) for end in range(len(parts))):
                if path not in self.children:
                    self.children[path] = []
                    self.children[parent_of(path)].append(path)

    def home(self, item: Item) -> str:
        is_own = self.split and item is not IUNKNOWN and not item.package
        return item.module if is_own else ""
