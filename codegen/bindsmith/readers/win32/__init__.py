"""Converts Windows metadata into the model, for the readers of .winmd and win32json.

Each reader only supplies its namespaces, in the shapes of `schema`.
"""

from collections.abc import Iterable, Sequence

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.passes.patterns import Globs
from bindsmith.readers.win32 import schema
from bindsmith.readers.win32.conventions import library_file
from bindsmith.readers.win32.gather import Gatherer
from bindsmith.readers.win32.namespaces import Namespace, Namespaces
from bindsmith.readers.win32.unmatched import add_near_misses, needs_every_item

__all__ = ["CREDIT", "convert"]

CREDIT = "from Microsoft's Win32 metadata (MIT licence, (c) Microsoft Corporation)"
#: Searching the files for more names than this takes longer than parsing them all.
_MOST_SEARCHED_FOR = 64


def convert(
    namespaces: Namespaces, chosen: Sequence[str], wanted: Sequence[str], log: Log
) -> Api:
    """Converts the items that match a `wanted` glob, and all that they depend on.

    With no globs it converts every item. If namespaces are `chosen`, only they are
    searched. If just one is chosen, the items that it needs from others are moved into it.
    """
    gatherer = Gatherer(namespaces, chosen[0] if len(chosen) == 1 else "", log)
    modules = chosen or namespaces.names
    globs = Globs(wanted)
    whole = [module for module in modules if globs.matching(module)]
    matched = {glob for module in whole for glob in globs.matching(module)}
    # Only the names of modules have dots.
    if by_name := [glob for glob in wanted if "." not in glob]:
        parses_all = chosen or len(by_name) > _MOST_SEARCHED_FOR
        globs = Globs(by_name)
        for module in modules if parses_all else namespaces.mentioning(by_name):
            matched |= _add_matches(gatherer, namespaces.load(module), globs)
    qualified: dict[str, list[str]] = {}
    for glob in sorted(set(wanted) - matched):
        module, _, name = glob.rpartition(".")
        qualified.setdefault(module, []).append(name)
    for module in sorted(qualified.keys() & modules):
        globs = Globs(qualified[module])
        names = _add_matches(gatherer, namespaces.load(module), globs)
        matched.update(f"{module}.{name}" for name in names)
    unmatched = sorted(set(wanted) - matched)
    needed: Sequence[str] = whole
    if not wanted or needs_every_item(unmatched, namespaces):
        needed = modules
    elif unmatched:
        add_near_misses(gatherer, list(map(namespaces.load, modules)), unmatched)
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


def _add_matches(gatherer: Gatherer, namespace: Namespace, globs: Globs) -> set[str]:
    """Adds what the globs match, and returns those that matched."""
    matched: set[str] = set()
    for key, section in namespace.sections.items():
        for position, name in enumerate(section.names):
            if own := globs.matching(name):
                matched.update(own)
                gatherer.add(namespace, key, position)
    for position, members in enumerate(namespace.types.enumerators()):
        if own := [glob for name in members for glob in globs.matching(name)]:
            matched.update(own)
            gatherer.add(namespace, "Types", position)
    for position, name in enumerate(namespace.unicode_aliases):
        if own := globs.matching(name):
            matched.update(own)
            gatherer.add_alias(namespace, position)
    return matched


def _common_library(namespaces: Iterable[Namespace]) -> str:
    """The library that all functions of these namespaces share, or else nothing."""
    sections = (own.functions for own in namespaces)
    entries = (section[at] for section in sections for at in range(len(section)))
    names = {f.dll_import for f in entries if type(f) is schema.Function}
    return library_file(names.pop()) if len(names) == 1 else ""
