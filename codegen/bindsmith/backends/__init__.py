"""A back end turns a checked API into files to render. Each is imported when asked for."""

from importlib import import_module
from importlib.util import find_spec

from bindsmith.backends.package import Addon, Package, Plan
from bindsmith.model.api import Skipped

LANGUAGES = ("rust", "c", "python", "haskell", "hat")
DEFAULT_LANGUAGES = ("rust", "c", "python")


def plan(language: str, package: Package) -> Plan:
    if language not in LANGUAGES:
        from bindsmith.backends import plugins

        return plugins.plan(language, package)
    home = f"{__name__}.{language}"
    addons: list[Addon] = []
    skipped: list[Skipped] = []
    for name, items in package.addon_items.items():
        if find_spec(f"{home}.{name}"):
            addons.append(import_module(f"{home}.{name}").plan(package, items))
        else:
            skipped += [Skipped(i.name, f"it has no {i.kind}s") for i in items]
    own: Plan = import_module(home).plan(package, addons)
    return Plan(
        own.files + [file for addon in addons for file in addon.files],
        own.skipped + skipped + [s for addon in addons for s in addon.skipped],
    )
