"""Views of what a library exports: functions and variables, and how they are linked."""

import re
from functools import cache

from msgspec import Struct

from bindsmith.backends.package import is_windows_library
from bindsmith.backends.rust.calls import (
    Wrapper,
    WrapperBuilder,
    call_of,
    parameter_names,
    raw_signature,
)
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.text import attributes, string_literal
from bindsmith.model.items import Function, Variable
from bindsmith.model.targets import TARGETS, Targets

_FILE = re.compile(r"\.(so(\.[0-9]+)*|dylib|a)$")


class Block(Struct, frozen=True, gc=False):
    """An `extern` block. Each declaration has its attributes."""

    links: tuple[str, ...]
    abi: str
    declarations: list[tuple[str, str]]


def import_views(
    unit: Unit,
) -> tuple[list[Block], list[tuple[str, str]], list[Wrapper]]:
    """The blocks of `raw`; the names that are re-exported from it; wrappers for the rest."""
    crate = unit.crate
    blocks: dict[tuple[str, str, str], Block] = {}
    exports, wrappers = [], []

    def declare(
        item: Function | Variable, abi: str, targets: Targets, text: str
    ) -> None:
        library, condition = crate.package.library_of(item), unit.cfg(targets)
        if (key := (library, abi, condition)) not in blocks:
            # The block has the condition, as a target may not know the convention.
            links = (*condition.splitlines(), *_link_attributes(library))
            blocks[key] = Block(links, abi, [])
        symbol = item.symbol or item.name
        renamed = symbol != unit.names.values[item.name].removeprefix("r#")
        link_name = f"#[link_name = {string_literal(symbol)}]\n" if renamed else ""
        blocks[key].declarations.append((attributes(item, link_name, depth=2), text))

    for variable, targets in unit.each(Variable):
        if variable.thread_local:
            reason = "stable Rust cannot import a thread-local variable"
            crate.skip(variable.name, reason, targets, targets)
            continue
        name = unit.names.values[variable.name]
        mutable = "" if variable.const else "mut "
        declare(
            variable,
            "C",
            targets,
            f"static {mutable}{name}: {unit.spell(variable.type)}",
        )
        exports.append((unit.cfg(targets), name))

    for function, targets in unit.each(Function):
        if function.inline:
            reason = "it is inline, so no library exports it"
            crate.skip(function.name, reason, targets, targets)
            continue
        name = unit.names.values[function.name]
        names = parameter_names(unit, function)
        usable: Targets = ()
        for flavour, served in crate.abi.flavours(function, targets).items():
            if flavour.obstacle:
                crate.skip(function.name, flavour.obstacle, served, targets)
            else:
                signature = raw_signature(unit, function, names)
                declare(function, flavour.abi, served, f"fn {name}{signature}")
                usable += served
        if not usable:
            continue
        condition = unit.cfg(tuple(target for target in TARGETS if target in usable))
        call = call_of(unit, function)
        if call.is_plain or function.variadic or function.noreturn:
            exports.append((condition, name))
        else:
            builder = WrapperBuilder(unit, function, call, names)
            wrappers.append(
                builder.finish(attributes(function, condition), name, f"raw::{name}")
            )
    return list(blocks.values()), exports, wrappers


@cache
def _link_attributes(library: str) -> tuple[str, ...]:
    if not library:
        return ()
    name = f"name = {string_literal(library)}"
    verbatim = ', modifiers = "+verbatim"'
    if _FILE.search(library):
        return (f"#[cfg_attr(not(windows), link({name}{verbatim}))]",)
    is_file = is_windows_library(library)
    windows = f'{name}, kind = "raw-dylib"{verbatim * is_file}'
    x86 = 'target_arch = "x86"'
    links = (
        f"#[cfg_attr(all(windows, not({x86})), link({windows}))]",
        f'#[cfg_attr(all(windows, {x86}), link({windows}, import_name_type = "undecorated"))]',
    )
    return links if is_file else (*links, f"#[cfg_attr(not(windows), link({name}))]")
