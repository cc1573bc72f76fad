"""YAML and JSON files as plain data, and the shapes that give such data a meaning."""

from pathlib import Path

from bindsmith.model.authors import Author
from bindsmith.model.diagnostics import Log, Place
from bindsmith.readers.sources import TextSource


def load_document(path: Path, log: Log) -> tuple[object, Place]:
    """A file's content and the place of its root. A file that does not parse raises."""
    if path.suffix.lower() == ".json":
        from bindsmith.readers.documents.json_file import load_json

        content, place = load_json(path, log)
    else:
        from bindsmith.readers.documents.yaml_file import load_yaml

        content, place = load_yaml(path, log)
    if isinstance(place.source, TextSource):
        place.source.author = _author(content)
    return content, place


def _author(content: object) -> Author:
    """Every importer names its input as `origin`."""
    origin = content.get("origin") if isinstance(content, dict) else None
    if not origin:
        return "person"
    # Of all that can be imported, only Windows metadata names destructors.
    return "reader" if "Win32 metadata" in str(origin) else "importer"
