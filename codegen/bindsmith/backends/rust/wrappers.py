"""Wrappers, which spell a call's plan: borrowed arguments in, results and errors out."""

from bindsmith.backends.rust.arguments import Arguments
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.literals import literal
from bindsmith.backends.rust.owners import handed_over
from bindsmith.backends.rust.signatures import Signature, gathered, written
from bindsmith.model.items import Method, Routine
from bindsmith.model.targets import Target, Targets
from bindsmith.passes.calls import Call, keep_closers

#: A signature, from the generics to the return type, and the parts of a body that go
#: before and after the callee's name.
Wrapper = tuple[str, str, str]


def wrap(
    unit: Unit,
    routine: Routine,
    call: Call,
    raw: Signature,
    targets: Targets,
    result_pointer: bool = False,
) -> Wrapper:
    if call.closers:
        for destructor in call.closers:
            if destructor.inline:
                reason = f"its result has no owner, as `{destructor.name}` is inline"
                unit.skip(routine.name, reason, targets)
        call = keep_closers(call, targets, unit.crate.abi.can_close)
    parts = Arguments(unit, call, raw, targets)
    before, passed, results = parts.lengths + parts.setup, parts.passed, parts.results
    returns = raw.returns
    is_changed = call.fails_with or call.return_free or call.return_encoding
    local, binding, ending = "", "", ".ok()" if call.fallible else ""
    if result_pointer or is_changed or parts.resets or (call.keeps_return and results):
        local = unit.names.local("result", raw.names)
    if result_pointer:
        before.append(f"let mut {local}: {returns} = ::core::mem::zeroed();")
        passed.insert(0, f"&mut {local}")
    elif local:
        binding = f"let {local} = "
    after = (
        _failure_test(unit, routine, call, local, targets[0]) if call.fails_with else []
    )
    for values, reset in parts.resets:
        after.append(
            f"if {_is_one_of(unit, routine, values, local, targets[0])} {{ {reset} }}"
        )
    if local or results:
        ending += "?;" if call.fallible else ";"
        if call.keeps_return:
            returned = call.return_encoding, call.return_free, targets
            same_as = call.return_same_as
            source = "" if same_as is None else raw.names[same_as]
            returns_owned = handed_over(unit, local, routine.returns, *returned, source)
            results.insert(0, returns_owned)
        returns, value = gathered(results)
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
    signature = written(parts.parameters, returns)
    if parts.generics:
        bound = unit.spell.runtime("Interface")
        bounded = ", ".join(f"{name}: {bound}" for name in parts.generics.values())
        signature = f"<{bounded}>{signature}"
    opening = line.join([*before, binding]) if before else binding
    closing = f"({', '.join(passed)}){ending}"
    return signature, opening, line.join([closing, *after]) if after else closing


def _failure_test(
    unit: Unit, routine: Routine, call: Call, local: str, target: Target
) -> list[str]:
    error = f"{unit.spell.prelude['Err']}({unit.spell.runtime('Error')}::last())"
    test = _is_one_of(unit, routine, call.fails_with, local, target)
    return [f"if {test} {{", f"    return {error};", "}"]


def _is_one_of(
    unit: Unit, routine: Routine, values: tuple[int, ...], local: str, target: Target
) -> str:
    literals = [literal(unit, routine.returns, each, target) for each in values]
    return f"[{', '.join(literals)}].contains(&{local})"
