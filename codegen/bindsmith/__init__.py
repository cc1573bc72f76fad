"""Bindsmith: describe a native API once, and generate bindings for several languages."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bindsmith.commands.diff import diff
    from bindsmith.commands.generate import generate
    from bindsmith.commands.import_api import import_api
    from bindsmith.commands.result import Result
    from bindsmith.commands.schema import schema
    from bindsmith.commands.show import show
    from bindsmith.commands.suggest import suggest
    from bindsmith.commands.verify import verify
    from bindsmith.diff.report import Change, Report
    from bindsmith.model.api import Skipped
    from bindsmith.model.diagnostics import BindsmithError, Diagnostic
    from bindsmith.verify.report import Finding, Tally, Verification

__all__ = [
    "BindsmithError",
    "Change",
    "Diagnostic",
    "Finding",
    "Report",
    "Result",
    "Skipped",
    "Tally",
    "Verification",
    "diff",
    "generate",
    "import_api",
    "schema",
    "show",
    "suggest",
    "verify",
]

_HOMES = {
    "BindsmithError": "model.diagnostics",
    "Change": "diff.report",
    "Diagnostic": "model.diagnostics",
    "Finding": "verify.report",
    "Report": "diff.report",
    "Result": "commands.result",
    "Skipped": "model.api",
    "Tally": "verify.report",
    "Verification": "verify.report",
}


class _Package(ModuleType):
    def __getattr__(self, name: str) -> object:
        # Imported on first use, so that `--help` loads none of it.
        if name not in __all__:
            raise AttributeError(f"module 'bindsmith' has no attribute {name!r}")
        home = _HOMES.get(name, f"commands.{name}")
        return getattr(import_module(f"bindsmith.{home}"), name)

    def __setattr__(self, name: str, value: object) -> None:
        # Importing the subpackage `diff` must not hide the function of that name.
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *__all__})


sys.modules[__name__].__class__ = _Package
