"""Small hard headers, and real ones, verify in every language."""

import re
import sys
from pathlib import Path

import pytest

import bindsmith
from bindsmith.model.items import Constant, Enum, Function
from tests.support import ROOT, load_api
from tests.toolchains import apt, clang, gcc, run

pytestmark = pytest.mark.slow

CASES = sorted((ROOT / "tests/data/cases").glob("*.h"))
INEXPRESSIBLE = {
    "globals_asm": {"last_code rust", "last_code python"},
    "wide_scalars": {"ld_half rust", "cx_twice python", "i128_neg python"},
}
WSL = ["-I/usr/include/wsl/stubs", "-include", "wsl/winadapter.h"]
REAL = {
    "zlib.h": ("zlib1g-dev", "zlib", []),
    "sqlite3.h": ("libsqlite3-dev", "sqlite", []),
    "vulkan/vulkan_core.h": ("libvulkan-dev", "vulkan", []),
    "directx/d3d12.h": ("directx-headers-dev", None, WSL),
}


def skipped(found):
    return {f"{each.name} {each.language}" for each in found.skipped}


def checked(found, topic):
    return {t.language: t.checked.get(topic, 0) for t in found.tallies if t.language}


@pytest.mark.parametrize("header", CASES, ids=lambda path: path.stem)
def test_case(header):
    found = bindsmith.verify(header)
    assert (found.mismatches, found.unchecked) == ((), ())
    assert skipped(found) == INEXPRESSIBLE.get(header.stem, set())
    assert all(tally.checked for tally in found.tallies if tally.language)


def test_cases_in_haskell_against_clang(monkeypatch):
    monkeypatch.setenv("CC", str(clang()))
    found = bindsmith.verify(CASES, name="cases", lang="haskell")
    assert (found.mismatches, found.unchecked) == ((), ())
    assert skipped(found) == {
        f"{n} haskell"
        for n in ("last_code", "sum_all", "log_sink", "ld_half", "branch_visit")
    }
    assert checked(found, "bits") == {"haskell": 24}


def test_unions_and_bit_fields_go_by_value(tmp_path):
    header = tmp_path / "values.h"
    header.write_text("""
        union number { double real; long whole; };
        union floats { float pair[2]; double one; };
        struct flags { unsigned low : 3; float weight; int high : 9; };
        struct mixed { union floats f; struct { char c : 4; }; };
        union number f(union number a, union floats b, struct flags c, struct mixed d);
        typedef struct flags (*relay)(union floats a, struct mixed b);
    """)
    found = bindsmith.verify(header, lang="rust,c,python,haskell")
    assert (found.mismatches, found.unchecked) == ((), ())
    assert skipped(found) == {"relay haskell"}
    assert checked(found, "calls") == {"rust": 2, "c": 2, "python": 2, "haskell": 1}


def test_an_alignment_beyond_ctypes_is_said_and_the_offsets_hold(tmp_path):
    header = tmp_path / "lines.h"
    header.write_text("struct line { char lead; _Alignas(64) int word; char tail; };")
    found = bindsmith.verify(header)
    assert found.ok
    assert set(checked(found, "offsets").values()) == {3}
    said = [(u.name, u.language, "not to 64" in u.message) for u in found.unchecked]
    assert said == [("line", "python", True)] * (sys.version_info < (3, 13))


def test_callees_may_have_the_names_of_the_c_library(tmp_path):
    header = tmp_path / "libc.h"
    header.write_text("""
        void *malloc(unsigned long size);
        long write(int file, const void *data, unsigned long size);
        _Noreturn void exit(int status);
        struct action { union { int simple; long full; } handler; };
        #define simple handler.simple
    """)
    found = bindsmith.verify(header, lang="rust,c,python,haskell")
    assert (found.mismatches, found.unchecked) == ((), ())
    assert set(checked(found, "calls").values()) == {3}


