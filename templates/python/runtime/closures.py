"""Closures: Python functions that C calls with user data.

C gets one permanent thunk for each parameter, and a number as the user data. So a call
that comes too late finds no closure and is reported, where a pointer would have dangled.
"""

from __future__ import annotations

import ctypes
import sys
from contextlib import suppress
from ctypes import sizeof
from functools import cached_property, partial
from itertools import count
from operator import itemgetter
from weakref import ref

from .callback_errors import defer
from .callbacks import Results
from .ctype import is_record, mistyped, number_in
from .functions import Routine
from .memory import pointer_offsets
from .owners import borrowed, keep_until_closed
from .roles import Reference, Slice, Value
from .signatures import Signature
from .strings import read_text
from .upcalls import Upcall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

#: Every user data that is alive, by its number.
_known: dict[int, ref[UserData]] = {}
#: The user data that a handle keeps, as uncounted references. Weak references would not do:
#: the collector clears them before it finalizes anything, and C may call until the handle is
#: freed.
_held: dict[int, Any] = {}
#: The user data that only C refers to, and every thunk.
_kept: dict[int, UserData] = {}
_thunks: list[Any] = []
#: The user data that a later call replaces, by the parameter and the handle's number.
_latest: dict[Any, int] = {}
# C may call until the process ends, which is after this module has been emptied.
ctypes.pythonapi.Py_IncRef(ctypes.py_object((_known, _held, _kept, _thunks)))
#: Some libraries keep flags in the low bits of a pointer.
_numbers = count(0x10000, 16)
_SIGNED = ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64
_UNSIGNED = ctypes.c_uint8, ctypes.c_uint16, ctypes.c_uint32, ctypes.c_uint64
_NUMBERS = *_SIGNED, *_UNSIGNED, ctypes.c_float, ctypes.c_double


class UserData:
    """The closures that share one user data. Its number is 0 if they are all absent."""

    number = 0
    #: A weak reference to the resource of the handle that holds it.
    keeper: Any = None
    #: Its key in `_latest`.
    _latest_key: Any = None

    def __init__(self, lifetime: str, *functions: Any) -> None:
        self.lifetime, self.functions = lifetime, functions
        self.results = Results()
        self.has_run = self.has_failed = self._is_released = False
        if any(function is not None for function in functions):
            self.number = next(_numbers) & (256 ** sizeof(ctypes.c_void_p) - 1)
            self._register()

    def _register(self) -> None:
        _known[self.number] = ref(self, partial(_known.pop, self.number))

    def keep(self, handle: Any = None, destructor: str = "") -> None:
        """Keep the closures alive for C. `destructor` is the symbol that closes `handle`.

        While `handle` is open, only its owner refers to the closures, so the collector can
        free a cycle through them.
        """
        if not self.number:
            return
        if destructor and self.number not in _held:
            _held[self.number] = ctypes.py_object.from_buffer(ctypes.c_void_p(id(self)))
        if not (destructor and keep_until_closed(self, handle, destructor)):
            self.pin()
        elif self._is_released:
            self.release()

    def replace(self, parameter: str, handle: Any = 0) -> None:
        """Release what the last call gave through this parameter, for this handle."""
        key = parameter, number_in(handle)
        earlier = _user_data(_latest.pop(key, 0))
        if self.number:
            self._latest_key, _latest[key] = key, self.number
        if earlier is None:
            return
        # A handle that was given away keeps its closures, and another may have its number now.
        resource = earlier.keeper and earlier.keeper()
        if not earlier.keeper or (resource is not None and resource.is_open):
            earlier.release()

    def outlive_handle(self) -> None:
        """End the scope now that the handle is freed, unless C calls a destructor for it."""
        if self.lifetime == "handle":
            self.release()

    def __del__(self, held: Any = _held) -> None:
        if self.number in held:
            self.pin()

    def pin(self) -> None:
        _kept[self.number] = self
        self._register()
        # Another thread may have released it since the call returned.
        if self._is_released:
            self.release()

    def runs_here(self, get_frame: Any = sys._getframe) -> bool:
        """Whether C is calling one of the closures on this thread."""
        frame = get_frame()
        while frame is not None:
            is_answer = frame.f_code.co_name in ("answer", "_answer")
            if is_answer and frame.f_locals.get("user_data") is self:
                return True
            frame = frame.f_back
        return False

    def release(self) -> None:
        self._is_released = True
        if (cell := _held.pop(self.number, None)) is not None:
            # Another thread may be about to read it.
            cell.value = None
        _kept.pop(self.number, None)
        _known.pop(self.number, None)
        if _latest.get(self._latest_key) == self.number:
            _latest.pop(self._latest_key, None)
        if (resource := self.keeper and self.keeper()) is not None:
            resource.closures.pop(self.number, None)


