"""Rules for names that readers and back ends share."""

import re
from collections.abc import Container, Iterable

_WINDOWS_SUFFIXES = (".dll", ".drv", ".cpl", ".exe", ".sys", ".ocx", ".ax")
_CARGO_KEYWORD = re.compile(r"[A-Za-z0-9][A-Za-z0-9_+-]{0,19}")


def unused_name(name: str, *taken: Container[str]) -> str:
    """`name`, with `_` appended until none of `taken` has it."""
    while True:
        for names in taken:
            if name in names:
                name += "_"
                break
        else:
            return name


def is_windows_library(library: str) -> bool:
    return library.lower().endswith(_WINDOWS_SUFFIXES)


def cargo_keywords(keywords: Iterable[str]) -> list[str]:
    """The keywords that Cargo's registry takes: five, each one short ASCII word."""
    joined = dict.fromkeys("-".join(keyword.split()) for keyword in keywords)
    return list(filter(_CARGO_KEYWORD.fullmatch, joined))[:5]


def framework_name(library: str) -> str:
    """`Metal` for the macOS framework `Metal.framework`. Empty for any other library."""
    stem, _, suffix = library.rpartition("/")[2].rpartition(".")
    return stem if suffix == "framework" else ""
