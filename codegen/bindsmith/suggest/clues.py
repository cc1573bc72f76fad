"""What the rules read in a declaration: its types, the words of its names, and its comment."""

import re

from bindsmith.backends.cases import pascal, snake
from bindsmith.model.api import Api
from bindsmith.model.index import Index
from bindsmith.model.items import (
    Callback,
    Declarator,
    Function,
    Opaque,
    Record,
    Routine,
)
from bindsmith.model.types import INTEGERS, VOID, Pointer, Primitive, Type
from bindsmith.model.walk import of_kinds

_TAG = r"[@\\]"


class Clues:
    def __init__(self, api: Api) -> None:
        self.api, self.index = api, Index(api.items)
        #: One definition of each function is enough, because an edit applies to them all.
        functions = {f.name: f for f in of_kinds(api.items, [Function])}.values()
        #: Functions with a body are left out. They inherit the keys of the functions
        #: that they call.
        self.functions = [f for f in functions if f.body is None]
        self.callbacks = list(
            {c.name: c for c in of_kinds(api.items, [Callback])}.values()
        )
        self._taken = {item.name for item in api.items}

    def new_name(self, wanted: str, suffix: str) -> str:
        """A name for a new item, in the style of a class."""
        name = pascal(wanted)
        while name in self._taken:
            name += suffix
        self._taken.add(name)
        return name

    def pointer(self, type_: Type) -> Pointer | None:
        behind = self.index.unalias(type_)
        return behind if type(behind) is Pointer else None

    def pointee(self, type_: Type) -> Record | Opaque | None:
        """The record or the opaque type that a pointer leads to."""
        pointer = self.pointer(type_)
        item = pointer and self.index.item_behind(pointer.target)
        return item if isinstance(item, Record | Opaque) else None

    def points_at(self, type_: Type, *names: str) -> bool:
        pointer = self.pointer(type_)
        return bool(pointer and str(self.index.unalias(pointer.target)) in names)

    def is_text(self, type_: Type) -> bool:
        """Whether a type is constant text.

        A typedef counts only if its name says so, as `LPCSTR` does.
        """
        pointer = self.pointer(type_)
        if not pointer or (pointer is not type_ and "str" not in str(type_).lower()):
            return False
        return pointer.const and self.points_at(type_, "char", "wchar")

    def is_untyped(self, type_: Type) -> bool:
        pointer = self.pointer(type_)
        return bool(pointer and not pointer.const and self.points_at(type_, str(VOID)))

    def is_integer(self, type_: Type) -> bool:
        behind = self.index.unalias(type_)
        return type(behind) is Primitive and behind.name in INTEGERS


def words(name: str) -> list[str]:
    return snake(name).split("_")


def shared_prefix(names: list[str]) -> str:
    """What all the names start with, up to an underscore."""
    prefix = names[0][: names[0].rfind("_") + 1]
    while not all(name.startswith(prefix) for name in names):
        prefix = prefix[: prefix.rfind("_", 0, -1) + 1]
    return prefix


def said_of(declarator: Declarator, routine: Routine) -> str:
    """What the comments say of a parameter, on one line."""
    tag = rf"param(?:\s*\[[^]]*\])?\s+{re.escape(declarator.name)}\b"
    return " ".join((declarator.doc, _tagged(tag, routine.doc))).strip()


def said_of_result(routine: Routine) -> str:
    return _tagged(r"returns?\b:?", routine.doc)


def _tagged(tag: str, doc: str) -> str:
    found = re.search(rf"{_TAG}{tag}(.*?)(?=\n\s*{_TAG}\w|\n\n|\Z)", doc, re.DOTALL)
    return " ".join(found[1].split()) if found else ""
