"""Globally unique identifiers."""

from __future__ import annotations

import ctypes


class GUID(ctypes.Structure):
    """A GUID. Make it from its text, with or without braces, or from a `uuid.UUID`."""

    __slots__ = ()
    _fields_ = (
        ("Data1", ctypes.c_uint32),
        ("Data2", ctypes.c_uint16),
        ("Data3", ctypes.c_uint16),
        ("Data4", ctypes.c_uint8 * 8),
    )

    def __init__(self, text: object = None) -> None:
        if text is None:
            return
        parts = str(text).strip("{}").split("-")
        if [len(part) for part in parts] != [8, 4, 4, 4, 12]:
            raise ValueError(f"{text!r} is not a GUID")
        numbers = (int(part, 16) for part in parts[:3])
        super().__init__(*numbers, tuple(bytes.fromhex(parts[3] + parts[4])))

    @classmethod
    def _from_(cls, value: object, name: str, none_too: bool = False) -> GUID | None:
        """Convert text, a `uuid.UUID` or another package's GUID. Returns None for anything else."""
        is_guid = hasattr(value, "Data4") or hasattr(value, "bytes_le")
        return cls(value) if is_guid or isinstance(value, str) else None

    def __reduce__(self) -> tuple[type[GUID], tuple[str]]:
        return GUID, (str(self),)

    def __str__(self) -> str:
        last = bytes(self.Data4).hex()
        first = f"{self.Data1:08x}-{self.Data2:04x}-{self.Data3:04x}"
        return f"{first}-{last[:4]}-{last[4:]}"

    def __repr__(self) -> str:
        return f"GUID('{self}')"

    def __eq__(self, other: object) -> bool:
        is_guid = hasattr(other, "Data4") or hasattr(other, "bytes_le")
        return is_guid and str(self) == str(other)

    def __hash__(self) -> int:
        # This is the hash of the `uuid.UUID` that it equals.
        return hash(int(str(self).replace("-", ""), 16))


class _StandIn(ctypes.Structure):
    _fields_ = tuple((name, ctypes.c_uint32) for name in "abcd")


GUID._stand_in_ = _StandIn  # type: ignore[attr-defined]
