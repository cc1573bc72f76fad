"""Bindsmith: describe a native API once, and generate bindings for several languages."""

from importlib import import_module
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

# Three subpackages are named like functions. Python binds a subpackage here only on its
# first import, so they are imported and unbound now. Their `__init__.py` holds no code.
for _name in ("diff", "suggest", "verify"):
    import_module(f"bindsmith.{_name}")
    del globals()[_name]


def __getattr__(name: str) -> object:
    # Each name is imported on first use, so that `--help` loads none of them.
    if name not in __all__:
        raise AttributeError(f"module 'bindsmith' has no attribute {name!r}")
    home = _HOMES.get(name, f"commands.{name}")
    return getattr(import_module(f"bindsmith.{home}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
