"""All of a routine's view but its names. Most routines have the shape of another."""

from operator import attrgetter

from msgspec import Struct

from bindsmith.backends.python.context import Context
from bindsmith.backends.python.hints import ANY, Hints
from bindsmith.backends.python.parameters import Spelling
from bindsmith.backends.python.text import Code, Hinted, subscript
from bindsmith.model.items import Function, Item, Method, Node, Param
from bindsmith.model.targets import Targets
from bindsmith.passes.calls import Call, keep_closers

#: How many interfaces one call can be asked for, with a type variable each.
_REQUESTS = 4


class Shape(Struct, gc=False):
    spellings: list[Spelling]
    returns: Spelling
    #: The positions of the parameters that the user passes, and their hints.
    passed: list[int]
    takes: list[Hinted]
    gives: Code
    #: Its parameters name each other, so only routines with the same names share it.
    has_names: bool


def _essence(kind: type[Struct], *ignored: str) -> "attrgetter[object]":
    return attrgetter(*(f for f in kind.__struct_fields__ if f not in ignored))


_OF_PARAM = _essence(Param, *Node.__struct_fields__)
_OF_ROUTINE = {
    kind: _essence(kind, *Item.__struct_fields__, "params", "symbol", "library")
    for kind in (Function, Method)
}


def shape_of(
    routine: Function | Method,
    names: list[str],
    targets: Targets,
    context: Context,
    hints: Hints,
) -> Shape:
    key = (
        _OF_ROUTINE[type(routine)](routine),
        routine.name in context.closers,
        targets is context.package.api.targets or targets,
        *map(_OF_PARAM, routine.params),
    )
    shape: Shape | None = hints.memo.get(key)
    if shape is None:
        shape = hints.memo[key] = _shape(routine, names, targets, context, hints)
        if shape.has_names:
            hints.memo[key, tuple(names)] = shape
    elif shape.has_names:
        shape = hints.memo.get((key, tuple(names)))
        if shape is None:
            shape = hints.memo[key, tuple(names)] = _shape(
                routine, names, targets, context, hints
            )
    return shape


def _shape(
    routine: Function | Method,
    names: list[str],
    targets: Targets,
    context: Context,
    hints: Hints,
) -> Shape:
    planned, spell = context.package.call_of(routine), context.shared.parameters
    planned = keep_closers(planned, targets, context.shared.passing.can_call)
    returns = spell.returns(routine, planned, hints)
    results = [returns.gives] if returns.gives else []
    shape = Shape([], returns, [], [], "None", False)
    variables: dict[int | None, str] = {}
    required = 0
    for position, argument in enumerate(planned.arguments):
        param, partner = argument.param, argument.partner
        if partner is not None or param.length or param.byte_length or param.iid_from:
            shape.has_names = True
        spelling = spell.argument(
            argument, "" if partner is None else names[partner], hints
        )
        shape.spellings.append(spelling)
        takes, gives = spelling.takes, spelling.gives
        if partner is not None and argument.role != "slice":
            takes, gives = _requested(planned, position, variables, hints)
        if gives:
            results.append(gives)
        if takes:
            shape.passed.append(position)
            shape.takes.append(takes)
            if not spelling.optional:
                required = len(shape.takes)
    if required < len(shape.takes) and not getattr(routine, "variadic", False):
        shape.takes[required:] = [
            Hinted(t.hint, " = None") for t in shape.takes[required:]
        ]
    if len(results) > 1:
        shape.gives = subscript(hints.builtin("tuple"), *results)
    elif results:
        shape.gives = results[0]
    if type(routine) is Function and routine.noreturn:
        shape.gives = "_y.NoReturn"
    return shape


def _requested(
    planned: Call, position: int, variables: dict[int | None, str], hints: Hints
) -> tuple[Hinted | None, Code | None]:
    """An IID and its request share a type variable."""
    argument = planned.arguments[position]
    fresh = f"_t.I{len(variables)}" if len(variables) < _REQUESTS else ANY
    if argument.role == "iid":
        variable = variables.setdefault(argument.partner, fresh)
        return Hinted(subscript(hints.builtin("type"), variable)), None
    variable = variables.setdefault(position, fresh)
    return None, subscript("_t.Maybe", variable) if argument.may_be_absent else variable
