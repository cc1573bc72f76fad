"""Call plans as flat records, for the back ends that do not read `CallPlan` yet."""

from typing import Literal, assert_never

from msgspec import Struct
from msgspec.structs import replace

from bindsmith.model.items import Function, Interface, Param
from bindsmith.model.targets import Targets
from bindsmith.model.types import Type
from bindsmith.passes.calls import roles
from bindsmith.passes.calls.call_plan import CallPlan
from bindsmith.passes.calls.failures import HResult, LastError
from bindsmith.passes.calls.ownership import CanCall, is_usable
from bindsmith.passes.calls.roles import Encoding

Role = Literal[
    "value",
    "interface",
    "reference",
    "slice",
    "string",
    "length",
    "zero",
    "iid",
    "result",
    "request",
]


class Argument(Struct, frozen=True, gc=False):
    """With `param.optional`, what the user passes may be absent: null, of length 0."""

    param: Param
    role: Role
    #: What the user passes or gets. For a reference, a slice, a string, a result and a
    #: length that goes by pointer, that is what `param` points at. `void` means bytes.
    type: Type
    #: The interface that is passed or received, or that each element of a slice is.
    interface: Interface | None = None
    #: The position of a request's IID, an IID's request, or a slice's length. A slice
    #: with none has exactly `count` elements.
    partner: int | None = None
    count: int | None = None
    #: The callee may write to this reference or slice, or change this length.
    mutable: bool = False
    #: This length or consumed handle is passed by pointer. If `mutable`, a length's new
    #: value is a result.
    by_pointer: bool = False
    #: This slice's length is given in bytes.
    in_bytes: bool = False
    #: It is text: a string, a slice that may be given as text, or a result that is
    #: copied into a string of the language (absent if null) and then given to `free`.
    encoding: Encoding | None = None
    #: The user owns this result, and this function of one argument ends that.
    free: Function | None = None
    #: A call that succeeds may still give no object in this result or request.
    may_be_absent: bool = False
    #: The call closes this handle, so its owner must not close it again.
    consumed: bool = False
    #: The callee keeps this pointer, so the user passes memory of their own.
    retained: bool = False
    #: This result is not the user's if it equals the argument at this position.
    same_as: int | None = None
    #: After these return values, this result holds nothing to free.
    undefined_if: tuple[int, ...] = ()

    @property
    def is_plain(self) -> bool:
        """Whether the user passes just what C takes."""
        is_option = self.retained and self.param.optional
        return self.role == "value" and not (self.consumed or is_option)

    @property
    def is_result(self) -> bool:
        return self.role in ("result", "request") or (
            self.role == "length" and self.mutable
        )


class Call(Struct, frozen=True, gc=False):
    """The user gets the return value if `keeps_return`, then each of `results`.

    One of those comes alone, and several as a tuple.
    """

    arguments: tuple[Argument, ...]
    #: It returns an `hresult`, whose failures become errors.
    fallible: bool
    keeps_return: bool
    #: It returns a struct, which as a method depends on the COM convention.
    returns_struct: bool
    #: Return values, as the metadata writes them, that become the thread's last error.
    fails_with: tuple[int, ...] = ()
    #: As an `Argument`'s `encoding`, `free` and `same_as`, of the return value.
    return_encoding: Encoding | None = None
    return_free: Function | None = None
    return_same_as: int | None = None

    @property
    def results(self) -> list[Argument]:
        return [argument for argument in self.arguments if argument.is_result]

    @property
    def closers(self) -> list[Function]:
        closers = [self.return_free] if self.return_free else []
        for argument in self.arguments:
            if argument.free:
                closers.append(argument.free)
        return closers

    @property
    def is_plain(self) -> bool:
        """Whether a wrapper would add nothing to the raw call."""
        if self.fallible or self.fails_with or self.return_encoding or self.return_free:
            return False
        return all(argument.is_plain for argument in self.arguments)


def flattened(plan: CallPlan) -> Call:
    returned = plan.returned
    owned = returned.ownership if returned else None
    return Call(
        tuple(map(_flattened, plan.arguments)),
        type(plan.failure) is HResult,
        returned is not None,
        plan.returns_struct,
        plan.failure.values if type(plan.failure) is LastError else (),
        returned.encoding if returned else None,
        owned.destructor if owned else None,
        owned.unless_equal_to if owned else None,
    )


def _flattened(a: roles.Argument) -> Argument:
    param = a.param
    match a:
        case roles.Value() | roles.FunctionPointer():
            return Argument(param, "value", param.type)
        case roles.Retained():
            return Argument(param, "value", param.type, retained=True)
        case roles.Consumed():
            return Argument(
                param, "value", a.handle, by_pointer=a.by_pointer, consumed=True
            )
        case roles.Object():
            return Argument(param, "interface", param.type, a.interface)
        case roles.Reference():
            return Argument(param, "reference", a.type, mutable=a.mutable)
        case roles.Slice():
            flat = Argument(param, "slice", a.element, a.interface, a.length, a.count)
            return replace(
                flat, mutable=a.mutable, in_bytes=a.in_bytes, encoding=a.encoding
            )
        case roles.Text():
            return Argument(param, "string", a.unit, encoding=a.encoding)
        case roles.Length():
            return Argument(
                param, "length", a.type, mutable=a.mutable, by_pointer=a.by_pointer
            )
        case roles.Zero():
            return Argument(param, "zero", param.type)
        case roles.Iid():
            return Argument(param, "iid", param.type, partner=a.request)
        case roles.Request():
            return Argument(
                param,
                "request",
                param.type,
                partner=a.iid,
                may_be_absent=a.may_be_absent,
            )
        case roles.ObjectResult():
            return Argument(
                param, "result", a.type, a.interface, may_be_absent=a.may_be_absent
            )
        case roles.Result():
            flat = Argument(param, "result", a.output.type, encoding=a.output.encoding)
            if owned := a.output.ownership:
                flat = replace(
                    flat, free=owned.destructor, same_as=owned.unless_equal_to
                )
                return replace(flat, undefined_if=owned.undefined_if)
            return flat
        case _:
            assert_never(a)


def keep_closers(call: Call, targets: Targets, can_call: CanCall) -> Call:
    lost = {f.name for f in call.closers if not is_usable(f, targets, can_call)}
    if not lost:
        return call
    arguments = tuple(
        replace(a, free=None, encoding=None) if a.free and a.free.name in lost else a
        for a in call.arguments
    )
    if call.return_free and call.return_free.name in lost:
        call = replace(call, return_free=None, return_encoding=None)
    return replace(call, arguments=arguments)
