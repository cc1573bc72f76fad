"""Marking a handle as `consumed` if a macro frees it or gives it away."""

from msgspec.structs import replace

from bindsmith.model.expressions import Call, calls_in, passed_name
from bindsmith.model.index import Index
from bindsmith.model.items import Function, Handle, Interface, Item, Routine
from bindsmith.passes.macros.inheritance import edited_keys
from bindsmith.passes.order import dependencies_first


def with_consumed(items: tuple[Item, ...], index: Index) -> tuple[Item, ...]:
    """Set `consumed` on each handle parameter that a body passes to a destructor or as `consumed`.

    If only some paths through the body free the handle, the others leak it. That is safer than
    a double free.
    """
    bodies = [f for found in index.functions.values() for f in found if f.body]
    if not bodies:
        return items
    marked: dict[int, Function] = {}
    destructors = index.destructor_names | _named_as_free(items)

    def callees(function: Function) -> list[Function]:
        calls = calls_in(function.body) if function.body else ()
        return [f for c in calls for f in index.functions_meant(c.function, function)]

    def taken_by(call: Call, caller: Function) -> set[str]:
        return {
            passed_name(argument)
            for callee in index.functions_meant(call.function, caller)
            for param, argument in zip(
                marked.get(id(callee), callee).params, call.arguments, strict=False
            )
            if param.consumed or callee.name in destructors
        }

    for function in dependencies_first(bodies, callees):
        if not function.body or function.name in index.destructor_names:
            continue
        taken = {n for c in calls_in(function.body) for n in taken_by(c, function)}
        params = tuple(
            (
                replace(param, consumed=True)
                if param.name in taken
                and type(index.item_behind(param.type)) is Handle
                and not (param.consumed or "consumed" in edited_keys(param))
                else param
            )
            for param in function.params
        )
        if params != function.params:
            marked[id(function)] = replace(function, params=params)
    return tuple(marked.get(id(item), item) for item in items) if marked else items


def _named_as_free(items: tuple[Item, ...]) -> set[str]:
    """The destructors that results name, which need not be their handles' own."""
    routines: list[Routine] = [item for item in items if type(item) is Function]
    routines += [m for item in items if type(item) is Interface for m in item.methods]
    names = {routine.free for routine in routines}
    names |= {param.free for routine in routines for param in routine.params}
    return names - {""}
