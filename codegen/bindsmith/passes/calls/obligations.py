"""Obligations: what a caller must ensure, because the types of a call's arguments cannot.

Each obligation is a sentence for the generated documentation. Only a call that has none is
inferred safe, so the analysis and the documentation cannot drift apart.
"""

from collections.abc import Sequence
from typing import assert_never

from bindsmith.model.index import Index
from bindsmith.model.items import Callback, Function, Handle, Interface, Param, Routine
from bindsmith.model.types import VOID, Pointer, Primitive, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.plain_data import PlainData
from bindsmith.passes.calls.pointees import interface_of, length_of
from bindsmith.passes.objects.hazards import hazards_of
from bindsmith.passes.objects.lending import NO_LENDING, Lending


class Obligations:
    def __init__(self, index: Index, plain_data: PlainData) -> None:
        self._index, self._plain_data = index, plain_data

    def of_call(
        self, routine: Routine, call: CallPlan, lending: Lending = NO_LENDING
    ) -> list[str]:
        """The obligations of a call.

        With a `lending`, the call takes the owners of objects, which are always valid.
        """
        unchecked = [
            argument
            for position, argument in enumerate(call.arguments)
            if position not in lending.consumed
            and (position not in lending.lent or argument.param.retained)
        ]
        found = list(filter(None, map(self._of_argument, unchecked)))
        found += filter(None, map(_of_extent, call.arguments))
        found += [*_of_pending_call(call), *hazards_of(call, lending, self._index)]
        if type(routine) is Function and routine.variadic:
            found.append(
                "The further arguments must be those that the library expects."
            )
        if type(routine) is Function and routine.extensions:
            found.append(f"The CPU must have {', '.join(routine.extensions)}.")
        return found

    def of_value(self, param: Param) -> str:
        """The obligation for a parameter that is passed as C takes it, if it has one."""
        obligation = self._of_passed(param)
        if obligation and param.retained:
            return f"{obligation} The library keeps it, so that must hold after the call too."
        return obligation

    def _of_passed(self, param: Param) -> str:
        name = f"`{param.name}`"
        if param.type in self._plain_data:
            return ""
        if param.reserved:
            return f"{name} must be zero."
        item = self._index.item_behind(param.type)
        behind = self._index.unalias(param.type)
        if type(behind) is Pointer:
            verb = "be null, or point at" if param.optional else "point at"
            return f"{name} must {verb} {self._target_of(param, behind)}."
        if type(item) is Handle:
            return f"{name} must be a valid `{item.name}`."
        if type(item) is Callback:
            return f"{name} must be sound to call whenever the library calls it."
        return self._of_contents(name, param.type)

    def _of_argument(self, argument: roles.Argument) -> str:
        param, name = argument.param, f"`{argument.param.name}`"
        match argument:
            case roles.Value() | roles.Retained() | roles.FunctionPointer():
                return self.of_value(param)
            case roles.Consumed():
                return f"{name} must be open, and must not be used or closed again."
            case roles.Closure():
                return self._of_closure(name, argument.upcall)
            case roles.UserData() | roles.UserDataDestructor():
                return ""
            case roles.Object():
                return self._of_objects(name, argument.interface, mutable=False)
            case roles.Reference(descriptor=twin) | roles.Slice(descriptor=twin) if (
                twin and twin.is_sound and (param.direction or length_of(param))
            ):
                return ""
            case roles.Reference():
                if param.direction:
                    return self._of_lent(param, argument.type)
                return f"The library must use only the one value that {name} refers to."
            case roles.Slice():
                if argument.interface:
                    return self._of_objects(name, argument.interface, argument.mutable)
                return self._of_lent(param, argument.element)
            case (
                roles.Text()
                | roles.Length()
                | roles.Filled()
                | roles.Count()
                | roles.Zero()
                | roles.Iid()
                | roles.Result()
                | roles.ObjectResult()
                | roles.Request()
            ):
                return ""
            case _:
                assert_never(argument)

    def _of_closure(self, name: str, upcall: roles.Upcall) -> str:
        """The obligation for a closure.

        Its arguments are harmless, but the library relies on its results.
        """
        given = [upcall.returns] if upcall.returns else []
        for argument in upcall.arguments:
            if type(argument) is roles.Length and argument.mutable:
                return f"The length that {name} gives must fit its slice."
            if type(argument) is roles.Result:
                given.append(argument.output.type)
            elif type(argument) is roles.Reference and argument.mutable:
                given.append(argument.type)
            elif type(argument) is roles.Slice and argument.mutable:
                is_bytes = self._index.unalias(argument.element) == VOID
                given += [] if is_bytes else [argument.element]
        if all(type_ in self._plain_data for type_ in given):
            return ""
        return f"Each pointer, handle and length that {name} gives must be valid."

    def _of_objects(self, name: str, interface: Interface, mutable: bool) -> str:
        if not self._index.is_counted(interface):
            return f"{name} counts no references, so its object must still be alive."
        if mutable:
            return (
                f"The library must leave in {name} only objects that the caller owns."
            )
        if _is_unvouched_import(interface):
            return f"The object in {name} must keep the contract of its interface."
        return ""

    def _of_lent(self, param: Param, type_: Type) -> str:
        name = f"`{param.name}`"
        if param.string and param.direction != "out":
            return f"{name} must hold a NUL, if the library looks for one."
        return self._of_contents(name, type_)

    def _of_contents(self, name: str, type_: Type) -> str:
        if type_ in self._plain_data:
            return ""
        behind = self._index.unalias(type_)
        if behind == VOID:
            return f"The bytes of {name} must be what the library expects there."
        if type(behind) is Primitive:
            return f"{name} must be valid if the library takes it for an address."
        return f"Each pointer, handle and length in {name} must be valid."

    def _target_of(self, param: Param, pointer: Pointer) -> str:
        if interface := interface_of(pointer, self._index):
            return f"a live `{interface.name}`"
        use = "readable" if pointer.const or param.direction == "in" else "writable"
        if param.shape:
            return f"a {use} array of shape `[{', '.join(map(str, param.shape))}]`"
        if (count := param.length if param.size is None else param.size) is not None:
            return f"`{count}` {use} elements"
        if param.byte_length is not None:
            return f"`{param.byte_length}` {use} bytes"
        if param.string and use == "readable":
            return "text that ends in NUL"
        return f"as much valid, {use} memory as the library uses"


