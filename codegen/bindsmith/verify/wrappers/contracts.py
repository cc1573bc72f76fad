"""What a wrapper promises its user, as docs/calls.md describes it.

This is the only part of the check that reads a call plan. The plan says what the user
passes and gets. What the callee reads and writes is taken from the metadata itself.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Callback, Function, Interface, Method, Param
from bindsmith.model.types import Pointer, Type
from bindsmith.passes import array_roles
from bindsmith.passes.arrays import ArrayCall
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.borrowing import descriptors_of
from bindsmith.passes.calls.call_plan import CallPlan, is_result
from bindsmith.passes.calls.failures import HResult, Infallible, LastError, Status
from bindsmith.passes.calls.lengths import is_computed
from bindsmith.passes.record_lengths import record_behind
from bindsmith.verify.calls import RESULT, Call
from bindsmith.verify.subject import Subject

#: The user passes a value, reference, slice, text, object, a slice of `objects`, or an
#: `interface` to ask for. The wrapper passes a length, a zero, or room for a result. An
#: array function has the user's `array`, an `output` that the wrapper allocates, and
#: room for the address of an array that the callee has `allocated`. With the user's
#: `closure`, the wrapper passes its `user_data`, and maybe a `destructor` for that. For
#: a returned buffer, the wrapper passes the buffer to be `filled`, and its `count`.
Role = Literal[
    "value",
    "reference",
    "slice",
    "text",
    "object",
    "objects",
    "interface",
    "length",
    "zero",
    "result",
    "array",
    "output",
    "allocated",
    "closure",
    "user_data",
    "destructor",
    "filled",
    "count",
]


class Undrivable(Exception):
    """A wrapper cannot be tested. The message says why."""


class Closure(Struct, frozen=True):
    """How the callee calls a closure, or the destructor of its user data."""

    callback: Callback
    #: The position of the user data.
    user_data: int
    lifetime: roles.Lifetime
    arguments: tuple["Argument", ...]
    getter: Function | None = None
    #: Rust takes a `Fn` for it, and not a `FnMut`.
    is_shared: bool = False


class Argument(Struct, frozen=True):
    position: int
    param: Param
    role: Role
    #: The type of the value, of what the pointer points at, or of each element.
    type: Type
    interface: Interface | None = None
    #: The metadata lets the callee write through it.
    is_written: bool = False
    #: It is a slice that may be given as text.
    is_text: bool = False
    #: The call closes this handle.
    is_consumed: bool = False
    #: It is a value whose address the callee gets.
    by_address: bool = False
    #: It is a pointer that the callee keeps.
    is_retained: bool = False
    closure: Closure | None = None
    #: It is an output parameter of a closure.
    is_given: bool = False

    @property
    def is_passed_by_user(self) -> bool:
        implied = "length", "zero", "user_data", "destructor", "filled", "count"
        return self.role not in (*implied, "result", "output", "allocated")

    @property
    def is_array(self) -> bool:
        return self.role in ("array", "output", "allocated")

    @property
    def is_one_number(self) -> bool:
        """Whether it is an array with no axes and no offset, which is a single number."""
        param = self.param
        is_sized = param.shape or param.size is not None or param.length is not None
        return self.is_array and not (is_sized or param.offset)


class Buffer(Struct, frozen=True):
    """Elements or text that the wrapper returns in place of a pointer and a count."""

    element: Type
    is_text: bool
    #: Its type allows for `None`.
    is_option: bool
    #: Whether the wrapper allocates it, and whether the wrapper first asks for the count.
    is_filled: bool = False
    is_asked: bool = False
    #: The function that gives its length.
    counter: Function | None = None


class Result(Struct, frozen=True):
    #: The position of its parameter, or `RESULT` for the return value.
    position: int
    form: Literal["value", "text", "owned", "object", "array", "buffer"]
    type: Type
    interface: Interface | None = None
    #: A call that succeeds may give no object.
    may_be_absent: bool = False
    #: The object comes with no reference for the caller.
    is_borrowed: bool = False
    #: The destructor that must be called exactly once on the text or the owned value.
    free: Function | None = None
    #: The user may pass the owner to `free`, which then consumes it.
    may_be_handed_over: bool = False
    buffer: Buffer | None = None


class Contract(Struct, frozen=True):
    call: Call
    arguments: tuple[Argument, ...]
    #: In the order in which the user gets them.
    results: tuple[Result, ...]
    #: How it reports failure, if it does.
    failure: Literal["hresult", "last_error", "status", "array"] | None = None
    fails_with: tuple[int, ...] = ()
    #: For a status, a return value that means success. None if any value outside
    #: `fails_with` does.
    succeeds_with: int | None = None
    #: The functions that the wrapper may call to judge or explain a status.
    consults: tuple[Function, ...] = ()
    #: Outputs of the callee that the user sees only as the shape of an array.
    extents: tuple[Result, ...] = ()

    @property
    def routine(self) -> Function | Method:
        assert isinstance(self.call.routine, Function | Method)
        return self.call.routine


class Contracts:
    """Works out the contract of each wrapper.

    `can_free` says whether the language's wrappers can call a destructor. With
    `has_shapes`, its arrays have a shape.
    """

    def __init__(
        self, subject: Subject, can_free: Callable[[Function], bool], has_shapes: bool
    ) -> None:
        self._subject, self._package = subject, subject.package
        self._can_free, self._has_shapes = can_free, has_shapes
        interfaces = (item for item in subject.items if isinstance(item, Interface))
        #: The interface to ask for, where a call takes an IID.
        self._asked = next(
            (i for i in interfaces if i.iid and subject.index.is_counted(i)), IUNKNOWN
        )

    def of(self, call: Call, has_wrapper: bool) -> Contract:
        """The contract of one call.

        Without a wrapper, the user passes and gets what C does.
        """
        routine = call.routine
        assert isinstance(routine, Function | Method)
        if isinstance(routine, Function) and (
            checked := self._package.array_call_of(
                routine, [], "", has_shapes=self._has_shapes, can_call=self._can_free
            )
        ):
            return _array_contract(call, checked)
        plan = self._package.raw_plan_of(routine)
        if has_wrapper:
            targets = self._package.targets_of(call.item)
            plan = self._package.plan_of(routine, targets, self._can_free)
        if descriptors_of(plan) or any(
            self._holds_cursor(p.type) for p in routine.params
        ):
            raise Undrivable("it takes a descriptor with a cursor")
        if any(map(is_computed, plan.arguments)):
            raise Undrivable("it has a computed length or a stride")
        if any(param.retained_by for param in routine.params):
            raise Undrivable("a handle keeps its arguments")
        is_written = (type(a) is roles.Reference and a.mutable for a in plan.arguments)
        if plan.asks_twice and any(is_written):
            raise Undrivable("it calls twice, and the callee writes to a reference")
        if any(type(a) is roles.Result and a.output.holder for a in plan.arguments):
            raise Undrivable("it gives a record that frees what it holds")
        arguments = tuple(self._argument(*each) for each in enumerate(plan.arguments))
        arguments = tuple(self._with_closure(each, plan) for each in arguments)
        results = [self._result(*each) for each in enumerate(plan.arguments)]
        if plan.returned and call.result:
            results.insert(0, self._given(RESULT, plan.returned))
        contract = Contract(call, arguments, tuple(filter(None, results)))
        match plan.failure:
            case Infallible():
                return contract
            case Status():
                return self._with_status(contract, plan.failure, plan)
            case HResult():
                return replace(contract, failure="hresult")
            case LastError(values):
                return replace(contract, failure="last_error", fails_with=values)
            case _:
                assert_never(plan.failure)

    def _holds_cursor(self, type_: Type) -> bool:
        """Whether a type holds a record with a cursor.

        A random sample of it would be invalid.
        """
        index = self._subject.index
        record = record_behind(type_, index)
        checked = self._package.model.fields_with_lengths.get(id(record), ())
        held = [f for f in checked if type(index.unalias(f.type)) is not Pointer]
        return any(f.cursor for f in checked) or any(
            self._holds_cursor(f.type) for f in held
        )

    def _with_status(
        self, contract: Contract, status: Status, plan: CallPlan
    ) -> Contract:
        """Add a status to a contract.

        A predicate's callee returns zero, so such a call never fails.
        """
        passing: int | None = None
        failing: tuple[int, ...] = ()
        if status.test == "success":
            # Avoid the `incomplete` values, after which the wrapper calls again.
            again = {v for a in plan.arguments for v in a.param.incomplete}
            passing = next((v for v in status.success[::-1] if v not in again), None)
            failing = (min({*range(1, len(status.success) + 2)} - {*status.success}),)
        elif status.test == "negative":
            passing, failing = 1, (-2,)
        elif status.test == "zero":
            failing = (0,)
        error = status.error
        named = self._subject.index.functions_meant(error.os_error or "", error)
        return replace(
            contract,
            failure="status",
            fails_with=() if status.code else failing,
            succeeds_with=passing,
            consults=(*status.functions, *named),
        )

    def _argument(self, position: int, planned: roles.Argument) -> Argument:
        param = planned.param
        pointer = self._subject.index.unalias(param.type)
        is_writable = isinstance(pointer, Pointer) and not pointer.const
        is_written = is_writable and param.direction != "in"
        argument = partial(Argument, position, param, is_written=is_written)
        match planned:
            case roles.Value() | roles.FunctionPointer():
                return argument("value", param.type)
            case roles.Closure():
                return argument("closure", param.type)
            case roles.UserData():
                return argument("user_data", param.type)
            case roles.UserDataDestructor():
                return argument("destructor", param.type)
            case roles.Filled():
                return argument("filled", planned.element)
            case roles.Count():
                return argument("count", planned.type)
            case roles.Retained():
                return argument("value", param.type, is_retained=True)
            case roles.Consumed(handle=handle, by_pointer=by_pointer):
                return argument(
                    "value", handle, is_consumed=True, by_address=by_pointer
                )
            case roles.Object():
                return argument("object", param.type, planned.interface)
            case roles.Reference():
                return argument("reference", planned.type)
            case roles.Slice() if planned.interface:
                return argument("objects", planned.element, planned.interface)
            case roles.Slice():
                return argument(
                    "slice", planned.element, is_text=bool(planned.encoding)
                )
            case roles.Text():
                return argument("text", planned.unit)
            case roles.Length():
                return argument("length", planned.type)
            case roles.Zero():
                return argument("zero", param.type)
            case roles.Iid():
                return argument("interface", param.type, self._asked)
            case roles.Result():
                return argument("result", planned.output.type)
            case roles.ObjectResult():
                return argument("result", planned.type, planned.interface)
            case roles.Request():
                return argument("result", param.type)
            case _:
                assert_never(planned)

    def _with_closure(self, argument: Argument, plan: CallPlan) -> Argument:
        planned = plan.arguments[argument.position]
        if not isinstance(planned, roles.Closure | roles.UserDataDestructor):
            return argument
        user_data = plan.arguments[planned.user_data]
        assert type(user_data) is roles.UserData
        closure = Closure(planned.callback, planned.user_data, user_data.lifetime, ())
        received: Sequence[roles.Argument]
        if isinstance(planned, roles.Closure):
            received, is_shared = planned.upcall.arguments, planned.threads == "shared"
            closure = replace(
                closure, getter=planned.upcall.getter, is_shared=is_shared
            )
        else:
            received = [
                roles.UserData(param) if n == planned.carrier else roles.Zero(param)
                for n, param in enumerate(planned.callback.params)
            ]
        arguments = tuple(
            replace(self._argument(n, each), is_given=is_result(each))
            for n, each in enumerate(received)
        )
        return replace(argument, closure=replace(closure, arguments=arguments))

    def _result(self, position: int, planned: roles.Argument) -> Result | None:
        """What the user gets back through an argument, if anything."""
        if not is_result(planned):
            return None
        if isinstance(planned, roles.Result):
            return self._given(position, planned.output)
        if isinstance(planned, roles.Filled):
            facts = planned.element, bool(planned.encoding), planned.may_be_absent
            buffer = Buffer(*facts, is_filled=True, is_asked=planned.size is None)
            return Result(position, "buffer", planned.param.type, buffer=buffer)
        argument = self._argument(position, planned)
        if not isinstance(planned, roles.ObjectResult | roles.Request):
            return Result(position, "value", argument.type)
        return Result(
            position,
            "object",
            argument.type,
            argument.interface or self._asked,
            may_be_absent=planned.may_be_absent,
            is_borrowed=planned.param.borrowed,
        )

    def _given(self, position: int, output: roles.Output) -> Result:
        type_ = output.type
        free = output.ownership.destructor if output.ownership else None
        if items := output.items:
            facts = items.element, bool(output.encoding), items.may_be_absent
            buffer = Buffer(*facts, counter=items.counter)
            return Result(position, "buffer", type_, free=free, buffer=buffer)
        if output.encoding or not free:
            form: Literal["text", "value"] = "text" if output.encoding else "value"
            return Result(position, form, type_, free=free)
        (taken,) = self._package.plan_of(free, free.targets).arguments
        unalias = self._subject.index.unalias
        takes_owner = type(taken) is roles.Consumed and unalias(
            taken.handle
        ) == unalias(type_)
        return Result(
            position, "owned", type_, free=free, may_be_handed_over=takes_owner
        )


def _array_contract(call: Call, checked: ArrayCall) -> Contract:
    arguments: list[Argument] = []
    extents: list[Result] = []
    results = [Result(RESULT, "value", call.result.type)] if call.result else []
    for position, planned in enumerate(checked.arguments):
        argument = partial(Argument, position, planned.param, type=planned.element)
        result = partial(Result, position, type=planned.element)
        match planned:
            case array_roles.Value():
                arguments.append(argument("value"))
            case array_roles.Number():
                arguments.append(argument("value", by_address=planned.by_pointer))
            case array_roles.Dimension():
                arguments.append(argument("length", by_address=planned.by_pointer))
            case array_roles.Result():
                arguments.append(argument("result"))
                (extents if planned.is_extent else results).append(result("value"))
            case array_roles.Array():
                arguments.append(argument("array", is_written=planned.mutable))
            case array_roles.Output():
                arguments.append(argument("output", is_written=True))
                results.append(result("array"))
            case array_roles.Allocated():
                arguments.append(argument("allocated"))
                address = Pointer(planned.element)
                results.append(result("array", type=address, free=planned.free))
            case _:
                assert_never(planned)
    return Contract(
        call, tuple(arguments), tuple(results), "array", extents=tuple(extents)
    )
