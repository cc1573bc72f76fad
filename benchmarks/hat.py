"""A checked array call from Python, beside hatlib's call of the same function.

Both read one HAT file and run in one interpreter, the Python 3.10 that hatlib needs, on
the same NumPy arguments. The kernels are tiny, so the time is that of the checks. They
take turns, and each one's least CPU time of seven rounds counts. Our Range call also
frees its result, which hatlib's never does.
"""

import json
import tempfile
from pathlib import Path

from benchmarks.measure import report

_PROGRAM = """
import json, time, timeit
import hatlib, kernels
import numpy as np

theirs = hatlib.load("kernels.hat")[1]
i32, f32 = np.int32, np.float32
a, b, c = np.ones((4, 3), f32), np.ones((3, 5), f32, order="F"), np.ones((4, 5), f32)
rows = np.ones((3, 5), f32)
calls = {
    "range": [np.array([n], i32) for n in (0, 8, 1)],
    "gemm": [a, b, c, f32(1), f32(0)],
    "sgemm": [i32(4), i32(5), i32(3), f32(1), a, i32(3), rows, i32(5), f32(0), c, i32(5)],
}
costs = {}
for name, values in calls.items():
    timers = [
        timeit.Timer(lambda f=f: f(*values), timer=time.process_time)
        for f in (getattr(kernels, name), theirs[name])
    ]
    rounds = [[timer.timeit(2000) / 2000 for timer in timers] for _ in range(7)]
    costs[name] = list(map(min, zip(*rounds)))
print(json.dumps(costs))
"""


def main() -> None:
    import bindsmith
    from tests.arrays.library import KERNELS, build_kernels
    from tests.toolchains import hatlib_python, run

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bindsmith.generate(KERNELS, lang="hat", out=folder)
        bindsmith.generate(folder / "hat/kernels.hat", lang="python", out=folder)
        library = build_kernels(folder / "hat/libkernels.so")
        env = {"PYTHONPATH": folder / "python", "KERNELS_LIBRARY": library}
        output = run([hatlib_python(), "-c", _PROGRAM], cwd=library.parent, env=env)
    for function, (ours, theirs) in json.loads(output.stdout).items():
        detail = f"{ours * 1e6:.1f} us, hatlib {theirs * 1e6:.1f} us"
        what = f"A checked call of {function}, against hatlib"
        report(what, ours / theirs, at_most=0.5, detail=detail)