def _user_data(number: int) -> UserData | None:
    if (weak := _known.get(number)) and (found := weak()):
        return found
    return None if (cell := _held.get(number)) is None else cell.value


class Carrier(Value):
    """The parameter in which the user data comes back."""

    is_taken = False


class CopiedReference(Reference):
    """A record that C only lends for reading arrives as a copy, if it has no pointers."""

    def receive(self, value: Any, call: Upcall) -> Any:
        lent = super().receive(value, call)
        if lent is None or not is_record(self.element) or pointer_offsets(self.element):
            return lent
        return self.element.from_buffer_copy(lent)


class CopiedSlice(Slice):
    """Elements that C only lends for reading arrive as `bytes` or as a list."""

    def receive(self, value: Any, call: Upcall) -> Any:
        lent = super().receive(value, call)
        if lent is None or isinstance(lent, memoryview):
            return lent if lent is None else bytes(lent)
        if is_record(self.element) and not pointer_offsets(self.element):
            return [self.element.from_buffer_copy(each) for each in lent]
        return list(lent)


class CountedText(Slice):
    """Text with a length. It ends early at a NUL."""

    def receive(self, value: Any, call: Upcall) -> Any:
        if (lent := super().receive(value, call)) is None:
            return None
        copy = ctypes.create_string_buffer(bytes(lent) + bytes(4))
        return read_text(ctypes.addressof(copy), self.element)


class Texts(Slice):
    """A list of texts such as `argv`, whose code units are of type `unit`."""

    def __init__(self, name: str, unit: Any, *rest: Any, **options: Any) -> None:
        super().__init__(name, ctypes.c_void_p, *rest, **options)
        self._unit = unit

    def receive(self, value: Any, call: Upcall) -> Any:
        if (addresses := super().receive(value, call)) is None:
            return None
        return [read_text(address, self._unit) for address in addresses]


class LentHandle(Value):
    """An object that counts as closed once the closure has returned."""

    def __init__(self, name: str, type_: Any, optional: bool = False) -> None:
        super().__init__(name, type_)
        self.optional = optional

    def receive(self, value: Any, call: Any) -> Any:
        handle = call.lend(value, self.type)
        return (handle or None) if self.optional else handle


class LentHandles(Slice):
    def receive(self, value: Any, call: Any) -> Any:
        if (handles := super().receive(value, call)) is None:
            return None
        return [call.lend(handle, self.element) for handle in handles]


class _ClosureCall(Upcall):
    _lent: Sequence[Any] = ()

    def lend(self, value: Any, type_: Any) -> Any:
        self._lent = [*self._lent, handle := borrowed(value, type_)]
        return handle

    def end_loans(self, arguments: Sequence[Any]) -> None:
        """Close the handles and views that C lent, since they may dangle after the call."""
        for handle in self._lent:
            with suppress(RuntimeError):
                handle.close()
        for view in arguments:
            if type(view) is memoryview:
                with suppress(BufferError):
                    view.release()

    def absent(self, param: Any) -> None:
        if not param.optional:
            raise ValueError(f"{self.title} was passed `{param.name}`, and it is null")

    def returned(self, result: Any) -> Any:
        return self.results.returned(
            result, self._returns.type, f"the result of {self.title}"
        )


class _Thunked(Routine):
    """A function pointer whose `_answer` gets C's arguments. It is made on first use."""

    _on_error: float = 0

    def __init__(self, declare: Callable[[], Sequence[Any]], convention: str) -> None:
        super().__init__(declare)
        self._convention = convention

    def _answer(self, *values: Any) -> Any:
        raise NotImplementedError

    def _entry(self) -> Callable[..., Any]:
        """What the thunk calls."""
        return self._answer

    @cached_property
    def address(self) -> int:
        types = [param.type for param in self.params]
        signature = Signature(self.returns.type, types, self._convention)
        _thunks.append(thunk := signature.implement(self._entry(), self._on_error))
        return number_in(thunk)

    @cached_property
    def _carrier(self) -> int:
        return next(n for n, each in enumerate(self.params) if type(each) is Carrier)


