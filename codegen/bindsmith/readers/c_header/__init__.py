"""Reads C headers through libclang.

The headers are compiled twice for each target. The first run finds their errors and their macros.
The second adds a variable for each macro, and is the one from which everything is read. If clang
may have ignored an attribute, a third run finds out where.
"""

from collections.abc import Sequence
from pathlib import Path

from bindsmith.model.api import Api, Skipped
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Enum, Function
from bindsmith.model.targets import Target
from bindsmith.passes.macros.yielding import report_unbound
from bindsmith.passes.patterns import Globs, matches
from bindsmith.readers import Request
from bindsmith.readers.c_header.choice import read_each
from bindsmith.readers.c_header.clang_enums import Decl
from bindsmith.readers.c_header.comments import warn_of_encodings
from bindsmith.readers.c_header.declarations import Declarations
from bindsmith.readers.c_header.function_macros import FunctionMacros
from bindsmith.readers.c_header.ignored import ignored_attributes, may_ignore_attributes
from bindsmith.readers.c_header.includes import (
    include_dirs,
    include_name,
    option_values,
)
from bindsmith.readers.c_header.initializers import Initializers
from bindsmith.readers.c_header.invocation import compile_headers, including
from bindsmith.readers.c_header.macros import Macro, MacroTable, own_macros
from bindsmith.readers.c_header.ownership import mark_own_files
from bindsmith.readers.c_header.probes import Probes, number_of
from bindsmith.readers.c_header.scope import Scope
from bindsmith.readers.c_header.toolchains import (
    asks_for_toolchain,
    warn_of_stand_ins,
    with_siblings,
)
from bindsmith.readers.c_header.unbound import public_macros
from bindsmith.readers.c_header.variants import join_skipped, join_targets
from bindsmith.readers.sources import depends_on, require_readable_size

_NO_CONSTANT = "it is not a constant"


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    for path in paths:
        require_readable_size(path)
    unbound: dict[str, Macro] = {}
    reasons: dict[str, str] = {}
    by_target = read_each(
        lambda target: _read_target(paths, target, request, unbound, reasons),
        paths,
        request,
        log,
    )
    if not request.all_targets:
        by_target = with_siblings(
            by_target, lambda target: _read_target(paths, target, request, {}, {}), log
        )
    targets, scopes = tuple(by_target), by_target.values()
    warn_of_stand_ins(scopes, log)
    items = join_targets({scope.target: scope.items for scope in scopes})
    macros = [unbound[name] for name in _wanted(list(unbound), request)]
    hidden = matches(request.hidden, unbound).values()
    signed = {*request.signatures}
    known = signed.union(*hidden)
    lacking = [m.name for m in macros if m.tokens and m.name not in known]
    report_unbound({name: reasons.get(name, _NO_CONSTANT) for name in lacking}, log)
    if not items:
        log.warn(None, "the headers declare nothing", "name the library's own headers")
    warn_of_encodings(items, log)
    for option in dict.fromkeys(o for scope in scopes for o in scope.options.unknown):
        message = (
            f"`{option}` may change the ABI in a way that the bindings do not follow"
        )
        log.warn(None, message, "leave it out, or check the bindings with `verify`")
    skipped = join_skipped({scope.target: scope.skipped for scope in scopes})
    has_shim = any(isinstance(item, Function) and item.inline for item in items)
    has_shim |= not signed.isdisjoint(name for scope in scopes for name in scope.macros)
    headers = tuple(include_name(path, request.clang_args) for path in paths)
    return Api(
        origin=", ".join(headers),
        headers=headers if has_shim else (),
        defines=tuple(option_values("-D", request.clang_args)) if has_shim else (),
        include_dirs=include_dirs(paths, request.clang_args) if has_shim else (),
        com=next((s.com for s in scopes if s.com != "target"), "target"),
        targets=targets,
        items=items,
        skipped=_relevant(skipped, {item.name for item in items}, request),
        macros=tuple(sorted(macro.head for macro in macros)),
    )


def _read_target(
    paths: Sequence[Path],
    target: Target,
    request: Request,
    unbound: dict[str, Macro],
    reasons: dict[str, str],
) -> Scope:
    """Read the headers for one target.

    Each macro that gets no binding is added to `unbound`, and the reason to `reasons`.
    """
    with compile_headers(paths, target, request.clang_args, {}) as unit:
        cursors = unit.top_level()
        mark_own_files(unit, cursors, paths)
        defined = [cursor for cursor in cursors if cursor.kind == Decl.MACRO]
        table = MacroTable(unit, defined)
        macros, safe, refused = own_macros(table)
        candidates = [macro for macro in macros if macro.name in safe]
        functions = FunctionMacros(macros, table)
        braced = Initializers(candidates, table, unit, cursors, request.initializers)
        may_ignore = may_ignore_attributes(unit)
        asks = target.windows and asks_for_toolchain(unit.files.values())
    for file in unit.files.values():
        if file is not unit.main:
            depends_on(file.path)
    source = including(paths)
    expressions = [f"\n#ifdef {m.name}\n{m.name}\n#endif\n" for m in candidates]
    ignored = (
        ignored_attributes(source, unit.arguments, unit.files) if may_ignore else {}
    )
    expressions.append("__LDBL_MANT_DIG__")
    first_braced = len(expressions)
    first_function = first_braced + len(braced.questions)
    expressions += braced.questions + functions.questions
    probes = Probes(source, expressions, unit.arguments, unit.files)
    with probes.unit:
        last = probes.variables.get(len(candidates))
        scope = Scope(probes.unit, target, ignored, number_of(last) if last else None)
        scope.names.written.update(macro.name for macro in macros if macro.tokens)
        for name, reason in refused.items():
            scope.skip(name, reason)
        probed = [(m, probes.variables.get(n)) for n, m in enumerate(candidates)]
        declarations = Declarations(scope, probes.declarations)
        declarations.read(probed, source)
        types = declarations.types
        braced.read(types, probes.among(first_braced, len(braced.questions)), source)
        functions.read(types, probes.among(first_function, len(functions.questions)))
    scope.asks_for_toolchain = asks
    scope.macros = {macro.name for macro in macros if macro.takes_arguments}
    reasons |= braced.reasons | functions.reasons
    bound = {s.name for s in scope.skipped} | {i.c_spelling for i in scope.items}
    bound |= {m.name for i in scope.items if isinstance(i, Enum) for m in i.members}
    bound |= braced.bound
    # A function-like macro counts as bound if a function has its name, but not if a type has.
    bound -= (
        functions.reasons.keys()
        - {i.c_spelling for i in scope.items if type(i) is Function}
        - {s.name for s in scope.skipped}
    )
    rest = [macro for macro in macros if macro.name not in bound]
    unbound |= {macro.name: macro for macro in public_macros(rest, source, unit)}
    return scope


def _wanted(names: list[str], request: Request) -> list[str]:
    if not request.wanted:
        return names
    return list(filter(Globs(request.wanted).matching, names))


def _relevant(
    skipped: list[Skipped], present: set[str], request: Request
) -> tuple[Skipped, ...]:
    """Drop the skips of items that the user did not ask for."""
    asked = set(_wanted([s.name for s in skipped], request))
    return tuple(
        s for s in skipped if s.name in asked or s.name.partition(".")[0] in present
    )
