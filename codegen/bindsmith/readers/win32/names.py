"""What the name of a parameter says of it, by the vocabulary in words.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import Struct, convert


class _Vocabulary(Struct, frozen=True, forbid_unknown_fields=True):
    counts: frozenset[str]
    sizes: frozenset[str]
    other_sizes: frozenset[str]
    never_counts: frozenset[str]
    not_counts: frozenset[str]
    not_count_prefixes: frozenset[str]
    suffixes: frozenset[str]
    tallies: frozenset[str]
    tally_prefixes: frozenset[str]
    outcomes: frozenset[str]
    one_per_call: frozenset[str]
    guid_references: frozenset[str]
    collections: frozenset[str]
    runs_of_numbers: frozenset[str]
    text_prefixes: frozenset[str]
    runs_of_floats: frozenset[str]
    array_prefixes: frozenset[str]
    irregular_plurals: frozenset[str]
    singular: frozenset[str]
    truth_prefixes: frozenset[str]
    mass_nouns: frozenset[str]
    struct_plurals: frozenset[str]
    written_text: frozenset[str]
    giving_verbs: frozenset[str]
    making_verbs: frozenset[str]


_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
WORDS = convert({key: words.split() for key, words in _LISTS.items()}, _Vocabulary)
_NOT_COUNTS = WORDS.not_counts | WORDS.never_counts

#: What an integer is for. `other` is known to count nothing; `unknown` may.
Purpose = Literal["count", "size", "other", "unknown"]

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_HUNGARIAN_POINTER = re.compile(r"l?p[a-z]{0,4}[A-Z_]|l?p(dw|ul|u?ll|qw|[fhlnuwi])$")
_UNNAMED = re.compile(r"(param|arg)\d+|__MIDL_\w+")


@cache
def words_of(name: str) -> tuple[str, ...]:
    """Splits `pcbItemIDs` into `pcb`, `item` and `ids`."""
    return tuple(map(str.lower, _WORD.findall(name))) or ("",)


@cache
def is_plural(word: str) -> bool:
    if word in WORDS.irregular_plurals:
        return True
    return (
        word.endswith("s")
        and not word.endswith(("ss", "us"))
        and word not in WORDS.singular
    )


@cache
def purpose_of(name: str) -> Purpose:
    """Tells from its name what an integer parameter is for."""
    words = words_of(name)
    if is_unnamed(name):
        return "unknown"
    # A suffix such as that of `wMsgFilterMax` does not change what the integer is.
    if words[1:] and words[-1] in WORDS.suffixes and words[-2] in _NOT_COUNTS:
        words = words[:-1]
    first, last = words[0], words[-1]
    if last in WORDS.never_counts:
        return "count" if first in WORDS.counts and first != "n" else "other"
    if not WORDS.sizes.isdisjoint(words):
        is_other = first != "cb" and not WORDS.other_sizes.isdisjoint(words)
        return "other" if is_other else "size"
    # The prefix `n` marks any integer, as in `nMode`.
    if not WORDS.counts.isdisjoint(words[1:] if first == "n" and words[1:] else words):
        return "count"
    if last in WORDS.not_counts:
        return "other"
    if is_plural(last):
        return "count"
    return "other" if words[1:] and first in WORDS.not_count_prefixes else "unknown"


def is_in_bytes(name: str) -> bool:
    return not {"cb", "bytes"}.isdisjoint(words_of(name))


def is_unnamed(name: str) -> bool:
    """Whether the metadata made the name up, for a parameter that had none."""
    return bool(_UNNAMED.fullmatch(name))


@cache
def is_tally(name: str) -> bool:
    """Whether a pointer is named for a number of things, as `pcFetched` is."""
    words = words_of(name)
    return (
        words[0] in WORDS.tally_prefixes
        or words[-1] in WORDS.tallies
        or "num" in words
        or ("number" in words and "of" in words)
    )


def is_size(name: str) -> bool:
    return words_of(name)[-1] in WORDS.sizes


@cache
def may_hold_count(name: str) -> bool:
    """Whether a pointer to an integer may be to the number of elements of an array."""
    return is_tally(name) or is_size(name) or is_unnamed(name)


@cache
def has_array_prefix(name: str) -> bool:
    """Whether the name has the Hungarian mark of an array, as `rgelt` and `aItems` do."""
    first, *rest = words_of(name)
    if name.startswith("rg"):
        return first != "rguid"
    return bool(rest) and name[0].islower() and first in WORDS.array_prefixes


def has_address_prefix(name: str) -> bool:
    """Whether the name has the mark of a pointer to a handle or a pointer, as `phKey` does."""
    return name.startswith(("ph", "lph", "pp", "lpp", "lplp"))


@cache
def is_one_number(name: str) -> bool:
    """Whether the name is that of a count, a size or a status, or is like `pdwMode`."""
    return (
        is_tally(name)
        or is_size(name)
        or words_of(name)[-1] in (*WORDS.outcomes, *WORDS.never_counts)
        or bool(_HUNGARIAN_POINTER.match(name))
    )