def _of_extent(argument: roles.Argument) -> str:
    """The obligations on how long a slice or a reference must be, and how long it must live."""
    param, found = argument.param, []
    if param.unsized:
        found.append(f"`{param.name}` must be as long as the library needs.")
    if param.retained_by:
        found.append(
            f"If `{param.retained_by}` is valid, the library goes on using `{param.name}` "
            "after the borrow ends. Keep that memory alive and untouched while it does."
        )
    return " ".join(found)


def _of_pending_call(call: CallPlan) -> list[str]:
    """The obligations of a call that keeps a pointer, and so may go on working, like an
    overlapped read.
    """
    kept = [a.param for a in call.arguments if a.param.retained]
    if not kept:
        return []
    opening = f"If the work goes on while the library keeps `{kept[0].name}`"
    lent = [a for a in call.arguments if isinstance(a, roles.Slice | roles.Reference)]
    results = [a for a in call.arguments if isinstance(a, roles.Result)]
    found = []
    if lent:
        found.append(
            f"{opening}, it may go on using {_names(lent)} after the borrow ends. "
            "Keep that memory alive and untouched until the work is done."
        )
    if results:
        found.append(
            f"{opening}, it must not write {_names(results)} after the call returns. "
            "If it does, use the raw call."
        )
    return found


def _names(arguments: Sequence[roles.Argument]) -> str:
    return " and ".join(f"`{argument.param.name}`" for argument in arguments)


def _is_unvouched_import(interface: Interface) -> bool:
    """Whether it comes from another package that vouches for none of its methods.

    Such a package lets safe code implement any interface.
    """
    return bool(interface.package) and not any(m.safe for m in interface.methods)
