"""Python bindings: lazily built ctypes, with stubs that give their types."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from bindsmith.backends.package import Addon, Batch, Draft, File, Package, Plan
from bindsmith.backends.python.arrays import NUMPY_ROLES
from bindsmith.backends.python.context import Context, Shared
from bindsmith.backends.python.modules import ModuleView
from bindsmith.backends.python.names import Module
from bindsmith.backends.python.project import project_files
from bindsmith.backends.python.runtime import runtime_files
from bindsmith.backends.shim import shim_file
from bindsmith.model.api import Skipped
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface

RUNTIME_CLASSES = (
    "GUID",
    "ComError",
    "IUnknown",
    "CpuError",
    "LayoutError",
    "LoadError",
    "Owned",
)


class Notes(Struct, frozen=True):
    """What the package's root needs to know of a submodule."""

    #: The runtime's names that were in use once it was built. Only their union counts.
    runtime: frozenset[str]
    skipped: list[Skipped]


def plan(package: Package, addons: Sequence[Addon]) -> Draft[Notes]:
    shared = Shared(package, addons)
    batches = [
        Batch(len(module.items), partial(_submodule, shared, module))
        for module in shared.names.modules
        if module is not shared.names.root
    ]
    return Draft(batches, partial(_root, shared, addons))


def _submodule(shared: Shared, module: Module) -> tuple[list[File], Notes]:
    context = Context(shared, module)
    files = ModuleView(context).files()
    return files, Notes(frozenset(shared.types.runtime), context.skipped)


def _root(shared: Shared, addons: Sequence[Addon], notes: list[Notes]) -> Plan:
    package, name, used = shared.package, shared.names.package, shared.types.runtime
    used.update(*(each.runtime for each in notes))
    context = Context(shared, shared.names.root)
    view = ModuleView(context)
    for runtime_name in _exports(package, used):
        view.export(runtime_name)
    for addon in addons:
        for module, names in addon.modules.items():
            view.offer(module, names)
    files = view.files()

    if NUMPY_ROLES & used:
        addons = [*addons, Addon(files=[], requires=["numpy>=1.26"])]
    variables = sorted(shared.libraries.variables.items())
    files += project_files(package.api, addons, variables)
    files += runtime_files(package, f"{name}/_runtime", used)
    if shim := shim_file(package, f"{name}/_shim/shim.c"):
        files.append(shim)
    return Plan(files, context.skipped + [s for each in notes for s in each.skipped])


def runtime_classes(package: Package) -> list[str]:
    """Those of `RUNTIME_CLASSES` that the package offers. It takes a whole plan to know."""
    shared = Shared(package, ())
    for module in shared.names.modules:
        ModuleView(Context(shared, module))
    return _exports(package, shared.types.runtime)


def _exports(package: Package, used: set[str]) -> list[str]:
    """The runtime's classes that users of this API meet."""
    has_own_root = package.index.types[IUNKNOWN.name][0] is not IUNKNOWN
    has_objects = bool(used & {"interface", "IUnknown", "Request"}) or any(
        isinstance(item, Interface) for item in package.foreign_items
    )
    wanted = {
        "GUID": has_objects or "GUID" in used,
        "ComError": has_objects or bool(used & {"Code", "code_for"}),
        "IUnknown": has_objects and not has_own_root,
        "CpuError": "NeedsCpu" in used,
        "LayoutError": "record" in used,
        "LoadError": bool(used & {"function", "variable"}),
        "Owned": "Closer" in used,
    }
    return [name for name in RUNTIME_CLASSES if wanted[name]]
