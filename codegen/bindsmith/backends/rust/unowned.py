"""Documents the results of a variadic call, which has no wrapper to give them owners."""

from bindsmith.backends.markdown import fenced, filled, joined
from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.docs import DOC_WIDTH
from bindsmith.backends.rust.owners import owner_of
from bindsmith.model.items import Function
from bindsmith.model.targets import Targets
from bindsmith.passes.calls import roles


def ownership_section(unit: Unit, function: Function, targets: Targets) -> list[str]:
    """The `# Ownership` section, which is empty if the call gives nothing to free."""
    plan = unit.crate.package.plan_of(function, targets, unit.crate.abi.can_call)
    outputs = [("the result", plan.returned)] if plan.returned else []
    outputs += [
        (f"what the call leaves in `{argument.param.name}`", argument.output)
        for argument in plan.arguments
        if type(argument) is roles.Result
    ]
    names = [param.name for param in function.params]
    blocks = []
    for subject, output in outputs:
        text = f"You own {subject}, but Rust cannot wrap a variadic call, so nothing frees it."
        if output.holder:
            text += " Free what it holds when you are done with it."
            blocks.append(filled([text], DOC_WIDTH))
        elif owner := owner_of(unit, "value", output, names, targets[0]):
            text += " Check that the call gave a valid `value`"
            text += f" other than `{owner.same_as}`" * bool(owner.same_as)
            text += ", and then give it an owner"
            text += ", which you must drop before its parent" * owner.has_parent
            taken, passed = "value", owner.argument
            if owner.by_address:
                taken, passed = "mut value", "(&raw mut value).cast()"
            close = f"{owner.destructor.removeprefix('crate::')}({passed});"
            code = (
                f"let owner = unsafe {{ Owned::new(value, |{taken}| {{ {close} }}) }};"
            )
            blocks += [filled([f"{text}:"], DOC_WIDTH), fenced(code, "text")]
    return joined([["# Ownership"], *blocks]) if blocks else []
