"""Breaking a long Python expression into lines."""

import re

_WIDTH = 88
_TOKEN = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()\[\]]|, | \| )""")


def wrapped(code: str, indent: int) -> str:
    """Opens the longest brackets of `code`, which starts at `indent` and has a comma after it.

    What they hold gets a line for each part between commas, or else between `|` signs.
    """
    if indent + len(code) < _WIDTH:
        return code
    pieces = _top_level(code)
    group = max((p for p in pieces if p[0] in "(["), key=len, default="")
    if len(group) < 3:
        return code
    inside = _top_level(group[1:-1])
    separator = ", " if ", " in inside else " | "
    parts = [""]
    for piece in inside:
        if piece == separator:
            parts.append("| " if separator == " | " else "")
        else:
            parts[-1] += piece
    comma, margin = "," * (separator == ", "), "\n" + " " * indent
    lines = "".join(f"{margin}    {wrapped(p, indent + 4)}{comma}" for p in parts)
    at = pieces.index(group)
    return "".join(
        [*pieces[:at], group[0], lines, margin, group[-1], *pieces[at + 1 :]]
    )


def _top_level(code: str) -> list[str]:
    """Splits code into separators, brackets with all that they hold, and other text."""
    pieces: list[str] = []
    depth = 0
    for token in filter(None, _TOKEN.split(code)):
        if depth:
            pieces[-1] += token
        else:
            pieces.append(token)
        depth += (token in ("(", "[")) - (token in (")", "]"))
    return pieces
