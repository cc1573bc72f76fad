"""Calls a package's wrappers for the runner, using only what docs/python.md documents."""

import ctypes
import gc
import os
import runpy
import struct
import sys

LOADING = runpy.run_path(os.path.join(os.path.dirname(__file__), "../loading.py"))
find, ctype = LOADING["find"], LOADING["ctype"]
FLOATS = {4: "f", 8: "d"}


def number_from(image, kind):
    if kind == "f":
        return struct.unpack(FLOATS[len(image)], image)[0]
    number = int.from_bytes(image, sys.byteorder, signed=kind == "i")
    return bool(number) if kind == "b" else number


def image_of(value, size, kind):
    """The bytes of a result."""
    if value is None:
        return bytes(size)
    if isinstance(value, float):
        is_long = size not in FLOATS
        return (
            bytes(ctypes.c_longdouble(value))
            if is_long
            else struct.pack(FLOATS[size], value)
        )
    if isinstance(value, int):
        is_signed = kind == "i" if kind else value < 0
        return value.to_bytes(size, sys.byteorder, signed=is_signed)
    return bytes(ctypes.c_wchar(value) if isinstance(value, str) else value)


class Closure:
    """A test closure, which reports its arguments, and tells the runner when it is freed."""

    def __init__(self, trial, about):
        self._closures, self._about = trial.closures, about
        self._token = self._closures.made(about["position"])

    def __del__(self):
        self._closures.freed(self._token)

    def __call__(self, *values):
        position = self._about["position"]
        self._closures.entered(position)
        for about, value in zip(self._about["takes"], values, strict=True):
            for each in value if isinstance(value, list) else [value]:
                self._closures.saw(
                    position, about["position"], self._image(each, about)
                )
        results = [self._result(*each) for each in enumerate(self._about["gives"])]
        return results[0] if len(results) == 1 else tuple(results)

    def _image(self, value, about):
        if isinstance(value, str):
            return value.encode()
        return image_of(value, about["size"], about["kind"])

    def _result(self, index, about):
        address = self._closures.gives(self._about["position"], index)
        image = ctypes.string_at(address, about["size"])
        if about["kind"]:
            return number_from(image, about["kind"])
        return ctype(about["type"]).from_buffer_copy(image)


def _is_status(error):
    return any(kind.__name__ == "StatusError" for kind in type(error).__mro__)


class Call:
    """One call of a wrapper. It holds the arguments for as long as it lives."""

    def __init__(self, trial, step):
        self._trial, self._step = trial, step
        #: Lists that the wrapper fills, each with the memory that the runner looks at.
        self._lists = []
        #: Lists of objects, by position.
        self._object_lists = {}

    def make(self):
        trial, step = self._trial, self._step
        function = find(step)
        if step["method"]:
            function = getattr(function.from_raw(trial.this()), step["method"])
        arguments = [self._argument(about) for about in step["arguments"]]
        try:
            returned = function(*arguments)
        except Exception as error:
            if not trial.plan.is_refused:
                trial.failed(self._code_of(error))
            return
        for elements, memory in self._lists:
            memory[:] = elements
        for position, objects in self._object_lists.items():
            for index, each in enumerate(objects):
                trial.element(position, index, 0 if each is None else each.as_raw())
        results = self._unpacked(returned, len(step["results"]))
        for index, about in enumerate(step["results"]):
            self._show(index, about, results[index])
        trial.succeeded()
        for about, result in zip(step["results"], results, strict=True):
            if trial.hands_over() and about["free"]:
                # The destructor's callee returns zero, which may mean failure.
                try:
                    find(about["free"])(result)
                except Exception as error:
                    if not (isinstance(error, OSError) or _is_status(error)):
                        raise

    def _code_of(self, error):
        failure = self._step["failure"]
        if failure == "hresult" and type(error).__name__ == "ComError":
            return error.code
        if failure == "last_error" and isinstance(error, OSError) and error.errno:
            return error.errno
        if failure == "status" and _is_status(error):
            return int(error.code)
        raise error

    def _unpacked(self, returned, count):
        if count == 1:
            return (returned,)
        results = () if returned is None else returned
        if not isinstance(results, tuple) or len(results) != count:
            raise TypeError(f"the wrapper gives {returned!r}, and not {count} results")
        return results

    def _argument(self, about):
        if self._trial.is_absent(about["position"]):
            return None
        return getattr(self, f"_{about['role']}")(about["position"], about)

    def _value(self, position, about):
        size = about["size"]
        if about["kind"]:
            image = ctypes.string_at(self._trial.memory(position, size), size)
            number = number_from(image, about["kind"])
            return find(about["enum"])(number) if about["enum"] else number
        return self._reference(position, about)

    def _reference(self, position, about):
        type_ = ctype(about["type"])
        return type_.from_address(self._trial.memory(position, ctypes.sizeof(type_)))

    def _slice(self, position, about):
        trial, element = self._trial, ctype(about["type"])
        start = trial.memory(position, ctypes.sizeof(element))
        memory = (element * trial.count(position)).from_address(start)
        planned = trial.plan.arguments[position]
        if not trial.plan.uses_lists:
            return memory
        if planned.text is not None:
            return planned.text
        if about["listed_as"] == "bytes":
            return memory if planned.is_written else bytes(memory)
        if about["listed_as"] == "list":
            copy = type(memory).from_buffer_copy(memory)
            self._lists.append((list(copy), memory))
            return self._lists[-1][0]
        return memory

    def _closure(self, position, about):
        return Closure(self._trial, about)

    def _text(self, position, about):
        return self._trial.plan.arguments[position].text

    def _interface(self, position, about):
        return find(about["interface"])

    def _object(self, position, about, index=0):
        return find(about["interface"]).from_raw(self._trial.object(position, index))

    def _objects(self, position, about):
        is_read = self._trial.plan.arguments[position].is_read
        self._object_lists[position] = [
            self._object(position, about, index) if is_read else None
            for index in range(self._trial.count(position))
        ]
        return self._object_lists[position]

    def _show(self, index, about, value):
        trial, form = self._trial, about["form"]
        if form == "object" and value is not None:
            if not isinstance(value, find(about["interface"])):
                raise TypeError(f"the wrapper gives {value!r} for another interface")
            value = value.as_raw()
        elif form == "owned":
            value = value.value
        elif form == "buffer":
            if value is None:
                return trial.result(index, 0, 0)
            if isinstance(value, list):
                images = (
                    image_of(each, about["size"], about["kind"]) for each in value
                )
                value = b"".join(images)
            elif isinstance(value, str):
                value = value.encode()
        # ctypes reads some pointers to characters as text.
        if form == "text" or (about["points"] and isinstance(value, (bytes, str))):
            is_encoded = value is None or (form != "text" and isinstance(value, bytes))
            trial.text(index, value if is_encoded else value.encode())
        else:
            image = image_of(value, about["size"], about["kind"])
            room = ctypes.create_string_buffer(image)
            trial.result(index, ctypes.addressof(room), len(image))
        return None


