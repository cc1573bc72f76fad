"""Builds every item and method of the package in argv[1], and counts them."""

import importlib
import pkgutil
import sys

package = importlib.import_module(sys.argv[1])
items = methods = 0
for _, name, _ in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
    module = importlib.import_module(name)
    for member in getattr(module, "__all__", ()):
        item = getattr(module, member)
        items += 1
        for method in list(getattr(item, "_natives_", ())):
            methods += callable(getattr(item, method))
print(items, methods)
