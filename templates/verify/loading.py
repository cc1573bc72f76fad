"""Importing a generated package, for the scripts that check it."""

import ctypes
import os
import sys
import warnings
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location

#: Maps a package's name to the name that it is imported under, if that differs.
IMPORTED_AS = {}


def load(details, library=None):
    """Imports the package, whose calls then go to `library`."""

    class Environment(dict):
        """An environment in which every library variable of the package names `library`."""

        def get(self, name, default=None):
            if name.startswith(tuple(details["variables"])):
                return library
            return super().get(name, default)

    if library:
        os.environ = Environment(os.environ)  # noqa: B003
    warnings.simplefilter("ignore")
    sys.path += details["used"]
    name = details["package"]
    start = os.path.join(details["folder"], name, "__init__.py")
    if name in sys.stdlib_module_names or name in sys.modules:
        # The standard module of that name must stay what everything else imports.
        IMPORTED_AS[name] = f"bindsmith_{name}"
        name = IMPORTED_AS[name]
    spec = spec_from_file_location(name, start)
    sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    if os.path.exists(os.path.join(os.path.dirname(start), "_runtime", "tables.py")):
        # Bypass function tables. The handles are fake, and the test library exports
        # every function.
        tables = import_module(f"{name}._runtime.tables")
        del tables.TableFunction.bind, tables.TableFunction.locate


def module_of(about):
    package, dot, rest = about["module"].partition(".")
    return import_module(IMPORTED_AS.get(package, package) + dot + rest)


def find(about):
    return getattr(module_of(about), about["name"])


def ctype(described):
    if "pointer" in described:
        return ctypes.POINTER(ctype(described["pointer"]))
    if "element" in described:
        return ctype(described["element"]) * described["length"]
    if "ctypes" in described:
        return getattr(ctypes, described["ctypes"])
    return find(described)