class ArrayCall(Call):
    """One call of an array function, with NumPy arrays."""

    def make(self):
        trial, step = self._trial, self._step
        passed = {
            about["position"]: self._argument(about) for about in step["arguments"]
        }
        for position in step["outputs"]:
            is_made = trial.plan.arguments[position].is_made
            passed[position] = None if is_made else self._array(position)
        # An output that comes after every other argument need not be passed.
        arguments = [passed[position] for position in sorted(passed)]
        while arguments and arguments[-1] is None:
            arguments.pop()
        try:
            returned = find(step)(*arguments)
        except Exception as error:
            name = type(error).__name__
            trial.raised(f"{name}: {error}", name == "CpuError")
            return
        trial.succeeded()
        # A view alone must keep the memory alive.
        results = [
            result[...] if about["form"] == "array" else result
            for about, result in zip(
                step["results"],
                self._unpacked(returned, len(step["results"])),
                strict=True,
            )
        ]
        del returned
        for index, about in enumerate(step["results"]):
            self._show(index, about, results[index])

    def _array(self, position, about=None):
        array = self._trial.plan.arguments[position]
        start = self._trial.memory(position, array.unit)
        memory = (ctypes.c_char * (array.count * array.unit)).from_address(start)
        view = view_of(array, memory)
        view.flags.writeable = array.is_written
        return view

    def _show(self, index, about, value):
        if about["form"] != "array":
            return super()._show(index, about, value)
        array, data = self._trial.expected(index)
        wanted = view_of(array, data)
        if value.dtype != wanted.dtype:
            raise TypeError(f"{array.name} is of {value.dtype}, not {wanted.dtype}")
        self._trial.compare_shape(index, value.shape)
        return self._trial.compare_elements(array, value.tobytes(), wanted.tobytes())


def view_of(array, memory):
    import numpy

    if 0 in array.shape:
        return numpy.empty(array.shape, array.dtype)
    strides = [stride * array.unit for stride in array.strides]
    start = array.offset * array.unit
    return numpy.ndarray(array.shape, array.dtype, memory, start, strides)


def make_driver(plan):
    details = plan["details"]
    LOADING["load"](details, plan["library"])
    sys.path += filter(None, [details["numpy"]])

    def drive(trial):
        step = details["steps"][str(trial.plan.call)]
        (ArrayCall if step["failure"] == "array" else Call)(trial, step).make()
        if any(trial.leaks()):
            gc.collect()

    return drive
