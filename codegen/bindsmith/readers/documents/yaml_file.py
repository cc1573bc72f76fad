"""YAML as plain data. Scalars stay text: only the reader knows that `ON` is a name."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import yaml

from bindsmith.model.diagnostics import Log, Place, Steps
from bindsmith.readers.sources import MAX_DEPTH, TextSource

#: How many values a file's aliases may stand for, all told.
MAX_ALIASED_VALUES = 1_000_000
#: A text counts as one value more for each so many characters.
_CHARACTERS_A_VALUE = 100

_Mark = tuple[int, int]
_NULLS = ("", "~", "null")
_MOST_REPAIRS = 100


class YamlSource(TextSource):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.root: object = None
        #: For each container by identity, where its keys and values start.
        self.marks: dict[int, dict[str | int, tuple[_Mark, _Mark]]] = {}

    def locate(self, steps: Steps, on_key: bool) -> tuple[int, int]:
        data: Any = self.root
        key = value = (1, 1)
        for step in steps:
            marks = self.marks.get(id(data), {})
            if step not in marks:
                return value
            (key, value), data = marks[step], data[step]
        return key if on_key else value


def load_yaml(path: Path, log: Log) -> tuple[object, Place]:
    source = YamlSource(path)
    builder = _Builder(source, log)
    text: str | None = source.text
    for _ in range(_MOST_REPAIRS):
        if text is None:
            break
        try:
            source.root = builder.document(text)
            return source.root, Place(source)
        except yaml.MarkedYAMLError as error:
            from bindsmith.readers.documents.yaml_faults import explain

            text = explain(error, text, builder.error)
        except yaml.reader.ReaderError as error:
            offset = len(text.encode()[: error.position].decode(errors="ignore"))
            builder.stop(
                source.position(offset),
                "YAML does not allow this control character",
                'remove it, or write it as an escape such as "\\x07"',
            )
    log.stop_on_errors()
    raise AssertionError("a syntax error was logged")


def _mark(mark: Any) -> _Mark:
    return mark.line + 1, mark.column + 1


class _Builder:
    """Builds data from parser events, which unlike PyYAML's loaders can be bounded."""

    def __init__(self, source: YamlSource, log: Log) -> None:
        self._source = source
        self._plain = TextSource(source.path)
        self._log = log

    def document(self, text: str) -> object:
        self._events: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)
        self._text = text
        self._anchors: dict[str, tuple[object, int]] = {}
        self._count = self._aliased = 0
        self._source.marks.clear()
        # Identities are only unique among objects that are alive.
        self._alive: list[object] = []
        documents: list[object] = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                documents.append(self._value(next(self._events), 0))
                if len(documents) > 1 and documents[-1] is not None:
                    hint = "keep one document a file, and join files with `include`"
                    self.error(
                        _mark(event.start_mark), "a second document starts", hint
                    )
        return documents[0] if documents else None

    def stop(self, mark: _Mark, message: str, hint: str) -> NoReturn:
        self.error(mark, message, hint)
        self._log.stop_on_errors()
        raise AssertionError("an error was logged")

    def error(self, mark: _Mark, message: str, hint: str) -> None:
        self._log.error(Place(self._plain, mark), message, hint)

    def _value(self, event: Any, depth: int) -> object:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            message = f"YAML takes `{event.tag}` for a tag"
            self.error(_mark(event.start_mark), message, "put quotes around the text")
        before = self._count
        self._count += 1
        value: object
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and not event.tag and event.value in _NULLS
            value = None if is_null else event.value
            self._count += len(event.value) // _CHARACTERS_A_VALUE
        elif depth >= MAX_DEPTH:
            message = f"values are nested more than {MAX_DEPTH} deep"
            self.stop(_mark(event.start_mark), message, "give inner types names")
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(depth + 1)
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - before
        return value

    def _alias(self, event: Any) -> object:
        mark = _mark(event.start_mark)
        if event.anchor not in self._anchors:
            hint = f"define `&{event.anchor}` before this use; or if it is a glob, quote it"
            self.stop(mark, f"the alias `*{event.anchor}` has no anchor", hint)
        value, count = self._anchors[event.anchor]
        self._count += count
        self._aliased += count
        if self._aliased > MAX_ALIASED_VALUES:
            message = f"aliases stand for more than {MAX_ALIASED_VALUES:,} values"
            self.stop(mark, message, "name the repeated part as a type")
        return value

    def _marks_of(self, container: object) -> dict[str | int, tuple[_Mark, _Mark]]:
        self._alive.append(container)
        return self._source.marks.setdefault(id(container), {})

    def _sequence(self, depth: int) -> list[object]:
        values: list[object] = []
        marks = self._marks_of(values)
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            marks[len(values)] = (_mark(event.start_mark),) * 2
            values.append(self._value(event, depth))
        return values

    def _mapping(self, depth: int) -> dict[str, object]:
        mapping: dict[str, object] = {}
        marks = self._marks_of(mapping)
        merged: set[str] = set()
        before: Any = None
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key, key_mark = self._value(event, depth), _mark(event.start_mark)
            if isinstance(event, yaml.ScalarEvent):
                key = event.value
            value_event = next(self._events)
            value = self._value(value_event, depth)
            if value is None and self._is_cut_off(before, event, value_event):
                self.error(
                    _mark(before.start_mark),
                    "inside braces, YAML ends this text at the comma",
                    f"put quotes around it all, or `:` and a value after `{key:.40}`",
                )
                continue
            before = value_event
            if key == "<<" and not getattr(event, "style", None):
                merged.update(self._merge(mapping, value, key_mark))
            elif not isinstance(key, str):
                self.error(key_mark, "a key must be text", "check the brackets here")
            elif key in mapping and key not in merged:
                hint = f"it is also on line {marks[key][0][0]}; rename or remove one"
                self.error(key_mark, f"the key `{key}` is repeated", hint)
            else:
                merged.discard(key)
                mapping[key] = value
                marks[key] = key_mark, _mark(value_event.start_mark)
        return mapping

    def _is_cut_off(self, before: Any, key: Any, value: Any) -> bool:
        """Whether a key has no colon, and follows bare text, as in `{doc: one, two}`."""
        between = slice(key.end_mark.index, value.start_mark.index)
        return (
            isinstance(before, yaml.ScalarEvent)
            and isinstance(key, yaml.ScalarEvent)
            and bool(before.value and not before.style)
            and ":" not in self._text[between]
        )

    def _merge(self, into: dict[str, object], value: object, mark: _Mark) -> list[str]:
        added = []
        marks = self._source.marks
        for other in value if isinstance(value, list) else [value]:
            if not isinstance(other, dict):
                self.error(mark, "`<<` merges mappings only", "point it at a mapping")
                continue
            for key in other:
                if key not in into:
                    into[key], marks[id(into)][key] = other[key], marks[id(other)][key]
                    added.append(key)
        return added
