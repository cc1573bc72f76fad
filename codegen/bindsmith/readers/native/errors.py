"""The keys of an error type, and those by which a function or a method uses one."""

from typing import Any

from bindsmith.model.diagnostics import Log, Place
from bindsmith.readers.documents.forms import Key
from bindsmith.readers.documents.shapes import BOOLEAN, TEXT, Invalid, Several
from bindsmith.readers.native import values


class _ErrorName(values.TextOrSwitch):
    def __init__(self) -> None:
        super().__init__(None, "")

    def read(self, raw: object, place: Place, log: Log) -> Any:
        name = super().read(raw, place, log)
        if name is None:
            raise Invalid("`true` does not say which error", "name one of `errors`")
        return name


_OUTCOME = {
    "success": Key(Several(values.Length()), "The numbers or names that mean success."),
    "fails": Key(TEXT, "When a call fails: negative, nonzero, zero, or a predicate."),
    "status": Key(BOOLEAN, "The return value says only whether the call failed."),
}
CALL_KEYS = {
    "error": Key(_ErrorName(), "The error that its return value reports, or false."),
    **_OUTCOME,
}
ERROR_KEYS = {
    "type": Key(values.TypeText(), "The enum or integer of its code; i32 by default."),
    "code": Key(TEXT, "The function that makes the code from the return value."),
    "message": Key(
        Several(TEXT), "The function, or `function.field`, that explains a failure."
    ),
    "os_error": Key(
        values.TextOrSwitch("", None),
        "True if the code is the system's error number, or the function that gives that.",
    ),
    **_OUTCOME,
}
