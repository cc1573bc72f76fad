"""Checks `rust_derives`, `rust_type` and `rust_dependencies`, which end up in a crate."""

import re

from msgspec.structs import replace

from bindsmith.model.api import Api, RustDependency
from bindsmith.model.diagnostics import Log, Place, did_you_mean
from bindsmith.model.index import Index
from bindsmith.model.items import Alias, Enum, Handle, Item, Opaque, Record
from bindsmith.model.walk import of_kinds

Derivable = Record | Enum | Handle
Mappable = Record | Opaque | Alias
#: The derives that Bindsmith gives only to the types that can have them.
COMPARISONS = ("Eq", "PartialOrd", "Ord", "Hash")
_AUTOMATIC = ("Clone", "Copy", "Debug", "Default", "PartialEq")
_CRATE = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_PATH = re.compile(r"[A-Za-z]\w*(::(r#)?[A-Za-z_]\w*)+", re.ASCII)


def check_rust_options(api: Api, log: Log) -> Api:
    """Check the options.

    In the result, each crate is listed once, and no alias has a `rust_type`.
    """
    crates = _check_dependencies(api, log)
    known = {"core", *(crate.name.replace("-", "_") for crate in crates)}
    derivable: list[Derivable] = of_kinds(api.items, (Record, Enum, Handle))
    for item in derivable:
        for derive in item.rust_derives:
            _check_derive(derive, item.at("rust_derives"), known, log)
    changed: dict[int, Item] = {}
    mappable: list[Mappable] = of_kinds(api.items, (Alias, Opaque, Record))
    mapped = [item for item in mappable if item.rust_type]
    index = Index(api.items if mapped else ())
    for each in mapped:
        _check_path(each.rust_type, each.at("rust_type"), known, log)
        changed |= _map(each, each.rust_type, index, log)
    items = tuple(changed.get(id(i), i) for i in api.items) if changed else api.items
    return replace(api, items=items, rust_dependencies=crates)


def without_other_crates(api: Api) -> Api:
    """The same API without its mappings to other crates, so that its crate has no dependencies."""

    def own(item: Item) -> Item:
        keys = {"rust_derives": (), "rust_type": ""}
        changes = {key: none for key, none in keys.items() if getattr(item, key, None)}
        return replace(item, **changes) if changes else item

    return replace(api, items=tuple(map(own, api.items)), rust_dependencies=())


def _check_dependencies(api: Api, log: Log) -> tuple[RustDependency, ...]:
    crates: dict[str, RustDependency] = {}
    for crate in api.rust_dependencies:
        place = crate.place and crate.place.key()
        name = crate.name.replace("-", "_")
        first = crates.setdefault(name, crate)
        if not _CRATE.fullmatch(name):
            log.error(
                place, f"`{crate.name}` cannot name a crate", "write it as in libc"
            )
        elif name in (api.name, *(use.name for use in api.uses)):
            hint = "give the generated package another name"
            log.error(place, f"a generated crate is called `{name}` too", hint)
        elif not (crate.version or crate.path):
            hint = f'write `{crate.name}: "1.0"`, or give its `path`'
            log.error(place, f"`{crate.name}` has no version", hint)
        elif replace(first, place=None) != replace(crate, place=None):
            hint = "make the inputs agree"
            log.error(place, f"`{crate.name}` is asked for in two ways", hint)
    return tuple(crates[name] for name in sorted(crates))


def _check_derive(derive: str, place: Place | None, known: set[str], log: Log) -> None:
    if derive in _AUTOMATIC:
        message = f"`{derive}` is there already, on each type that can have it"
        log.error(place, message, "remove it")
    elif "::" in derive:
        _check_path(derive, place, known, log)
    elif derive not in COMPARISONS:
        otherwise = "name its crate too, as in serde::Serialize"
        hint = did_you_mean(derive, COMPARISONS, otherwise)
        log.error(place, f"`{derive}` is not one of {', '.join(COMPARISONS)}", hint)


def _check_path(path: str, place: Place | None, known: set[str], log: Log) -> None:
    crate = path.partition("::")[0]
    if not _PATH.fullmatch(path):
        hint = (
            "write the crate and the type, as in libc::FILE, with no generic arguments"
        )
        log.error(place, f"`{path}` is not a path in another crate", hint)
    elif crate in ("std", "alloc"):
        hint = "use its path in `core`; for Eq, Hash, Ord and PartialOrd, the bare name"
        log.error(place, f"the generated crate does not use `{crate}`", hint)
    elif crate not in known:
        entry = f'{{{crate}: {{version: "VERSION", features: [...]}}}}'
        hint = f"add `rust_dependencies: {entry}`, with any feature that it needs"
        log.error(place, f"the crate `{crate}` is no dependency", hint)


def _map(item: Item, path: str, index: Index, log: Log) -> dict[int, Item]:
    """The changed items that map the type behind `item` to the Rust path `path`."""
    changed: dict[int, Item] = {}
    mapped: list[Item | None] = [item]
    if type(item) is Alias:
        changed[id(item)] = replace(item, rust_type="")
        mapped = [index.item_behind(item.type, target) for target in item.targets]
    for behind in {id(each): each for each in mapped}.values():
        if fault := _obstacle(behind, path):
            message = f"`{item.name}` cannot be another crate's type: {fault}"
            log.error(item.at("rust_type"), message, "remove `rust_type`")
        elif behind:
            changed[id(behind)] = replace(behind, rust_type=path)
    return changed


def _obstacle(item: Item | None, path: str) -> str:
    if not isinstance(item, Record | Opaque):
        return "it is neither a record nor an opaque type"
    if item.rust_type not in ("", path):
        return f"`{item.name}` is `{item.rust_type}` already"
    if item.package:
        return f"the package `{item.package}` defines it"
    fields = item.fields if isinstance(item, Record) else ()
    if any(field.tag or field.default is not None for field in fields):
        return "its fields have a `tag` or a `default`, which that type would lack"
    return ""
