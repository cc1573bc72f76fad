"""The Rust back end: a `no_std` crate with no dependencies."""

from collections.abc import Sequence, Set
from functools import partial

from bindsmith.backends.package import Addon, Batch, Draft, File, Package, Plan
from bindsmith.backends.rust.build_script import build_script
from bindsmith.backends.rust.contents import (
    Gates,
    ModuleSummary,
    called_by,
    module_context,
    side_files,
)
from bindsmith.backends.rust.crate import Crate, Unit
from bindsmith.backends.rust.docs import DOC_WIDTH
from bindsmith.backends.rust.exports import export_files
from bindsmith.backends.rust.linking import Link
from bindsmith.backends.rust.manifest import crate_doc, manifest_files
from bindsmith.backends.rust.runtime import Piece, Runtime
from bindsmith.backends.rust.status_codes import CodeTable
from bindsmith.backends.rust.target import TargetView, target_view


def plan(package: Package, addons: Sequence[Addon]) -> Draft[ModuleSummary]:
    """Plan the crate, with one batch for each module.

    The root is planned last, since it holds the parts of the runtime that the modules use.
    """
    crate = Crate(package.with_errors(), addons)
    gates = crate.features.gates(partial(called_by, crate))
    batches = [
        Batch(len(crate.modules.items.get(m, ())), partial(_module, crate, gates, m))
        for m in crate.modules.children
        if m
    ]
    return Draft(batches, partial(_rest, crate, gates))


def features_for(
    package: Package, addons: Sequence[Addon], modules: Set[str]
) -> list[str]:
    """The Cargo features that another crate must enable to use these modules of a package."""
    crate = Crate(package.with_errors(), addons)
    crate.features.gates(partial(called_by, crate))
    return crate.features.turning_on(modules)


def _module(
    crate: Crate, gates: Gates, module: str
) -> tuple[list[File], ModuleSummary]:
    context, summary = module_context(Unit(crate, module), gates)
    folder = crate.names.module_folder(module)
    if context["gate"] and context["submodules"]:
        own = {**context, "submodules": ()}
        files = [
            File(f"{folder}/mod.rs", "rust/parent.rs.j2", context),
            File(f"{folder}/own-items.rs", "rust/module.rs.j2", own),
        ]
    else:
        files = [File(f"{folder}/mod.rs", "rust/module.rs.j2", context)]
    return files + side_files(folder, context), summary


def _rest(crate: Crate, gates: Gates, others: list[ModuleSummary]) -> Plan:
    package, root = crate.package, Unit(crate, "")
    context, own = module_context(root, gates)
    summaries, runtime = [own, *others], root.runtime
    for each in others:
        runtime.use_all(each.pieces)
    export_module = root.names.generic("export")
    exported = export_files(crate, export_module, runtime)
    target = target_view(crate, runtime.used)
    if target.refusal or target.needs_new_abi:
        runtime.use("known_targets")
    script = build_script(package, crate.libraries, "dynamic" in runtime.used)
    context |= {
        "has_shim": script.has_shim,
        "static_feature": crate.libraries.static_feature,
        "decorating": Link.decorating,
        "listed_links": crate.libraries.listed_links(),
        "doc": crate_doc(package.api, DOC_WIDTH),
        "has_runtime": bool(runtime.used),
        "exports": runtime.exports(),
        "export_module": exported and export_module,
        "addons": root.names.addons,
        "libraries": [name for name in ("alloc", "std") if name in crate.defaults],
    }
    optional = runtime.features() + ["export"] * bool(exported)
    called = {each.module: each.called for each in summaries}
    files = [
        *manifest_files(crate, optional, called, script),
        *(
            _runtime_files(crate, runtime, gates, summaries, target)
            if runtime.used
            else ()
        ),
        File("src/lib.rs", "rust/lib.rs.j2", context),
        *side_files("src", context),
        *script.files(),
        *exported,
    ]
    return Plan(
        files, list(dict.fromkeys(s for each in summaries for s in each.skipped))
    )


def _runtime_files(
    crate: Crate,
    runtime: Runtime,
    gates: Gates,
    summaries: list[ModuleSummary],
    target: TargetView,
) -> list[File]:
    pieces = runtime.pieces()
    codes = [CodeTable(gates[n.module], n.codes) for n in summaries if n.codes]
    loaded = {library for each in summaries for library in each.libraries}
    context = {
        "pieces": pieces,
        "borrowed": runtime.borrowed(),
        "libraries": crate.libraries.views(loaded),
        "codes": codes if any(piece.name == "hresult" for piece in pieces) else None,
    }
    return [
        File("src/runtime/mod.rs", "rust/runtime.rs.j2", context),
        *(_piece_file(piece, target) for piece in pieces),
    ]


def _piece_file(piece: Piece, target: TargetView) -> File:
    path = f"src/runtime/{piece.name}.rs"
    if piece.is_by_target:
        return File(path, f"rust/target/{piece.name}.rs.j2", {"target": target})
    return File(path, f"rust/runtime/{piece.name}.rs")
