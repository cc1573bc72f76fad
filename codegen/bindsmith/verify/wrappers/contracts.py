"""What a wrapper promises its user, as docs/calls.md describes it.

This is the only part of the check that reads a call plan. The plan says what the user
passes and gets. What the callee reads and writes is taken from the metadata itself.
"""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from bindsmith.model.arrays import wants_checks
from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Function, Interface, Method, Param
from bindsmith.model.types import Pointer, Type
from bindsmith.passes import calls as plans
from bindsmith.verify.calls import RESULT, Call
from bindsmith.verify.subject import Subject

#: The user passes a value, reference, slice, text, object, a slice of `objects`, or an
#: `interface` to ask for. The wrapper passes a length, a zero, or room for a result.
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
]


class Undrivable(Exception):
    """Says why a wrapper cannot be called."""


class Argument(Struct, frozen=True):
    position: int
    param: Param
    role: Role
    #: That of the value, of what the pointer points at, or of each element.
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

    @property
    def is_passed_by_user(self) -> bool:
        return self.role not in ("length", "zero", "result")


class Result(Struct, frozen=True):
    #: That of its parameter, or `RESULT` for the return value.
    position: int
    form: Literal["value", "text", "owned", "object"]
    type: Type
    interface: Interface | None = None
    #: A call that succeeds may give no object.
    may_be_absent: bool = False
    #: The object comes with no reference for the caller.
    is_borrowed: bool = False
    #: The function that the text or the owned value must be given to, once.
    free: Function | None = None
    #: The user may give the owner to `free`, which then takes it over.
    may_be_handed_over: bool = False


class Contract(Struct, frozen=True):
    call: Call
    arguments: tuple[Argument, ...]
    #: In the order in which the user gets them.
    results: tuple[Result, ...]
    #: How it reports failure, if it does.
    failure: Literal["hresult", "last_error"] | None = None
    fails_with: tuple[int, ...] = ()

    @property
    def routine(self) -> Function | Method:
        assert isinstance(self.call.routine, Function | Method)
        return self.call.routine


class Contracts:
    """`can_free` says whether a language's wrappers are able to call a destructor."""

    def __init__(self, subject: Subject, can_free: Callable[[Function], bool]) -> None:
        self._subject, self._package = subject, subject.package
        self._can_free = can_free
        interfaces = (item for item in subject.items if isinstance(item, Interface))
        #: The interface to ask for, where a call takes an IID.
        self._asked = next(
            (i for i in interfaces if i.iid and subject.index.is_counted(i)), IUNKNOWN
        )

    def of(self, call: Call, has_wrapper: bool) -> Contract:
        """Without a wrapper, the user passes and gets what C does."""
        routine = call.routine
        assert isinstance(routine, Function | Method)
        is_checked = isinstance(routine, Function) and wants_checks(routine)
        if is_checked and not self._package.raw:
            raise Undrivable("verify cannot call array functions")
        plan = plans.plan_raw_call(routine, self._package.index)
        if has_wrapper:
            targets = self._package.targets_of(call.item)
            plan = plans.keep_closers(
                self._package.call_of(routine), targets, self._can_free
            )
        arguments = [self._argument(*each) for each in enumerate(plan.arguments)]
        results = [
            self._result(position, argument)
            for position, argument in enumerate(plan.arguments)
            if argument.is_result
        ]
        if plan.keeps_return and call.result:
            is_text = bool(plan.return_encoding)
            returned = self._given(RESULT, routine.returns, is_text, plan.return_free)
            results.insert(0, returned)
        return Contract(
            call,
            tuple(arguments),
            tuple(results),
            "hresult" if plan.fallible else "last_error" if plan.fails_with else None,
            plan.fails_with,
        )

    def _argument(self, position: int, planned: plans.Argument) -> Argument:
        param, interface = planned.param, planned.interface
        role: Role
        match planned.role:
            case "value" | "reference" | "length" | "zero" | "result":
                role = planned.role
            case "slice":
                role = "objects" if interface else "slice"
            case "string":
                role = "text"
            case "interface":
                role = "object"
            case "iid":
                role, interface = "interface", self._asked
            case "request":
                role = "result"
            case unknown:
                raise Undrivable(f"`{param.name}` is passed as a {unknown}")
        pointer = self._subject.index.unalias(param.type)
        is_writable = isinstance(pointer, Pointer) and not pointer.const
        return Argument(
            position,
            param,
            role,
            planned.type,
            interface,
            is_written=is_writable and param.direction != "in",
            is_text=role == "slice" and bool(planned.encoding),
            is_consumed=planned.consumed,
            by_address=role == "value" and planned.by_pointer,
            is_retained=planned.retained,
        )

    def _result(self, position: int, planned: plans.Argument) -> Result:
        if interface := self._asked if planned.role == "request" else planned.interface:
            return Result(
                position,
                "object",
                planned.type,
                interface,
                may_be_absent=planned.may_be_absent,
                is_borrowed=planned.param.borrowed,
            )
        return self._given(position, planned.type, bool(planned.encoding), planned.free)

    def _given(
        self, position: int, type_: Type, is_text: bool, free: Function | None
    ) -> Result:
        if is_text or not free:
            return Result(position, "text" if is_text else "value", type_, free=free)
        (taken,) = self._package.call_of(free).arguments
        unalias = self._subject.index.unalias
        takes_owner = taken.consumed and unalias(taken.type) == unalias(type_)
        return Result(
            position, "owned", type_, free=free, may_be_handed_over=takes_owner
        )
