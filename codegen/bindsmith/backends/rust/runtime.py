"""Lists the runtime's source files, and tracks which of them a crate uses."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from bindsmith.backends.rust.names import ModuleNames
from bindsmith.model.api import Com
from bindsmith.passes.conventions import method_convention


class Piece(Struct, frozen=True):
    """A file of `templates/rust/runtime`."""

    name: str
    #: The names that the crate's root re-exports, unless the API has the same name.
    exports: tuple[str, ...] = ()
    #: The other names that generated code may use.
    helpers: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    has_macros: bool = False
    #: The Cargo feature that enables it.
    feature: str = ""
    #: Whether it depends on the target, and so is a template in `templates/rust/target`.
    is_by_target: bool = False

    @property
    def cfg(self) -> str:
        return self.feature and f'feature = "{self.feature}"'


class Reexports(Struct, frozen=True):
    """Names of the runtime, for one `pub use`."""

    cfg: str
    names: list[str]
    #: The crate whose runtime has them, if not this one.
    crate: str = ""


#: A piece that defines macros must come before the pieces that use them.
_PIECES = (
    Piece("convention_microsoft", has_macros=True, is_by_target=True),
    Piece("convention_system", has_macros=True),
    Piece("interfaces", has_macros=True),
    Piece("results", needs=("homes",), has_macros=True),
    Piece("slots", needs=("pointers",), has_macros=True, feature="implement"),
    Piece("arguments", helpers=("length", "or_null", "or_null_mut")),
    Piece("arrays", ("Array",), ("Allocation",), ("counts",)),
    Piece("atomics", ("AtomicF32", "AtomicF64", "AtomicOf")),
    Piece("bits", ("Bits",)),
    Piece("buffer", helpers=("addresses",), needs=("system",)),
    Piece("boxed"),
    Piece("chains", ("Extends",), ("prepend",)),
    Piece(
        "closures",
        (),
        ("Exclusive", "Reentrant", "Unguarded"),
        ("pointers", "text_lists"),
    ),
    Piece(
        "com",
        ("IUnknown", "IUnknown_Vtbl", "Interface"),
        ("SharedIid",),
        needs=("guid", "hresult", "interfaces", "object", "slots", "common_slots"),
    ),
    Piece("common_slots", feature="implement"),
    Piece("comparisons", has_macros=True),
    Piece("complex", ("Complex",)),
    Piece("counted_text", needs=("owned", "text"), has_macros=True),
    Piece("counts", ("ArrayError",), ("Count",)),
    Piece("cpu", helpers=("Cpu",), needs=("counts",)),
    Piece("cursors"),
    Piece("dynamic", needs=("system",), has_macros=True, feature="dynamic"),
    Piece("enums", has_macros=True),
    Piece("guid", ("GUID",)),
    Piece("handles", ("Borrowed", "Child", "Lend"), ("Object",), ("buffer", "owned")),
    Piece("heap", needs=("system",)),
    Piece("held", helpers=("Held",)),
    Piece("homes", needs=("heap",)),
    Piece("hresult", ("Error", "HRESULT", "Result"), needs=("results", "standard")),
    Piece("ids", ("TextOrId",), ("Name",), ("text",)),
    Piece("items", helpers=("OwnedSlice", "Vec")),
    Piece("kept", helpers=("Once",), needs=("closures", "tickets")),
    Piece("layout", needs=("known_targets",), has_macros=True),
    Piece("known_targets", has_macros=True, is_by_target=True),
    Piece("locks", helpers=("Locked",), needs=("closures",)),
    Piece("long_double", ("LongDouble",), is_by_target=True),
    Piece("memory", ("slice_at",)),
    Piece(
        "object",
        ("implement", "implement_local", "implement_shared", "implement_shared_local"),
        ("ImplementedBy", "value_of"),
        feature="implement",
    ),
    Piece("owned", ("Owned",), ("Closable", "Keeper", "UsableAs")),
    Piece("padding", ("Padding",)),
    Piece("paths", ("AsText",), needs=("standard",)),
    Piece("pointers"),
    Piece("scoped", helpers=("Scoped",), needs=("owned",)),
    Piece("standard", feature="std"),
    Piece("status", ("StatusError",), needs=("results", "standard"), has_macros=True),
    Piece("system"),
    Piece("tags", has_macros=True),
    Piece("text", ("Text",), ("encode",), ("arguments", "buffer", "paths")),
    Piece("text_fields", helpers=("TextError",), needs=("text",)),
    Piece("text_lists", ("CStrRef",)),
    Piece("tickets", needs=("homes", "locks")),
    Piece("unaligned", ("Unaligned",)),
    Piece("va_list", ("VaList",), is_by_target=True),
    Piece("variants", ("CaseError", "Value", "Variant"), ("Writable",), ("text",)),
    Piece("vector", ("Vector",), is_by_target=True),
    Piece("volatile", ("Volatile",)),
    Piece("wchar", ("wchar_t",), is_by_target=True),
)
FEATURES = ("dynamic", "implement", "std")
ROOT_EXPORTS = frozenset(name for piece in _PIECES for name in piece.exports)
_BY_NAME = {piece.name: piece for piece in _PIECES}
_BY_ITEM = {name: p for p in _PIECES for name in (*p.exports, *p.helpers)}


class Runtime:
    def __init__(self, root: ModuleNames, com: Com, shared: Mapping[str, str]) -> None:
        """`shared` maps each piece that comes from another crate to that crate's name."""
        self._root = root
        self._convention = f"convention_{method_convention(com)}"
        self._shared = shared
        self.used: set[str] = set()

    def use(self, piece: str) -> None:
        if piece not in self.used:
            self.used.add(piece)
            for needed in _BY_NAME[piece].needs:
                self.use(needed)
            if piece == "com":
                self.use(self._convention)

    def use_all(self, pieces: Iterable[str]) -> None:
        for piece in pieces:
            self.use(piece)

    def path(self, module: str, name: str) -> str:
        """How `module` refers to an item of the runtime."""
        if name in _BY_ITEM[name].helpers or not self._is_exported(name):
            return f"crate::runtime::{name}"
        return f"crate::{name}" if module else name

    def used_path(self, module: str, name: str) -> str:
        """Like `path`, but also records that the crate needs the item."""
        self.use(_BY_ITEM[name].name)
        return self.path(module, name)

    def pieces(self) -> list[Piece]:
        """The pieces whose files go into this crate."""
        return [piece for piece in self._all() if piece.name not in self._shared]

    def borrowed(self) -> list[Reexports]:
        """The pieces that another crate holds."""
        return [
            Reexports(
                piece.cfg, [*piece.exports, *piece.helpers], self._shared[piece.name]
            )
            for piece in self._all()
            if piece.name in self._shared
        ]

    def features(self) -> list[str]:
        return sorted({piece.feature for piece in self._all() if piece.feature})

    def exports(self) -> list[Reexports]:
        """The runtime's names that the crate's root re-exports."""
        found: dict[str, list[str]] = {}
        for piece in self._all():
            for name in filter(self._is_exported, piece.exports):
                found.setdefault(piece.cfg, []).append(name)
        return [
            Reexports(condition, sorted(names))
            for condition, names in sorted(found.items())
        ]

    def _all(self) -> list[Piece]:
        return [piece for piece in _PIECES if piece.name in self.used]

    def _is_exported(self, name: str) -> bool:
        return not (self._root.has_type(name) or self._root.has_value(name))
