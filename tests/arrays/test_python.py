"""Checked calls from Python, held against NumPy and hatlib."""

import copy
import ctypes
import json
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from bindsmith.model.extensions import KNOWN
from tests.arrays.library import CORNERS, HERE
from tests.support import write_api
from tests.toolchains import run

pytestmark = pytest.mark.slow
f32 = np.float32


@pytest.fixture(scope="module")
def api(python_package):
    return python_package(CORNERS, "array_corners")


def counting(*shape, dtype=f32):
    return np.arange(np.prod(shape), dtype=dtype).reshape(shape)


def gemm_arguments(**changes):
    usual = {"A": counting(4, 3), "B": counting(5, 3).T, "C": counting(4, 5)}
    return usual | {"alpha": 2, "beta": f32(0.5)} | changes


@pytest.mark.parametrize("is_from_hat", [False, True])
def test_the_numbers_are_numpys_and_hatlibs(
    api, python_package, written_hat, hatlib_lines, is_from_hat
):
    if is_from_hat:
        api = python_package(written_hat, "array_kernels")
    numbers = api.range(3, np.array([20], np.int32), np.int64(4))
    assert numbers.dtype == np.int32 and numbers.tolist() == list(range(3, 20, 4))
    own = gemm_arguments()
    expected = 2 * own["A"] @ own["B"] + 0.5 * own["C"]
    assert api.gemm(**own) is None
    assert (own["C"] == expected).all()
    a, b, c = counting(2, 5), counting(4, 3), counting(2, 4)
    expected = 1.5 * a[:, :4] @ b - c[:, :3]
    api.sgemm(2, 3, 4, 1.5, a, 5, b, 3, -1, c, 4)
    assert (c[:, :3] == expected).all()
    assert [str(x.ravel().tolist()) for x in (numbers, own["C"], c)] == hatlib_lines


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("name", "value", "error", "words"),
    [
        ("A", [[0.0] * 3] * 4, TypeError, "a NumPy array of float32, not list"),
        ("A", counting(4, 3, dtype=float), TypeError, "not one of float64"),
        ("A", counting(4, 3, dtype=">f4"), TypeError, "not one of >f4"),
        ("A", counting(3, 4), ValueError, r"shape \(4, 3\), not \(3, 4\)"),
        ("A", counting(12), ValueError, r"shape \(4, 3\), not \(12,\)"),
        ("A", counting(3, 4).T, ValueError, "C-contiguous"),
        ("A", np.ndarray((4, 3), f32, bytes(49), 1), ValueError, "aligned"),
        ("B", counting(3, 5), ValueError, r"strides \(4, 12\), not \(20, 4\)"),
        ("C", read_only(counting(4, 5)), ValueError, "read-only"),
        ("C", None, TypeError, "not NoneType"),
        ("alpha", "2", TypeError, "one number"),
        ("beta", counting(2), TypeError, "one number"),
    ],
)
def test_a_wrong_argument_is_named(api, name, value, error, words):
    with pytest.raises(error, match=f"gemm: `{name}` must .*{words}"):
        api.gemm(**gemm_arguments(**{name: value}))


def test_sizes_are_checked_with_the_numbers_that_the_callee_gets(api):
    def sgemm(rows, lda, a):
        api.sgemm(rows, 1, 1, 1, a, lda, counting(1), 1, 0, counting(9), 1)

    with pytest.raises(ValueError, match=r"`A` must have at least M \* lda = 6 ele"):
        sgemm(2, 3, counting(5))
    with pytest.raises(ValueError, match="`A` must be C-contiguous"):
        sgemm(2, 3, counting(12)[::2])
    for rows in (-1, 1 << 32):
        with pytest.raises(ValueError, match="`M` must be from 0 to 2147483647"):
            sgemm(rows, 0, counting(5))
    for wrong in (2.0, np.array([2], np.int64)):
        with pytest.raises(TypeError, match="`limit` must be one integer"):
            api.range(0, wrong, 1)


def test_arrays_tell_their_dimensions(api):
    a, b = counting(2, 3, dtype=float), counting(3, 4, dtype=float)
    assert (api.matmul(a, b) == a @ b).all()
    room = np.empty((2, 4))
    assert api.matmul(a, b, room) is room and (room == a @ b).all()
    assert api.matmul(a[:0], b).shape == (0, 4)
    with pytest.raises(ValueError, match=r"`B` must have the shape \(3, 3\)"):
        api.matmul(a, a)
    with pytest.raises(ValueError, match="`C` must be writable"):
        api.matmul(a, b, C=read_only(room))
    assert api.dot(counting(3), read_only(counting(3))) == 5
    with pytest.raises(ValueError, match="`y` must have n = 3 elements, not 4"):
        api.dot(counting(3), counting(4))
    with pytest.raises(ValueError, match="`n` must be from 0 to 255, not 256"):
        api.dot(counting(256), counting(256))


