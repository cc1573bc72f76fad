"""Bindsmith: describe a native API once, and generate bindings for several languages."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bindsmith.commands.generate import generate
    from bindsmith.commands.import_api import import_api
    from bindsmith.commands.result import Result
    from bindsmith.commands.show import show
    from bindsmith.model.diagnostics import BindsmithError

__all__ = ["BindsmithError", "Result", "generate", "import_api", "show"]

_HOMES = {"BindsmithError": "model.diagnostics", "Result": "commands.result"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Imported on first use, so that `--help` loads none of it.
        if name not in __all__:
            raise AttributeError(f"module 'bindsmith' has no attribute {name!r}")
        home = _HOMES.get(name, f"commands.{name}")
        return getattr(import_module(f"bindsmith.{home}"), name)
