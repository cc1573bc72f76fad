"""Loading JSON as plain data.

Fractions stay text, so that the version 1.10 does not become 1.1.
"""

import json
import re
from itertools import islice
from pathlib import Path

from bindsmith.model.diagnostics import Log, Place, failure
from bindsmith.readers.sources import (
    MAX_VALUES,
    SPLIT_HINT,
    JsonSource,
    TextSource,
    paste_hint,
)

#: Matches a string, which is skipped, or captures the `,`, `[` or `{` before an entry.
_TEXT_OR_ENTRY = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(,|[\[{](?!\s*+[\]}]))')


def load_json(path: Path, log: Log) -> tuple[object, Place]:
    source = JsonSource(path)
    if not source.text or source.text.isspace():
        raise failure("the file is empty", file=str(path))
    if _has_too_many_values(source.text):
        message = f"the file has more than {MAX_VALUES:,} values"
        raise failure(message, SPLIT_HINT, str(path))
    repeats = False

    def mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
        nonlocal repeats
        result = dict(pairs)
        repeats = repeats or len(result) < len(pairs)
        return result

    try:
        data = json.loads(source.text, object_pairs_hook=mapping, parse_float=str)
    except json.JSONDecodeError as error:
        log.error(
            Place(TextSource(path), (error.lineno, error.colno)),
            f"this is not valid JSON: {error.msg}",
            paste_hint(source.text, error.lineno)
            or "JSON has no comments or trailing commas, and quotes its keys",
        )
        log.stop_on_errors()
    except (RecursionError, ValueError):
        raise failure(
            "values are nested too deeply, or too long", file=str(path)
        ) from None
    if repeats:
        _report_repeated_keys(source, log)
    if isinstance(data, dict):
        # JSON has no comments, so this key stands in for one, as in JSON Schema.
        data.pop("$comment", None)
    return data, Place(source)


def _has_too_many_values(text: str) -> bool:
    """Whether the text has too many values.

    It does not parse, because that would use the memory.
    """
    if sum(map(text.count, ",[{")) <= MAX_VALUES:
        return False
    entries = (found for found in _TEXT_OR_ENTRY.finditer(text) if found.lastindex)
    return any(islice(entries, MAX_VALUES, None))


def _report_repeated_keys(source: JsonSource, log: Log) -> None:
    plain = TextSource(source.path)
    pending = [source.root]
    while pending:
        first: dict[str | int, int] = {}
        for step, key, value in source.members(pending.pop()):
            if first.setdefault(step, key) != key:
                line = source.position(first[step])[0]
                log.error(
                    Place(plain, source.position(key)),
                    f"the key `{step}` is repeated",
                    f"it is also on line {line}; rename or remove one",
                )
            pending.append(value)
