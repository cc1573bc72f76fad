"""What passes for a function pointer, besides a function."""

import ctypes
import signal
from pathlib import Path

import pytest

from tests import toolchains
from tests.support import load_api

pytestmark = pytest.mark.slow
LIBC = """
format: 1
library: libc.so.6
callbacks:
  Compare: {params: [a: const void*, b: const void*], returns: i32}
  Handler: {params: [number: i32]}
functions:
  qsort: {params: [base: void*, count: usize, size: usize, compare: {type: Compare, nonnull: true}]}
  signal: {params: [number: i32, handler: Handler], returns: Handler}
"""


@pytest.fixture(scope="module")
def libc(workshop):
    return workshop.load(LIBC, "addresses")


@pytest.mark.parametrize("bogus", [None, True])
def test_a_callback_that_is_nonnull_needs_a_function(libc, bogus):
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


def test_a_header_says_nonnull(workshop):
    header = Path("/usr/include/stdlib.h")
    api = workshop.load(header, "sorting", "libc.so.6", only=["qsort"])
    with pytest.raises(TypeError, match="compar: expected a function"):
        api.qsort(bytearray(b"b\0a\0"), 2, 2, None)


def test_the_spellings_of_nonnull(tmp_path):
    (tmp_path / "api.h").write_text("""
        typedef void (*hook)(void *);
        void listed(hook no, int n, hook yes, int *data) __attribute__((nonnull(3, 4)));
        __attribute__((__nonnull__)) void every(hook yes, void yes2(int));
        void own(hook yes __attribute__((nonnull)), hook no);
        void clangs(hook _Nonnull yes, void (*_Nonnull yes2)(int), hook _Nullable no);
        void inner(void (*no)(int *_Nonnull));
        void *result(hook no) __attribute__((returns_nonnull));
        void again(hook yes) __attribute__((nonnull(1)));
        void again(hook yes);
    """)
    items = load_api(tmp_path / "api.h").items
    params = [(f.name, p) for f in items if f.kind == "function" for p in f.params]
    assert len(params) == 14
    assert [(f, p.name) for f, p in params if p.nonnull != ("yes" in p.name)] == []


def test_a_header_keeps_null_and_its_markers(workshop):
    toolchains.apt("libsqlite3-dev")
    only = ["sqlite3_bind_text", "sqlite3_exec", "SQLITE_TRANSIENT"]
    header = Path("/usr/include/sqlite3.h")
    api = workshop.load(header, "markers", "libsqlite3.so.0", only=only)
    misuse = 21
    for marker in (-1, 0, None, api.SQLITE_TRANSIENT):
        assert api.sqlite3_bind_text(None, 1, "text", -1, marker) == misuse
    assert api.sqlite3_exec(None, "", None, None, None) == misuse
