"""The Rust back end: a `no_std` crate with no dependencies."""

from collections.abc import Iterator, Sequence
from typing import Any

from bindsmith.backends.package import Addon, File, Package, Plan
from bindsmith.backends.publishing import about
from bindsmith.backends.rust.aliases import alias_views, callback_views, handle_views
from bindsmith.backends.rust.constants import constant_views, status_codes
from bindsmith.backends.rust.crate import Crate, Unit
from bindsmith.backends.rust.enums import enum_views
from bindsmith.backends.rust.imports import Imports
from bindsmith.backends.rust.interfaces import gate_traits, interface_views
from bindsmith.backends.rust.manifest import manifest_files
from bindsmith.backends.rust.records import layout_checks, opaque_views, record_views
from bindsmith.backends.rust.tags import tagged_views
from bindsmith.backends.rust.text import doc_comment, indented
from bindsmith.backends.shim import shim_file


def plan(package: Package, addons: Sequence[Addon]) -> Plan:
    crate = Crate(package, addons)
    units = [Unit(crate, name) for name in crate.modules.children]
    contexts = [_module(unit) for unit in units]
    # Only now is it known which features and pieces of the runtime the modules use.
    gates, children = crate.modules.gates(), crate.modules.children
    files = [*manifest_files(crate), *_runtime_files(crate, units, gates)]
    for unit, context in zip(units, contexts, strict=True):
        # A parent is always there, so that a child does not bring its items along.
        context["gate"] = gates[unit.module]
        context["submodules"] = [
            ("" if children[child] else gates[child], crate.names.module_name(child))
            for child in children[unit.module]
        ]
        files += _module_files(unit, context)
    if shim := shim_file(package, "shim.c"):
        library = {"library": f"{package.api.name}_shim"}
        files += [shim, File("build.rs", "rust/build.rs.j2", library)]
    return Plan(files, list(dict.fromkeys(crate.skipped)))


def _module(unit: Unit) -> dict[str, Any]:
    return {
        **constant_views(unit),
        "enums": enum_views(unit),
        "aliases": alias_views(unit),
        "handles": handle_views(unit),
        "opaques": opaque_views(unit),
        "records": record_views(unit),
        "tagged": [] if unit.crate.package.raw else tagged_views(unit),
        "callbacks": callback_views(unit),
        "interfaces": interface_views(unit),
        "imports": Imports(unit),
        "layout_checks": layout_checks(unit),
        "generic": unit.names.generic("T"),
        "iid": unit.names.local("iid"),
    }


def _module_files(unit: Unit, context: dict[str, Any]) -> Iterator[File]:
    crate, folder = unit.crate, unit.crate.names.module_folder(unit.module)
    if context["gate"] and context["submodules"]:
        yield File(f"{folder}/mod.rs", "rust/parent.rs.j2", context)
        own = {**context, "submodules": ()}
        yield File(f"{folder}/own-items.rs", "rust/module.rs.j2", own)
    elif unit.module:
        yield File(f"{folder}/mod.rs", "rust/module.rs.j2", context)
    else:
        root = {
            "doc": doc_comment(about(crate.package.api), "//!"),
            "has_runtime": crate.runtime.is_used(),
            "exports": crate.runtime.exports(),
            "addons": unit.names.addons.items(),
            "libraries": [name for name in ("alloc", "std") if name in crate.defaults],
        }
        yield File("src/lib.rs", "rust/lib.rs.j2", context | root)
    # What a feature adds is not even parsed without it. With a hyphen, the name of such
    # a file is never that of a submodule's.
    if context["imports"].is_loadable:
        yield File(f"{folder}/raw-dynamic.rs", "rust/loaded.rs.j2", context)
    if context["interfaces"]:
        gate_traits(unit, context["interfaces"])
        yield File(f"{folder}/impl-traits.rs", "rust/traits.rs.j2", context)


def _runtime_files(
    crate: Crate, units: list[Unit], gates: dict[str, str]
) -> Iterator[File]:
    if not crate.runtime.is_used():
        return
    pieces = crate.runtime.pieces()
    codes = None
    if any(piece.name == "hresult" for piece in pieces):
        found = [(indented(gates[u.module], 1), status_codes(u)) for u in units]
        codes = [(gate, lines) for gate, lines in found if lines]
    context = {
        "pieces": pieces,
        "borrowed": crate.runtime.borrowed(),
        "libraries": crate.libraries.definitions(),
        "codes": codes,
    }
    yield File("src/runtime/mod.rs", "rust/runtime.rs.j2", context)
    for piece in pieces:
        yield File(f"src/runtime/{piece.name}.rs", f"rust/runtime/{piece.name}.rs")
