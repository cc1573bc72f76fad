"""The methods whose slots the runtime makes: a few plain inputs, and at most one output."""

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.signatures import Signature
from bindsmith.backends.rust.slots import NOT_IMPLEMENTED, Slot, result_type
from bindsmith.passes.calls import Call

#: As in `common_slots.rs`.
_MOST_INPUTS = 3


def common_slot(unit: Unit, call: Call, raw: Signature) -> Slot | None:
    inputs = call.arguments if call.keeps_return else call.arguments[:-1]
    if not call.fallible or len(inputs) > _MOST_INPUTS:
        return None
    for argument in inputs:
        if argument.role != "value":
            return None
    maker, returns = "takes", raw.returns
    if not call.keeps_return:
        output = call.arguments[-1]
        if output.role != "result" or output.param.optional or output.param.borrowed:
            return None
        maker, returns = "gives", result_type(unit, output)
    taken = ", ".join(["&self", *raw.declared[: len(inputs)]])
    signature = f"({taken}) -> {unit.spell.runtime('Result')}<{returns}>"
    return Slot(signature, NOT_IMPLEMENTED, maker=f"{maker}{len(inputs)}")
