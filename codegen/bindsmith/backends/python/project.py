"""What pip and an index read: `pyproject.toml`, `setup.py` and the README."""

import json
import re
from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.backends.markdown import markdown, markdown_line
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.publishing import about, summary, toml_string, version_of
from bindsmith.backends.python.libraries import SHIM, Libraries
from bindsmith.backends.python.names import package_name

_STAGES = {"alpha": "a", "a": "a", "beta": "b", "b": "b"}
_STAGES |= dict.fromkeys(("c", "rc", "pre", "preview"), "rc")


def project_files(
    package: Package, addons: Sequence[Addon], libraries: Libraries
) -> list[File]:
    api = package.api
    name = package_name(api)
    requires = {needed for addon in addons for needed in addon.requires}
    for use in api.uses:
        least = f">={_version(use.version)}" if use.version else ""
        requires.add(use.name.rstrip("_") + least)
    context = {
        "name": name,
        "project": name.rstrip("_"),
        "version": _version(api.version),
        "description": toml_string(summary(api)),
        "license": api.license and toml_string(api.license),
        "requires": json.dumps(sorted(requires)),
        "about": markdown(about(api)),
        "origin": markdown_line(api.origin),
        "libraries": [
            replace(each, name=markdown_line(each.name)) for each in libraries.every
        ],
        "bundle_variable": f"{api.name.upper()}_BUNDLE",
        "has_shim": SHIM in libraries.expressions,
        "has_extension": package.python_extension,
    }
    files = [
        File("pyproject.toml", "python/pyproject.toml.j2", context),
        File("README.md", "python/README.md.j2", context),
        File(f"{name}/py.typed", "python/py.typed"),
    ]
    if libraries.needs_build_script:
        files.append(File("setup.py", "python/setup.py.j2", context))
    return files


def _version(text: str) -> str:
    """Installers know few kinds of pre-release. Any other is one in development."""
    version = version_of(text)
    release = ".".join(map(str, version.numbers))
    label = re.match(r"([a-z]*)[-_.]?([0-9]{0,18})", version.label.lower())
    if not version.label or not label:
        return release
    return f"{release}{_STAGES.get(label[1], '.dev')}{int(label[2] or 0)}"
