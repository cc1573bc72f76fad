"""The Rust back end: a `no_std` crate with no dependencies."""

import re
from collections.abc import Sequence

from bindsmith.backends.package import Addon, File, Package, Plan
from bindsmith.backends.rust.aliases import alias_views, callback_views, handle_views
from bindsmith.backends.rust.constants import constant_views
from bindsmith.backends.rust.crate import Crate, Unit
from bindsmith.backends.rust.enums import enum_views
from bindsmith.backends.rust.imports import import_views
from bindsmith.backends.rust.interfaces import interface_views
from bindsmith.backends.rust.names import KEYWORDS
from bindsmith.backends.rust.records import layout_checks, opaque_views, record_views
from bindsmith.backends.rust.text import doc_comment, toml_string


def plan(package: Package, addons: Sequence[Addon]) -> Plan:
    crate = Crate(package, addons)
    contexts = {name: _module(Unit(crate, name)) for name in crate.modules.children}
    # Only now is it known which pieces of the runtime the modules use.
    pieces = crate.runtime.pieces()
    root = {
        **contexts.pop(""),
        "doc": doc_comment(
            package.api.doc or f"Bindings for {package.api.name}.", "//!"
        ),
        "has_runtime": bool(pieces),
        "exports": crate.runtime.exports(),
        "addons": crate.names.of[""].addons.items(),
        "libraries": [name for name in ("alloc", "std") if name in crate.defaults],
    }
    files = [
        File("Cargo.toml", "rust/Cargo.toml.j2", _manifest(crate)),
        File("src/lib.rs", "rust/lib.rs.j2", root),
    ]
    for name, context in contexts.items():
        folder = crate.names.module_folder(name)
        files.append(File(f"src/{folder}/mod.rs", "rust/module.rs.j2", context))
    if pieces:
        files.append(
            File("src/runtime/mod.rs", "rust/runtime.rs.j2", {"pieces": pieces})
        )
    files += [
        File(f"src/runtime/{p.name}.rs", f"rust/runtime/{p.name}.rs") for p in pieces
    ]
    return Plan(files, list(dict.fromkeys(crate.skipped)))


def _module(unit: Unit) -> dict[str, object]:
    crate = unit.crate
    blocks, exports, wrappers = import_views(unit)
    return {
        "submodules": [
            (crate.modules.gate(child), crate.names.module_name(child))
            for child in crate.modules.children[unit.module]
        ],
        "constants": constant_views(unit),
        "enums": enum_views(unit),
        "aliases": alias_views(unit),
        "handles": handle_views(unit),
        "opaques": opaque_views(unit),
        "records": record_views(unit),
        "callbacks": callback_views(unit),
        "interfaces": interface_views(unit),
        "blocks": blocks,
        "plain_imports": exports,
        "wrappers": wrappers,
        "layout_checks": layout_checks(unit),
    }


def _manifest(crate: Crate) -> dict[str, object]:
    api = crate.package.api
    summary = " ".join(api.doc.split("\n\n")[0].split()) or f"Bindings for {api.name}."
    taken = api.name in KEYWORDS or api.name in ("core", "std")
    features = crate.modules.manifest_features()
    if crate.defaults:
        own: list[tuple[str, list[str]]] = [(name, []) for name in crate.defaults]
        features = [("default", crate.defaults), *own, *features]
    return {
        "name": api.name + "_" * taken,
        "version": _cargo_version(api.version),
        "description": toml_string(summary),
        "features": [
            (feature, ", ".join(map(toml_string, needs))) for feature, needs in features
        ],
    }


def _cargo_version(version: str) -> str:
    """Cargo wants exactly three numbers."""
    found = re.search(r"[0-9]{1,18}(\.[0-9]{1,18}){0,2}", version)
    numbers = [*map(int, found[0].split(".")), 0, 0] if found else [0, 1, 0]
    return ".".join(map(str, numbers[:3]))
