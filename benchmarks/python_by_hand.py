"""The peer of python_calls.py: ctypes as a careful person writes it.

Its prototypes are made once, and it finds a method through the object's vtable.
"""

import ctypes
import struct
from array import array
from ctypes import POINTER, addressof, byref, c_char_p, c_int32, c_uint32, c_void_p
from pathlib import Path as File
from types import SimpleNamespace
from typing import Any

import numpy

_METHOD = ctypes.CFUNCTYPE
_INT32 = numpy.dtype(numpy.int32)


class Point(ctypes.Structure):
    _fields_ = (("x", ctypes.c_float), ("y", ctypes.c_float))


class Path(ctypes.Structure):
    _fields_ = (("count", c_uint32), ("points", POINTER(Point)))

    def __init__(self, points: list[Point]) -> None:
        #: The array that `points` was last given, whose length `Draw` checks `count` against.
        self.lent = (Point * len(points))(*points)
        self.count, self.points = len(points), self.lent


_ADDRESS_AT, _POINTS = struct.Struct("P").unpack_from, Path.points.offset


class _Vtable(ctypes.Structure):
    _fields_ = (
        ("QueryInterface", c_void_p),
        ("AddRef", c_void_p),
        ("Release", _METHOD(c_uint32, c_void_p)),
        ("Draw", _METHOD(c_int32, c_void_p, POINTER(Path), c_uint32)),
        ("GetOrigin", _METHOD(Point, c_void_p)),
        ("CountPaths", _METHOD(c_int32, c_void_p, POINTER(c_uint32))),
    )


class Canvas:
    def __init__(self, this: Any) -> None:
        self.this = this
        self.vtable = _Vtable.from_address(c_void_p.from_address(this).value or 0)

    def __del__(self) -> None:
        self.vtable.Release(self.this)

    def Draw(self, path: Any, flags: int) -> Any:
        if not 0 <= flags <= 0xFFFFFFFF:
            raise OverflowError("flags")
        if type(path) is not Path:
            raise TypeError("path")
        lent = path.lent
        # The pointer may have been set to other memory, whose length is unknown.
        if _ADDRESS_AT(path, _POINTS)[0] == addressof(lent) and path.count > len(lent):
            raise ValueError("path")
        code = self.vtable.Draw(self.this, byref(path), flags)
        if code < 0:
            raise OSError(code)
        return code

    def GetOrigin(self) -> Any:
        return self.vtable.GetOrigin(self.this)

    def CountPaths(self) -> int:
        count = c_uint32()
        code = self.vtable.CountPaths(self.this, byref(count))
        if code < 0:
            raise OSError(code)
        return count.value


def bind(file: File) -> Any:
    library = ctypes.CDLL(file)

    def declare(name: str, returns: Any, *params: Any) -> Any:
        function = library[name]
        function.restype, function.argtypes = returns, params
        return function

    c_add = declare("add", c_int32, c_int32, c_uint32)
    c_measure = declare("measure", c_uint32, c_char_p)
    c_checksum = declare("checksum", c_uint32, c_char_p, c_uint32)
    c_total = declare("total", c_int32, c_void_p, c_uint32)
    c_place = declare("place", c_int32, POINTER(Point), c_char_p)
    c_create = declare("shapes_create_canvas", c_int32, c_uint32, POINTER(c_void_p))

    def add(a: int, b: int) -> Any:
        if not -0x80000000 <= a <= 0x7FFFFFFF:
            raise OverflowError("a")
        if not 0 <= b <= 0xFFFFFFFF:
            raise OverflowError("b")
        return c_add(a, b)

    def measure(text: str) -> Any:
        if not isinstance(text, str):
            raise TypeError("text")
        if "\0" in text:
            raise ValueError("text")
        return c_measure(text.encode("utf-8", "surrogateescape"))

    def checksum(data: Any) -> Any:
        size = len(data)
        if size > 0xFFFFFFFF:
            raise OverflowError("size")
        if isinstance(data, bytearray):
            data = (ctypes.c_char * size).from_buffer(data)
        elif not isinstance(data, bytes):
            raise TypeError("data")
        return c_checksum(data, size)

    def total(values: Any) -> Any:
        if isinstance(values, list):
            # `array` checks that each element fits.
            values = array("i", values)
            address, count = values.buffer_info()
        elif isinstance(values, numpy.ndarray) and values.dtype == _INT32:
            flags = values.flags
            if not (flags.c_contiguous and flags.aligned):
                raise ValueError("values")
            address, count = values.ctypes.data, values.size
        else:
            raise TypeError("values")
        if count > 0xFFFFFFFF:
            raise OverflowError("count")
        return c_total(address, count)

    def place(point: Point, data: bytes) -> Any:
        if not isinstance(data, bytes):
            raise TypeError("data")
        return c_place(point, data)

    def shapes_create_canvas(width: int) -> Canvas:
        if not 0 <= width <= 0xFFFFFFFF:
            raise OverflowError("width")
        made = c_void_p()
        code = c_create(width, byref(made))
        if code < 0:
            raise OSError(code)
        return Canvas(made.value)

    functions = add, measure, checksum, total, place, shapes_create_canvas, Point, Path
    return SimpleNamespace(**{each.__name__: each for each in functions})
