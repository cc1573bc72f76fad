"""Python bindings: typed functions and classes over ctypes, loaded on first use."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from bindsmith.backends.package import Addon, Batch, Draft, File, Package, Plan
from bindsmith.backends.python.context import Context, Shared
from bindsmith.backends.python.extension.views import Collected
from bindsmith.backends.python.modules import module_files, module_view
from bindsmith.backends.python.names import Module
from bindsmith.backends.python.project import project_files
from bindsmith.backends.python.rows import served
from bindsmith.backends.python.runtime import runtime_files, runtime_offers
from bindsmith.backends.shim import include_dirs_file, shim_file
from bindsmith.model.api import Skipped


class ModuleSummary(Struct, frozen=True):
    """What the rest of the package needs to know of a module."""

    needs_numpy: bool
    skipped: list[Skipped]
    extension: Collected


def plan(package: Package, addons: Sequence[Addon]) -> Draft[ModuleSummary]:
    package = package.with_errors()
    package = package.for_targets(served(package.api.targets) or package.api.targets)
    shared = Shared(package, addons)
    offered = [("_runtime", name) for name in runtime_offers(package)]
    for addon in addons:
        offered += [(home, n) for home, names in addon.modules.items() for n in names]
    batches = [
        Batch(len(module.items), partial(_module, shared, module, offered))
        for module in shared.names.modules
    ]
    return Draft(batches, partial(_rest, shared, addons))


def _module(
    shared: Shared, module: Module, offered: Sequence[tuple[str, str]]
) -> tuple[list[File], ModuleSummary]:
    context = Context(shared, module)
    view = module_view(context, offered if module is shared.names.root else ())
    calls = (
        f.call for part in view.parts if part.kind == "functions" for f in part.items
    )
    needs_numpy = any(call.arrays for call in calls)
    return module_files(view), ModuleSummary(
        needs_numpy, context.skipped, context.extension
    )


def _rest(
    shared: Shared, addons: Sequence[Addon], summaries: list[ModuleSummary]
) -> Plan:
    package, name = shared.package, shared.names.package
    if any(each.needs_numpy for each in summaries):
        addons = [*addons, Addon(files=[], requires=["numpy>=1.26"])]
    files = project_files(package, addons, shared.libraries)
    files += runtime_files(package, name, shared.libraries)
    if shim := shim_file(package, f"{name}/_shim/shim.c"):
        files += [shim, *include_dirs_file(package, "python", f"{name}/_shim")]
    if package.python_extension:
        from bindsmith.backends.python.extension.files import extension_files

        files += extension_files(package, name, [each.extension for each in summaries])
    return Plan(files, [skip for each in summaries for skip in each.skipped])
