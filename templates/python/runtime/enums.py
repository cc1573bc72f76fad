"""Open enums: integers that know their names."""

from __future__ import annotations

from types import MappingProxyType

from .ctype import unmangled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any, ClassVar, TypeVar

    E = TypeVar("E")
    F = TypeVar("F", bound="Flags")


class _EnumType(type):
    """The metaclass that lists a type's enumerators, as the standard library's enums do."""

    _names_: dict[int, str]

    @property
    def __members__(cls: type[E]) -> Mapping[str, E]:
        """Every enumerator by name, with those that repeat a value."""
        pairs = (item for base in cls.__mro__ for item in vars(base).items())
        found: Any = {name: value for name, value in pairs if isinstance(value, Enum)}
        return MappingProxyType(found)

    def __getitem__(cls: type[E], name: str) -> E:
        if not isinstance(found := getattr(cls, name, None), Enum):
            raise KeyError(name)
        return found  # type: ignore[return-value]

    def __iter__(cls: type[E]) -> Iterator[E]:
        return iter(_listed(cls))

    def __reversed__(cls: type[E]) -> Iterator[E]:
        return iter(_listed(cls)[::-1])

    def __len__(cls) -> int:
        return len(_listed(cls))

    def __contains__(cls, value: object) -> bool:
        return isinstance(value, int) and value in cls._names_

    def __bool__(cls) -> bool:
        return True


def _listed(kind: Any) -> list[Any]:
    """The first enumerator of each value. For flags, only those of a single bit."""
    found = [getattr(kind, name) for name in kind._names_.values()]
    if not issubclass(kind, Flags):
        return found
    # The subtraction wraps in the storage type, since the top bit may be a sign.
    return [bit for bit in found if bit and not bit & kind._type_(bit - 1).value]


class Enumerator:
    """Declares a named value in the body of an enum."""

    def __init__(self, value: int) -> None:
        self.value = value

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: type[E]) -> E: ...


class Enum(int, metaclass=_EnumType):
    """An enum that can hold any integer. `_type_` is the ctypes type that stores it."""

    _type_: ClassVar[Any]
    _names_: ClassVar[dict[int, str]] = {}

    def __init_subclass__(cls) -> None:
        declared = {k: v for k, v in vars(cls).items() if isinstance(v, Enumerator)}
        cls._names_ = dict(cls._names_)
        for key, enumerator in declared.items():
            name = unmangled(key, cls.__name__)
            delattr(cls, key)
            setattr(cls, name, cls(enumerator.value))
            cls._names_.setdefault(enumerator.value, name)

    @property
    def name(self) -> str | None:
        """The first enumerator that has this value."""
        return self._names_.get(self)

    @property
    def value(self) -> int:
        return int(self)

    def __repr__(self) -> str:
        kind = type(self).__name__
        return f"{kind}.{self.name}" if self.name else f"{kind}({int(self)})"

    def __str__(self) -> str:
        return int.__repr__(self)


class Flags(Enum):
    def __or__(self: F, other: int) -> F:
        return type(self)(int(self) | int(other))

    def __and__(self: F, other: int) -> F:
        return type(self)(int(self) & int(other))

    def __xor__(self: F, other: int) -> F:
        return type(self)(int(self) ^ int(other))

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__

    def __invert__(self: F) -> F:
        return type(self)(self._type_(~int(self)).value)

    def __contains__(self, other: int) -> bool:
        return self & other == other

    def __repr__(self) -> str:
        if self.name or not self:
            return super().__repr__()
        kind, rest, parts = type(self).__name__, int(self), []
        for bits, name in self._names_.items():
            if bits and rest & bits == bits:
                parts.append(f"{kind}.{name}")
                rest &= ~bits
        return " | ".join([*parts, f"{kind}({rest:#x})"] if rest else parts)
