"""The state that the parts of the reader share while they read one target."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple, TypedDict, cast

from msgspec import Struct

from bindsmith.model.api import Com, Skipped
from bindsmith.model.diagnostics import Place
from bindsmith.model.items import Item
from bindsmith.model.targets import Target
from bindsmith.readers.c_header.clang_enums import Decl
from bindsmith.readers.c_header.comments import deprecation_of, doc_of
from bindsmith.readers.c_header.cursors import name_of
from bindsmith.readers.c_header.ignored import Ignored
from bindsmith.readers.c_header.libclang import Cursor, clang
from bindsmith.readers.c_header.names import Names
from bindsmith.readers.c_header.options import Options
from bindsmith.readers.c_header.unit import HeaderFile, Unit, place_in


class Inexpressible(Exception):
    """The model cannot express this declaration. The argument is the reason."""


class Use(Struct, frozen=True):
    """Where a type is written."""

    #: What to call the type if it has no name.
    name: str
    #: The declaration, whose children name the parameters of its function types.
    cursor: Cursor | None = None
    #: How many of those parameters, counted from the end, belong to enclosing function types.
    taken: int = 0


class Wanted(NamedTuple):
    """A type that has been given its name, and is still to be read."""

    cursor: Cursor
    name: str
    #: Empty for a type that C gives no name.
    c_spelling: str


class Description(TypedDict):
    doc: str
    deprecated: str | None
    place: Place


class Scope:
    def __init__(
        self,
        unit: Unit,
        target: Target,
        ignored: Ignored,
        long_double_digits: float | None,
    ) -> None:
        self.unit, self.target, self.ignored = unit, target, ignored
        self.options = Options(unit.arguments, target)
        self.is_cpp = unit.arguments[1] == "c++"
        self.names = Names()
        self.items: list[Item] = []
        self.skipped: list[Skipped] = []
        self.com: Com = "target"
        #: The types still to be read. Recursion would overflow on a long chain of types.
        self.wanted: deque[Wanted] = deque()
        self.typedefs: dict[str, Cursor] = {}
        #: The names of the function-like macros.
        self.macros: set[str] = set()
        #: The records in which bytes replace a member. Passing one by value would be wrong.
        self.inexact: set[str] = set()
        #: The names of the types that gcc lays out differently, by their declarations' identities.
        self.disputed: dict[int, str] = {}
        #: Whether any typedef or field has attributes, which may move fields.
        self.has_attributes = False
        #: Whether the library's headers may test for MSVC or MinGW.
        self.asks_for_toolchain = False
        #: The bits of precision that clang gives a `long double`.
        self.long_double_digits = long_double_digits
        self._all_comments = "-fparse-all-comments" in unit.arguments
        #: Caches of each declaration's name and position, by its identity.
        self._spellings: dict[int, str] = {}
        self._places: dict[int, Place] = {}

    def skip(self, name: str, reason: object) -> None:
        self.skipped.append(Skipped(name, str(reason)))

    def attempt(self, name: str, read: Callable[[], object]) -> None:
        try:
            read()
        except Inexpressible as reason:
            self.skip(name, reason)

    def name_of(self, declaration: Cursor) -> str:
        """A cached `cursors.name_of`, for a declaration that is met several times."""
        name = self._spellings.get(declaration.identity)
        if name is None:
            name = self._spellings[declaration.identity] = name_of(declaration)
        return name

    def place_of(self, declaration: Cursor) -> Place:
        place = self._places.get(declaration.identity)
        if place is None:
            place = place_in(*self.unit.where(declaration))
            self._places[declaration.identity] = place
        return place

    def file_of(self, declaration: Cursor) -> HeaderFile:
        return cast(HeaderFile, self.place_of(declaration).source)

    def has_docs(self, declaration: Cursor) -> bool:
        """Whether a declaration or its members may have comments that are documentation."""
        return self._all_comments or self.file_of(declaration).has_docs

    def describe(self, cursor: Cursor) -> Description:
        """The attributes that every item has, as keyword arguments."""
        return {
            "doc": doc_of(cursor) if self.has_docs(cursor) else "",
            "deprecated": deprecation_of(cursor),
            "place": self.place_of(cursor),
        }

    def qualified(self, cursor: Cursor, name: str) -> str:
        """How code outside any namespace refers to a declaration."""
        while self.is_cpp:
            cursor = clang.getCursorSemanticParent(cursor)
            if cursor.kind not in (Decl.NAMESPACE, Decl.LINKAGE, *Decl.TAGS):
                break
            if cursor.kind != Decl.LINKAGE and not clang.Cursor_isAnonymous(cursor):
                name = f"{name_of(cursor)}::{name}"
        return name
