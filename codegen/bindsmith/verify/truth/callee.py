"""Building the C library that the bindings call in place of the real one.

It reports its arguments.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from bindsmith.model.items import Constant, Convention, Function, Method, Variable
from bindsmith.model.targets import Target
from bindsmith.model.types import GUID, VA_LIST, VOID, Array, Type
from bindsmith.passes.conventions import (
    effective_convention,
    has_result_pointers,
    method_convention,
)
from bindsmith.verify import tools
from bindsmith.verify.calls import RESULT, SUBJECT, Call
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.spelling import TrueSpelling
from bindsmith.verify.truth.types import TrueTypes

#: Compiled code calls these by itself, so no callee can stand in for them.
_COMPILERS_OWN = ("memcpy", "memmove", "memset", "memcmp", "bcmp", "__tls_get_addr")
_VA_FAMILIES = {"ms_abi": "__builtin_ms_va", "sysv_abi": "__builtin_sysv_va"}
_SYMBOL = re.compile(r"[\w.$]+", re.ASCII)
#: A standalone test program needs these itself, to start and to report.
_PROGRAMS_OWN = ("main", "write", "_write", "_exit")


class Prototype(Struct, frozen=True):
    """A callee's signature, as C type specifiers.

    A method's first parameter is the object.
    """

    returns: str
    params: tuple[str, ...]
    variadic: bool = False
    #: The attribute that selects its calling convention, if any.
    convention: str = ""
    #: The second parameter points at room for the result, and is returned.
    result_pointer: bool = False
    symbol: str = ""


class Callee(Struct, frozen=True):
    object_file: Path
    symbols: tuple[str, ...]
    #: Maps a call to an earlier call with the same symbol and signature, whose callee
    #: it shares.
    shared: dict[int, int]
    #: For each call that has no callee, the reason.
    missing: dict[int, str]


def _attribute(convention: Convention, target: Target) -> str:
    """The attribute that selects a convention, unless that is the target's own."""
    effective = effective_convention(convention, target)
    if effective == target.c_convention:
        return ""
    if effective == "microsoft":
        return "ms_abi" if target.pointer_size == 8 else "stdcall"
    return "sysv_abi" if effective == "sysv" else effective


def described_prototype(subject: Subject, types: TrueTypes, call: Call) -> Prototype:
    routine = call.routine
    assert routine

    def passed(type_: Type) -> str:
        behind = subject.index.unalias(type_)
        decays = isinstance(behind, Array) or behind == VA_LIST
        return "void *" if decays else types.spell(type_)

    params = tuple(passed(param.type) for param in routine.params)
    behind = subject.index.unalias(routine.returns)
    returns = "void" if behind == VOID else types.spell(behind)
    if not isinstance(routine, Method):
        convention = _attribute(routine.convention, subject.target)
        return Prototype(returns, params, routine.variadic, convention)
    com = subject.package.api.com
    convention = _attribute(method_convention(com), subject.target)
    is_struct = behind == GUID or subject.record_behind(behind)
    if is_struct and has_result_pointers(com, subject.target):
        params = ("void *", f"{returns} *", *params)
        return Prototype(f"{returns} *", params, False, convention, True)
    return Prototype(returns, ("void *", *params), False, convention)


def build_callee(
    subject: Subject,
    types: TrueTypes,
    spelling: TrueSpelling,
    calls: Sequence[Call],
    prototypes: Mapping[int, Prototype | str],
    declarations: str,
    compiler: Sequence[str],
    folder: Path,
) -> Callee:
    """Compile a callee for each call.

    `prototypes` has the header's prototype of each routine, or the reason that there is
    none.
    """
    lines: dict[int, list[str]] = {}
    missing: dict[int, str] = {}
    exports: dict[str, int] = {}
    shared: dict[int, int] = {}
    prefix, closures = subject.target.symbol_prefix, _closure_types(subject)
    reserved = _COMPILERS_OWN + _PROGRAMS_OWN * (not subject.toolchain.loads_libraries)
    for number, call in enumerate(calls):
        found = prototypes.get(number)
        # This is the name in the object file, which clang gives with its prefix.
        symbol = call.symbol and prefix + call.symbol
        symbol = (isinstance(found, Prototype) and found.symbol) or symbol
        if isinstance(found, str):
            missing[number] = found
        elif symbol.removeprefix(prefix) in reserved or (
            symbol and not _SYMBOL.fullmatch(symbol)
        ):
            missing[number] = f"no callee can have the symbol `{symbol}`"
        elif symbol and (first := exports.setdefault(symbol, number)) != number:
            if _outline(call) == _outline(calls[first]):
                shared[number] = first
            else:
                missing[number] = f"`{calls[first].name}` has the same symbol"
        elif isinstance(call.item, Constant):
            value = spelling.constant(call.item)
            lines[number] = [f"BINDSMITH_CONSTANT_CALLEE({number}, {value})"]
        elif isinstance(call.item, Variable):
            lines[number] = [_variable(types, number, call, call.item)]
        else:
            prototype = found or described_prototype(subject, types, call)
            lines[number] = [_function(number, call, prototype)]
            if id(call.item) in closures:
                lines[number][0] += f" {_caller(number, prototype)}"

    for symbol, number in exports.items():
        own = "callee" if calls[number].routine else "storage"
        lines[number][0] += f' BINDSMITH_EXPORT_AS("{symbol}", {own}, {number})'

    # The callees for `AddRef` and `Release` use the same convention as any other method.
    convention = _attribute(method_convention(subject.package.api.com), subject.target)

    def wrap(lines: list[str]) -> str:
        return tools.render(
            "callee.c.j2", declarations=declarations, lines=lines, convention=convention
        )

    source, output = folder / "callee.c", folder / "callee.o"
    command = [*compiler, *tools.SHARED, "-c", str(source), "-o", str(output)]
    missing |= tools.compile_lines(source, lines, wrap, command)
    missing |= {n: missing[first] for n, first in shared.items() if first in missing}
    symbols = tuple(symbol for symbol, n in exports.items() if n not in missing)
    return Callee(output, symbols, shared, missing)


