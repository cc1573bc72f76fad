"""Converts names to snake case or Pascal case."""

import re
from functools import cache

_BETWEEN_WORDS = re.compile(
    r"""_+
    | (?<=[a-z]) (?=[A-Z] | [0-9]D(?![a-z]))
    | (?<=[A-Z]) (?=[A-Z][a-z])
    | (?<=[0-9]) (?=[A-Z]) (?!D(?![a-z]))""",
    re.VERBOSE,
)


@cache
def snake(name: str) -> str:
    """Convert to snake case: `Block2DLoadKHR` becomes `block_2d_load_khr`."""
    return "_".join(filter(None, _BETWEEN_WORDS.split(name))).lower() or "unnamed"


def pascal(name: str) -> str:
    """Convert to Pascal case: `fmax_common` becomes `FmaxCommon`, and `MIN_SAD` `MinSad`.

    Capitals in a mixed-case name are kept, as in `TraceKHR`.
    """
    words = (name.lower() if name.isupper() else name).split("_")
    return "".join(word[:1].upper() + word[1:] for word in words) or "Unnamed"


def with_letter_first(name: str, lead: str) -> str:
    return lead + name if name[0].isdigit() else name
