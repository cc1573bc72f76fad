"""Memory that a library has mapped for its caller."""

from __future__ import annotations

import sys
from ctypes import c_uint8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Mapped(int):
    """The address of mapped memory. Neither it nor its views may be used once that is unmapped."""

    #: How many bytes are mapped, or None if the call did not say.
    size: int | None = None

    def view(self, size: int | None = None, offset: int = 0) -> memoryview:
        """The bytes themselves, from an offset to the end unless a size is given."""
        if size is None:
            if self.size is None:
                raise ValueError("the size of this mapping is not known, so give one")
            size = max(self.size - offset, 0)
        end = sys.maxsize if self.size is None else self.size
        if size < 0 or not 0 <= offset <= end - size:
            raise ValueError(f"{size} bytes at {offset} are outside this mapping")
        return memoryview((c_uint8 * size).from_address(self + offset)).cast("B")

    def read(self, size: int | None = None, offset: int = 0) -> bytes:
        """A copy of the bytes."""
        return self.view(size, offset).tobytes()

    def write(self, data: Any, offset: int = 0) -> None:
        """Copy in the bytes of a buffer, such as an `array`, a NumPy array or a struct."""
        source = memoryview(data)
        self.view(source.nbytes, offset)[:] = source.tobytes()

    def __repr__(self) -> str:
        size = "" if self.size is None else f" {self.size} bytes"
        return f"<Mapped{size} at {int(self):#x}>"


def mapped(room: Any, size: int) -> Any:
    """What a call has left in a room. A size that no memory can have means an unknown one."""
    if not room.value:
        return None
    made = Mapped(room.value)
    made.size = size if 0 <= size <= sys.maxsize and size != 2**32 - 1 else None
    return made
