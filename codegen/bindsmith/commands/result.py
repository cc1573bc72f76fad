"""What a command did."""

from pathlib import Path

from msgspec import Struct

from bindsmith.model.api import Skipped
from bindsmith.model.diagnostics import Diagnostic


class Result(Struct, frozen=True, kw_only=True):
    """What `generate` or `import` did.

    With `check`, `written` and `removed` list what it would do.
    """

    written: tuple[Path, ...] = ()
    removed: tuple[Path, ...] = ()
    unchanged: tuple[Path, ...] = ()
    #: The output folders of the jobs that named none.
    default_outs: tuple[Path, ...] = ()
    #: How many items of each kind were selected.
    items: dict[str, int] = {}
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def changed(self) -> bool:
        return bool(self.written or self.removed)
