"""Readers and back ends that other packages offer through entry points."""

from collections.abc import Callable, Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log, Place, failure
from bindsmith.readers import Request
from bindsmith.readers.documents.shapes import attempt
from bindsmith.readers.merge import merge
from bindsmith.readers.native.format import DOCUMENT
from bindsmith.readers.native.reader import api_of
from bindsmith.readers.sources import LinelessSource
from bindsmith.readers.watch import depends_on, depends_on_unknown

BACKENDS, READERS = "bindsmith.backends", "bindsmith.readers"


def installed(group: str) -> list[str]:
    return sorted(entry_points(group=group).names)


def load_plugin(group: str, name: str) -> Callable[..., Any] | None:
    for entry in entry_points(group=group, name=name):
        try:
            plugin: Callable[..., Any] = entry.load()
        except Exception as error:
            message = f"the plug-in `{entry.value}` cannot be loaded: {error!r}"
            raise failure(message, "mend or remove its package") from error
        # A plug-in can read any file, variable or clock without telling us.
        depends_on_unknown()
        return plugin
    return None


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    apis = []
    for path in paths:
        plugin = load_plugin(READERS, path.suffix.lower()[1:])
        assert plugin
        depends_on(path)
        try:
            raw = plugin(path, depends_on)
        except (ValueError, OSError) as error:
            raise failure(str(error), file=str(path)) from error
        place = Place(LinelessSource(path))
        document = attempt(DOCUMENT, raw, place, log)
        if document and document.get("include"):
            log.error(place, "a reader cannot use `include`", "give all the items")
        log.stop_on_errors()
        apis.append(api_of(document, place))
    return merge(apis, log)
