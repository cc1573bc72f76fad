"""Comparing the top-level keys of two APIs."""

from collections.abc import Iterator, Sequence

from bindsmith.diff.context import DiffContext, annotations
from bindsmith.diff.features import compare_features
from bindsmith.diff.macros import compare_macros
from bindsmith.diff.merging import Merger
from bindsmith.diff.reach import Reach
from bindsmith.diff.report import Change
from bindsmith.diff.rules import abi, compatible, source
from bindsmith.diff.side import Side, symbol_of
from bindsmith.diff.symbols import compare_libraries
from bindsmith.diff.words import code, listed
from bindsmith.model.diagnostics import counted
from bindsmith.model.items import Interface
from bindsmith.passes.calls import returns_struct
from bindsmith.passes.conventions import effective_com

# The first row is ignored, because it does not affect programs. The rest have their own
# code.
_JUDGED = (
    *("version", "origin", "headers", "include_dirs"),
    *("items", "skipped", "macros", "library", "libraries", "com"),
    *("rust_crate", "features"),
)
_FACTS = annotations(
    *("license", "defines", "uses", "hat", "rust_dependencies", "rust_links"),
    *("repository", "homepage", "documentation", "authors", "keywords"),
) | {"haskell_prefix": source.PREFIX_CHANGED}


def compare_wholes(contexts: Sequence[DiffContext], merger: Merger) -> Iterator[Change]:
    for context in contexts:
        context.findings = []
        _compare(context)
    old = contexts[0].old
    for finding, details in merger.merge([(s, s.findings) for s in contexts]):
        reach: Reach = {}
        if finding.rule is abi.LIBRARY_CHANGED:
            reach = {"symbols": _library_symbols(old)}
        elif finding.rule is abi.CONVENTION_CHANGED:
            reach = {"interfaces": sorted({item.name for item in _interfaces(old)})}
        yield merger.change(None, finding, details, reach)


def _compare(context: DiffContext) -> None:
    old, new = context.old.api, context.new.api
    context.remaining(old, new, "", *_JUDGED, rules=_FACTS)
    for rule, verb, some, others in (
        (source.TARGET_REMOVED, "loses", old.targets, new.targets),
        (compatible.TARGET_ADDED, "gains", new.targets, old.targets),
    ):
        if names := [target.name for target in some if target not in others]:
            context.note(rule, None, "", f"{verb} {listed(names)}")
    if old.library != new.library:
        # Symbols that name their own library are compared one by one.
        is_used = [bool(_library_symbols(side)) for side in (context.old, context.new)]
        if all(is_used):
            compare_libraries(context, old.library, new.library)
        elif not any(is_used):
            text = "names another library, from which no symbol comes"
            context.note(compatible.ANNOTATION_CHANGED, None, "", text)
    if old.com != new.com:
        interfaces = _interfaces(context.old)
        methods = (method for item in interfaces for method in item.methods)
        structs = any(returns_struct(m, context.old.index) for m in methods)
        used = {effective_com(api.com, context.target, structs) for api in (old, new)}
        is_broken = interfaces and len(used) > 1
        rule = abi.CONVENTION_CHANGED if is_broken else compatible.ANNOTATION_CHANGED
        context.note(rule, None, "", f"changes `com` from `{old.com}` to `{new.com}`")
    if old.rust_crate != new.rust_crate:
        text = f"renames its crate to {code(new.rust_crate or new.name)}"
        context.note(source.ITEM_MOVED, None, "", text, languages=("rust",))
    _compare_library_entries(context)
    _compare_module_trees(context)
    _compare_skipped(context)
    compare_features(context)
    compare_macros(context)


def _compare_library_entries(context: DiffContext) -> None:
    """Compare the entries of `libraries`.

    Built programs load a library by its soname or DLL name.
    """
    old, new = context.old.api, context.new.api
    names = [{library.name for library in api.libraries} for api in (old, new)]
    for name in sorted(names[0] | names[1]):
        before, after = old.library_named(name), new.library_named(name)
        dlls = before.windows_name or name, after.windows_name or name
        if dlls[0].lower() != dlls[1].lower():
            text = (
                f"changes its name on Windows from {code(dlls[0])} to {code(dlls[1])}"
            )
            context.note(abi.LIBRARY_CHANGED, None, "", text)
        if before.soname and after.soname and before.soname != after.soname:
            text = (
                f"changes its soname from {code(before.soname)} to {code(after.soname)}"
            )
            context.note(abi.LIBRARY_CHANGED, None, "", text)
        elif (before.soname, before.pkg_config, name in names[0]) != (
            after.soname,
            after.pkg_config,
            name in names[1],
        ):
            text = f"changes how the library {code(name)} is found"
            context.note(compatible.ANNOTATION_CHANGED, None, "", text)


def _compare_module_trees(context: DiffContext) -> None:
    """Report a change between one module and several.

    `generate` puts a lone module's items at the root.
    """
    old, new = context.old, context.new
    if old.has_modules == new.has_modules:
        return
    pairs = context.pairing.pairs
    if any(module for _, module, _ in (pairs if old.has_modules else pairs.values())):
        text = "goes from one module to several, so its items leave the root"
        if old.has_modules:
            text = "goes from several modules to one, so its items move to the root"
        context.note(source.ITEM_MOVED, None, "", text, languages=source.BEYOND_C)


def _compare_skipped(context: DiffContext) -> None:
    """Compare the items that the reader skipped. Only their names are known."""
    old, new = context.old, context.new
    for side, other, rule, text in (
        (old, new, source.ITEM_REMOVED, "is removed"),
        (new, old, compatible.ITEM_ADDED, "is added"),
    ):
        names = [name for name in side.skipped if name not in other.skipped]
        for name in names:
            is_feature = any(each.name == name for each in other.api.features)
            if not (is_feature or name in other.names or name in other.macros):
                context.part = "skipped item", name
                detail = code(side.skipped[name])
                context.note(rule, None, "", text, detail, ("c",))
    context.part = None


def caveats(old: Side, new: Side) -> Iterator[str]:
    """Yield warnings about what the comparison does not cover."""
    if old.api.name and new.api.name and old.api.name != new.api.name:
        names = f"{code(old.api.name)} to {code(new.api.name)}"
        yield f"the packages' default name changes from {names}"
    if not old.items and not new.items:
        yield "neither version has any item to compare"
    if unread := [name for name in old.skipped if name in new.skipped]:
        yield f"{counted(len(unread), 'item')} cannot be read or compared: {listed(unread)}"


def _library_symbols(side: Side) -> list[str]:
    exported = (item for item in side.api.items if symbol_of(item))
    return sorted({i.name for i in exported if not getattr(i, "library", "")})


def _interfaces(side: Side) -> list[Interface]:
    return [item for item in side.api.items if isinstance(item, Interface)]
