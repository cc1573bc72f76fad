"""Signatures as C declares them."""

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.names import member_names
from bindsmith.backends.rust.types import ADDRESS
from bindsmith.model.items import Callback, Function, Routine
from bindsmith.passes.calls.status import returns_status


class Parameter(Struct, frozen=True, gc=False):
    name: str
    #: The `...` of a variadic function has none.
    type: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.type}" if self.type else self.name


class Signature(Struct, frozen=True, gc=False):
    #: The names of the routine's own parameters, without hidden ones.
    names: list[str]
    parameters: list[Parameter]
    #: The return type. Empty for `void`.
    returns: str
    #: Whether it returns a status, which must not be ignored.
    is_status: bool = False


def signature_of(unit: Unit, routine: Routine) -> Signature:
    """Spell a routine's signature.

    Use it only if the routine can be called, since spelling a type adds its runtime to the crate.
    """
    names = member_names([p.name for p in routine.params], unit.names.patterns)
    parameters = [
        Parameter(name, unit.spell.parameter(param.type))
        for name, param in zip(names, routine.params, strict=True)
    ]
    if isinstance(routine, Function | Callback) and routine.variadic:
        parameters.append(Parameter("..."))
    if type(routine) is Function and routine.noreturn:
        return Signature(names, parameters, "!")
    is_status = type(routine) is Function and returns_status(routine, unit.index)
    return Signature(names, parameters, unit.spell.returned(routine.returns), is_status)


def in_vtable(unit: Unit, method: Signature, result_pointer: bool) -> Signature:
    """A method's signature with its hidden parameters."""
    local, returns = unit.names.local, method.returns
    hidden = [Parameter(local("this", method.names), ADDRESS)]
    if result_pointer:
        returns = f"*mut {returns}"
        hidden.append(Parameter(local("result", method.names), returns))
    return Signature(method.names, hidden + method.parameters, returns)
