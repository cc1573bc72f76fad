"""The hand-written support code, of which a crate gets only what it uses."""

from msgspec import Struct

from bindsmith.backends.rust.conditions import cfg
from bindsmith.backends.rust.names import ModuleNames
from bindsmith.model.api import Com


class Piece(Struct, frozen=True):
    """A file of `templates/rust/runtime`."""

    name: str
    #: Its types that are also at the crate's root, unless the API has such a name.
    exports: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    has_macros: bool = False
    has_items: bool = True
    #: The Cargo feature that it comes with.
    feature: str = ""

    @property
    def cfg(self) -> str:
        return cfg(self.feature and f'feature = "{self.feature}"')


_PIECES = (
    Piece("bits", ("Bits",)),
    Piece("com", ("IUnknown", "IUnknown_Vtbl", "Interface"), ("guid", "hresult"), True),
    Piece("complex", ("Complex",)),
    Piece("dynamic", has_macros=True, feature="dynamic"),
    Piece("enums", has_macros=True),
    Piece("guid", ("GUID",)),
    Piece("hresult", ("Error", "HRESULT", "Result")),
    Piece("layout", has_macros=True, has_items=False),
    Piece("long_double", ("LongDouble",)),
    Piece("padding", ("Padding",)),
    Piece("unaligned", ("Unaligned",)),
    Piece("unknown_microsoft"),
    Piece("unknown_system"),
    Piece("va_list", ("VaList",)),
    Piece("vector", ("Vector",)),
    Piece("wchar", ("wchar_t",)),
)
FEATURES = tuple(piece.feature for piece in _PIECES if piece.feature)
_BY_NAME = {piece.name: piece for piece in _PIECES}
_BY_EXPORT = {name: piece for piece in _PIECES for name in piece.exports}


class Runtime:
    def __init__(self, root: ModuleNames, com: Com) -> None:
        self._root = root
        self._unknown = "unknown_microsoft" if com == "microsoft" else "unknown_system"
        self._used: set[str] = set()

    def use(self, piece: str) -> None:
        self._used.update((piece, *_BY_NAME[piece].needs))
        if piece == "com":
            self._used.add(self._unknown)

    def path(self, name: str, module: str) -> str:
        """How `module` refers to a type of the runtime."""
        self.use(_BY_EXPORT[name].name)
        if not self._is_exported(name):
            return f"crate::runtime::{name}"
        return f"crate::{name}" if module else name

    def pieces(self) -> list[Piece]:
        return [piece for piece in _PIECES if piece.name in self._used]

    def features(self) -> list[str]:
        return [piece.feature for piece in self.pieces() if piece.feature]

    def exports(self) -> list[str]:
        names = (name for piece in self.pieces() for name in piece.exports)
        return sorted(filter(self._is_exported, names))

    def _is_exported(self, name: str) -> bool:
        return not (self._root.has_type(name) or self._root.has_value(name))