def _outline(call: Call) -> object:
    samples = (*call.arguments, call.result)
    return type(call.item), [
        sample and (sample.size, sample.kind) for sample in samples
    ]


def _variable(types: TrueTypes, number: int, call: Call, variable: Variable) -> str:
    assert call.result
    value = f"BINDSMITH_ANY({types.spell(call.result.type)})"
    if variable.c_spelling:
        value = variable.c_spelling + "[0]" * call.is_unsized
    storage = "__thread" if variable.thread_local else ""
    return f"BINDSMITH_VARIABLE_CALLEE({number}, {value}, {storage})"


def _function(number: int, call: Call, prototype: Prototype) -> str:
    names = [f"bindsmith_{at}" for at in range(len(prototype.params))]
    params = [f"{t} {n}" for t, n in zip(prototype.params, names, strict=True)]
    hidden = (call.method is not None) + prototype.result_pointer
    steps = [f"BINDSMITH_REACHED({number})"]
    if prototype.convention == "vectorcall":
        steps.append("BINDSMITH_NEEDS_VECTORCALL")
    steps += [f"BINDSMITH_GOT({SUBJECT}, {name})" for name in names[:1] if call.method]
    steps += [f"BINDSMITH_GOT({at}, {name})" for at, name in enumerate(names[hidden:])]
    if prototype.variadic and names:
        params.append("...")
        family = _VA_FAMILIES.get(prototype.convention, "__builtin_va")
        steps.append(f"BINDSMITH_EXTRAS({family}, {names[-1]}, {len(names) - hidden})")
    steps.append("BINDSMITH_ARRIVED()")
    if isinstance(call.item, Function) and call.item.noreturn:
        steps.append("BINDSMITH_LEAVE()")
    elif prototype.result_pointer:
        steps += [f"BINDSMITH_GIVE({RESULT}, *{names[1]})", f"return {names[1]}"]
    elif prototype.returns != "void":
        steps.append(f"BINDSMITH_RETURN({prototype.returns})")
    attribute = prototype.convention and f"__attribute__((__{prototype.convention}__)) "
    head = f"BINDSMITH_VISIBLE {attribute}{prototype.returns} bindsmith_callee_{number}"
    return f"{head}({', '.join(params) or 'void'}) {{ {'; '.join(steps)}; }}"


def _closure_types(subject: Subject) -> set[int]:
    """The ids of the parameter types of the functions that take closures."""
    return {
        id(subject.index.item_behind(param.type))
        for item in subject.items
        if isinstance(item, Function) and any(p.user_data for p in item.params)
        for param in item.params
    }


def _caller(number: int, prototype: Prototype) -> str:
    """Write a C function that calls a callback, given an array of pointers to its arguments."""
    passed = ", ".join(
        f"*(__typeof__({type_}) *)bindsmith_1[{at}]"
        for at, type_ in enumerate(prototype.params)
    )
    call = f"((__typeof__(&bindsmith_callee_{number}))bindsmith_0)({passed})"
    if prototype.returns != "void":
        call = f"*(__typeof__({prototype.returns}) *)bindsmith_2 = {call}"
    params = "void *bindsmith_0, void **bindsmith_1, void *bindsmith_2"
    return f"BINDSMITH_VISIBLE void bindsmith_caller_{number}({params}) {{ {call}; }}"
