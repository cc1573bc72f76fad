"""The packaging files: `pyproject.toml`, the build backend and the README."""

import json
from collections.abc import Sequence

from msgspec.structs import replace

from bindsmith.backends.markdown import markdown, markdown_line
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.publishing import about, authors_of, summary, toml_string
from bindsmith.backends.python.libraries import SHIM, Libraries, expected_symbols
from bindsmith.backends.python.names import package_name
from bindsmith.backends.python.text import quoted
from bindsmith.backends.versions import python_version


def project_files(
    package: Package, addons: Sequence[Addon], libraries: Libraries
) -> list[File]:
    api = package.api
    name = package_name(api)
    requires = {needed for addon in addons for needed in addon.requires}
    for use in api.uses:
        least = f">={python_version(use.version)}" if use.version else ""
        requires.add(use.name.rstrip("_") + least)
    urls = {
        "Homepage": api.homepage,
        "Repository": api.repository,
        "Documentation": api.documentation,
    }
    # The backend has its own file, so `setup.py` is free for the user. Wheels omit this
    # folder.
    backend_folder = f"{name}/_runtime/building/backend"
    context = {
        "backend_folder": backend_folder if libraries.needs_build_script else "",
        "name": name,
        "project": name.rstrip("_"),
        "version": python_version(api.version),
        "description": toml_string(summary(api)),
        "license": api.license and toml_string(api.license),
        "authors": authors_of(api),
        "has_include_dirs": bool(api.include_dirs),
        "keywords": api.keywords,
        "urls": {label: url for label, url in urls.items() if url},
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
        symbols = expected_symbols(package, libraries).items()
        lines = {variable: quoted(" ".join(names)) for variable, names in symbols}
        path = f"{backend_folder}/bindsmith_backend.py"
        files.append(File(path, "python/backend.py.j2", context | {"symbols": lines}))
    return files
