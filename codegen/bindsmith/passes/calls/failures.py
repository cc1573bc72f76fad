"""The ways in which a call reports a failure. `Failure` is the closed union of them."""

from typing import ClassVar, Literal, final

from msgspec import Struct

from bindsmith.model.errors import StatusError
from bindsmith.model.items import Function
from bindsmith.passes.calls.roles import Encoding

#: How the return value is tested. The call failed if the value is not in `success`, is
#: `negative`, is `zero` (or null, or false), or makes the `predicate` true.
Test = Literal["success", "negative", "zero", "predicate"]


@final
class Infallible(Struct, frozen=True, gc=False):
    """No return value is known to mean a failure."""

    kind: ClassVar[str] = "infallible"


@final
class HResult(Struct, frozen=True, gc=False):
    """It returns an `hresult`, which is negative on failure."""

    kind: ClassVar[str] = "hresult"


@final
class LastError(Struct, frozen=True, gc=False):
    """On failure, the call returns one of `values` and sets the thread's last error."""

    kind: ClassVar[str] = "last_error"
    #: The values are as the metadata writes them, and are not converted to the return type.
    values: tuple[int, ...]


class Message(Struct, frozen=True, gc=False):
    """How to get the library's own message for a failure."""

    function: Function
    #: The text is in this field of the record that the function points to.
    field: str
    encoding: Encoding
    #: What `function` takes. `returned` is the call's return value, from before `code` was
    #: computed.
    takes: Literal["nothing", "code", "returned", "handle"]
    #: The position of the argument that passes or receives the handle.
    position: int | None = None
    #: The functions that lead from that handle up to the one that `function` takes.
    parents: tuple[Function, ...] = ()


@final
class Status(Struct, frozen=True, gc=False):
    """The call returns a status, which one of the API's error types tests."""

    kind: ClassVar[str] = "status"
    error: StatusError
    test: Test
    success: tuple[int, ...] = ()
    predicate: Function | None = None
    #: The function that computes the error's code from the return value.
    code: Function | None = None
    message: Message | None = None

    @property
    def functions(self) -> list[Function]:
        """The library's functions that the wrapper calls to detect and describe a failure."""
        told = (*self.message.parents, self.message.function) if self.message else ()
        return [each for each in (self.predicate, self.code, *told) if each]


Failure = Infallible | HResult | LastError | Status
