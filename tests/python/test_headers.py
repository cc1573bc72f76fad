"""Bindings made from C headers: inline functions, labels, and real libraries."""

import ctypes

import pytest

from tests import toolchains
from tests.python.test_names import resolve_everything

CASES = toolchains.ROOT / "tests/data/cases"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def library(workshop):
    return workshop.compile("cases.c", f"-I{CASES}")


def test_every_case_resolves_and_is_typed(workshop, monkeypatch):
    names = [f"case_{header.stem}" for header in sorted(CASES.glob("*.h"))]
    for name in names:
        api = workshop.load(CASES / f"{name[5:]}.h", name)
        assert resolve_everything(api), name
    roots = [workshop.roots[name] for name in names]
    monkeypatch.setenv("MYPYPATH", ":".join(map(str, roots)))
    assert workshop.mypy(workshop.folder, "-c", f"import {', '.join(names)}") == []


def test_globals_and_labels(workshop, library):
    api = workshop.load(CASES / "globals_asm.h", "labels", library)
    api.hit_count.value = 10
    assert (api.open_store(1), api.late_label(1), api.tuning.value) == (2, 11, 4)
    assert (api.banner.value, api.day_names[1]) == (b"hello", b"Tuesday")
    assert list(workshop.skipped["labels"]) == ["last_code"]


def test_inline_functions_are_compiled_on_use(workshop, library, monkeypatch):
    api = workshop.load(CASES / "variadic_inline.h", "inlined", library)
    # An installed package does not know where its headers were.
    (workshop.roots["inlined"] / "inlined/_shim/include-dirs.txt").unlink()
    with pytest.raises(api.LoadError, match=r"(?s)variadic_inline\.h.*CFLAGS"):
        api.clamp_byte(300)
    assert api.sum_all(2, 3, 4) == api.raw.sum_all(2, ctypes.c_int8(3), 4) == 7
    monkeypatch.setenv("CFLAGS", f"-I'{CASES}'")
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(api.LoadError, match="no-such-compiler"):
        api.clamp_byte(300)
    monkeypatch.delenv("CC")
    assert (api.clamp_byte(300), api.plain_inline(1)) == (255, 2)


def test_a_missing_symbol_fails_only_the_inline_functions_that_call_it(
    workshop, library, monkeypatch
):
    header = workshop.folder / "lacking.h"
    header.write_text(
        "int sum_all(int count, ...), absent(void);\n"
        "static int total;\n"
        "static inline void add(int a) { total = sum_all(2, total, a); }\n"
        "static inline int get(void) { return total; }\n"
        "static inline int broken(void) { return absent(); }\n"
    )
    monkeypatch.setenv("CFLAGS", f"-I'{workshop.folder}'")
    api = workshop.load(header, "lacking", library)
    api.add(2)
    with pytest.raises(api.LoadError, match=r"broken.*absent"):
        api.broken()
    api.add(3)
    assert api.get() == 5


def test_an_inline_function_calls_its_library(workshop, library, monkeypatch):
    header = workshop.folder / "calling.h"
    header.write_text(
        "int sum_all(int count, ...);\n"
        "static inline int add(int a, int b) { return sum_all(2, a, b); }\n"
    )
    api = workshop.load(header, "calling", library)
    sources = workshop.roots["calling"] / "calling/_shim"
    (sources / header.name).write_bytes(header.read_bytes())
    assert api.add(2, 3) == 5
    monkeypatch.setenv("CALLING_SHIM", str(workshop.compile(sources / "shim.c")))
    monkeypatch.setenv("CC", "no-such-compiler")
    assert workshop.load_from(workshop.roots["calling"], "calling").add(4, 5) == 9
