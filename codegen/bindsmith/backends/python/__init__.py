"""Python bindings: lazily built ctypes, with stubs that give their types."""

from collections.abc import Sequence

from bindsmith.backends.package import Addon, File, Package, Plan
from bindsmith.backends.python.arrays import NUMPY_ROLES
from bindsmith.backends.python.context import Context, Shared
from bindsmith.backends.python.libraries import library_definitions
from bindsmith.backends.python.modules import ModuleView
from bindsmith.backends.python.project import project_files
from bindsmith.backends.python.runtime import runtime_files
from bindsmith.backends.shim import shim_file
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Interface


def plan(package: Package, addons: Sequence[Addon]) -> Plan:
    shared = Shared(package, addons)
    name = shared.names.package
    contexts = [Context(shared, module) for module in shared.names.modules]
    views = [ModuleView(context) for context in contexts]
    for runtime_name in _exports(package, shared.types.runtime):
        views[0].export(runtime_name)
    for addon in addons:
        for module, names in addon.modules.items():
            views[0].offer(module, names)
    libraries = library_definitions(contexts)

    if NUMPY_ROLES & shared.types.runtime:
        addons = [*addons, Addon(files=[], requires=["numpy>=1.26"])]
    files = project_files(package.api, addons, sorted(libraries.variables.items()))
    for context, view in zip(contexts, views, strict=True):
        view.finish(libraries)
        path = "/".join((name, *context.module.path, "__init__"))
        files += [
            File(f"{path}.py", "python/module.py.j2", {"module": view}),
            File(f"{path}.pyi", "python/module.pyi.j2", {"stub": context.stub}),
        ]
    files += runtime_files(package, f"{name}/_runtime", shared.types.runtime)
    if shim := shim_file(package, f"{name}/_shim/shim.c"):
        files.append(shim)
    return Plan(files, shared.skipped)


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
    return [name for name, is_wanted in wanted.items() if is_wanted]
