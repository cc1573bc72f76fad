"""Back ends from other packages. They see the metadata format, which is stable."""

from typing import Any

from bindsmith.backends.package import File, Package, Plan
from bindsmith.model.api import Skipped
from bindsmith.model.diagnostics import failure
from bindsmith.model.items import Record
from bindsmith.readers.native.format import HEADER, SECTIONS, section_of
from bindsmith.readers.native.writer import document_of, sections_of
from bindsmith.readers.plugins import BACKENDS, load_plugin


def plan(language: str, package: Package) -> Plan:
    plugin = load_plugin(BACKENDS, language)
    assert plugin
    skipped: list[Skipped] = []
    try:
        files = plugin(_describe(package), lambda *why: skipped.append(Skipped(*why)))
    except ValueError as error:
        raise failure(f"the {language} back end: {error}") from error
    return Plan(
        [File(path, "text.j2", {"text": text}) for path, text in files.items()], skipped
    )


def _describe(package: Package) -> dict[str, Any]:
    document = document_of(package.whole)
    items = []
    for item in package.whole.items:
        section = section_of(item)
        written = sections_of([item], package.index)[section]
        keys = SECTIONS[section].shape.long_form(written)[item.name]
        items.append(
            {"section": section, "module": item.module, "name": item.name} | keys
        )
        if isinstance(item, Record):
            layouts = {
                t: package.layouts.record(item, t) for t in package.targets_of(item)
            }
            items[-1]["layout"] = {
                target.name: {
                    "size": layout.size,
                    "align": layout.align,
                    "bit_offsets": list(layout.bit_offsets),
                }
                for target, layout in layouts.items()
            }
    return {key: document[key] for key in HEADER if key in document} | {"items": items}
