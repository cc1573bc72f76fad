"""Signatures as C declares them."""

from operator import attrgetter

from msgspec import Struct

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.names import KEYWORDS, member_names
from bindsmith.backends.rust.types import ADDRESS
from bindsmith.model.items import Callback, Function, Item, Method, Node, Param, Routine

_PARAM_FACTS = attrgetter(
    "name", *sorted({*Param.__struct_fields__} - {*Node.__struct_fields__})
)
_ROUTINE_FACTS = attrgetter(
    *sorted({*Routine.__struct_fields__} - {*Item.__struct_fields__, "params"})
)


class Signature(Struct, frozen=True, gc=False):
    """The parts that a declaration, a wrapper and a slot have in common."""

    names: list[str]
    #: Each parameter's name and type.
    declared: list[str]
    #: Nothing, for `void`.
    returns: str


def signature_of(unit: Unit, routine: Routine) -> Signature:
    """Only for a routine that can be called, as its types bring their runtime along."""
    names, declared, spell = [], [], unit.spell.parameter
    for param in routine.params:
        names.append(param.name)
        declared.append(f"{param.name}: {spell(param.type)}")
    if not (unit.names.patterns.isdisjoint(names) and KEYWORDS.isdisjoint(names)):
        names = member_names(names, unit.names.patterns)
        pairs = zip(names, routine.params, strict=True)
        declared = [f"{name}: {spell(param.type)}" for name, param in pairs]
    if type(routine) is Function and routine.noreturn:
        return Signature(names, declared, "!")
    return Signature(names, declared, unit.spell.returned(routine.returns))


def written(parameters: list[str], returns: str) -> str:
    """From the opening parenthesis on."""
    if returns:
        return f"({', '.join(parameters)}) -> {returns}"
    return f"({', '.join(parameters)})"


def raw_function(routine: Function | Callback, signature: Signature) -> str:
    declared = [*signature.declared, "..."] if routine.variadic else signature.declared
    return written(declared, signature.returns)


def raw_method(unit: Unit, signature: Signature, result_pointer: bool) -> str:
    local, returns = unit.names.local, signature.returns
    hidden = [f"{local('this', signature.names)}: {ADDRESS}"]
    if result_pointer:
        returns = f"*mut {returns}"
        hidden.append(f"{local('result', signature.names)}: {returns}")
    return written(hidden + signature.declared, returns)


def gathered(results: list[tuple[str, str]]) -> tuple[str, str]:
    """The type and the expression of results, as a tuple unless there is just one."""
    if len(results) == 1:
        return results[0]
    types, values = [type_ for type_, _ in results], [value for _, value in results]
    return f"({', '.join(types)})", f"({', '.join(values)})"


def signature_key(routine: Method) -> tuple[object, ...]:
    """Equal for methods that differ only in their names, docs and places."""
    return (*map(_PARAM_FACTS, routine.params), _ROUTINE_FACTS(routine))
