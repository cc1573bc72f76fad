"""Haskell bindings: a cabal package on `base` alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.backends.haskell.cabal import package_files
from bindsmith.backends.haskell.context import Context
from bindsmith.backends.haskell.modules import Modules
from bindsmith.backends.haskell.targets import c_library_guard, served
from bindsmith.backends.package import Addon, Package, Plan
from bindsmith.backends.shim import shim_file

__all__ = ["plan", "served", "standing_alone"]


def plan(package: Package, addons: Sequence[Addon]) -> Plan:
    added = [module for addon in addons for module in addon.modules]
    if package.foreign_items:
        package = standing_alone(package)
    context = Context(package)
    modules = Modules(context, added)
    if package.api.items or not added:
        modules.add_all()
    shim = shim_file(package, "cbits/shim.c")
    c_sources = [*filter(None, (shim, context.bridge.file(), c_library_guard(package)))]
    files = package_files(package, modules.exposed + added, modules.hidden, c_sources)
    return Plan(files + modules.files, context.skipped)


def standing_alone(package: Package) -> Package:
    """With the types of other packages declared again, as it depends on none."""
    foreign = (replace(item, package="") for item in package.foreign_items)
    return Package(replace(package.api, items=(*package.api.items, *foreign)))
