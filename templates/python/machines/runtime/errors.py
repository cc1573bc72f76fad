"""What goes wrong with bytes, with operands and with text."""

from typing import Literal

Kind = Literal["truncated", "unknown", "reserved", "overlong"]

_MEANINGS = {
    "truncated": "the bytes end before the instruction does",
    "unknown": "no instruction has these bytes",
    "reserved": "an operand has a reserved value",
    "overlong": "a LEB128 number has too many bytes or bits",
}


class DecodeError(ValueError):
    """The bytes at `offset` are no instruction. To go on, skip `size` of them."""

    def __init__(self, kind: Kind, offset: int, size: int) -> None:
        super().__init__(kind, offset, size)
        self.kind, self.offset, self.size = kind, offset, size

    def __str__(self) -> str:
        return f"at byte {self.offset}: {_MEANINGS[self.kind]}"


class EncodeError(ValueError):
    """An operand does not fit. `operand` is its name, if one alone is at fault."""

    operand = ""


class AssemblyError(ValueError):
    """A mistake in assembly text. `line` and `column` count from 1."""

    def __init__(self, message: str, line: int, column: int, text: str) -> None:
        super().__init__(message, line, column, text)
        self.message, self.line, self.column, self.text = message, line, column, text

    def __str__(self) -> str:
        excerpt, indent = self.text.replace("\t", " "), " " * (self.column - 1)
        return (
            f"{self.line}:{self.column}: {self.message}\n    {excerpt}\n    {indent}^"
        )
