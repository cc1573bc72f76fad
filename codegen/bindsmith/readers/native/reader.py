"""Reading a description and the files that it includes."""

import os
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bindsmith.model.api import Api, Skipped, names_a_header
from bindsmith.model.diagnostics import BindsmithError, Log, Place, failure
from bindsmith.model.items import Item
from bindsmith.passes.inheritance import defaults_of
from bindsmith.readers import Request, built_in_kind
from bindsmith.readers.documents import load_document
from bindsmith.readers.documents.forms import Form
from bindsmith.readers.documents.shapes import attempt
from bindsmith.readers.merge import merge
from bindsmith.readers.native.format import DOCUMENT, HEADER, SECTIONS
from bindsmith.readers.native.inline import hoist_inner_records
from bindsmith.readers.native.values import targets_read
from bindsmith.readers.sources import SPLIT_HINT

MAX_INCLUDE_DEPTH = 1000
#: The most items in one file. An item takes three times the memory of any other value.
MAX_ITEMS = 500_000
_OVERLAY_KEYS = ("edit", "group", "initializers")


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    """Read descriptions and their includes.

    Each file is read once, however often it is included.
    """
    apis = []
    fatal = False
    seen = {path.resolve() for path in paths}
    pending = deque[tuple[Path, int, dict[str, Any]]]((path, 0, {}) for path in paths)
    while pending:
        current, depth, inherited = pending.popleft()
        try:
            document, place = read_document(current, DOCUMENT, log)
        except BindsmithError as error:
            log.errors += error.diagnostics
            fatal = True
            continue
        api = api_of(inherited | document, place)
        apis.append(api)
        for position, name in enumerate(document.get("include", ())):
            included = current.parent / name
            if not os.path.isfile(included):
                hint = "a path is relative to the file that includes it"
                log.error(
                    place.at("include", position), f"there is no file `{name}`", hint
                )
            elif built_in_kind(included) not in ("native", None):
                hint = "give it as another input, or `import` it first"
                message = f"`{name}` is not a description"
                log.error(place.at("include", position), message, hint)
                fatal = True
            elif included.resolve() not in seen:
                if depth == MAX_INCLUDE_DEPTH:
                    message = f"includes are nested more than {depth:,} deep"
                    hint = "list the files in one `include`"
                    log.error(place.at("include", position), message, hint)
                    log.stop_on_errors()
                seen.add(included.resolve())
                pending.append((included, depth + 1, defaults_of(api)))
    if fatal:
        # Stop here, because the other files may refer to items in the file that could
        # not be read.
        log.stop_on_errors()
    return merge(apis, log)


def read_document(path: Path, form: Form, log: Log) -> tuple[dict[str, Any], Place]:
    raw, place = load_document(path, log)
    if raw is None:
        log.error(place, "the file is empty", "start it with `format: 1`")
        log.stop_on_errors()
    keys = raw if form is DOCUMENT and isinstance(raw, dict) else ()
    if key := next((key for key in _OVERLAY_KEYS if key in keys), None):
        hint = "give it with --overlay, beside the input that it corrects"
        log.error(place.at(key).key(), f"only an overlay can have `{key}`", hint)
        log.stop_on_errors()
    if _count_items(raw) > MAX_ITEMS:
        message = f"the file has more than {MAX_ITEMS:,} items"
        raise failure(message, SPLIT_HINT, str(path))
    try:
        document = attempt(form, raw, place, log)
    except RecursionError:
        hint = "give inner types names"
        raise failure("values are nested too deeply", hint, str(path)) from None
    if document is None:
        log.stop_on_errors()
    if (
        form is DOCUMENT
        and isinstance(raw, dict)
        and not log.errors
        and names_a_header(document.get("origin", ""))
    ):
        document["targets"] = targets_read(raw.get("targets"))
    if folders := document.get("include_dirs"):
        document["include_dirs"] = tuple(
            os.path.abspath(path.parent / f) for f in folders
        )
    return document, place


def _count_items(raw: object) -> int:
    """Count the items in a file's data, which has not been validated yet."""

    def entries(holder: object, key: str) -> dict[str, object]:
        found = holder.get(key) if isinstance(holder, dict) else None
        return found if isinstance(found, dict) else {}

    modules = (raw, *entries(raw, "modules").values())
    return sum(len(entries(module, key)) for module in modules for key in SECTIONS)


def header_of(document: dict[str, Any]) -> dict[str, Any]:
    attributes = (key.attribute or name for name, key in HEADER.items())
    return {name: document[name] for name in attributes if name in document}


def places_of(document: dict[str, Any], root: Place) -> dict[str, Place]:
    return {n: root for n, key in HEADER.items() if (key.attribute or n) in document}


def items_of(document: dict[str, Any]) -> tuple[Item, ...]:
    top = {**document, "name": document.get("module", "")}
    items: list[Item] = []
    for module in (top, *document.get("modules", ())):
        own = [item for section in SECTIONS for item in module.get(section, ())]
        if module["name"]:
            own = [replace(item, module=module["name"]) for item in own]
        items += hoist_inner_records(own)
    return tuple(items)


def api_of(document: dict[str, Any], place: Place) -> Api:
    skipped = (Skipped(s["name"], s["reason"]) for s in document.get("skipped", ()))
    return Api(
        **header_of(document),
        places={"": place, **places_of(document, place)},
        items=items_of(document),
        features=document.get("features", ()),
        skipped=tuple(skipped),
        macros=document.get("macros", ()),
    )
