"""Finding old names that the bindings must now spell differently, because a new name clashes."""

from collections.abc import Iterator

from bindsmith.backends import respellings
from bindsmith.backends.contested import contested_names, narrowed
from bindsmith.backends.naming import Respelling
from bindsmith.backends.package import Package
from bindsmith.diff.addon_names import lost_addon_names
from bindsmith.diff.context import Finding
from bindsmith.diff.pairing import Pairing
from bindsmith.diff.rules import source
from bindsmith.diff.rules.rule import LANGUAGES
from bindsmith.diff.side import Key, Side, key_of
from bindsmith.diff.words import code, joined
from bindsmith.model.items import Interface, Item
from bindsmith.model.walk import members_of

#: The item's key or None, the member's name, and the spelling that it has without a clash.
_Name = tuple[Key | None, str, str]


def displaced_names(pairing: Pairing) -> Iterator[tuple[Item | None, Finding]]:
    """Yield each displaced item with its finding.

    The item is None for a name of the runtime.
    """
    old, new = pairing.old, pairing.new
    newcomers = _rivals(new) - _rivals(old)
    contested = contested_names(new.api, new.index)
    packages = [narrowed(Package(side.model), contested) for side in (old, new)]
    forebears = _forebears(pairing, {item.name for item in packages[1].api.items})
    found: dict[tuple[Key | None, str], dict[str, list[str]]] = {}
    for language in LANGUAGES:
        after = _by_name(respellings(language, packages[1], newcomers))
        if not after:
            continue
        before = _by_name(respellings(language, packages[0], newcomers))
        for (heir, member, plain), spelled in after.items():
            key = heir and forebears.get(heir)
            if heir is None:
                was = before.get((None, member, plain))
            elif key and _has_member(old.items[key], member, old):
                was = before.get((key, member, plain), plain)
            else:
                continue
            if was and was != spelled:
                phrases = found.setdefault((key, member), {}).setdefault(language, [])
                phrases.append(f"{code(was)} is now {code(spelled)}")
    for language, phrase in lost_addon_names(pairing, packages, newcomers):
        found.setdefault((None, ""), {}).setdefault(language, []).append(phrase)
    for (key, member), by_language in found.items():
        told = [
            f"in {name.title()} {joined(some)}" for name, some in by_language.items()
        ]
        text = f"is displaced by a new name: {'; '.join(told)}"
        place = new.items[pairing.pairs[key]][0].at_name() if key else None
        finding = Finding(source.NAME_TAKEN, member, text, "", (*by_language,), place)
        yield old.items[key][0] if key else None, finding


def _forebears(pairing: Pairing, names: set[str]) -> dict[Key, Key]:
    """Map each new item that carries one of these old names to the old item.

    The new item may be an alias.
    """
    return {
        key if key in pairing.aliased else heir: key
        for key, heir in pairing.pairs.items()
        if key[2] in names and (heir[2] == key[2] or key in pairing.aliased)
    }


def _rivals(side: Side) -> set[str]:
    """The names that can clash with the runtime's: those at the root, and `raw` in any module."""
    names = {
        name for _, module, name in side.items if not (module and side.has_modules)
    }
    if side.has_modules:
        names.update(module.partition(".")[0] for module in side.api.modules)
    for name, homes in side.enumerators.items():
        if not (homes[0][0].module and side.has_modules):
            names.add(name)
    raws = (n for n in ("raw", "raw_") if n in side.names or n in side.enumerators)
    return names.union(raws)


def _by_name(names: Iterator[Respelling]) -> dict[_Name, str]:
    return {
        (key_of(n.item) if n.item else None, n.member, n.plain): n.spelled
        for n in names
    }


def _has_member(definitions: list[Item], member: str, side: Side) -> bool:
    if isinstance(first := definitions[0], Interface):
        definitions = [*definitions, *side.index.lineage(first)]
    return not member or any(
        m.name == member for d in definitions for m in members_of(d)
    )
