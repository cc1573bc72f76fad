"""An error type: which return values mean failure, and where the library explains them."""

from typing import get_args

from bindsmith.model.items import Item, Sign, Success
from bindsmith.model.types import PRIMITIVES, Type

#: The values of `fails` that name no function.
SIGNS: tuple[Sign, ...] = get_args(Sign)


class StatusError(Item, frozen=True, kw_only=True):
    """An entry of the `errors` section.

    Once checked, it has either `success` or `fails`.
    """

    kind = "error"
    #: The type of its code. If that is an enum or a handle, every call that returns it
    #: has this error.
    type: Type = PRIMITIVES["i32"]
    success: Success = ()
    #: One of `SIGNS`, or a function that takes the return value and says if it failed.
    fails: str = ""
    #: The function that makes the code from the return value, if they differ.
    code: str = ""
    #: The sources of the error's text, each as `function` or `function.field`. A call
    #: uses the first whose arguments it can supply.
    message: tuple[str, ...] = ()
    #: The return value says only whether the call failed.
    status: bool | None = None
    #: The function that converts a code to the operating system's error number. ""
    #: means that the code already is that number, and None that there is no such
    #: number.
    os_error: str | None = None

    @property
    def predicate(self) -> str:
        return "" if self.fails in SIGNS else self.fails

    def needs(self) -> tuple[str, ...]:
        sources = (each.partition(".")[0] for each in self.message)
        return tuple(filter(None, (self.predicate, self.code, self.os_error, *sources)))
