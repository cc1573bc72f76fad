"""The rules for functions that a DLL exports by number."""

import re

from msgspec.structs import replace

from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Function

#: Windows' own tools, and its metadata, write an ordinal as the symbol `#660`.
_NUMBERED = re.compile(r"#[0-9]{1,5}")
_LARGEST = 0xFFFF


def check_ordinal(function: Function, log: Log) -> Function:
    """Check an ordinal. In the returned function, a symbol such as `#660` has become an ordinal."""
    key = "ordinal"
    if function.ordinal is None:
        if not (function.symbol and _NUMBERED.fullmatch(function.symbol)):
            return function
        key = "symbol"
        function = replace(function, symbol="", ordinal=int(function.symbol[1:]))
    if function.ordinal not in range(1, _LARGEST + 1):
        message = f"an ordinal of {function.ordinal} is out of range"
        log.error(function.at(key), message, f"use 1 to {_LARGEST}")
    elif function.inline:
        message = f"`{function.name}` is inline, so no library exports it by number"
        log.error(function.at(key), message, f"remove `{key}` or `inline`")
    return function
