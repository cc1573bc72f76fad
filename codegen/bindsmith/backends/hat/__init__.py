"""The HAT back end: one header, with its TOML, for one system and one library."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any

import tomli_w

from bindsmith.backends.hat.functions import Functions, Inexpressible, merged
from bindsmith.backends.package import Addon, File, Package, Plan
from bindsmith.model.api import Api, Skipped
from bindsmith.model.hat import is_shared, library_among
from bindsmith.model.items import DeviceFunction, Function
from bindsmith.model.names import is_windows_library
from bindsmith.model.targets import BASE_TARGETS, HAT_SYSTEMS, SELECTORS, Target

Table = dict[str, Any]

#: Trigraphs and bidirectional controls, which C compilers notice even in skipped lines.
_NOT_FOR_C = re.compile("(?<=\\?)\\?|[\u202a-\u202e\u2066-\u2069]")


def plan(package: Package, addons: Sequence[Addon]) -> Plan:
    api = package.whole
    is_for_windows = is_windows_library(api.library)
    target = next(
        (t for t in api.targets if t.windows == is_for_windows), api.targets[0]
    )
    functions, skipped = Functions(package, target), []
    for item in api.items:
        try:
            if type(item) is Function or type(item) is DeviceFunction:
                functions.add(item)
            elif not item.addon:
                raise Inexpressible("HAT describes only functions")
        except Inexpressible as why:
            skipped.append(Skipped(item.name, str(why), "hat"))
    document = _document(api, target, functions)
    context = {
        "guard": f"BINDSMITH_HAT_{api.name}",
        "toml": _NOT_FOR_C.sub(_escape, tomli_w.dumps(document).rstrip()),
        "declarations": functions.declarations,
    }
    files = [File(f"{api.name}.hat", "hat/library.hat.j2", context)]
    return Plan(files, skipped + functions.skipped)


def _escape(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def _document(api: Api, target: Target, functions: Functions) -> Table:
    """The TOML document. hatlib needs each of these keys, even if it is blank."""
    rows = set(SELECTORS[target.system])
    is_portable = (rows.intersection(BASE_TARGETS) or rows) <= set(
        api.targets
    ) and not functions.varies
    cpu = {
        "architecture": "" if is_portable and not functions.extensions else target.arch,
        "extensions": list(functions.extensions),
    }
    document: Table = {
        "description": {
            "comment": api.doc,
            "author": "",
            "version": api.version,
            "license_url": "",
        },
        "functions": functions.host,
        **({"device_functions": functions.device} if functions.device else {}),
        "target": {
            "required": {
                "os": target.system if target.system in HAT_SYSTEMS else "",
                "CPU": cpu,
            }
        },
        "dependencies": {
            "link_target": _file_name(api, target),
            "deploy_files": [],
            "dynamic": [],
        },
        "compiled_with": {"compiler": "", "flags": "", "crt": "", "libraries": []},
    }
    besides = tomllib.loads(api.hat)
    besides.pop("declaration", None)
    own = besides.get("dependencies")
    # An option or an overlay may have named another library.
    if isinstance(own, dict) and library_among(own) != api.library:
        own.pop("link_target", None)
    return merged(document, besides)


def _file_name(api: Api, target: Target) -> str:
    name = api.library or api.name
    if is_shared(name) or name.endswith(".a") or is_windows_library(name):
        return name
    return (target.library_pattern or "lib{}.a").format(name)
