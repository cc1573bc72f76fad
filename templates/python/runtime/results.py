"""The roles of what a call gives back."""

from __future__ import annotations

import ctypes
import os
import sys
from ctypes import c_char_p, c_void_p, c_wchar_p

from .convert import boxed
from .ctype import (
    POINTERS,
    address_of,
    ctype,
    is_enum,
    is_record,
    pointer,
    pointer_at,
    sized,
)
from .signatures import result_carrier
from .text import read_text
from .wrappers import Role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .wrappers import Source


class _Given(Role):
    """`text` is the unit of text that is copied. `owner` makes the value the user's.

    It is not the user's if it equals the argument at the position `same_as`.
    """

    is_taken, is_given = False, True

    def __init__(self, type_: Any, text: Any, owner: Any, same_as: int | None) -> None:
        self._text, self._owner, self._same_as = text, owner, same_as
        # ctypes would copy such text, and lose the address that is to be freed.
        if (text or owner) and type_ in (c_char_p, c_wchar_p):
            self._type = pointer(ctypes.c_char if type_ is c_char_p else ctypes.c_wchar)
        else:
            self._type = type_

    def _finished(self, source: Source, value: str) -> tuple[str, bool]:
        if self._same_as is not None:
            value += f", {source.roles[self._same_as].local(self._same_as)}"
        if self._text:
            return f"{source.known(self._copy_text)}({value})", False
        if self._owner:
            return f"{source.known(self._owner.own)}({value})", False
        return value, True

    def _copy_text(self, start: Any, argument: Any = None) -> str | None:
        text = read_text(address_of(start), self._text)
        if self._owner:
            self._owner.own(start, argument).close()
        return text

    def deliver(self, result: Any, room: Any, call: Any) -> Any:
        if self._owner and isinstance(result, (str, bytes)):
            raise TypeError("the caller frees this result: give its address")
        if self._owner and room and hasattr(result, "_is_owned_"):
            call.grants.append(result.detach)
        stored = ctype(self._type)
        if result is None and not issubclass(stored, POINTERS):
            raise TypeError(f"{call.title} gave no {self.name or 'result'}")
        if isinstance(result, int) and issubclass(stored, POINTERS):
            return pointer_at(stored, result)
        return boxed(stored, result)


class Result(_Given):
    """An `out` parameter. It is reset if the call returns one of `undefined_if`."""

    def __init__(
        self,
        name: str,
        type_: Any,
        optional: bool = False,
        text: Any = None,
        owner: Any = None,
        same_as: int | None = None,
        undefined_if: Sequence[int] = (),
    ) -> None:
        super().__init__(type_, text, owner, same_as)
        self.name, self.ctype, self.optional = name, pointer(type_), optional
        self._undefined_if = undefined_if

    def write(self, source: Source, position: int) -> None:
        value = room = f"_{position}"
        stored = self.ctype._type_
        kind = source.known(stored)
        # The constructor of a record without defaults has nothing to add to zeroes.
        made = (
            f"{source.known(stored.__new__)}({kind})"
            if is_record(stored) and not getattr(sized(stored), "_defaults_", None)
            else f"{kind}()"
        )
        if self._owner and self._owner.unset:
            unset = self._owner.unset
            start = (
                pointer_at(stored, unset)
                if issubclass(stored, POINTERS)
                else stored(unset)
            )
            made = f"{kind}.from_buffer_copy({source.known(start)})"
        source.before.append(f"{room} = {made}")
        source.passed.append(f"{source.known(ctypes.byref)}({room})")
        if self._undefined_if:
            code = ctype(source.roles[-1].ctype)
            values = source.known([code(each).value for each in self._undefined_if])
            source.after.append(f"if _r in {values}: {room} = {made}")
        if is_enum(self._type):
            value = f"{source.known(self._type)}({room}.value)"
        elif stored is not self._type:
            value = f"{source.known(self._type)}.from_buffer({room})"
        elif issubclass(stored, ctypes._SimpleCData):
            value = f"{room}.value"
        source.results.append(self._finished(source, value))


class Returns(_Given):
    """With `fails_with`, those values raise the thread's last error."""

    def __init__(
        self,
        type_: Any,
        kept: bool = True,
        fails_with: Sequence[int] = (),
        text: Any = None,
        owner: Any = None,
        same_as: int | None = None,
    ) -> None:
        super().__init__(type_, text, owner, same_as)
        # ctypes would read text at an address that only means failure.
        self._read_as = None
        if any(fails_with) and self._type in (c_char_p, c_wchar_p):
            self._read_as = self._type
            self._type = pointer(ctypes.c_char if type_ is c_char_p else ctypes.c_wchar)
        self.ctype, self._failures = self._type, fails_with
        self.is_given = kept and type_ is not None

    def write(self, source: Source, position: int) -> None:
        if self._failures:
            self._check(source)
        value = "_r"
        if self._read_as:
            value = f"{source.known(self._read_as)}.from_buffer_copy(_r).value"
        elif is_enum(self.ctype):
            value = f"{source.known(self.ctype)}(_r)"
        elif is_record(self.ctype) and issubclass(self.ctype, ctypes.Union):
            value = f"{source.known(self.ctype)}.from_buffer_copy(_r)"
        elif result_carrier(self.ctype) is not self.ctype:
            # Its stand-in has the same bytes, and this is quicker than a copy.
            source.after.append(f"_r.__class__ = {source.known(self.ctype)}")
        if self.is_given:
            source.results.insert(0, self._finished(source, value))

    def _check(self, source: Source) -> None:
        stored, value = ctype(self.ctype), "_r"
        if issubclass(stored, POINTERS):
            if stored is not c_void_p:
                value = f"{source.known(address_of)}(_r)"
            stored = c_void_p
        failures = tuple(stored(number).value for number in self._failures)
        condition = f"{value} in {source.known(failures)}"
        source.late.append(f"{source.known(_set_last_error)}(0)")
        if self.is_given:
            # Such a value may also be a true answer, which leaves no error.
            condition += f" and {source.known(_get_last_error)}()"
        source.fail_if(condition, _last_error)

    @staticmethod
    def failed(error: BaseException) -> None:
        if not isinstance(error, NotImplementedError):
            sys.excepthook(type(error), error, error.__traceback__)


if sys.platform == "win32":
    _get_last_error, _set_last_error = ctypes.get_last_error, ctypes.set_last_error
else:
    _get_last_error, _set_last_error = ctypes.get_errno, ctypes.set_errno


def _last_error(returned: object, call: str, results: tuple[Any, ...]) -> OSError:
    code = _get_last_error()
    if sys.platform == "win32":
        error = ctypes.WinError(code, f"{call}: {ctypes.FormatError(code)}")
    else:
        error = OSError(code, f"{call}: {os.strerror(code)}")
    vars(error)["results"] = results
    return error
