"""Loading YAML as plain data.

Scalars stay text, because only the key says whether `ON` is a name.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import yaml

from bindsmith.model.diagnostics import Log, Place
from bindsmith.readers.documents.yaml_places import (
    NO_ENTRIES,
    Entries,
    Entry,
    Mark,
    Span,
    YamlSource,
)
from bindsmith.readers.sources import MAX_DEPTH, MAX_VALUES, SPLIT_HINT, TextSource

#: The most values that a file's aliases may expand to, in total.
MAX_ALIASED_VALUES = 1_000_000
#: Text counts as one more value for each of this many characters.
_CHARACTERS_PER_VALUE = 100

_NULLS = ("", "~", "null")
_MOST_REPAIRS = 100


def load_yaml(path: Path, log: Log) -> tuple[object, Place]:
    source = YamlSource(path)
    builder = _Builder(source, log)
    text: str | None = source.text
    for _ in range(_MOST_REPAIRS):
        if text is None:
            break
        try:
            data, source.root = builder.document(text)
            return data, Place(source)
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


def _mark(mark: Any) -> Mark:
    return mark.line + 1, mark.column + 1


class _Builder:
    """Builds data from parser events.

    Unlike PyYAML's loaders, it can enforce limits as it goes.
    """

    def __init__(self, source: YamlSource, log: Log) -> None:
        self._source = source
        self._plain = TextSource(source.path)
        self._log = log

    def document(self, text: str) -> tuple[object, Span]:
        self._events: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)
        self._text = text
        self._anchors: dict[str, tuple[object, Span, int]] = {}
        self._count = self._aliased = self._held = 0
        # Most keys and types occur many times, and can share one string.
        self._texts: dict[str, str] = {}
        self._source.clear()
        documents: list[tuple[object, Span]] = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                documents.append(self._value(next(self._events), 0))
                if len(documents) > 1 and documents[-1][0] is not None:
                    hint = "keep one document a file, and join files with `include`"
                    self.error(
                        _mark(event.start_mark), "a second document starts", hint
                    )
        return documents[0] if documents else (None, NO_ENTRIES)

    def stop(self, mark: Mark, message: str, hint: str) -> NoReturn:
        self.error(mark, message, hint)
        self._log.stop_on_errors()
        raise AssertionError("an error was logged")

    def error(self, mark: Mark, message: str, hint: str) -> None:
        self._log.error(Place(self._plain, mark), message, hint)

    def _value(self, event: Any, depth: int) -> tuple[object, Span]:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            message = f"YAML takes `{event.tag}` for a tag"
            self.error(_mark(event.start_mark), message, "put quotes around the text")
        before = self._count
        self._count += 1
        value: object
        span = NO_ENTRIES
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and not event.tag and event.value in _NULLS
            text = self._texts.setdefault(event.value, event.value)
            value = None if is_null else text
            self._count += len(event.value) // _CHARACTERS_PER_VALUE
        elif depth >= MAX_DEPTH:
            message = f"values are nested more than {MAX_DEPTH} deep"
            self.stop(_mark(event.start_mark), message, "give inner types names")
        elif isinstance(event, yaml.SequenceStartEvent):
            value, span = self._sequence(depth + 1)
        else:
            value, span = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, span, self._count - before
        return value, span

    def _alias(self, event: Any) -> tuple[object, Span]:
        mark = _mark(event.start_mark)
        if event.anchor not in self._anchors:
            hint = f"define `&{event.anchor}` before this use; or if it is a glob, quote it"
            self.stop(mark, f"the alias `*{event.anchor}` has no anchor", hint)
        value, span, count = self._anchors[event.anchor]
        self._count += count
        self._aliased += count
        if self._aliased > MAX_ALIASED_VALUES:
            message = f"aliases stand for more than {MAX_ALIASED_VALUES:,} values"
            self.stop(mark, message, "name the repeated part as a type")
        return value, span

    def _count_entry(self, mark: Mark) -> None:
        """Count an entry of a list or a mapping against the limit."""
        self._held += 1
        if self._held > MAX_VALUES:
            self.stop(mark, f"the file has more than {MAX_VALUES:,} values", SPLIT_HINT)

    def _sequence(self, depth: int) -> tuple[list[object], Span]:
        values: list[object] = []
        entries = Entries()
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            value, span = self._value(event, depth)
            mark = _mark(event.start_mark)
            self._count_entry(mark)
            values.append(value)
            entries.add(None, mark, mark, span)
        return values, self._source.entries.extend(entries)

    def _mapping(self, depth: int) -> tuple[dict[str, object], Span]:
        mapping: dict[str, object] = {}
        entries = Entries()
        merged: set[str] = set()
        before: Any = None
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key, key_mark = self._value(event, depth)[0], _mark(event.start_mark)
            if key is None and isinstance(event, yaml.ScalarEvent):
                key = event.value
            value_event = next(self._events)
            value, span = self._value(value_event, depth)
            self._count_entry(key_mark)
            if value is None and self._is_cut_off(before, event, value_event):
                self.error(
                    _mark(before.start_mark),
                    "inside braces, YAML ends this text at the comma",
                    f"put quotes around it all, or `:` and a value after `{key:.40}`",
                )
                continue
            before = value_event
            if key == "<<" and not getattr(event, "style", None):
                for name, given, entry in self._to_merge(value, span, key_mark):
                    if name not in mapping:
                        merged.add(name)
                        mapping[name] = given
                        entries.add(name, *entry)
            elif not isinstance(key, str):
                self.error(key_mark, "a key must be text", "check the brackets here")
            elif key in mapping and key not in merged:
                hint = f"it is also on line {entries[key][0][0]}; rename or remove one"
                self.error(key_mark, f"the key `{key}` is repeated", hint)
            else:
                merged.discard(key)
                mapping[key] = value
                entries.add(key, key_mark, _mark(value_event.start_mark), span)
        return mapping, self._source.entries.extend(entries)

    def _is_cut_off(self, before: Any, key: Any, value: Any) -> bool:
        """Whether a "key" is really the rest of unquoted text with a comma, as in
        `{doc: one, two}`.
        """
        between = slice(key.end_mark.index, value.start_mark.index)
        return (
            isinstance(before, yaml.ScalarEvent)
            and isinstance(key, yaml.ScalarEvent)
            and bool(before.value and not before.style)
            and ":" not in self._text[between]
        )

    def _to_merge(
        self, value: object, span: Span, mark: Mark
    ) -> Iterator[tuple[str, object, Entry]]:
        """Each key, value and entry of the mapping or mappings after a `<<`."""
        entries_in = self._source.entries_in
        others = [(value, span)]
        if isinstance(value, list):
            others = [(each, entries_in(span)[n][2]) for n, each in enumerate(value)]
        for other, own in others:
            if isinstance(other, dict):
                yield from ((k, v, entries_in(own)[k]) for k, v in other.items())
            else:
                self.error(mark, "`<<` merges mappings only", "point it at a mapping")
