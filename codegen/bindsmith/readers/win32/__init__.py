"""What the readers of Windows metadata share.

Each gives its namespaces in the shapes of `schema`, and the rest is done here.
"""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase, translate

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.readers.win32 import schema
from bindsmith.readers.win32.conventions import library_file
from bindsmith.readers.win32.gather import Gatherer
from bindsmith.readers.win32.namespaces import Namespace, Namespaces

__all__ = ["CREDIT", "convert"]

CREDIT = "from Microsoft's Win32 metadata (MIT licence, (c) Microsoft Corporation)"


def convert(
    namespaces: Namespaces, chosen: Sequence[str], wanted: Sequence[str], log: Log
) -> Api:
    """At least the items that match a `wanted` glob, and all that they depend on.

    With no globs, or with one that matches nothing, that is every item. If namespaces
    are `chosen`, only they are searched; a single one takes in what it depends on.
    """
    gatherer = Gatherer(namespaces, chosen[0] if len(chosen) == 1 else "", log)
    modules = chosen or namespaces.names
    whole = [m for m in modules if any(fnmatchcase(m, glob) for glob in wanted)]
    matched = {glob for glob in wanted if any(fnmatchcase(m, glob) for m in whole)}
    # Only the names of modules have dots.
    by_name = [glob for glob in wanted if "." not in glob]
    for module in (chosen or namespaces.mentioning(by_name)) if by_name else ():
        matched.update(_add_matches(gatherer, namespaces.load(module), by_name))
    for glob in set(wanted) - matched:
        module, _, name = glob.rpartition(".")
        if module in modules and _add_matches(
            gatherer, namespaces.load(module), [name]
        ):
            matched.add(glob)
    needed = whole if wanted and matched.issuperset(wanted) else modules
    for namespace in list(map(namespaces.load, needed)):
        gatherer.add_all(namespace)
    items, skipped = gatherer.finish()
    log.stop_on_errors()
    return Api(
        name="win32",
        library=_common_library(map(namespaces.load, chosen or whole)),
        items=items,
        skipped=skipped,
    )


def _add_matches(
    gatherer: Gatherer, namespace: Namespace, globs: Sequence[str]
) -> list[str]:
    """Adds what the globs match, and returns those that matched."""
    matches = re.compile("|".join(map(translate, globs))).match
    found: list[str] = []
    for key, section in namespace.sections.items():
        for position, entry in enumerate(section):
            before = len(found)
            if matches(entry.name):
                found.append(entry.name)
            if type(entry) is schema.Enum:
                found += filter(matches, [member.name for member in entry.values])
            if len(found) > before:
                gatherer.add(namespace, key, position)
    for position, name in enumerate(namespace.file.unicode_aliases):
        if matches(name):
            found.append(name)
            gatherer.add_alias(namespace, position)
    return [glob for glob in globs if any(fnmatchcase(name, glob) for name in found)]


def _common_library(namespaces: Iterable[Namespace]) -> str:
    """The library of these namespaces' functions, if they all have the same."""
    names = {f.dll_import for own in namespaces for f in own.file.functions}
    return library_file(names.pop()) if len(names) == 1 else ""
