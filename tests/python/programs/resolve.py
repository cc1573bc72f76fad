"""Builds every item and method of the modules in argv, or of a whole package."""

import importlib
import pkgutil
import sys

first, *others = sys.argv[1:]
path = importlib.import_module(first).__path__
found = [module.name for module in pkgutil.walk_packages(path, f"{first}.")]
items = methods = 0
for name in [f"{first}.{other}" for other in others] or found:
    if "._runtime" in name:
        continue
    module = importlib.import_module(name)
    for member in module.__all__:
        item = getattr(module, member)
        items += 1
        for method in list(getattr(item, "_natives_", ())):
            methods += callable(getattr(item, method))
print(items, methods)
