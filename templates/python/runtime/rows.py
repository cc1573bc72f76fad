"""The targets of a package. A package gets a generated file instead."""

from .row import Row

ROWS: tuple[Row, ...] = ()
#: What an item says on any other target, and whether every item does.
REFUSAL: str = ""
IS_ONLY_FOR_ROWS: bool = False
