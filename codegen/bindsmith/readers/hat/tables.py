"""A TOML table from which known keys are taken out. The remaining keys are kept as they are."""

from collections.abc import Iterator
from typing import Any

from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.readers.documents.shapes import Invalid, Shape, attempt, expected


class Table:
    def __init__(self, raw: object, place: Place, log: Log) -> None:
        if not isinstance(raw, dict):
            fault = expected("a table", raw, "write `{ key = value }`, or a `[header]`")
            log.error(place, fault.message, fault.hint)
        self.is_sound = isinstance(raw, dict)
        self.raw: dict[str, Any] = raw if isinstance(raw, dict) else {}
        self.place, self.log = place, log

    def take(self, key: str, shape: Shape, default: Any = None) -> Any:
        """Remove a key and return its checked value. A key with no default is required."""
        if key not in self.raw:
            if default is None and self.is_sound:
                hint = did_you_mean(key, self.raw).replace(
                    "did you mean", "is it misspelt as"
                )
                self.log.error(
                    self.place, f"this table needs `{key}`", hint or "add it"
                )
            return default
        value = attempt(shape, self.raw.pop(key), self.place.at(key), self.log)
        return default if value is None else value

    def inner(self, key: str) -> "Table":
        return Table(self.raw.get(key, {}), self.place.at(key), self.log)

    def take_tables(self, key: str) -> Iterator["Table"]:
        for position, raw in enumerate(self.take(key, _LIST) or ()):
            yield Table(raw, self.place.at(key, position), self.log)

    def rest(self) -> dict[str, Any]:
        """The keys that were not taken, without empty values."""
        return _without_blanks(self.raw)


class _List(Shape):
    def read(self, raw: object, place: Place, log: Log) -> Any:
        if not isinstance(raw, list):
            raise Invalid("expected a list of tables", "write `[{ ... }, { ... }]`")
        return raw


_LIST = _List()


def _without_blanks(table: dict[str, Any]) -> dict[str, Any]:
    """Drop empty values, except inside data for other tools, where they may mean something."""
    kept = {}
    for key, value in table.items():
        if isinstance(value, dict) and key not in ("auxiliary", "GPU"):
            value = _without_blanks(value)
        if value not in ("", [], {}):
            kept[key] = value
    return kept
