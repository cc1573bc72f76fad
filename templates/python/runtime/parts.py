"""Lazy loading. A module's items are defined in parts, each imported on first use.

Records may point at each other in cycles, across parts and modules. So a record's class
exists as soon as its part is imported, and gets its fields before a user first sees it.
"""

from __future__ import annotations

import sys
from _thread import RLock
from importlib import import_module
from types import ModuleType

from .rows import IS_ONLY_FOR_ROWS
from .target import IS_KNOWN, TARGET, matches, refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_lock = RLock()
#: Items that others refer to, and that must be complete before `_lock` is released.
_waiting: list[Any] = []
_is_busy = False


class _Incomplete(Exception):
    """Interrupts the completion of one item until another is complete.

    This takes the place of recursion, since a chain of types may be of any length.
    """


def is_complete(item: Any) -> bool:
    return getattr(item, "_is_complete_", True) is not False


def complete(item: Any) -> None:
    """Finish an item that has a `_complete_` method, and all that it refers to."""
    global _is_busy
    with _lock:
        if _is_busy:
            if not is_complete(item):
                raise _Incomplete(item)
            return
        _is_busy = True
        try:
            _finish(item)
            while _waiting:
                _finish(_waiting.pop())
        finally:
            _is_busy = False


def complete_soon(record: Any) -> None:
    """Finish a record now. During another item's completion, finish it before that returns."""
    with _lock:
        if _is_busy:
            _waiting.append(record)
        else:
            complete(record)


def _finish(item: Any) -> None:
    stack = [item]
    while stack:
        try:
            if not is_complete(stack[-1]):
                stack[-1]._complete_()
            stack.pop()
        except _Incomplete as needed:
            stack.append(needed.args[0])


class _Deferred:
    def __init__(self, make: Callable[[], Any]) -> None:
        self._make, self._is_complete_ = make, False

    def _complete_(self) -> None:
        self._value = self._make()
        self._is_complete_ = True

    def get(self) -> Any:
        complete(self)
        return self._value


def deferred(make: Callable[[], Any]) -> Any:
    """An item that is made when its module is first asked for it."""
    return _Deferred(make)


class _Fresh(_Deferred):
    def get(self) -> Any:
        return type(value := super().get()).from_buffer_copy(value)


def fresh(make: Callable[[], Any]) -> Any:
    """A constant record or array. Each use gets a new copy, since users go on to change it."""
    return _Fresh(make)


def later(make: Callable[[], Any]) -> Any:
    """Wrap a function that refers to items which may not exist yet, as a static method."""
    return staticmethod(make)


class _WithVariables(ModuleType):
    """A module in which assigning to a library's variable writes to it."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self._parts._unstarred:
            super().__setattr__(name, value)
        elif value is not (variable := getattr(self, name)):
            if not hasattr(variable, "_is_variable_"):
                raise AttributeError(
                    f"cannot replace {name}: set its fields or elements"
                )
            variable.value = value


class Parts:
    """The index of a module's names. `children` are its submodules."""

    def __init__(self, module: str, children: Sequence[str] = ()) -> None:
        self._module, self._children = module, children
        #: The part that defines each name, and its name there where that differs.
        self._parts: dict[str, str] = {}
        self._originals: dict[str, str] = {}
        self._raw = ""
        self._unstarred: set[str] = set()
        self._on_other_targets: set[str] = set()

    def add(self, part: str, names: str, on: str = "", starred: bool = True) -> None:
        """Register a part's names. `on` has its targets. `import *` skips names not `starred`."""
        if not matches(on):
            self._on_other_targets.update(names.split())
            return
        self._parts.update(dict.fromkeys(names.split(), part))
        if not starred:
            self._unstarred.update(names.split())
            sys.modules[self._module].__class__ = _WithVariables

    def offer(self, name: str, submodule: str, original: str) -> None:
        """Re-export an item of a submodule under this name."""
        self._parts[name], self._originals[name] = submodule, original

    def offer_raw(self, name: str) -> None:
        """Name the attribute that holds the module's raw functions."""
        self._raw = name

    def load(self, name: str) -> Any:
        """The module's `__getattr__`."""
        if name in self._parts:
            return self._item(name)
        if name in self._children:
            return import_module(f"{self._module}.{name}")
        if name == self._raw:
            functions = import_module(".functions", __package__)
            raw = functions.RawFunctions(self)
            return vars(sys.modules[self._module]).setdefault(name, raw)
        if name == "__all__":
            return sorted(self._parts.keys() - self._unstarred)
        if not IS_KNOWN and name in self._on_other_targets:
            raise refusal(name)
        where = f" on {TARGET}" if name in self._on_other_targets else ""
        raise AttributeError(
            f"module {self._module!r} has no attribute {name!r}{where}"
        )

    def names(self) -> list[str]:
        """The module's `__dir__`."""
        return sorted(
            {*self._parts, *self._children, self._raw, "__doc__", "__name__"} - {""}
        )

    def definition(self, name: str) -> Any:
        """The original definition of a name, even if the module's attribute was since replaced."""
        if name not in self._parts:
            return None
        if IS_ONLY_FOR_ROWS and not IS_KNOWN and name not in self._originals:
            raise refusal(name)
        part = import_module(f"{self._module}.{self._parts[name]}")
        return getattr(part, self._originals.get(name, name))

    def _item(self, name: str) -> Any:
        item = self.definition(name)
        with _lock:
            if isinstance(item, _Fresh):
                return item.get()
            if isinstance(item, _Deferred):
                item = item.get()
            if not is_complete(item):
                complete_soon(item)
            if not _is_busy:
                vars(sys.modules[self._module])[name] = item
        return item