@pytest.mark.parametrize("name", REAL)
def test_real_header(name, tmp_path):
    package, overlay, clang_args = REAL[name]
    apt(package)
    header = Path("/usr/include", name)
    overlays = [ROOT / f"metadata/{overlay}.overlay.yaml"] if overlay else []
    found = bindsmith.verify(header, overlay=overlays, clang_args=clang_args)
    assert (found.mismatches, found.skipped) == ((), ())
    # SQLite's header has functions that are compiled out. One IID is for C++ alone.
    left = {u.name for u in found.unchecked if "does not export" not in u.message}
    assert left <= {"ID3DDestructionNotifier.IID"}
    _, rust, c, python = (tally.checked for tally in found.tallies)
    assert rust == python == c | {"wrappers": rust["wrappers"]}
    assert declared(header, clang_args, tmp_path) <= bound(header, clang_args)


def declared(header, clang_args, folder):
    """By gcc's account: functions, records, enumerators and macros that are numbers."""
    listing = folder / "functions"
    run([gcc(), *clang_args, "-fsyntax-only", "-aux-info", listing, "-xc", header])
    own = rf"^/\* {re.escape(str(header))}:.*?\*/ extern .*?(\w+) \((?!\*)"
    functions = re.findall(own, listing.read_text(), re.M)
    output = run([gcc(), *clang_args, "-E", "-dD", "-xc", header]).stdout
    pieces = re.split(r'^# \d+ "(.*)".*', output, flags=re.M)
    pairs = zip(pieces[1::2], pieces[2::2], strict=True)
    text = "".join(piece for file, piece in pairs if file == str(header))
    macros = re.findall(r'^#define (\w+) +\(? *[-~\d"]', text, re.M)
    text = re.sub(r"^#.*", "", text, flags=re.M)
    records = re.findall(r"\b(?:struct|union) (\w+)(?<!Vtbl)\s*\{", text)
    enums = "".join(re.findall(r"\benum \w*\s*(\{.*?\})", text, re.S))
    enumerators = re.findall(r"[{,]\s*(\w+)", enums)
    assert functions and macros and records
    return {*functions, *macros, *records, *enumerators}


def bound(header, clang_args):
    names = set()
    for item in load_api(header, clang_args=clang_args).items:
        is_value = isinstance(item, Function | Constant)
        names.add(item.name if is_value else item.c_spelling.rpartition(" ")[2])
        names.update(m.name for m in item.members) if isinstance(item, Enum) else None
    return names


@pytest.mark.parametrize("compiler", [gcc, clang])
def test_an_enum_that_is_defined_after_its_use(compiler, tmp_path, monkeypatch):
    monkeypatch.setenv("CC", str(compiler()))
    header = tmp_path / "door.h"
    header.write_text("""
        enum state poll(void);
        void force(enum state to, enum state *was);
        typedef enum state (*watcher)(enum state now);
        enum state { SHUT, AJAR = 5 };
    """)
    found = bindsmith.verify(header, lang="c,python", strict=True)
    assert found.mismatches == ()
    assert checked(found, "calls") == {"c": 3, "python": 3}


def test_fields_that_gcc_stores_in_the_other_byte_order(tmp_path):
    """The reader, which is clang, does not see the attribute."""
    header = tmp_path / "wire.h"
    header.write_text("""
        #ifdef __clang__
        #define ON_THE_WIRE
        #else
        #define ON_THE_WIRE __attribute__((scalar_storage_order("big-endian")))
        #endif
        struct ON_THE_WIRE packet { unsigned length; char kind; short ports[2]; };
        struct ON_THE_WIRE sample { float level; };
        struct plain { unsigned length; };
    """)
    found = bindsmith.verify(header, lang="c,python")
    for language in ("c", "python"):
        wrong = {m.name for m in found.mismatches if m.language == language}
        assert wrong == {"packet.length", "packet.ports", "sample.level"}


@pytest.mark.parametrize("name", ["types", "ctypes", "stdint", "driver"])
def test_a_package_with_a_name_that_is_taken(name, tmp_path):
    header = tmp_path / "api.h"
    header.write_text("struct extent { unsigned pages; }; int grow(struct extent *e);")
    found = bindsmith.verify(header, name=name, strict=True)
    assert found.mismatches == ()
    assert checked(found, "wrappers") == {"rust": 1, "c": 0, "python": 1}
    warned = any("standard library" in w.message for w in found.warnings)
    assert warned == (name != "driver")
