"""Failing result codes."""


class ComError(Exception):
    """A call failed. `code` is signed, as the API's own constants are."""

    def __init__(self, code: int, call: str = "a call") -> None:
        super().__init__(code, call)
        self.code = code

    def __str__(self) -> str:
        return f"{self.args[1]} failed with 0x{self.code & 0xFFFFFFFF:08X}"
