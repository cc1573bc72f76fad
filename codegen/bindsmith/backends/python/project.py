"""What pip and an index read: `pyproject.toml` and the README."""

import json
import re
from collections.abc import Sequence

from bindsmith.backends.markdown import markdown, markdown_line
from bindsmith.backends.package import Addon, File
from bindsmith.backends.publishing import about, summary, toml_string, version_of
from bindsmith.backends.python.names import package_name
from bindsmith.model.api import Api

_STAGES = {"alpha": "a", "a": "a", "beta": "b", "b": "b"}
_STAGES |= dict.fromkeys(("c", "rc", "pre", "preview"), "rc")


def project_files(
    api: Api,
    addons: Sequence[Addon],
    variables: list[tuple[str, str]],
    has_extension: bool,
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
        "has_extension": has_extension,
    }
    build = [File("setup.py", "python/setup.py.j2", context)] if has_extension else []
    return [
        *build,
        File("pyproject.toml", "python/pyproject.toml.j2", context),
        File("README.md", "python/README.md.j2", context),
        File(f"{name}/py.typed", "python/py.typed"),
    ]


def _version(text: str) -> str:
    """Installers know few kinds of pre-release. Any other is one in development."""
    version = version_of(text)
    release = ".".join(map(str, version.numbers))
    label = re.match(r"([a-z]*)[-_.]?([0-9]{0,18})", version.label.lower())
    if not version.label or not label:
        return release
    return f"{release}{_STAGES.get(label[1], '.dev')}{int(label[2] or 0)}"
