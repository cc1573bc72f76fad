"""Python bindings: lazily built ctypes, with stubs that give their types."""

import json
import re
from collections.abc import Iterable, Sequence

from bindsmith.backends.naming import Scope
from bindsmith.backends.package import Addon, File, Package, Plan
from bindsmith.backends.python.context import Context, Shared
from bindsmith.backends.python.modules import ModuleView
from bindsmith.backends.python.runtime import runtime_files
from bindsmith.model.api import Api
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.types import GUID, HRESULT


def plan(package: Package, addons: Sequence[Addon]) -> Plan:
    shared = Shared(package, addons)
    name = shared.names.package
    contexts = [Context(shared, module) for module in shared.names.modules]
    views = [ModuleView(context) for context in contexts]
    for runtime_name in _exports(package, contexts):
        views[0].export(runtime_name)
    for addon in addons:
        for module, names in addon.modules.items():
            views[0].offer(module, names)
    libraries = sorted({library for c in contexts for library in c.libraries})
    variables = _environment_variables(package.api, libraries)

    project = _project(package.api, name)
    project["requires"] = json.dumps(sorted({r for a in addons for r in a.requires}))
    files = [
        File("pyproject.toml", "python/pyproject.toml.j2", project),
        File(f"{name}/py.typed", "python/py.typed"),
    ]
    for context, view in zip(contexts, views, strict=True):
        view.finish(variables)
        path = "/".join((name, *context.module.path, "__init__"))
        files += [
            File(f"{path}.py", "python/module.py.j2", {"module": view}),
            File(f"{path}.pyi", "python/module.pyi.j2", {"stub": context.stub}),
        ]
    files += runtime_files(package, f"{name}/_runtime", _used(contexts))
    return Plan(files, shared.skipped)


def _used(contexts: list[Context]) -> set[str]:
    return {name for context in contexts for name in context.types.runtime}


def _exports(package: Package, contexts: list[Context]) -> list[str]:
    """The runtime's classes that users of this API meet."""
    used = _used(contexts)
    has_own_root = package.index.types[IUNKNOWN.name][0] is not IUNKNOWN
    wanted = {
        "GUID": GUID in package.primitives,
        "ComError": HRESULT in package.primitives,
        "IUnknown": package.has_interfaces and not has_own_root,
        "LayoutError": "record" in used,
        "LoadError": bool(used & {"function", "variable"}),
    }
    return [name for name, is_wanted in wanted.items() if is_wanted]


def _environment_variables(api: Api, libraries: Iterable[str]) -> dict[str, str]:
    stems = {library: _stem(library) for library in libraries}
    namesakes = [library for library in stems if stems[library] == api.name.upper()]
    if api.library in stems and (api.library or not namesakes):
        main = api.library
    else:
        main = next(iter(namesakes or (stems if len(stems) == 1 else ())), "")
    base, scope = f"{api.name.upper()}_LIBRARY", Scope()
    return {
        library: base if library == main else scope.claim(f"{base}_{stem}")
        for library, stem in stems.items()
    }


def _stem(library: str) -> str:
    file = re.split(r"[/\\]", library)[-1]
    shared = re.fullmatch(r"(?:lib)?(.+?)\.(?:so|dylib)(?:\.\d+)*", file)
    stem = shared[1] if shared else re.sub(r"\.[A-Za-z]{3}$", "", file)
    return re.sub(r"[^A-Z0-9]", "_", stem.upper()) or "PROCESS"


def _project(api: Api, name: str) -> dict[str, object]:
    # Installers refuse a version that is not numbers and dots.
    version = re.search(r"[0-9]+(\.[0-9]+)*", api.version)
    summary = " ".join(api.doc.strip().split("\n")[0].split())
    printable = "".join(filter(str.isprintable, summary))
    return {
        "name": name,
        "project": name.rstrip("_"),
        "version": version[0] if version else "0.0.0",
        "description": json.dumps(
            printable or f"Bindings for {api.name}.", ensure_ascii=False
        ),
    }
