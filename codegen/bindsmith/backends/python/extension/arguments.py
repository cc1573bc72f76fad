"""How a compiled call converts each argument, derived from the wrapper's view of it."""

from typing import Any

from msgspec.structs import replace

from bindsmith.backends.python import views as wrapper
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.extension.c_types import ADDRESS, CTypes, identifier
from bindsmith.backends.python.extension.cache import Cache
from bindsmith.backends.python.extension.lengths import length_in_c
from bindsmith.backends.python.extension.views import Argument, CType, NotCompiled
from bindsmith.model.items import Enum, Handle
from bindsmith.model.sizes import Size
from bindsmith.model.targets import Target
from bindsmith.model.types import Array, Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan

#: Why a call that has an argument in one of these roles is left to ctypes.
_LEFT = {
    "consumed": "it is a destructor",
    "freed": "it frees an argument",
    "handover": "it takes a handle over",
    **dict.fromkeys(
        ("function_pointer", "closure", "user_data", "user_data_destructor"),
        "it takes a callback",
    ),
    **dict.fromkeys(
        ("array", "array_number", "array_result", "allocated_array"),
        "it checks the shapes of arrays",
    ),
}


class Arguments:
    """Makes the views of one call's arguments on one target.

    `guarded` has the positions of the objects that must not be closed during the call.
    """

    def __init__(
        self,
        call: wrapper.Call,
        plan: CallPlan,
        guarded: frozenset[int],
        target: Target,
        cache: Cache,
        c_types: CTypes,
        context: Context,
    ) -> None:
        self._call, self._plan, self._guarded = call, plan, guarded
        self._target, self._cache, self._c_types = target, cache, c_types
        self._context = context
        self.positions = {each.name: n for n, each in enumerate(call.parameters)}

    def view(self, index: int) -> Argument:
        view, planned = self._call.arguments[index], self._plan.arguments[index]
        common: dict[str, Any] = {"variable": variable_of(view), "type": ADDRESS}
        if view.takes:
            common["position"] = self.positions[view.name]
        is_guarded = index in self._guarded and type(planned) is roles.Value
        if is_guarded and type(view) not in (wrapper.Value, wrapper.Consumed):
            raise NotCompiled("it takes an object that is no handle")
        match view:
            case wrapper.Integer() | wrapper.Value():
                return self._value(view, planned.param.type, index, common)
            case wrapper.Pointer():
                return self._pointer(view, common)
            case wrapper.Slice():
                assert type(planned) is roles.Slice
                return replace(self._slice(view), needed=self._length(planned.computed))
            case wrapper.Filled():
                return self._filled(index)
            case wrapper.Count():
                assert type(planned) is roles.Count
                common["type"] = self._count_type(planned.type)
                room_of = (
                    None if planned.room_of is None else self._filled(planned.room_of)
                )
                return Argument(
                    role="count",
                    by_pointer=planned.by_pointer,
                    room_of=room_of,
                    **common,
                )
            case wrapper.Text():
                flags = {
                    "BS_OPTIONAL": view.is_optional or not view.is_declared,
                    "BS_READ_ONLY": view.is_inlined,
                    "BS_NO_NUL": view.is_declared,
                }
                cached = self._cache.of("pointer", view.unit)
                return Argument(role="text", cached=cached, flags=_set(flags), **common)
            case wrapper.Object():
                cached = self._cache.of("class", view.interface)
                return Argument(role="object", cached=cached, **common)
            case wrapper.Iid():
                return Argument(role="iid", cached=self._cache.of("iid"), **common)
            case wrapper.Length():
                assert type(planned) is roles.Length
                common["type"] = self._count_type(planned.type)
                slices = tuple(map(self._slice, view.slices))
                if view.is_stride:
                    cached = slices[0].cached
                    return Argument(
                        role="length", is_stride=True, cached=cached, **common
                    )
                return Argument(
                    role="length", slices=slices, by_pointer=view.by_pointer, **common
                )
            case wrapper.Zero():
                common["type"] = type_ = self._c_type(planned.param.type)
                if type_.kind == "aggregate":
                    raise NotCompiled("it has a reserved record")
                return Argument(role="zero", **common)
            case wrapper.ObjectResult():
                return Argument(role="room", **common)
            case wrapper.Result():
                assert type(planned) is roles.Result
                return self._result(view, planned.output.type, common)
            case _:
                raise NotCompiled(
                    _LEFT.get(view.role, f"it has a {view.role} argument")
                )

    def _c_type(self, type_: Type) -> CType:
        found = self._c_types.passed(type_, self._target)
        if found.kind == "other":
            raise NotCompiled(f"it passes a {found.name}")
        return found

    def _count_type(self, type_: Type) -> CType:
        found = self._c_type(type_)
        if found.kind not in ("signed", "unsigned"):
            raise NotCompiled(f"it has a length of type {type_}")
        return found

    def _length(self, size: Size | None) -> str:
        if size is None:
            return ""
        variables = [variable_of(each) for each in self._call.arguments]
        where = self._target, self._c_types, self._context
        return length_in_c(size, self._plan.arguments, variables, *where)

    def _filled(self, index: int) -> Argument:
        view, planned = self._call.arguments[index], self._plan.arguments[index]
        assert type(view) is wrapper.Filled and type(planned) is roles.Filled
        told = "result" if planned.is_count_returned else ""
        if planned.count is not None:
            told = variable_of(self._call.arguments[planned.count])
        operands = f'{view.element}, "{view.name}"' + ", is_text=True" * view.is_text
        # A fixed length in bytes is a whole number of elements, rounded up.
        needed = self._length(planned.size or planned.computed)
        cached = self._cache.of("filling", operands)
        if needed and view.in_bytes:
            width = f"self->cache[{cached}].width"
            needed = f"({needed} + {width} - 1) / {width}"
        return Argument(
            role="filled",
            variable=variable_of(view),
            type=ADDRESS,
            cached=cached,
            flags=_set({"BS_IN_BYTES": view.in_bytes, "BS_HOLDS_TEXT": view.is_text}),
            needed=needed or "0",
            told=told,
            incomplete=planned.incomplete,
        )

    def _value(
        self,
        view: wrapper.Integer | wrapper.Value,
        type_: Type,
        index: int,
        common: dict[str, Any],
    ) -> Argument:
        common["type"] = c_type = self._c_type(type_)
        item = self._context.index.item_behind(type_, self._target)
        if type(self._context.types.item_of(type_)) is Handle:
            if not (c_type.is_integer or c_type == ADDRESS):
                raise NotCompiled(f"it takes a handle that is a {c_type.name}")
            # The finisher compares a result with this handle, and would take None to mean no
            # handle.
            is_compared = any(o.unless == view.local for o in owners_of(self._call))
            is_required = type(view) is wrapper.Value and view.is_required_object
            return Argument(
                role="handle",
                cached=self._cache.of("handle", view.ctype),
                flags=() if is_compared or is_required else ("BS_OPTIONAL",),
                is_guarded=index in self._guarded,
                **common,
            )
        if c_type.kind == "aggregate":
            return Argument(
                role="record", cached=self._cache.of("class", view.ctype), **common
            )
        if type(view) is wrapper.Value and (c_type == ADDRESS or type(item) is Handle):
            raise NotCompiled(f"{type_} differs between targets")
        if type(item) is Enum and not c_type.is_integer:
            raise NotCompiled(f"it takes an enum that is a {c_type.name}")
        if c_type.kind == "pattern" and view.ctype != "_rt.c_hresult":
            common["type"] = CType(c_type.name, "signed")
        return Argument(role="number", **common)

    def _pointer(self, view: wrapper.Pointer, common: dict[str, Any]) -> Argument:
        copied = {v for each in self._call.copies for v in (each.record, *each.sources)}
        flags = {
            "BS_OPTIONAL": view.is_optional or view.check != "reference",
            "BS_READ_ONLY": view.access == "in" and view.check in ("lend", "reference"),
            "BS_NOT_EMPTY": view.check == "reference",
            "BS_OPAQUE": view.check == "opaque",
            "BS_RECORD_ONLY": view.local in copied,
        }
        cached = self._cache.of("pointer", view.element)
        return Argument(role="pointer", cached=cached, flags=_set(flags), **common)

    def _slice(self, view: wrapper.Slice) -> Argument:
        if view.interface:
            raise NotCompiled("it takes a list of objects")
        flags = {
            "BS_SLICE": True,
            "BS_OPTIONAL": view.is_optional,
            "BS_READ_ONLY": view.access == "in",
            "BS_IN_BYTES": view.in_bytes,
        }
        return Argument(
            role="pointer",
            variable=variable_of(view),
            type=ADDRESS,
            position=self.positions[view.name],
            cached=self._cache.of("pointer", view.element),
            flags=_set(flags),
            count=(
                view.length
                if isinstance(view.length, int) and not view.computed
                else None
            ),
        )

    def _result(
        self, view: wrapper.Result, type_: Type, common: dict[str, Any]
    ) -> Argument:
        if view.output.kind == "plain" and not view.is_number:
            return Argument(
                role="new_record", cached=self._cache.of("class", view.ctype), **common
            )
        behind = self._context.index.underlying(type_, self._target)
        common["type"] = c_type = self._c_type(type_)
        if (
            c_type.kind == "aggregate"
            or type(behind) is Array
            or str(behind) == "va_list"
        ):
            raise NotCompiled(f"it gives a {type_} through a pointer")
        return Argument(role="room", unset=view.unset, **common)


def variable_of(view: wrapper.Argument) -> str:
    """An argument's variable in C. The prefix avoids C's keywords and macros."""
    return f"arg_{identifier(view.name)}"


def outputs_of(call: wrapper.Call) -> list[wrapper.Output]:
    results = [a.output for a in call.arguments if type(a) is wrapper.Result]
    return [call.returned, *results] if call.returned else results


def owners_of(call: wrapper.Call) -> list[wrapper.Owner]:
    return [output.owner for output in outputs_of(call) if output.owner]


def _set(flags: dict[str, bool]) -> tuple[str, ...]:
    return tuple([flag for flag, is_set in flags.items() if is_set])
