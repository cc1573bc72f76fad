"""YAML and JSON files as plain data, and the shapes that give such data a meaning."""

from pathlib import Path

from bindsmith.model.diagnostics import Log, Place


def load_document(path: Path, log: Log) -> tuple[object, Place]:
    """A file's content and the place of its root. A file that does not parse raises."""
    if path.suffix.lower() == ".json":
        from bindsmith.readers.documents.json_file import load_json

        return load_json(path, log)
    from bindsmith.readers.documents.yaml_file import load_yaml

    return load_yaml(path, log)
