"""Globs over names."""

import re
from collections.abc import Collection
from fnmatch import translate


def matching(pattern: str, names: Collection[str]) -> list[str]:
    if not any(special in pattern for special in "*?["):
        return [pattern] if pattern in names else []
    return list(filter(re.compile(translate(pattern)).match, names))
