"""Reading an instruction's `syntax`: text, with operands in braces."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from bindsmith.passes.machines.bits import Fault
from bindsmith.passes.machines.parts import Choice, Operand, Vector

_TOKEN = re.compile(r"\{\{|\}\}|\{\s*([^{}]*?)\s*\}|[{}]|[^{}]+")


def split_syntax(syntax: str) -> list[str]:
    """Text and the names of operands, in turn. It starts and ends with text."""
    pieces = [""]
    for token in _TOKEN.finditer(syntax):
        if token[1] is not None:
            pieces += [token[1], ""]
        elif token[0] in ("{", "}"):
            hint = "write {name} for an operand, and {{ or }} for a brace"
            raise Fault("syntax", f"a `{token[0]}` has no partner", hint)
        else:
            pieces[-1] += token[0][0] if token[0] in ("{{", "}}") else token[0]
    return pieces


def text_of(
    pieces: list[str], operands: Mapping[str, Operand]
) -> tuple[str | Operand, ...]:
    """Puts in the operands. One that may be left out takes the comma or space before it."""
    text: list[str | Operand] = []
    for position in range(1, len(pieces), 2):
        before, name, after = pieces[position - 1 : position + 2]
        operand = operands[name]
        may_vanish = operand.default is not None or isinstance(
            operand.value, Choice | Vector
        )
        is_last = position + 2 == len(pieces) and not after
        if may_vanish and (is_last or after.startswith(tuple(" ,)]}"))):
            kept = before.rstrip(" ,")
            operand = replace(operand, lead=before[len(kept) :] + operand.lead)
            before = kept
        text += [before, operand]
    return tuple(filter(None, [*text, pieces[-1]]))
