"""The types of NumPy arrays, for type checkers."""

import numpy
from numpy.typing import NDArray

ArrayOfBool = NDArray[numpy.bool_]
ArrayOfF16 = NDArray[numpy.float16]
ArrayOfF32 = NDArray[numpy.float32]
ArrayOfF64 = NDArray[numpy.float64]
ArrayOfI8 = NDArray[numpy.int8]
ArrayOfI16 = NDArray[numpy.int16]
ArrayOfI32 = NDArray[numpy.int32]
ArrayOfI64 = NDArray[numpy.int64]
ArrayOfIsize = NDArray[numpy.intp]
ArrayOfLong = NDArray[numpy.int32 | numpy.int64]
ArrayOfU8 = NDArray[numpy.uint8]
ArrayOfU16 = NDArray[numpy.uint16]
ArrayOfU32 = NDArray[numpy.uint32]
ArrayOfU64 = NDArray[numpy.uint64]
ArrayOfUlong = NDArray[numpy.uint32 | numpy.uint64]
ArrayOfUsize = NDArray[numpy.uintp]
