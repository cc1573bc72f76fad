"""Prints what hatlib gets from the HAT file that is named, as checks.rs prints its own."""

import sys

import hatlib
import numpy as np

_, functions = hatlib.load(sys.argv[1])
i32, f32 = np.int32, np.float32


def counting(count):
    return np.arange(count, dtype=f32)


print(functions["range"](*(np.array([n], i32) for n in (3, 20, 4))).tolist())
a, b, c = counting(12).reshape(4, 3), counting(15).reshape(5, 3).T, counting(20)
functions["gemm"](a, b, c.reshape(4, 5), f32(2), f32(0.5))
print(c.tolist())
a, b, c = counting(10), counting(12), counting(8)
sizes = i32(2), i32(3), i32(4)
functions["sgemm"](*sizes, f32(1.5), a, i32(5), b, i32(3), f32(-1), c, i32(4))
print(c.tolist())
