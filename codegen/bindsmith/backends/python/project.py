"""What pip and an index read: `pyproject.toml` and the README."""

import json
import re
from collections.abc import Sequence

from bindsmith.backends.markdown import markdown, markdown_line
from bindsmith.backends.package import Addon, File
from bindsmith.backends.publishing import NO_VERSION, about, summary, toml_string
from bindsmith.backends.python.names import package_name
from bindsmith.model.api import Api

_VERSION = re.compile(r"v?([0-9]+(?:\.[0-9]+)*)(?:[-_.]?([a-z]+)[-_.]?([0-9]*))?")
_STAGES = {"alpha": "a", "a": "a", "beta": "b", "b": "b"}
_STAGES |= dict.fromkeys(("c", "rc", "pre", "preview"), "rc")


def project_files(
    api: Api, addons: Sequence[Addon], variables: list[tuple[str, str]]
) -> list[File]:
    """`variables` has each library with its environment variable."""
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
        "libraries": [(markdown_line(library), var) for library, var in variables],
    }
    return [
        File("pyproject.toml", "python/pyproject.toml.j2", context),
        File("README.md", "python/README.md.j2", context),
        File(f"{name}/py.typed", "python/py.typed"),
    ]


def _version(text: str) -> str:
    """As much of it as installers accept."""
    match = _VERSION.search(text.lower())
    if match is None:
        return NO_VERSION
    release, stage, number = match.groups()
    return release + (f"{_STAGES[stage]}{number or 0}" if stage in _STAGES else "")
