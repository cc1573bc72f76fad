"""The views of one module's items, and what the rest of the crate must know of them."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from bindsmith.backends.package import File
from bindsmith.backends.rust.aliases import alias_views, callback_views, handle_views
from bindsmith.backends.rust.constants import Constants
from bindsmith.backends.rust.crate import Crate, Unit
from bindsmith.backends.rust.defaults import default_members
from bindsmith.backends.rust.enums import enum_views
from bindsmith.backends.rust.errors import error_views
from bindsmith.backends.rust.holders import Holders
from bindsmith.backends.rust.imports import Imports
from bindsmith.backends.rust.interfaces import interface_views
from bindsmith.backends.rust.layout_checks import layout_checks
from bindsmith.backends.rust.mapped import mapped_views
from bindsmith.backends.rust.objects import Objects
from bindsmith.backends.rust.records import opaque_views, record_views
from bindsmith.backends.rust.status_codes import StatusCode, status_codes
from bindsmith.backends.rust.tags import tagged_views
from bindsmith.backends.rust.text_fields import text_records
from bindsmith.backends.rust.twins import twin_aliases, twin_views
from bindsmith.model.api import Skipped

#: The `cfg` predicate of each module's items.
Gates = Mapping[str, str]


class Submodule(Struct, frozen=True):
    cfg: str
    name: str


class ModuleSummary(Struct, frozen=True):
    module: str
    #: The pieces of the runtime that the module uses.
    pieces: set[str]
    #: The libraries that the module can load at run time.
    libraries: set[str]
    #: The modules that have the destructors which this module's wrappers call.
    called: set[str]
    codes: list[StatusCode]
    skipped: list[Skipped]


def module_context(unit: Unit, gates: Gates) -> tuple[dict[str, Any], ModuleSummary]:
    crate, module, children = unit.crate, unit.module, unit.crate.modules.children
    context = {
        "constants": Constants(unit),
        "enums": enum_views(unit),
        "aliases": alias_views(unit),
        "errors": error_views(unit),
        "handles": handle_views(unit),
        "opaques": opaque_views(unit),
        "mapped": mapped_views(unit),
        "records": record_views(unit, default_members),
        "text_records": [] if crate.package.raw else text_records(unit),
        "holders": Holders(unit),
        "twins": twin_views(unit),
        "twin_aliases": twin_aliases(unit),
        "tagged": [] if crate.package.raw else tagged_views(unit),
        "callbacks": callback_views(unit),
        "interfaces": interface_views(unit),
        "imports": (imports := Imports(unit)),
        "objects": Objects(unit),
        "layout_checks": layout_checks(unit),
        "generic": unit.names.generic("T"),
        "iid": unit.names.local("iid"),
        "path": unit.spell.paths,
        "is_root": not module,
        "gate": gates[module],
        # A parent module is always compiled. Only its items are gated, so enabling a child is
        # cheap.
        "submodules": [
            Submodule(
                "" if children[child] else gates[child], crate.names.module_name(child)
            )
            for child in children[module]
        ],
    }
    return context, ModuleSummary(
        module,
        unit.runtime.used,
        imports.libraries,
        imports.called,
        status_codes(unit),
        unit.skipped,
    )


def called_by(crate: Crate, module: str) -> set[str]:
    """Compute `ModuleSummary.called` before the module itself is built."""
    return Imports(Unit(crate, module)).called


def side_files(folder: str, context: dict[str, Any]) -> list[File]:
    """The files for a module's optional features, which rustc then parses only if needed.

    Their names have a hyphen, so they never clash with a submodule's file.
    """
    files = []
    if context["imports"].is_loadable:
        files.append(File(f"{folder}/raw-dynamic.rs", "rust/loaded.rs.j2", context))
    if context["interfaces"]:
        files.append(File(f"{folder}/impl-traits.rs", "rust/traits.rs.j2", context))
    return files
