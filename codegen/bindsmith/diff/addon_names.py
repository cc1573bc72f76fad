"""Finding the names of add-ons that a new name displaces.

An add-on is an instruction set, a machine or a set of operators. If its name clashes
with an item of the API, the item keeps the name. If its module clashes, the module
does.
"""

import re
from collections.abc import Iterator, Mapping, Sequence, Set

from msgspec.structs import replace

from bindsmith.backends import addons_of
from bindsmith.backends.c.machines import has_plain_prefix
from bindsmith.backends.package import Package
from bindsmith.backends.render import Renderer
from bindsmith.diff.pairing import Pairing
from bindsmith.diff.side import Side, key_of
from bindsmith.diff.words import code, listed
from bindsmith.passes.resolve import Resolved

Modules = Mapping[str, Sequence[str]]


def lost_addon_names(
    pairing: Pairing, packages: Sequence[Package], newcomers: Set[str]
) -> Iterator[tuple[str, str]]:
    """Yield a language and a phrase for each displaced name.

    `newcomers` are the new names at the root.
    """
    old, new = packages
    before, after = (
        {key_of(item) for items in package.addon_items.values() for item in items}
        for package in packages
    )
    gains_set = bool(after - {pairing.pairs.get(key) for key in before})
    if not (gains_set or (before and after and newcomers)):
        return
    for language, dot in ("rust", "::"), ("python", "."):
        olds, news = _modules(language, old), _modules(language, new)
        for module, names in olds.items():
            if module in news:
                for name in sorted(newcomers & {*names} & {*news[module]}):
                    yield language, f"{code(name)} is now {code(module + dot + name)}"
            elif before <= pairing.pairs.keys():
                yield language, f"the module {code(module)} is now {listed([*news])}"
        for module in news.keys() - olds.keys():
            if (
                module not in newcomers
                and module in pairing.old.names & pairing.new.names
            ):
                yield language, f"{code(module)} is now {code(module + '_')}"
    # Every C name of an add-on starts with that of the API.
    start = f"{old.api.name}_".lower()
    if (
        has_plain_prefix(old)
        and not has_plain_prefix(new)
        and before <= pairing.pairs.keys()
    ):
        yield "c", f"the machine's names no longer start with {code(start)} alone"
    may_clash = any(name.lower().startswith(start) for name in newcomers)
    if before and may_clash and (lost := _lost_in_c(old, pairing.new)):
        yield "c", f"{listed(lost)} must be spelled otherwise"


def _modules(language: str, package: Package) -> Modules:
    addons = addons_of(language, package)
    return {m: names for addon in addons for m, names in addon.modules.items()}


def _lost_in_c(old: Package, new: Side) -> list[str]:
    """The C names that the old add-ons would lose if they stood beside the new items."""
    items = [item for item in new.api.items if not item.addon]
    items += [item for item in old.whole.items if item.addon]
    mixed = Package(Resolved(replace(new.api, name=old.api.name, items=tuple(items))))
    return sorted(_words_in_c(old) - _words_in_c(mixed))


def _words_in_c(package: Package) -> set[str]:
    renderer = Renderer()
    files = (file for addon in addons_of("c", package) for file in addon.files)
    return {
        word for file in files for word in re.findall(r"\w+", renderer.render(file))
    }
