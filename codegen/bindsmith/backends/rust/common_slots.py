"""The methods whose slots the runtime makes: a few plain inputs, and at most one output."""

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.slots import NOT_IMPLEMENTED, Slot, result_type
from bindsmith.model.items import Method
from bindsmith.passes.calls import Call

#: As in `common_slots.rs`.
_MOST_INPUTS = 3


def common_slot(
    unit: Unit, method: Method, call: Call, names: list[str]
) -> Slot | None:
    if not call.fallible:
        return None
    inputs, maker, returns = call.arguments, "takes", unit.spell(method.returns)
    if not call.keeps_return:
        inputs, output = inputs[:-1], inputs[-1]
        if output.role != "result" or output.param.optional or output.param.borrowed:
            return None
        maker, returns = "gives", result_type(unit, output)
    if len(inputs) > _MOST_INPUTS or [a for a in inputs if a.role != "value"]:
        return None
    spell = unit.spell.parameter
    taken = "".join(
        [f", {n}: {spell(a.type)}" for n, a in zip(names, inputs, strict=False)]
    )
    signature = f"(&self{taken}) -> {unit.spell.runtime('Result')}<{returns}>"
    return Slot(signature, NOT_IMPLEMENTED, maker=f"{maker}{len(inputs)}")
