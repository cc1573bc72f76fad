"""How a call tells of a failure. `Failure` is a closed set, as `roles.Argument` is."""

from typing import ClassVar, Literal, final

from msgspec import Struct

from bindsmith.model.errors import StatusError
from bindsmith.model.items import Function
from bindsmith.passes.calls.roles import Encoding

#: A call fails if its return value is none of `success`, is `negative`, is `zero` (or
#: null, or false), or is one for which the `predicate` is true.
Test = Literal["success", "negative", "zero", "predicate"]


@final
class Infallible(Struct, frozen=True, gc=False):
    """Nothing that it returns is known to be a failure."""

    kind: ClassVar[str] = "infallible"


@final
class HResult(Struct, frozen=True, gc=False):
    """It returns an `hresult`, which is negative on failure."""

    kind: ClassVar[str] = "hresult"


@final
class LastError(Struct, frozen=True, gc=False):
    """It returns one of `values`, and leaves the reason in the thread's last error."""

    kind: ClassVar[str] = "last_error"
    #: As the metadata writes them.
    values: tuple[int, ...]


class Message(Struct, frozen=True, gc=False):
    """Where the library's own words for a failure come from."""

    function: Function
    #: The text is in this field of the record that the function points to.
    field: str
    encoding: Encoding
    #: `returned` is the call's return value, where the code is made from that.
    takes: Literal["nothing", "code", "returned", "handle"]
    #: The position of the argument that passes or receives the handle.
    position: int | None = None
    #: The functions that lead from that handle up to the one that `function` takes.
    parents: tuple[Function, ...] = ()


@final
class Status(Struct, frozen=True, gc=False):
    """It returns a status, which an error type of the API judges."""

    kind: ClassVar[str] = "status"
    error: StatusError
    test: Test
    success: tuple[int, ...] = ()
    predicate: Function | None = None
    #: It makes the error's code from the return value.
    code: Function | None = None
    message: Message | None = None

    @property
    def functions(self) -> list[Function]:
        """The library's functions that the wrapper calls for it."""
        told = (*self.message.parents, self.message.function) if self.message else ()
        return [each for each in (self.predicate, self.code, *told) if each]


Failure = Infallible | HResult | LastError | Status
