"""What passes for a function pointer, besides a function."""

import ctypes
import signal
from pathlib import Path

import pytest

from tests import toolchains

pytestmark = pytest.mark.slow
LIBC = """
format: 1
library: libc.so.6
callbacks:
  Compare: {params: [a: const void*, b: const void*], returns: i32}
  Handler: {params: [number: i32]}
functions:
  qsort: {params: [base: void*, count: usize, size: usize, compare: Compare]}
  signal: {params: [number: i32, handler: {type: Handler, optional: true}], returns: Handler}
"""


@pytest.fixture(scope="module")
def libc(workshop):
    return workshop.load(LIBC, "addresses")


@pytest.mark.parametrize("bogus", [None, True])
def test_a_callback_that_is_not_optional_needs_a_function(libc, bogus):
    with pytest.raises(TypeError, match="compare: expected a function"):
        libc.qsort(bytearray(b"b\0a\0"), 2, 2, bogus)


@pytest.mark.parametrize("bogus", [0, 1, -1, 12345, 0xDEADBEEF, 1 << 70])
def test_a_number_where_no_function_is_raises(libc, bogus):
    with pytest.raises(ValueError, match="compare: no function is at the address"):
        libc.qsort(bytearray(b"b\0a\0"), 2, 2, bogus)


def test_the_address_of_a_function_passes(libc):
    data = bytearray(b"b\0a\0")
    libc.qsort(data, 2, 2, ctypes.cast(ctypes.CDLL(None).strcmp, ctypes.c_void_p).value)
    assert data == b"a\0b\0"


def test_the_markers_of_signal_handlers_pass(libc):
    before = libc.signal(signal.SIGURG, signal.SIG_IGN)
    ignored = libc.signal(signal.SIGURG, None)
    libc.signal(signal.SIGURG, before)
    assert ctypes.cast(ignored, ctypes.c_void_p).value == 1
    with pytest.raises(ValueError, match=r"pass Handler\(77\)"):
        libc.signal(signal.SIGURG, 77)


def test_a_header_keeps_null_and_its_markers(workshop):
    toolchains.apt("libsqlite3-dev")
    only = ["sqlite3_bind_text", "sqlite3_exec", "SQLITE_TRANSIENT"]
    header = Path("/usr/include/sqlite3.h")
    api = workshop.load(header, "markers", "libsqlite3.so.0", only=only)
    misuse = 21
    for marker in (-1, 0, None, api.SQLITE_TRANSIENT):
        assert api.sqlite3_bind_text(None, 1, "text", -1, marker) == misuse
    assert api.sqlite3_exec(None, "", None, None, None) == misuse
