"""Rules for names that readers and back ends share."""

from collections.abc import Container

_WINDOWS_SUFFIXES = (".dll", ".drv", ".cpl", ".exe", ".sys", ".ocx", ".ax")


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


def framework_name(library: str) -> str:
    """`Metal` for the macOS framework `Metal.framework`. Empty for any other library."""
    stem, _, suffix = library.rpartition("/")[2].rpartition(".")
    return stem if suffix == "framework" else ""
