"""The rules for array parameters, CPU extensions and device functions."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from bindsmith.model.arrays import (
    ARRAY_KEYS,
    ELEMENTS,
    INTEGER_ELEMENTS,
    is_array,
    sizes_of,
)
from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.extensions import KNOWN, extension_called
from bindsmith.model.index import Index
from bindsmith.model.items import (
    Callback,
    DeviceFunction,
    Function,
    Interface,
    Item,
    Param,
    Routine,
)
from bindsmith.model.sizes import names_in
from bindsmith.model.types import VOID, Pointer
from bindsmith.model.walk import of_kinds
from bindsmith.passes.arrays import pointee

_ARRAY_FACTS = attrgetter(*ARRAY_KEYS)
_NO_ARRAY = _ARRAY_FACTS(Param(name="", type=VOID))
_MOST_AXES = 32
_MOST_ELEMENTS = 1 << 60


def check_arrays(items: Sequence[Item], index: Index, log: Log) -> None:
    """Check the keys of arrays and of CPU extensions. The types must already be valid."""
    routines: list[Routine] = of_kinds(items, (Function, DeviceFunction, Callback))
    routines += [m for each in of_kinds(items, (Interface,)) for m in each.methods]
    for routine in routines:
        siblings = None
        for param in routine.params:
            if _ARRAY_FACTS(param) != _NO_ARRAY:
                siblings = siblings or {p.name: p for p in routine.params}
                _Checker(param, siblings, index, log).check(routine)
    devices = {each.name for each in of_kinds(items, (DeviceFunction,))}
    seen: set[str] = set()
    for function in of_kinds(items, (Function,)):
        if function.launches and function.launches not in devices:
            name = function.launches
            hint = did_you_mean(name, devices, "describe it under `device_functions`")
            log.error(
                function.at("launches"), f"unknown device function `{name}`", hint
            )
        for position, name in enumerate(function.extensions):
            extension = name not in seen and extension_called(name)
            seen.add(name)
            if extension and not extension.flag:
                log.warn(
                    function.at("extensions", position),
                    f"the CPU extension `{name}` is not known, so checked calls fail",
                    did_you_mean(name, KNOWN, "an overlay can change `extensions`"),
                )


class _Checker:
    def __init__(
        self, param: Param, siblings: Mapping[str, Param], index: Index, log: Log
    ) -> None:
        self._param, self._siblings, self._index, self._log = (
            param,
            siblings,
            index,
            log,
        )

    def _error(self, key: str, message: str, hint: str) -> None:
        self._log.error(self._param.at(key), message, hint)

    def check(self, routine: Routine) -> None:
        param = self._param
        key = next(k for k in ARRAY_KEYS if getattr(param, k) is not None)
        lengths = (param.shape, param.size, param.length, param.byte_length)
        if not isinstance(routine, Function | DeviceFunction):
            message = f"a {routine.kind}'s parameter cannot have `{key}`"
            self._error(key, message, "use `length`")
        elif not is_array(param):
            self._error(key, f"`{key}` applies only to an array", "add `shape`")
        elif sum(each is not None for each in lengths) + param.array > 1:
            hint = "keep one of `shape`, `size`, `length`, `byte_length` and `array`"
            self._error(key, "there are two sizes", hint)
        else:
            self._check_type(key, routine)
            self._check_names()
            self._check_layout()

    def _check_type(self, key: str, routine: Routine) -> None:
        param = self._param
        element, depth = pointee(param.type, self._index)
        pointer = self._index.unalias(param.type)
        if depth not in (1, 2) or str(element) not in ELEMENTS:
            hint = f"it must point at one of {', '.join(ELEMENTS)}"
            self._error(key, f"`{param.type}` cannot be an array of numbers", hint)
        elif depth == 2 and param.direction != "out":
            message = f"`{param.name}` receives an array that the callee allocates"
            self._error(key, message, "add `dir: out`")
        elif (
            isinstance(pointer, Pointer)
            and pointer.const
            and param.direction not in (None, "in")
        ):
            self._error(
                "dir",
                f"`{param.name}` is const, but its `dir` says that it is written",
                "remove `const`",
            )
        elif param.element and str(element) != "u16":
            message = f"`{element}` cannot hold an {param.element}"
            self._error("element", message, "point at u16")
        destructors = self._index.functions_meant(param.free, routine, routine)
        if destructors and depth != 2:
            message = f"`{param.name}` receives no array to free"
            self._error("free", message, f"did you mean `{param.type}*`?")
        elif not all(map(self._takes_one_pointer, destructors)):
            message = f"`{param.free}` cannot free an array"
            self._error("free", message, "it must take one pointer")

    def _takes_one_pointer(self, function: Function) -> bool:
        takes = [type(self._index.unalias(own.type)) for own in function.params]
        return takes == [Pointer] and not function.variadic

    def _check_names(self) -> None:
        for key, sizes in sizes_of(self._param).items():
            for name in dict.fromkeys(n for size in sizes for n in names_in(size)):
                other = self._siblings.get(name)
                if other is None:
                    hint = did_you_mean(
                        name, self._siblings, "name an integer parameter"
                    )
                    self._error(key, f"`{name}` in the {key} names no parameter", hint)
                    continue
                number, depth = pointee(other.type, self._index)
                is_one = (
                    not (other.shape or other.array)
                    and other.size is other.length is other.byte_length is None
                )
                if (
                    depth > 1
                    or str(number) not in INTEGER_ELEMENTS
                    or not is_one
                    or other is self._param
                ):
                    hint = "it must be an integer, or a pointer to one"
                    self._error(key, f"`{name}` cannot be part of a size", hint)

    def _check_layout(self) -> None:
        param = self._param
        shape, strides = param.shape or (), param.strides or ()
        numbers = {"shape": shape, "size": (param.size,), "offset": (param.offset,)}
        for key, values in numbers.items():
            if any(type(n) is int and not 0 <= n <= _MOST_ELEMENTS for n in values):
                self._error(key, f"the {key} is out of range", "write 0 to 2**60")
                return
        if len(shape) > _MOST_AXES:
            self._error("shape", "there are too many axes", f"use up to {_MOST_AXES}")
        if param.shape is None and (param.strides is not None or param.offset):
            key = "offset" if param.offset else "strides"
            self._error(key, f"`{key}` needs a `shape`", "write it in place of `size`")
        elif param.strides is not None and len(strides) != len(shape):
            message = f"there are {len(strides)} strides for {len(shape)} axes"
            self._error("strides", message, "give one for each")
        else:
            lowest = param.offset
            for extent, stride in zip(shape, strides, strict=False):
                if isinstance(stride, int) and stride < 0:
                    steps = (
                        extent - 1 if isinstance(extent, int) else _MOST_ELEMENTS + 1
                    )
                    lowest += stride * steps
            if lowest < 0:
                hint = (
                    "a negative stride needs a fixed extent, and an `offset` to match"
                )
                self._error("strides", "the array reaches before its pointer", hint)
