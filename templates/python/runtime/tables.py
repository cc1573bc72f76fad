"""Functions that a loader finds, in tables that belong to a handle."""

from __future__ import annotations

from _thread import RLock
from ctypes import c_char_p, c_void_p, sizeof
from functools import cached_property
from weakref import WeakValueDictionary

from .ctype import is_handle, number_in
from .functions import Function
from .library import LoadError
from .signatures import Signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

#: This lock guards changes to tables. A function that was already looked up needs no lock.
_lock = RLock()
_by_loader: dict[Function, Tables] = {}
#: The handle objects that were destroyed, by `id`. Their numbers would not do, since the
#: library may give those out again.
_destroyed: WeakValueDictionary[int, Any] = WeakValueDictionary()


def _first_word(handle: int) -> int:
    """The first word behind a dispatchable handle, which it shares with its owner and siblings."""
    return c_void_p.from_address(handle).value or 0


def _handle_in(argument: Any) -> Any:
    """The object that the user passed, which a `Handover` stands in for."""
    return argument if is_handle(type(argument)) else getattr(argument, "handle", None)


class Table:
    """The functions that have been looked up for one handle."""

    def __init__(self, owner: int, word: int | None) -> None:
        self.owner, self.word = owner, word
        #: Each cache that has one of its functions, with the key there.
        self.entries: list[tuple[dict[int, Any], int]] = []


class Tables:
    """The tables of one loader, by their owners and by those owners' first words."""

    def __init__(self, loader: Function) -> None:
        self.loader, self.owner_type = loader, loader.params[0].type
        self.by_owner: dict[int, Table] = {}
        self.by_word: dict[int, Table] = {}
        params = [self.owner_type, c_char_p]
        signature = Signature(c_void_p, params, loader._convention, keep_gil=True)
        self.find = signature.bind(loader.locate())

    def of_owner(self, owner: int, is_dispatchable: bool) -> Table:
        if owner not in self.by_owner:
            table = Table(owner, _first_word(owner) if is_dispatchable else None)
            self.by_owner[owner] = table
            if table.word is not None:
                self.by_word[table.word] = table
        return self.by_owner[owner]

    def unload(self, owner: int) -> None:
        if not (table := self.by_owner.pop(owner, None)):
            return
        for cache, key in table.entries:
            cache.pop(key, None)
        if table.word is not None and self.by_word.get(table.word) is table:
            del self.by_word[table.word]
            # Owners that begin with the same word have the same functions.
            for other in self.by_owner.values():
                if other.word == table.word:
                    self.by_word[table.word] = other


class TableFunction(Function):
    """A function in the table of its first argument, or of that handle's ancestor.

    A `child` finds the table by its first word, which a `dispatchable` owner has too. A
    function that `unloads` destroys the owner, whose value another may then get.
    """

    def __init__(
        self,
        *declaration: Any,
        loader: Callable[[], Function],
        dispatchable: bool = False,
        child: bool = False,
        unloads: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(*declaration, **options)
        self._loader, self._is_dispatchable = loader, dispatchable
        self._takes_child, self._unloads = child, unloads
        #: By the owner, or by a child's first word. Compiled calls read it too.
        self.addresses: dict[int, int] = {}

    @cached_property
    def _tables(self) -> Tables:
        with _lock:
            if (loader := self._loader()) not in _by_loader:
                _by_loader[loader] = Tables(loader)
            return _by_loader[loader]

    def locate(self) -> int:
        return 0

    def bind(self, params: Sequence[Any], last_error: bool) -> Any:
        bound: dict[int, Callable[..., Any]] = {}
        mask = (1 << 8 * sizeof(self.params[0].type)) - 1
        null = {each & mask for each in self.params[0].type._invalid_}
        null |= {0} if self._is_dispatchable else set()

        def call(*arguments: Any) -> Any:
            handle = number_in(arguments[0]) & mask
            if handle in null:
                return self._without_table()
            key = _first_word(handle) if self._takes_child else handle
            if (address := self.addresses.get(key)) is None:
                if id(_handle_in(arguments[0])) in _destroyed:
                    raise ValueError(f"{self.params[0].name} has been destroyed")
                address = self._look_up(key)
            if address not in bound:
                bound[address] = self.bind_at(address, params, last_error)
            if not self._unloads:
                return bound[address](*arguments)
            # Another thread may get the handle's value before this call returns.
            with _lock:
                self._tables.unload(handle)
                if is_handle(type(given := _handle_in(arguments[0]))):
                    _destroyed[id(given)] = given
            return bound[address](*arguments)

        return call

    def _without_table(self) -> None:
        """Handle a null first argument: destroying it does nothing, and any other call raises."""
        if not (self._unloads and self.returns.type is None):
            first = self.params[0]
            raise ValueError(f"{first.name} is not a valid {first.type.__name__}")

    def _look_up(self, key: int) -> int:
        tables = self._tables
        owner = tables.owner_type.__name__
        with _lock:
            if not self._takes_child:
                table = tables.of_owner(key, self._is_dispatchable)
            elif key in tables.by_word:
                table = tables.by_word[key]
            else:
                raise LoadError(
                    f"{self.symbol}: the {owner} of `{self.params[0].name}` is"
                    " destroyed, or no function of its table has been called on it yet"
                )
            address = number_in(tables.find(table.owner, self.symbol.encode()))
            if not address:
                raise LoadError(
                    f"{tables.loader.symbol} finds no {self.symbol} for this {owner}"
                )
            self.addresses[key] = address
            table.entries.append((self.addresses, key))
        return address
