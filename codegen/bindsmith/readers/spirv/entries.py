"""Operands, instructions and enumerants. Of the grammars' prose, only labels are kept."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar
from unicodedata import normalize

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log, Place
from bindsmith.model.instructions import Entry, Operand, Quantifier
from bindsmith.readers.spirv import grammar

E = TypeVar("E", bound=Entry)

_QUANTIFIERS: dict[str, Quantifier] = {"": "one", "?": "optional", "*": "many"}
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_ACCENT = re.compile("[\u0300-\u036f]")
_UNLABELLED = {"IdResult": "result", "IdResultType": "result_type"}


def operands_of(given: Sequence[grammar.Operand], place: Place) -> tuple[Operand, ...]:
    uses: Counter[str] = Counter()
    operands = []
    for position, operand in enumerate(given):
        name = label = _label(operand)
        while uses[name]:
            uses[label] += 1
            name = f"{label}_{uses[label]}"
        uses[name] += 1
        operands.append(
            Operand(
                name=name,
                kind=operand.kind,
                quantifier=_QUANTIFIERS[operand.quantifier],
                place=place.at(position),
            )
        )
    return tuple(operands)


def _label(operand: grammar.Operand) -> str:
    text = _ACCENT.sub("", normalize("NFKD", operand.name)).replace("id>", "")
    listed = text.endswith("...")
    if listed:
        text = re.sub(r"\d", "", text.split(",")[0])
    if not text or text.endswith("."):
        is_text = operand.kind == "LiteralString"
        text = "name" if is_text else _UNLABELLED.get(operand.kind, operand.kind)
    words = re.findall(r"[a-z0-9]+", _BETWEEN_WORDS.sub(" ", text).lower())
    name = "_".join(words) + "s" * listed
    return name if name[:1].isalpha() else f"operand_{name}".rstrip("_")


def facts_of(entry: grammar.Entry, first_version: str) -> dict[str, Any]:
    """Old grammars give no version to what the first one had."""
    single = entry.capability
    more = [single] if isinstance(single, str) else single
    since = first_version if entry.version is None else entry.version
    return {
        "aliases": tuple(entry.aliases),
        "capabilities": (*entry.capabilities, *more),
        "extensions": tuple(entry.extensions),
        "since": "" if since == "None" else since,
        "until": entry.last_version,
        "provisional": entry.provisional,
    }


def with_aliases(entries: Iterable[E], log: Log) -> tuple[E, ...]:
    """Old grammars repeat an entry for each of its names."""
    by_value: dict[int, list[E]] = {}
    for entry in entries:
        same = by_value.setdefault(entry.value, [])
        if same and _layout(entry) != _layout(same[0]):
            message = f"`{same[0].name}` has the same number, and other operands"
            log.warn(entry.place, message, "they are read as one; renumber one")
        same.append(entry)
    return tuple(_joined(sorted(same, key=_standing)) for same in by_value.values())


def _layout(entry: Entry) -> list[tuple[str, Quantifier]]:
    return [(operand.kind, operand.quantifier) for operand in entry.operands]


def _standing(entry: Entry) -> int:
    """As in new grammars, the most standard name leads."""
    suffix = re.search(r"[A-Z]{2,}$", entry.name)
    return {"KHR": 1, "EXT": 2}.get(suffix[0], 3) if suffix else 0


def _joined(same: list[E]) -> E:
    def union(lists: Iterable[Iterable[str]]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for names in lists for name in names))

    return replace(
        same[0],
        aliases=union((entry.name, *entry.aliases) for entry in same)[1:],
        capabilities=union(entry.capabilities for entry in same),
        extensions=union(entry.extensions for entry in same),
    )
