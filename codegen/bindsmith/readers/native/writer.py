"""A checked API as a document of the native format."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.index import Index
from bindsmith.model.items import Constant, Item, Record, Value
from bindsmith.model.types import Array, Named, Type
from bindsmith.model.walk import map_references
from bindsmith.passes.check.values import text_unit
from bindsmith.readers.documents.forms import Form
from bindsmith.readers.native.docs import with_short_docs
from bindsmith.readers.native.features import FEATURES
from bindsmith.readers.native.format import HEADER, SECTIONS, section_of
from bindsmith.readers.native.values import FORMAT, Address


def document_of(api: Api) -> dict[str, Any]:
    header = Form("", HEADER).write(api)
    assert isinstance(header, dict)
    document: dict[str, Any] = {"format": FORMAT, **header}
    if api.is_from_headers:
        # A wider word such as `linux` could later include a target that the header was
        # not read for.
        document["targets"] = [target.name for target in api.targets]
    index = Index(api.items)
    by_module: dict[str, list[Item]] = {}
    for item in api.items:
        by_module.setdefault(item.module, []).append(item)
    if len(by_module) == 1 and "" not in by_module:
        document["module"] = api.modules[0]
    document |= _sections(by_module.pop(document.get("module", ""), []), index)
    if by_module:
        document["modules"] = {m: _sections(own, index) for m, own in by_module.items()}
    if api.features:
        document["features"] = FEATURES.shape.write(api.features)
    if api.skipped:
        document["skipped"] = [{s.name: s.reason} for s in api.skipped]
    if api.macros:
        document["macros"] = list(api.macros)
    # Without an `origin`, every doc is read as Markdown.
    return document if api.origin else dict(with_short_docs(document))


def sections_of(items: Iterable[Item], index: Index) -> dict[str, object]:
    return dict(with_short_docs(_sections(items, index)))


def _sections(items: Iterable[Item], index: Index) -> dict[str, object]:
    def shortest(reference: Named) -> Named:
        if len({found.module for found in index.types[reference.name]}) > 1:
            return reference
        return Named(reference.name)

    grouped: dict[str, list[Item]] = {section: [] for section in SECTIONS}
    for item in items:
        if type(item) is Constant:
            item = replace(item, value=_with_addresses(item.value, item.type, index))
        grouped[section_of(item)].append(map_references(item, shortest))
    return {
        name: SECTIONS[name].shape.write(own) for name, own in grouped.items() if own
    }


def _with_addresses(value: Value, type_: Type, index: Index) -> Value:
    if not isinstance(value, tuple):
        if isinstance(value, int) and text_unit(type_, index):
            return Address(value)
        return value
    behind = index.unalias(type_)
    if isinstance(behind, Array):
        return tuple(_with_addresses(v, behind.element, index) for v in value)
    record = index.item_behind(behind)
    assert isinstance(record, Record)
    pairs = zip(value, record.fields, strict=True)
    return tuple(_with_addresses(v, field.type, index) for v, field in pairs)
