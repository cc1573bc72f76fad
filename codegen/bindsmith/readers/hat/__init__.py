"""HAT files: a C header whose functions are described in TOML inside it."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bindsmith.model.api import Api, Skipped
from bindsmith.model.diagnostics import Log
from bindsmith.model.hat import is_shared, library_among
from bindsmith.model.items import Function, Item
from bindsmith.model.targets import (
    HAT_SYSTEMS,
    SELECTORS,
    TARGETS,
    Targets,
    parse_architecture,
)
from bindsmith.readers import Request
from bindsmith.readers.documents.shapes import TEXT, Choice, Several
from bindsmith.readers.documents.toml_file import load_toml, toml_text
from bindsmith.readers.hat.declarations import compare_halves
from bindsmith.readers.hat.functions import Unbound, read_function
from bindsmith.readers.hat.source import HatSource
from bindsmith.readers.hat.tables import Table
from bindsmith.readers.merge import merge

_TEXTS = Several(TEXT)


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    return merge([_read_file(path, request, log) for path in paths], log)


def _read_file(path: Path, request: Request, log: Log) -> Api:
    known_errors = len(log.errors)
    source = HatSource(path)
    root = Table(*load_toml(source, log), log)
    if "functions" not in root.raw and "device_functions" not in root.raw:
        hint = "a HAT file describes each one in a table `[functions.NAME]`"
        log.error(root.place, "the file has no `functions`", hint)
    required = root.inner("target").inner("required")
    targets = _targets(required)
    # In LLVM's lists, `-name` is an extension that is not used.
    listed = required.inner("CPU").take("extensions", _TEXTS, ())
    extensions = tuple(dict.fromkeys(n for n in listed if n and not n.startswith("-")))
    items, skipped = _items(root, extensions)
    if root.raw.pop("declaration", None) and len(log.errors) == known_errors:
        args = request.clang_args
        items = compare_halves(items, source, targets[0], args, log)
    description = root.inner("description")
    return Api(
        version=description.take("version", TEXT, ""),
        doc=description.take("comment", TEXT, ""),
        origin=path.name,
        library=_library(root.inner("dependencies")),
        targets=targets,
        items=tuple(items),
        skipped=tuple(skipped),
        hat=toml_text(root.rest()),
    )


def _items(
    root: Table, extensions: tuple[str, ...]
) -> tuple[list[Item], list[Skipped]]:
    items: list[Item] = []
    skipped = []
    for section in ("functions", "device_functions"):
        tables = root.inner(section)
        root.raw.pop(section, None)
        for key in tables.raw:
            try:
                item = read_function(key, tables.inner(key), section != "functions")
            except Unbound as why:
                skipped.append(Skipped(key, str(why)))
                continue
            is_host = isinstance(item, Function)
            items.append(replace(item, extensions=extensions) if is_host else item)
    lost = {each.name for each in skipped}
    why_lost = "the function that it launches is skipped"
    skipped += [
        Skipped(i.name, why_lost) for i in items if lost.intersection(i.needs())
    ]
    return [i for i in items if lost.isdisjoint(i.needs())], skipped


def _targets(required: Table) -> Targets:
    system = required.take("os", Choice((*HAT_SYSTEMS, "")), "")
    targets = SELECTORS.get(system, TARGETS)
    cpu = required.inner("CPU")
    if not (name := cpu.take("architecture", TEXT, "")):
        return targets
    arch = parse_architecture(name)
    if not any(target.arch == arch for target in targets):
        known = ", ".join(dict.fromkeys(target.arch for target in targets))
        message = f"the architecture `{name}` is not supported"
        cpu.log.error(cpu.place.at("architecture"), message, f"use one of {known}")
        return targets
    return tuple(target for target in targets if target.arch == arch)


def _library(dependencies: Table) -> str:
    link_target = dependencies.take("link_target", TEXT, "")
    library = library_among(dependencies.raw | {"link_target": link_target})
    if library != link_target:
        dependencies.raw["link_target"] = link_target
    if library and not is_shared(library):
        dependencies.log.warn(
            dependencies.place.at("link_target"),
            f"`{link_target}` is not a shared library, which Python needs",
            f"the bindings use `{library}`; --library names another",
        )
    return library
