"""A checked API as a document of the native format."""

from collections.abc import Iterable
from typing import Any

from bindsmith.model.api import Api
from bindsmith.model.index import Index
from bindsmith.model.items import Item
from bindsmith.model.types import Named
from bindsmith.model.walk import map_references
from bindsmith.readers.documents.forms import Form
from bindsmith.readers.native.format import HEADER, SECTIONS, section_of
from bindsmith.readers.native.values import FORMAT


def document_of(api: Api) -> dict[str, Any]:
    header = Form("", HEADER).write(api)
    assert isinstance(header, dict)
    document: dict[str, Any] = {"format": FORMAT, **header}
    index = Index(api.items)
    by_module: dict[str, list[Item]] = {}
    for item in api.items:
        by_module.setdefault(item.module, []).append(item)
    if len(by_module) == 1 and "" not in by_module:
        document["module"] = api.modules[0]
    document |= sections_of(by_module.pop(document.get("module", ""), []), index)
    if by_module:
        document["modules"] = {
            m: sections_of(own, index) for m, own in by_module.items()
        }
    if api.skipped:
        document["skipped"] = [{s.name: s.reason} for s in api.skipped]
    return document


def sections_of(items: Iterable[Item], index: Index) -> dict[str, object]:
    def shortest(reference: Named) -> Named:
        if len({found.module for found in index.types[reference.name]}) > 1:
            return reference
        return Named(reference.name)

    grouped: dict[str, list[Item]] = {section: [] for section in SECTIONS}
    for item in items:
        grouped[section_of(item)].append(map_references(item, shortest))
    return {
        name: SECTIONS[name].shape.write(own) for name, own in grouped.items() if own
    }
