"""The targets of a package. A package gets a generated file instead."""

from .row import Row

ROWS: tuple[Row, ...] = ()
#: The error message on any other target, and whether all items raise it or only some.
REFUSAL: str = ""
IS_ONLY_FOR_ROWS: bool = False
