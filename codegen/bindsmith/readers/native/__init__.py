"""Bindsmith's own format, in YAML and JSON."""

from collections.abc import Sequence
from pathlib import Path

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.readers import Request


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    # It is imported on use, since the reader of C headers needs only `body_syntax`.
    from bindsmith.readers.native import reader

    return reader.read(paths, request, log)
