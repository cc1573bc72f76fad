"""The types of NumPy arrays, for type checkers."""

import numpy
from numpy.typing import NDArray

Bool = NDArray[numpy.bool_]
F16 = NDArray[numpy.float16]
F32 = NDArray[numpy.float32]
F64 = NDArray[numpy.float64]
I8 = NDArray[numpy.int8]
I16 = NDArray[numpy.int16]
I32 = NDArray[numpy.int32]
I64 = NDArray[numpy.int64]
Isize = NDArray[numpy.intp]
Long = NDArray[numpy.int32 | numpy.int64]
U8 = NDArray[numpy.uint8]
U16 = NDArray[numpy.uint16]
U32 = NDArray[numpy.uint32]
U64 = NDArray[numpy.uint64]
Ulong = NDArray[numpy.uint32 | numpy.uint64]
Usize = NDArray[numpy.uintp]
