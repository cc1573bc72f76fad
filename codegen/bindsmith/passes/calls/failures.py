"""How a call tells of a failure. `Failure` is a closed set, as `roles.Argument` is."""

from typing import ClassVar, final

from msgspec import Struct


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


Failure = Infallible | HResult | LastError
