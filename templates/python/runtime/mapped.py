"""Memory that a library has mapped for its caller."""

from __future__ import annotations

import gc
import sys
from ctypes import c_uint8
from weakref import WeakSet

from .ctype import number_in
from .resources import lock, mappings, owner_with

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    #: A handle's destructor's symbol, or else the name of its type, and its number.
    Key = tuple[str, int]


class _Lifetime:
    """Whether a mapping is still there, and which views of it are alive."""

    def __init__(self, handle: Key | None = None, parent: Key | None = None) -> None:
        self.is_mapped = True
        self.views: WeakSet[_ViewToken] = WeakSet()
        self.handle, self.parent = handle, parent
        # This keeps the collector from freeing the handle while the mapping is in use.
        self._owner = handle and owner_with(*handle)


class _ViewToken:
    """Lives for as long as a view, or any cast, slice or NumPy array of that view."""

    def __init__(self, lifetime: _Lifetime) -> None:
        self._lifetime = lifetime
        with lock:
            if not lifetime.is_mapped:
                raise ValueError("this memory has been unmapped or freed")
            lifetime.views.add(self)


class _Mappings:
    """The mappings of one handle, and those of its children."""

    def __init__(self, key: Key) -> None:
        self._key = key
        self.lifetimes: WeakSet[_Lifetime] = WeakSet()

    def end(self, parent: Any = None) -> None:
        """End them all. Two parents may give their children the same number."""
        ending = [
            each
            for each in self.lifetimes
            if parent is None
            or each.handle != self._key
            or each.parent is None
            or each.parent[1] == number_in(parent)
        ]
        if any(each.views for each in ending):
            gc.collect()  # Only an unreachable cycle may be holding the view.
        if any(each.views for each in ending):
            raise BufferError(
                "this memory cannot be unmapped or freed while a view of it exists:"
                " release or delete each memoryview and NumPy array first"
            )
        for each in ending:
            each.is_mapped = False
            self.lifetimes.discard(each)
        if not self.lifetimes:
            mappings.pop(self._key, None)


class Mapped(int):
    """The address of mapped memory, with methods that check its size and its lifetime."""

    #: How many bytes are mapped, or None if the call did not say.
    size: int | None = None
    _lifetime: _Lifetime

    def view(self, size: int | None = None, offset: int = 0) -> memoryview:
        """The bytes themselves, from an offset to the end unless a size is given."""
        if size is None:
            if self.size is None:
                raise ValueError("the size of this mapping is not known, so give one")
            size = max(self.size - offset, 0)
        end = sys.maxsize if self.size is None else self.size
        if size < 0 or not 0 <= offset <= end - size:
            raise ValueError(f"{size} bytes at {offset} are outside this mapping")
        memory: Any = (c_uint8 * size).from_address(self + offset)
        memory._token_ = _ViewToken(self._lifetime)
        return memoryview(memory).cast("B")

    def read(self, size: int | None = None, offset: int = 0) -> bytes:
        """A copy of the bytes."""
        return self.view(size, offset).tobytes()

    def write(self, data: Any, offset: int = 0) -> None:
        """Copy in the bytes of a buffer, such as an `array`, a NumPy array or a struct."""
        source = memoryview(data)
        self.view(source.nbytes, offset)[:] = source.tobytes()

    def __deepcopy__(self, memo: object) -> Mapped:
        """A copy with a lifetime of its own would not notice the unmapping."""
        return self

    def __repr__(self) -> str:
        size = "" if self.size is None else f" {self.size} bytes"
        state = "" if self._lifetime.is_mapped else ", unmapped"
        return f"<Mapped{size} at {int(self):#x}{state}>"


def handle_key(value: Any, type_: Any, name: str, kind: str) -> Key:
    return kind, number_in(type_._convert_(value, name))


def new_mapping(room: Any, size: int, *keys: Key) -> Any:
    """The mapping that a call gave. `keys` are those of its handle and that one's parent.

    A size that no memory can have stands for an unknown size.
    """
    if not room.value:
        return None
    made = Mapped(room.value)
    made.size = size if 0 <= size <= sys.maxsize and size != 2**32 - 1 else None
    with lock:
        made._lifetime = _Lifetime(*keys)
        for key in keys:
            mappings.setdefault(key, _Mappings(key)).lifetimes.add(made._lifetime)
    return made


def unmap(handle: Key, parent: Key | None = None) -> None:
    """End a handle's mappings, before the call that unmaps or frees it."""
    with lock:
        if handle in mappings:
            mappings[handle].end(parent and parent[1])
