"""Signatures as C declares them."""

from operator import attrgetter

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.names import member_names
from bindsmith.backends.rust.types import ADDRESS
from bindsmith.model.items import Callback, Function, Item, Method, Node, Param, Routine

_PARAM_FACTS = attrgetter(
    "name", *sorted({*Param.__struct_fields__} - {*Node.__struct_fields__})
)
_ROUTINE_FACTS = attrgetter(
    *sorted({*Routine.__struct_fields__} - {*Item.__struct_fields__, "params"})
)


def parameter_names(unit: Unit, routine: Routine) -> list[str]:
    return member_names([param.name for param in routine.params], unit.names.patterns)


def return_type(unit: Unit, routine: Routine) -> str:
    if type(routine) is Function and routine.noreturn:
        return "!"
    return unit.spell.returned(routine.returns)


def raw_signature(
    unit: Unit,
    routine: Routine,
    names: list[str],
    *,
    result_pointer: bool = False,
) -> str:
    """From the opening parenthesis on."""
    spell = unit.spell.parameter
    params = [
        f"{n}: {spell(p.type)}" for n, p in zip(names, routine.params, strict=True)
    ]
    returns = return_type(unit, routine)
    if result_pointer:
        returns = f"*mut {returns}"
        params.insert(0, f"{unit.names.local('result', names)}: {returns}")
    if type(routine) is Method:
        params.insert(0, f"{unit.names.local('this', names)}: {ADDRESS}")
    elif isinstance(routine, (Function, Callback)) and routine.variadic:
        params.append("...")
    return f"({', '.join(params)}){returns and f' -> {returns}'}"


def as_tuple(members: list[str]) -> str:
    """One member stands alone."""
    return members[0] if len(members) == 1 else f"({', '.join(members)})"


def signature_key(routine: Routine) -> tuple[object, ...]:
    """Equal for routines that differ only in their names, docs and places."""
    return (*map(_PARAM_FACTS, routine.params), _ROUTINE_FACTS(routine))
