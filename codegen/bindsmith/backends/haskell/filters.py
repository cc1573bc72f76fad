"""The filters of Haskell's templates: comments and literals that CPP leaves unchanged."""

from collections.abc import Sequence


def comment(lines: Sequence[str], sign: str = "|", indent: int = 0) -> str:
    """A Haddock comment that starts `indent` columns in."""
    rows = [f"-- {sign} {lines[0]}", *(f"-- {line}" for line in lines[1:])]
    return f"\n{' ' * indent}".join(row.rstrip() for row in rows)


def string_literal(text: str, ends: str = "\\&") -> str:
    """A string literal in ASCII. `ends` separates a numeric escape from a following digit."""
    parts = []
    for character, following in zip(text, text[1:] + " ", strict=False):
        if character in '"\\':
            parts.append("\\" + character)
        elif " " <= character <= "~" and not _upsets_cpp(character, following):
            parts.append(character)
        else:
            parts.append(f"\\{ord(character)}{ends * following.isdigit()}")
    return f'"{"".join(parts)}"'


def _upsets_cpp(character: str, following: str) -> bool:
    return character == "'" or character + following in ("/*", "??")


def integer(value: int, hexadecimal: bool = False) -> str:
    """An integer literal. A negative one is in parentheses, so that it can be an argument."""
    if value < 0:
        return f"({value})"
    return f"{value:#x}" if value > (9 if hexadecimal else 0xFFFF) else str(value)


FILTERS = {"haddock": comment, "string_literal": string_literal}
