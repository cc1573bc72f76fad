"""Turning PyYAML's syntax errors into messages that name the likely mistake."""

import re
from collections.abc import Callable
from typing import Any

from bindsmith.readers.sources import paste_hint

_ARRAY_TYPE = re.compile(r"(?<![\w.])[\w.]++[\w *]*+((?:\[\w*\]\**)+)")
_LONGEST_TYPE = 200

#: Takes a line and a column, a message and a hint.
Report = Callable[[tuple[int, int], str, str], None]


def explain(error: Any, text: str, report: Report) -> str | None:
    """Report PyYAML's error.

    If the mistake can be repaired, return the text to parse instead.
    """
    row, column = error.problem_mark.line, error.problem_mark.column
    lines = text.split("\n")
    written = lines[row] if row < len(lines) else ""
    near = max(0, column - _LONGEST_TYPE), column + _LONGEST_TYPE
    for match in _ARRAY_TYPE.finditer(written, *near):
        start, end = match.span(1)
        if start <= column < end:
            report(
                (row + 1, match.start() + 1),
                "inside braces or brackets, YAML takes `[` for the start of a list",
                f'put quotes around the array type: "{match[0]}"',
            )
            lines[row] = written[:start].ljust(end) + written[end:]
            return "\n".join(lines)
    problem = f"{error.problem} {error.context or ''}".rstrip()
    hint = paste_hint(text, row + 1) or _hint(problem, written)
    report((row + 1, column + 1), f"this is not valid YAML: {problem}", hint)
    return None


def _hint(problem: str, line: str) -> str:
    if "\t" in line:
        return "YAML is indented with spaces, not tabs"
    if "scanning an alias" in problem:
        return "put quotes around text that starts with `*`"
    if "escape" in problem or "hexdecimal" in problem:
        return "inside double quotes, `\\` starts an escape; use single quotes"
    return "check the indentation, and put quotes around text that holds `: ` or `#`"