class Trampoline(_Thunked):
    """The function pointer that runs the closure at `position` in its user data.

    `getter` gives the `Function` that finds the user data. `reporter` gives the `Function`
    that tells C of an exception.
    """

    def __init__(
        self,
        title: str,
        position: int,
        declare: Callable[[], Sequence[Any]],
        convention: str = "c",
        on_error: float = 0,
        getter: Callable[[], Any] | None = None,
        reporter: Callable[[], Any] | None = None,
    ) -> None:
        super().__init__(declare, convention)
        self._title, self._position, self._on_error = title, position, on_error
        self._getter, self._reporter = getter, reporter

    def address_for(self, function: Any, is_optional: bool = False) -> int | None:
        """The argument for a function that the user passes."""
        if function is None and is_optional:
            return None
        if not callable(function):
            wanted = "a function or None" if is_optional else "a function"
            raise mistyped(self._title, wanted, function)
        return self.address

    @cached_property
    def _get(self) -> Any:
        assert self._getter
        return self._getter().bind([self.params[0].type], last_error=False)

    def _answer(self, *values: Any) -> Any:
        user_data = None
        try:
            number = self._get(values[0]) if self._getter else values[self._carrier]
            if (user_data := _user_data(number)) is None:
                raise RuntimeError(f"{self._title} was called after its scope ended")
            if user_data.has_failed:
                return self._fail(values, "a closure raised an exception")
            return self._run(user_data, values)
        except BaseException as error:
            return self._raised(error, user_data, values)

    def _raised(
        self, error: BaseException, user_data: UserData | None, values: tuple[Any, ...]
    ) -> Any:
        if user_data and user_data.lifetime == "call":
            user_data.has_failed = True
        defer(error, lambda value: value is user_data is not None)
        message = f"{type(error).__name__}: {error}" if self._reporter else ""
        return self._fail(values, message)

    def _run(self, user_data: UserData, values: tuple[Any, ...]) -> Any:
        user_data.has_run = True
        if user_data.lifetime == "once":
            user_data.release()
        call = _ClosureCall(self._title, self, values, user_data.results)
        arguments: list[Any] = []
        try:
            arguments = call.arguments()
            result = user_data.functions[self._position](*arguments)
            if type(result) is int and result in self._plain_results:
                return result
            if self.returns.type is None and not self._has_outputs:
                return None
            return call.finish(result)
        finally:
            call.write_back()
            call.end_loans(arguments)

    def _entry(self) -> Callable[..., Any]:
        """The function that the thunk calls. A closure of only numbers gets a faster one."""
        if self._getter or (taken := self._number_positions) is None:
            return self._answer
        carrier, position, find = self._carrier, self._position, _known.get
        least, beyond = self._plain_results.start, self._plain_results.stop
        is_void = self.returns.type is None
        is_real = self.returns.type is ctypes.c_double
        # With one position, `itemgetter` would give no tuple.
        few = slice(taken[0], taken[0] + 1) if taken else slice(0)
        pick = itemgetter(*taken) if len(taken) > 1 else itemgetter(few)

        def answer(*values: Any) -> Any:
            user_data = None
            try:
                user_data = weak() if (weak := find(values[carrier])) else None
                if (
                    not user_data
                    or user_data.has_failed
                    or user_data.lifetime == "once"
                ):
                    return self._answer(*values)
                user_data.has_run = True
                result = user_data.functions[position](*pick(values))
                if type(result) is int and least <= result < beyond:
                    return result
                if is_void or (is_real and type(result) is float):
                    return result if is_real else None
                return user_data.results.returned(
                    result, self.returns.type, f"the result of {self._title}"
                )
            except BaseException as error:
                return self._raised(error, user_data, values)

        return answer

    @cached_property
    def _number_positions(self) -> list[int] | None:
        """Where the closure's arguments are, if they are numbers that need no conversion."""
        taken = {n: each for n, each in enumerate(self.params) if each.is_taken}
        are_numbers = all(
            type(each) is Value and each.type in _NUMBERS for each in taken.values()
        )
        return list(taken) if are_numbers and not self._has_outputs else None

    @cached_property
    def _plain_results(self) -> range:
        """The integers that can be returned to C at once, with no check and no other result."""
        if self._has_outputs or self.returns.type not in _SIGNED + _UNSIGNED:
            return range(0)
        size = 256 ** sizeof(self.returns.type)
        least = -size // 2 if self.returns.type in _SIGNED else 0
        return range(least, least + size)

    @cached_property
    def _has_outputs(self) -> bool:
        return any(each.is_given for each in self.params)

    def _fail(self, values: tuple[Any, ...], message: str) -> Any:
        if self._reporter:
            function, text = self._reporter(), message.encode(errors="replace")[:255]
            types = [param.type for param in function.params]
            function.bind(types, False)(*(values[0], text, len(text))[: len(types)])
        type_ = self.returns.type
        return self._on_error or Results().returned(None, type_, self._title)


class UserDataDestructor(_Thunked):
    """The function pointer that C calls to free user data."""

    def __init__(
        self, declare: Callable[[], Sequence[Any]], convention: str = "c"
    ) -> None:
        super().__init__(declare, convention)

    def _answer(self, *values: Any) -> None:
        if user_data := _user_data(values[self._carrier]):
            user_data.release()
