"""Wrappers, which spell a call's plan: borrowed arguments in, results and errors out."""

from typing import NamedTuple

from bindsmith.backends.rust.arguments import Arguments
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.owners import handed_over
from bindsmith.backends.rust.signatures import as_tuple, return_type
from bindsmith.model.items import Method, Routine
from bindsmith.model.targets import Target, Targets
from bindsmith.passes.calls import Call, keep_closers


class Wrapper(NamedTuple):
    """A body is `opening`, the callee's name and `closing`."""

    #: From the generics to the return type.
    signature: str
    opening: str
    closing: str


def wrap(
    unit: Unit,
    routine: Routine,
    call: Call,
    names: list[str],
    targets: Targets,
    result_pointer: bool = False,
) -> Wrapper:
    call = keep_closers(call, targets, unit.crate.abi.can_call)
    parts = Arguments(unit, call, names, targets)
    before, passed, results = parts.lengths + parts.setup, parts.passed, parts.results
    returns = return_type(unit, routine)
    is_changed = call.fails_with or call.return_free or call.return_encoding
    local, binding, ending = "", "", ".ok()" if call.fallible else ""
    if result_pointer or is_changed or (call.keeps_return and results):
        local = unit.names.local("result", names)
    if result_pointer:
        before.append(f"let mut {local}: {returns} = ::core::mem::zeroed();")
        passed.insert(0, f"&mut {local}")
    elif local:
        binding = f"let {local} = "
    after = (
        _failure_test(unit, routine, call, local, targets[0]) if call.fails_with else []
    )
    if local or results:
        ending += "?;" if call.fallible else ";"
        if call.keeps_return:
            returned = call.return_encoding, call.return_free, targets
            results.insert(0, handed_over(unit, local, routine.returns, *returned))
        returns = as_tuple([type_ for type_, _ in results])
        value = as_tuple([value for _, value in results])
        if parts.can_fail:
            ok = unit.spell.prelude["Ok"]
            value = value[:-1] if value.endswith("?") else f"{ok}({value})"
        after.append(value)
    if parts.can_fail:
        returns = f"{unit.spell.runtime('Result')}<{returns}>"
    line = "\n        "
    if type(routine) is Method:
        parts.parameters.insert(0, "&self")
        passed.insert(0, "self.as_raw()")
        line += "    "
    return Wrapper(
        _signature(unit, parts, returns),
        line.join([*before, binding]),
        line.join([f"({', '.join(passed)}){ending}", *after]),
    )


def _signature(unit: Unit, parts: Arguments, returns: str) -> str:
    signature = f"({', '.join(parts.parameters)}){returns and f' -> {returns}'}"
    if not parts.generics:
        return signature
    bound = unit.spell.runtime("Interface")
    bounded = ", ".join(f"{name}: {bound}" for name in parts.generics.values())
    return f"<{bounded}>{signature}"


def _failure_test(
    unit: Unit, routine: Routine, call: Call, local: str, target: Target
) -> list[str]:
    values = [literal(unit, routine.returns, each, target) for each in call.fails_with]
    error = f"{unit.spell.prelude['Err']}({unit.spell.runtime('Error')}::last())"
    test = f"[{', '.join(values)}].contains(&{local})"
    return [f"if {test} {{", f"    return {error};", "}"]
