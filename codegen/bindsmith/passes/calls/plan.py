"""What a call looks like to its user."""

from typing import Literal

from msgspec import Struct

from bindsmith.model.items import Function, Interface, Param
from bindsmith.model.types import Type

#: The user passes these:
#:   value      as it is.
#:   interface  an object, borrowed for the call.
#:   reference  one `type`, by its address.
#:   slice      several of `type`, whose number goes to the `length` at `partner`.
#:   string     text, to which the wrapper adds a NUL.
#: The wrapper passes these:
#:   length     the length of the slices that name it, which must agree.
#:   zero       a reserved argument.
#:   iid        the IID of the interface that the request at `partner` names.
#:   result     room for one `type`, which the user gets back.
#:   request    room for an object, of an interface that the user names.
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
#: `wchar` is UTF-16 on Windows and UTF-32 elsewhere.
Encoding = Literal["utf-8", "utf-16", "utf-32", "wchar"]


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
