"""The rules for the top-level keys that end up in code or in a manifest."""

import re

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Function

_HASKELL_MODULE = re.compile(r"([A-Z][A-Za-z0-9_]*(\.[A-Z][A-Za-z0-9_]*)*)?")
_HEADER = re.compile(r'[^"\\\x00-\x1f]+')
_DEFINE = re.compile(r"[A-Za-z_]\w*(\([\w, .]*\))?(=(?!.*/\*)[^\x00-\x1f]*(?<!\\))?")


def check_header(api: Api, log: Log) -> None:
    if not _HASKELL_MODULE.fullmatch(api.haskell_prefix):
        message = f"`{api.haskell_prefix}` cannot start a Haskell module's name"
        log.error(api.at("haskell_prefix"), message, "write it as in Data.Machine")
    for position, header in enumerate(api.headers):
        if not _HEADER.fullmatch(header):
            hint = "write what goes between the quotes of #include, with `/`"
            log.error(api.at("headers", position), f"{header!r} names no header", hint)
    for folder in api.include_dirs:
        if "\n" in folder or "\r" in folder:
            message = f"the folder {folder!r} cannot be passed to the shim's build"
            log.error(
                api.at("include_dirs"), message, "take the line break out of its name"
            )
    for position, define in enumerate(api.defines):
        if not _DEFINE.fullmatch(define):
            hint = "write NAME or NAME=value, on one line"
            log.error(api.at("defines", position), f"{define!r} defines no macro", hint)
    for item in api.items:
        if type(item) is Function and item.inline:
            if not api.headers:
                message = f"`{item.name}` is inline, and no header is named"
                log.error(item.at("inline"), message, "list it under `headers`")
            if item.symbol and not item.symbol.isidentifier():
                message = f"`{item.symbol}` cannot name an inline function"
                log.error(item.at("symbol"), message, "give its name in the header")
