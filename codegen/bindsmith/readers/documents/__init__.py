"""Loading YAML and JSON files as plain data, and the shapes that validate that data."""

from pathlib import Path

from bindsmith.model.authors import Author
from bindsmith.model.diagnostics import Log, Place
from bindsmith.readers.sources import TextSource


def load_document(path: Path, log: Log) -> tuple[object, Place]:
    """Load a file, and return its content and the place of its root.

    A syntax error raises.
    """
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
    """Tell who wrote a document. An imported document has an `origin`."""
    origin = content.get("origin") if isinstance(content, dict) else None
    if not origin:
        return "person"
    # Windows metadata is the only importable input that names destructors itself.
    return "reader" if "Win32 metadata" in str(origin) else "importer"