def test_views_are_passed_with_no_copy(api):
    view = counting(4, 7)[1:3, 2:4]
    assert api.address_of(view, 7) == view.ctypes.data
    assert api.reversed(counting(6, dtype=np.int16)[::-2]).tolist() == [5, 3, 1]


def test_half_floats_numbers_by_pointer_and_division(api):
    halves, calls = np.full(2, 3, np.float16), np.array(7)
    # C's (0 - 1) / 2 + 1 is 1, and Python's 0.
    assert api.halve(0, 2, halves, calls) == (1, True)
    assert (halves.tolist(), calls) == ([1.5, 3], 8)
    with pytest.raises(ValueError, match="`Count` must have at least"):
        api.halve(in_=0, lambda_=2, Count=halves[:0], calls=calls)
    with pytest.raises(ValueError, match="`Count` has a size that divides by zero"):
        api.halve(1, 0, halves, calls)


def test_the_callees_memory_is_freed_once_after_its_last_view(api):
    first, second = api.grids(api.FILL_ONES)
    assert (first.tolist(), second.tolist()) == ([[1] * 3] * 2, [1, 1])
    row, twin = first[1], copy.deepcopy(second)
    del first, second
    assert (api.live_blocks(), row.sum(), twin.sum()) == (1, 3, 2)
    del row
    assert api.live_blocks() == 0


def test_a_wrong_result_is_an_error_and_leaks_nothing(api):
    with pytest.raises(MemoryError, match="`first` is null"):
        api.grids(api.FILL_NULL)
    with pytest.raises(ValueError, match=r"`first` cannot have the shape \(2, -3\)"):
        api.grids(api.FILL_NEGATIVE)
    assert api.live_blocks() == 0
    assert api.range(5, 0, 1).shape == (0,)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_borrowed_array_is_copied(api):
    api.primes()[0] = 4
    assert api.primes().tolist() == [2, 3, 5]


def test_100_000_calls_do_not_grow_the_process(api):
    def resident_pages():
        return int(Path("/proc/self/statm").read_text().split()[1])

    api.range(0, 256, 1)
    before = resident_pages()
    for _ in range(100_000):
        api.range(0, 256, 1)
    # Unfreed, they would take 25,000 pages.
    assert resident_pages() < before + 256


def test_a_missing_extension_is_an_error_before_the_call(api):
    with pytest.raises(api.CpuError, match="needs_old_cpu needs 3DNow, which"):
        api.needs_old_cpu()
    with pytest.raises(api.CpuError, match="NEON"):
        api.needs_other_cpu()


def test_the_raw_call_is_still_there(api):
    x = (ctypes.c_float * 2)(1, 2)
    assert api.raw.dot(2, x, x) == 5


def test_the_package_is_typed(api, tmp_path):
    folder = Path(api.__file__).parent
    assert "numpy" in (folder.parent / "pyproject.toml").read_text()
    (tmp_path / "user.py").write_text(
        "import numpy as np\nimport array_corners as api\n"
        "total: np.int32 = api.range(0, np.int32(3), 1).sum()\n"
        "count, is_any = api.halve(1, 1, np.ones(1, np.float16), np.ones(1, np.int64))\n"
        "api.matmul(np.ones((1, 1)), np.ones((1, 1)))\n"
        "api.dot(np.ones(1), np.ones(1, np.float32))  # type: ignore[arg-type]\n"
    )
    mypy = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", tmp_path / "cache"]
    run([*mypy, tmp_path / "user.py"], cwd=folder.parent)


def test_modules_and_names_that_clash(python_package):
    api = python_package(HERE / "awkward.yaml", "array_awkward")
    first, second = api.Math.Ok(1)
    assert (first.shape, second.shape, api.Memory.live_blocks()) == ((2, 3), (2,), 2)
    del first, second
    assert api.Memory.live_blocks() == 0
    assert api.Math.int(counting(3), counting(3)) == 5
    folder = Path(api.__file__).parent
    mypy = [sys.executable, "-m", "mypy", "--strict", "-p", folder.name]
    run(mypy, cwd=folder.parent)


def test_cpuid_agrees_with_the_kernel_on_every_extension(python_package, tmp_path):
    """Outside Linux the package runs CPUID itself."""
    names = {extension.flag for extension in KNOWN.values()}
    functions = {"f": {"symbol": "getpid", "extensions": sorted(names)}}
    source = write_api(tmp_path, f"functions: {json.dumps(functions)}")
    cpu = import_module(python_package(source, "every_cpu").CpuError.__module__)
    found = set(filter(cpu._is_in_cpuid, names))
    flags = set(Path("/proc/cpuinfo").read_text().split())
    # A kernel leaves out what it has turned off, or is too old to know.
    assert flags & names <= found
    vectors = {name for name in found if name.startswith(("sse", "avx2", "avx512f"))}
    assert "sse2" in vectors and vectors <= flags
    assert found.isdisjoint({"sve", "3dnow"})
