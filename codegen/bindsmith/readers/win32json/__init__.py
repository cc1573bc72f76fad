"""Reads win32json: the Windows metadata as a JSON file for each namespace."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase, translate
from pathlib import Path

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log, failure
from bindsmith.readers.win32json import schema
from bindsmith.readers.win32json.conventions import library_file, with_opaque_types
from bindsmith.readers.win32json.folder import Folder, Namespace
from bindsmith.readers.win32json.gather import Gatherer

__all__ = ["read"]


def read(path: Path, wanted: Sequence[str], log: Log) -> Api:
    """At least the items that match a `wanted` glob, and all that they depend on.

    `path` is an `api` folder, its parent, or one namespace's file. With no globs, or
    with one that matches nothing, everything is read.
    """
    if not path.exists():
        raise failure("no such file or folder", file=str(path))
    only_module = "" if path.is_dir() else path.stem
    if only_module:
        folder = Folder(path.parent)
        folder.files[only_module] = path
    else:
        folder = Folder(path / "api" if (path / "api").is_dir() else path)
    if not folder.files:
        hint = (
            "name win32json's `api` folder, which has a .json file for each namespace"
        )
        raise failure("this folder has no .json files", hint, str(path))

    gatherer = Gatherer(folder, only_module, log)
    modules = [only_module] if only_module else list(folder.files)
    whole = [m for m in modules if any(fnmatchcase(m, glob) for glob in wanted)]
    matched = {glob for glob in wanted if any(fnmatchcase(m, glob) for m in whole)}
    # Only the names of modules have dots.
    by_name = [glob for glob in wanted if "." not in glob]
    for module in modules if only_module else folder.mentioning(by_name):
        matched.update(_add_matches(gatherer, folder.load(module), by_name))
    for module in whole if wanted and matched.issuperset(wanted) else modules:
        _add_all(gatherer, folder.load(module))
    items, skipped = gatherer.finish()
    log.stop_on_errors()

    version = _version(folder.path)
    return Api(
        name="win32",
        version=version,
        origin=f"win32json {version}".rstrip()
        + ", from Microsoft's Win32 metadata (MIT licence, (c) Microsoft Corporation)",
        library=_common_library(folder, [only_module] if only_module else whole),
        items=tuple(with_opaque_types(items)),
        skipped=skipped,
    )


def _add_all(gatherer: Gatherer, namespace: Namespace) -> None:
    for key, position, entry in namespace.entries():
        gatherer.add(namespace, key, position, entry)
    for position in range(len(namespace.file.unicode_aliases)):
        gatherer.add_alias(namespace, position)


def _add_matches(
    gatherer: Gatherer, namespace: Namespace, globs: Sequence[str]
) -> Iterable[str]:
    """Adds what the globs match, and returns those that matched."""
    if not globs:
        return ()
    matches = re.compile("|".join(map(translate, globs))).match
    found: list[str] = []
    for key, position, entry in namespace.entries():
        names = [entry.name]
        if isinstance(entry, schema.Enum):
            names += (member.name for member in entry.values)
        if names := list(filter(matches, names)):
            found += names
            gatherer.add(namespace, key, position, entry)
    for position, name in enumerate(namespace.file.unicode_aliases):
        if matches(name):
            found.append(name)
            gatherer.add_alias(namespace, position)
    return [glob for glob in globs if any(fnmatchcase(name, glob) for name in found)]


def _common_library(folder: Folder, modules: Sequence[str]) -> str:
    """The library of the chosen namespaces' functions, if they all have the same."""
    names = {f.dll_import for m in modules for f in folder.load(m).file.functions}
    return library_file(names.pop()) if len(names) == 1 else ""


def _version(api_folder: Path) -> str:
    file = api_folder.resolve().parent / "version.txt"
    if not file.is_file():
        return ""
    return file.read_text(encoding="utf-8-sig", errors="replace").strip()
