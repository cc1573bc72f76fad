"""The view of each argument of a call, from its role in the call's plan."""

from typing import Any, assert_never

from msgspec.structs import replace

from bindsmith.backends.python import views
from bindsmith.backends.python.closures import Closures
from bindsmith.backends.python.context import Context
from bindsmith.backends.python.hints import ANY
from bindsmith.backends.python.outputs import Outputs
from bindsmith.backends.python.scopes import CallScope
from bindsmith.backends.python.types import ADDED, LIMITS, TEXT_POINTERS, is_distinct
from bindsmith.model.items import Callback, Enum, Handle, Opaque, Param, Record
from bindsmith.model.types import (
    CHARACTERS,
    FLOATS,
    VA_LIST,
    VOID,
    Array,
    Pointer,
    Primitive,
    Type,
)
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.pointees import never_closed

_BYTES = ("None", "_c.c_char", "_c.c_uint8", "_c.c_int8")
#: Any length of a Python sequence fits these types.
_WIDE_LENGTHS = ("usize", "isize", "u64", "i64")
_WIDTHS = {f"{kind}{bits}": bits // 8 for kind in "iuf" for bits in (8, 16, 32, 64)}
#: An argument in one of these roles has a view that depends only on its own parameter.
_ALONE = (
    *(roles.Value, roles.Reference, roles.Text, roles.FunctionPointer),
    *(roles.Object, roles.ObjectResult),
)
#: The roles that the argument of a destructor may have, if it is no handle.
_FREEABLE = roles.Value, roles.Reference, roles.Text
#: How many interfaces one call can be asked for, with a type variable each.
_REQUESTS = 4


class Arguments:
    """Makes the views of one call's arguments."""

    def __init__(self, plan: CallPlan, scope: CallScope, context: Context) -> None:
        self._plan, self._scope, self._context = plan, scope, context
        self._types, self._hints, self._index = (
            context.types,
            scope.hints,
            context.index,
        )
        self.outputs = Outputs(plan, scope, context)
        self._slices = self._slice_views()

    def view(self, position: int) -> views.Argument:
        """The view of one argument. Arguments that recur in many calls share one view."""
        argument, scope = self._plan.arguments[position], self._scope
        is_alone = type(argument) in _ALONE or (
            type(argument) is roles.Result
            and not (argument.output.ownership or argument.output.items)
            and argument.output.mapped is None
        )
        is_alone &= not argument.param.undefined_if_returns
        is_alone = is_alone and not self.outputs.lending.takes_objects
        if not is_alone or scope.frees or scope.freed or self.outputs.needs_loans:
            return self._view(position)
        param = replace(argument.param, doc="", place=None, c_spelling="")
        names = scope.names[position], scope.local(position), scope.hints
        key = type(argument), param, getattr(argument, "may_be_absent", None), names
        known = self._context.shared.arguments
        return known.get(key) or known.setdefault(key, self._view(position))

    def _view(self, position: int) -> views.Argument:
        argument = self._plan.arguments[position]
        name, local = self._scope.names[position], self._scope.local(position)
        common: dict[str, Any] = {"name": name, "local": local, "passed": local}
        param = argument.param
        match argument:
            case roles.Consumed() if not self._scope.frees:
                return self._handover(argument, position, common)
            case roles.Consumed():
                view = self._consumed(argument.handle, param, common)
                if self._is_required_object(position, argument.handle):
                    view.required_object = self._types.spell(argument.handle)
                return view
            case roles.Value() | roles.Reference() | roles.Text() if self._scope.frees:
                return self._consumed(param.type, param, common)
            case _ if position in self._scope.freed and type(argument) in _FREEABLE:
                return self._freed(param, position, common)
            case roles.Value():
                if position in self.outputs.lending.lent:
                    common["passed"] = f'_rt.in_use({local}, "{name}")'
                value = self._value(param, common)
                if type(value) is views.Value:
                    is_required = self._is_required_object(position, param.type)
                    value.is_required_object = is_required
                return value
            case roles.Retained():
                return self._pointer(param, "retained", common)
            case roles.Reference():
                return self._reference(argument, common)
            case roles.FunctionPointer():
                return self._function_pointer(param, common)
            case roles.Closure():
                return self._closures().closure(argument, position, common)
            case roles.UserData():
                return self._closures().user_data(argument, common)
            case roles.UserDataDestructor():
                return self._closures().destructor(argument, common)
            case roles.Text():
                return self._text(param, argument.unit, True, common)
            case roles.Slice():
                return self._slices[position]
            case roles.Length():
                return self._length(argument, common)
            case roles.Filled():
                return self.outputs.buffers.filled(argument, common)
            case roles.Count():
                return self.outputs.buffers.count(argument, position, common)
            case roles.Zero():
                return self._zero(param, common)
            case roles.Object():
                return views.Object(
                    **common,
                    takes=self._hints.argument(param.type),
                    is_optional=param.optional,
                    interface=self._types.item(argument.interface),
                )
            case roles.Iid():
                variable = self._type_variable(argument.request)
                return views.Iid(
                    **common, takes=f"{self._hints.builtins['type']}[{variable}]"
                )
            case roles.ObjectResult() | roles.Request():
                return self._object_result(argument, position, common)
            case roles.Result():
                return self._result(argument, common)
            case _:
                assert_never(argument)

    def _closures(self) -> Closures:
        return Closures(self._plan, self._scope, self._context)

    def _is_required_object(self, position: int, handle: Type) -> bool:
        lending = self.outputs.lending
        return (
            (position in lending.lent or position in lending.consumed)
            and not self._plan.arguments[position].param.optional
            and is_distinct(self._index.item_behind(handle), self._index)
        )

    def _value(self, param: Param, common: dict[str, Any]) -> views.Argument:
        types, hints = self._types, self._hints
        plain, item = types.plain(param.type), types.item_of(param.type)
        if isinstance(plain, Pointer | Array) or plain == VA_LIST:
            return self._plain_pointer(param, common)
        ctype, takes = types.passed(param.type), hints.argument(param.type)
        stored = (
            item.type if type(item) is Enum and self._index.is_uniform(plain) else plain
        )
        if type(stored) is Primitive and (limits := LIMITS.get(stored.name)):
            common["local"] = common["passed"] = common["name"]
            return views.Integer(
                **common, takes=takes, ctype=ctype, least=limits[0], greatest=limits[-1]
            )
        usual = types.spell(plain) if isinstance(item, Record | Handle) else ""
        if type(plain) is Primitive and plain.name in (*FLOATS, "bool"):
            usual = hints.builtins["bool" if plain.name == "bool" else "float"]
        return views.Value(
            **common,
            takes=takes,
            is_optional=param.optional and self._may_be_null(param.type),
            ctype=ctype,
            usual_type=usual,
        )

    def _may_be_null(self, type_: Type) -> bool:
        is_pointer = type(self._index.underlying(type_)) is Pointer
        return is_pointer or isinstance(
            self._index.item_behind(type_), Handle | Callback
        )

    def _as_pointer(self, type_: Type) -> Pointer:
        plain = self._types.plain(type_)
        if type(plain) is Array:
            return Pointer(plain.element)
        behind = plain if type(plain) is Pointer else self._index.unalias(plain)
        return behind if type(behind) is Pointer else Pointer(VOID)

    def _plain_pointer(self, param: Param, common: dict[str, Any]) -> views.Argument:
        pointer = self._as_pointer(param.type)
        target = self._types.plain(pointer.target)
        is_characters = type(target) is Primitive and target.name in CHARACTERS
        is_cell = self._index.holds_qualified(pointer.target, pointer.qualifiers)
        is_run = param.array or not (param.length is param.byte_length is None)
        if pointer.const and is_characters and not (is_cell or is_run):
            return self._text(param, pointer.target, False, common)
        is_opaque = type(self._types.item_of(target)) is Opaque
        return self._pointer(param, "opaque" if is_opaque else "lend", common)

    def _access(self, param: Param) -> views.Access:
        if self._as_pointer(param.type).const:
            return "in"
        if param.direction is None or self._context.package.raw:
            return "any"
        return "copy" if param.direction == "in" else "out"

    def _pointer(
        self, param: Param, check: Any, common: dict[str, Any]
    ) -> views.Pointer:
        pointer, access = self._as_pointer(param.type), self._access(param)
        element = self._types.pointee(pointer)
        if check == "lend" and param.direction == "inout" and element in _BYTES:
            # Imported metadata also marks bytes as `inout` when C only reads them.
            access = "any" if access == "out" and element != "_c.c_char" else access
        record = self._types.item_of(pointer.target)
        usual: Any = ""
        if type(record) is Record and element == self._types.item(record):
            usual = "" if record.align else "record"
        elif access == "in" and element in _BYTES and check == "lend":
            usual = "bytes"
        takes_list = element != "None" and check not in ("opaque", "retained")
        return views.Pointer(
            **common,
            takes=self._hints.argument(param.type),
            is_optional=param.optional,
            ctype=self._types.passed(param.type),
            element=element,
            access=access,
            check=check,
            usual="" if self.outputs.needs_loans else usual,
            writes_back=takes_list and access in ("any", "out"),
        )

    def _reference(
        self, argument: roles.Reference, common: dict[str, Any]
    ) -> views.Pointer:
        view = self._pointer(argument.param, "reference", common)
        behind = self._index.underlying(argument.type)
        if (
            not argument.mutable
            and type(behind) is Primitive
            and behind.name not in ADDED
        ):
            view.takes = f"{self._hints.value(argument.type)} | {view.takes}"
        return view

    def _consumed(
        self, type_: Type, param: Param, common: dict[str, Any]
    ) -> views.Consumed:
        takes = self._hints.argument(type_)
        if type(self._index.item_behind(type_)) is not Handle:
            takes += " | _rt.Owned[_t.Any]"
        return views.Consumed(
            **common,
            takes=takes,
            is_optional=param.optional,
            native=self._scope.native,
            returns=self.outputs.returns if self._plan.returned else "",
        )

    def _freed(
        self, param: Param, position: int, common: dict[str, Any]
    ) -> views.Freed:
        symbol, frees = self._scope.freed[position]
        return views.Freed(
            **common,
            takes=f"{self._hints.argument(param.type)} | _rt.Owned[_t.Any]",
            is_optional=param.optional,
            native=self._scope.native,
            position=position,
            destructor=symbol,
            by_address=frees == "address",
        )

    def _handover(
        self, argument: roles.Consumed, position: int, common: dict[str, Any]
    ) -> views.Argument:
        param, handle = argument.param, self._index.item_behind(argument.handle)
        if not is_distinct(handle, self._index):
            return self._value(param, common)
        on_success = argument.on_success and self._plan.can_fail
        common["passed"] += ".in_use()" * on_success
        destructors = self._index.functions_meant(handle.free, handle)
        return views.Handover(
            **common,
            takes=self._hints.argument(param.type),
            is_optional=param.optional,
            ctype=self._types.spell(param.type),
            destructor=next((each.symbol or each.name for each in destructors), ""),
            on_success=on_success,
            is_required_object=self._is_required_object(position, argument.handle),
        )

    def _function_pointer(self, param: Param, common: dict[str, Any]) -> views.Argument:
        # A callback with no `scope` and no `nonnull` may be null, like any plain pointer.
        package = self._context.package
        is_described = bool(param.scope) or param.nonnull
        return views.FunctionPointer(
            **common,
            takes=self._hints.argument(param.type),
            is_optional=param.optional,
            ctype=self._types.spell(param.type),
            scope=scope_of(param),
            is_required=is_described and not (param.optional or package.raw),
        )

    def _text(
        self, param: Param, unit: Type, is_declared: bool, common: dict[str, Any]
    ) -> views.Text:
        takes = ["_t.Text"]
        takes += [self._hints.builtins["int"]] if param.or_id and is_declared else []
        takes += ["None"] if param.optional or not is_declared else []
        is_narrow = (
            self._types.unit(unit) in _BYTES and self._as_pointer(param.type).const
        )
        return views.Text(
            **common,
            takes=" | ".join(takes),
            is_optional=param.optional,
            ctype=self._types.passed(param.type),
            unit=self._types.unit(unit),
            is_declared=is_declared,
            or_id=param.or_id,
            is_inlined=is_narrow and not self.outputs.needs_loans,
        )

    def _slice_views(self) -> dict[int, views.Slice]:
        """The view of each slice, by position. They come first, since lengths refer to them."""
        planned = enumerate(self._plan.arguments)
        slices = {n: each for n, each in planned if type(each) is roles.Slice}
        if not slices:
            return {}
        may_overlap = len(slices) > 1 and any(each.mutable for each in slices.values())
        return {n: self._slice(each, n, may_overlap) for n, each in slices.items()}

    def _slice(
        self, argument: roles.Slice, position: int, needs_loan: bool
    ) -> views.Slice:
        param, interface, scope = argument.param, argument.interface, self._scope
        access, takes = self._access(param), self._hints.argument(param.type)
        element = self._types.pointee(self._as_pointer(param.type))
        if interface:
            takes = f"_t.Objects[{self._hints.item(interface)}]"
        elif element == "None":
            takes = "_t.Bytes"
        length = argument.length
        is_plain = access == "in" and not (needs_loan or self.outputs.needs_loans)
        width = _WIDTHS.get(str(self._types.plain(argument.element)), 0)
        return views.Slice(
            name=scope.names[position],
            local=scope.local(position),
            passed=scope.local(position),
            takes=takes,
            is_optional=param.optional,
            element=element,
            has_objects=position in self.outputs.lending.lent
            and is_distinct(self._index.item_behind(argument.element), self._index),
            interface=self._types.item(interface) if interface else "",
            access=access,
            length=(argument.count or 0) if length is None else scope.names[length],
            in_bytes=argument.in_bytes,
            is_read=param.direction != "out" or not argument.mutable,
            takes_bytes=is_plain and element in _BYTES,
            packed_width=width if is_plain and length is not None else 0,
            writes_back=argument.mutable and element != "None",
            computed=self.outputs.buffers.computed(argument.computed),
        )

    def overlap(self) -> views.Overlap | None:
        """The slices that must not overlap, if there are several and C writes to any."""
        slices = self._slices.values()
        if len(slices) < 2:
            return None
        written = [each for each in slices if each.access in ("any", "out")]
        read = [each for each in slices if each.access not in ("any", "out")]
        return views.Overlap(written, read) if written else None

    def _length(self, argument: roles.Length, common: dict[str, Any]) -> views.Length:
        stored = str(self._index.underlying(argument.type))
        greatest = LIMITS.get(stored, LIMITS["i8"])[-1]
        if not self._index.is_uniform(argument.type):
            greatest = LIMITS["i8"][-1]
        elif stored in _WIDE_LENGTHS:
            greatest = 0
        local = common["local"]
        common["passed"] = (
            f"_c.addressof({local})" if argument.by_pointer else common["name"]
        )
        return views.Length(
            **common,
            gives=self._hints.builtins["int"] if argument.mutable else "",
            ctype=self._types.integer(argument.type),
            slices=[self._slices[position] for position in argument.slices],
            greatest=greatest,
            by_pointer=argument.by_pointer,
            is_mutable=argument.mutable,
            is_stride=argument.is_stride,
        )

    def _zero(self, param: Param, common: dict[str, Any]) -> views.Zero:
        plain, ctype = self._types.plain(param.type), self._types.passed(param.type)
        common["passed"] = "None" if type(plain) is Pointer else f"_rt.room({ctype})"
        if type(plain) is Primitive and plain.name in LIMITS:
            common["passed"] = "0"
        return views.Zero(**common, ctype=ctype)

    def _type_variable(self, request: int) -> str:
        """The type variable that an IID shares with the object that it asks for."""
        earlier = sum(type(a) is roles.Request for a in self._plan.arguments[:request])
        return f"_t.I{earlier}" if earlier < _REQUESTS else ANY

    def _object_result(
        self,
        argument: roles.ObjectResult | roles.Request,
        position: int,
        common: dict[str, Any],
    ) -> views.ObjectResult:
        if isinstance(argument, roles.Request):
            interface, gives = self._scope.names[argument.iid], self._type_variable(
                position
            )
        else:
            interface = self._types.item(argument.interface)
            gives = self._hints.item(argument.interface)
        common["passed"] = f"_c.addressof({common['local']})"
        return views.ObjectResult(
            **common,
            gives=f"{gives} | None" if argument.may_be_absent else gives,
            is_optional=argument.param.optional,
            interface=interface,
            is_request=isinstance(argument, roles.Request),
            is_borrowed=argument.param.borrowed,
            undefined=self._undefined(argument.param),
        )

    def _undefined(self, param: Param) -> views.Undefined | None:
        if not (values := param.undefined_if_returns):
            return None
        return views.Undefined(self._scope.result, self.outputs.returns, values)

    def _result(self, argument: roles.Result, common: dict[str, Any]) -> views.Result:
        given, ownership = argument.output, argument.output.ownership
        plain = self._types.plain(type_ := given.type)
        if type(plain) is Pointer and self._types.plain(plain.target) in TEXT_POINTERS:
            # The user may have to free this text, so it stays a pointer and is not copied.
            type_ = Pointer(plain.target)
        output = self.outputs.view(given, type_, in_room=True)
        undefined = (
            self._undefined(argument.param) if ownership or given.encoding else None
        )
        common["passed"] = f"_c.addressof({common['local']})"
        return views.Result(
            **common,
            gives=output.hint,
            is_optional=argument.param.optional,
            ctype=self._types.spell(type_),
            output=output,
            is_number=type(plain) is Primitive and plain.name not in ADDED,
            unset=never_closed(given.type, self._index)[0] if ownership else 0,
            undefined=undefined,
        )


def scope_of(param: Param) -> str:
    """How long C keeps a callback, or an empty string if that is not known."""
    is_known = param.scope == "forever" or (
        param.scope == "call" and not param.retained
    )
    return param.scope or "" if is_known else ""
