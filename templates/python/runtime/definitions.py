"""A module's items, each built when it is first asked for.

So importing costs little, and modules may refer to each other in cycles.
"""

from __future__ import annotations

import sys
from _thread import RLock
from importlib import import_module

from .target import TARGET, matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Builder = Callable[..., Any]

_MAX_DEPTH = 40
_lock = RLock()
_modules: dict[str, Definitions] = {}
#: Steps that must run before the user sees what has been built.
_unfinished: list[Callable[[], object]] = []
_depth = 0


class _TooDeep(Exception):
    """Carries a step to the outermost one, which runs it first and starts again."""


def nested(step: Callable[[], Any], is_done: Callable[[], bool]) -> Any:
    """Run a step that may need others, to any depth. It must be safe to repeat."""
    global _depth
    with _lock:
        if _depth >= _MAX_DEPTH and not is_done():
            raise _TooDeep(step)
        _depth += 1
        try:
            return step() if _depth > 1 else _outermost(step)
        finally:
            _depth -= 1


def _outermost(step: Callable[[], Any]) -> Any:
    result = _run(step)
    while _unfinished:
        _run(_unfinished.pop())
    return result


def _run(step: Callable[[], Any]) -> Any:
    steps = [step]
    while steps:
        try:
            result = steps[-1]()
            steps.pop()
        except _TooDeep as deep:
            steps.append(deep.args[0])
    return result


def finish_later(step: Callable[[], object]) -> None:
    _unfinished.append(step)


class Entry:
    """How to build one item, and the item once it is built."""

    __slots__ = ("builder", "kind", "module", "name", "options", "value")
    builder: Builder
    value: Any

    def __init__(self, module: str, name: str, kind: Builder, options: Any) -> None:
        self.module = module
        self.name = name
        self.kind = kind
        self.options = options

    def __call__(self, builder: Builder) -> None:
        self.builder = builder

    def get(self) -> Any:
        return nested(self._build, lambda: hasattr(self, "value"))

    def _build(self) -> Any:
        if not hasattr(self, "value"):
            self.value = self.kind(self, **self.options)
        return self.value

    def namespace(self) -> dict[str, Any]:
        """What a class made from this entry starts with."""
        return {"__module__": self.module, "__doc__": self.builder.__doc__}


def same(item: Any) -> Any:
    """Lets a long name stand on a line of its own."""
    return item


def value(entry: Entry) -> Any:
    return entry.builder()


class Definitions:
    """Calling it gives a decorator, which registers the builder of an item."""

    def __init__(self, module: str, *children: str) -> None:
        self._module = module
        self._globals = vars(sys.modules[module])
        self._children = children
        self._constants: list[str] = []
        self._hidden: set[str] = set()
        self._elsewhere: set[str] = set()
        self._enumerators: dict[str, tuple[Entry, str]] = {}
        self._offered: dict[str, tuple[str, str]] = {}
        self.entries: dict[str, Entry] = {}
        self._globals.update(__getattr__=self._attribute, __dir__=self._dir)
        _modules[module] = self

    def __call__(
        self,
        kind: Builder,
        name: str,
        on: str = "",
        star: bool = True,
        **options: Any,
    ) -> Entry:
        """`on` names the item's targets. `star`: `import *` takes it."""
        entry = Entry(self._module, name, kind, options)
        if on and not matches(on):
            self._elsewhere.add(name)
            return entry
        self.entries[name] = entry
        if not star:
            self._hidden.add(name)
        if "members" in options:
            roots = options.get("roots", {})
            for member in options["members"]:
                if root := roots.get(member, member):
                    self._enumerators[root] = entry, member
        return entry

    def constants(self, values: dict[str, object], on: str = "") -> None:
        if matches(on):
            self._globals.update(values)
            self._constants += values
        else:
            self._elsewhere.update(values)

    def offer(self, child: str, names: dict[str, str]) -> None:
        """Names of a submodule, which is imported when one of them is needed."""
        self._offered.update((ours, (child, theirs)) for ours, theirs in names.items())

    def names(self, relative: str = ".") -> Any:
        """The items of a module, here or in another package, which is imported when one of them is needed."""
        return _Names(relative, self._module)

    def find(self, name: str) -> Any:
        if name in self.entries:
            return self.entries[name].get()
        if name in self._enumerators:
            entry, member = self._enumerators[name]
            return getattr(entry.get(), member)
        if name in self._offered:
            child, theirs = self._offered[name]
            return getattr(self.find(child), theirs)
        if name in self._children:
            return import_module(f"{self._module}.{name}")
        if name == "__all__":
            return sorted({*self._public()} - self._hidden - {*self._children})
        where = f" on {TARGET}" if name in self._elsewhere else ""
        raise AttributeError(
            f"module {self._module!r} has no attribute {name!r}{where}"
        )

    def _attribute(self, name: str) -> Any:
        found = self.find(name)
        if hasattr(found, "_complete_"):
            # A record whose layout is wrong fails every time, not only the first.
            found._complete_()
        self._globals[name] = found
        return found

    def _public(self) -> list[str]:
        own = [*self._constants, *self.entries, *self._enumerators]
        return [*own, *self._offered, *self._children]

    def _dir(self) -> list[str]:
        return sorted({*self._public(), "__doc__", "__name__"})


def entries_of(module: str) -> dict[str, Entry]:
    return _modules[module].entries


class _Names:
    def __init__(self, relative: str, origin: str) -> None:
        self.__where__ = relative, origin

    def __getattr__(self, name: str) -> Any:
        relative, origin = self.__where__
        if relative != ".":
            origin = import_module(relative, origin).__name__
        if origin not in _modules:
            return getattr(sys.modules[origin], name)
        return _modules[origin].find(name)
