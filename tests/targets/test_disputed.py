"""A record that gcc and clang lay out differently is opaque on that target, and only there."""

import sys

import pytest

import bindsmith
from bindsmith.model.targets import require_target
from tests.cross.environment import using
from tests.support import write_api
from tests.toolchains import clang, mingw_gcc, run
from tests.toolchains.rust_targets import rust_check

pytestmark = pytest.mark.slow

MINGW, MSVC = "x86_64-pc-windows-gnu", "x86_64-pc-windows-msvc"
DESCRIPTION = """
structs:
  S: {packed: true, fields: [a: u8, b: {type: u32, bits: 3}]}
  Holder: {fields: [n: i32, s: "S[2]"]}
  Points: {fields: [s: S*, many: {type: S*, length: n}, n: i32]}
  Plain: {fields: [x: i32, b: {type: u32, bits: 3}]}
  Hooks: {fields: [on: OnS]}
aliases: {Same: S, Pair: "S[2]", Address: S*}
callbacks:
  OnS: {params: [s: S]}
variables:
  the_s: {type: Same}
interfaces:
  IThing:
    base: IUnknown
    iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13
    methods:
      - Take: {params: [s: S]}
      - Fill: {params: [s: {type: S*, dir: out}], returns: hresult}
functions:
  by_value: {params: [s: Same]}
  by_pointer: {params: [s: Address, pair: Pair*, hooks: Hooks*]}
  fill: {params: [s: {type: S*, dir: out}], safe: true}
  hook: {params: [on: OnS]}
  plain: {params: [p: Plain*], returns: i32}
"""
HEADER = """
#include <stddef.h>
struct __attribute__((packed)) packed { char c; int a : 3, b : 20; short d; };
struct outer { char c; union { int a : 3; char b; }; struct { int x; } inner; };
struct points { struct outer *o; int n; };
struct widest { char c; max_align_t m; };
int by_value(struct packed p);
int by_pointer(struct packed *p, struct outer *o, struct widest *w);
static inline int count(struct points *p) { return p->n; }
"""


def withheld(result):
    return {each.name for each in result.skipped if "gcc and clang" in each.reason}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("disputed")
    source = write_api(folder, DESCRIPTION)
    result = bindsmith.generate(source, out=folder, lang="rust,c,python", strict=True)
    assert withheld(result) == {
        *("S", "Holder", "Hooks", "Pair"),
        *("OnS", "the_s", "IThing.Take", "by_value", "hook"),
    }
    return folder


def c_compiles(out, compiler, code):
    (out / "user.c").write_text(f"#include <api.h>\n{code}\n")
    command = [*compiler, "-Wall", "-Werror", "-fsyntax-only", f"-I{out}/c/include"]
    return run([*command, out / "user.c"], check=False).returncode == 0


def test_c_has_its_layout_everywhere_else(out):
    sized = "int size = sizeof(S) + sizeof(Holder);"
    pointed = "int f(S *s, Plain *p) { fill(s); return plain(p) + sizeof(Points); }"
    for triple in (MSVC, "x86_64-linux-gnu", "x86_64-unknown-freebsd"):
        assert c_compiles(out, (clang(), f"--target={triple}", "-ffreestanding"), sized)
    for compiler in ((mingw_gcc(),), (clang(), f"--target={MINGW}")):
        assert c_compiles(out, compiler, pointed)
        assert not c_compiles(out, compiler, sized)


@pytest.mark.parametrize(
    ("code", "builds_under_mingw"),
    [
        ("pub unsafe fn f(s: *mut S) { unsafe { raw::fill(s) } }", True),
        ("pub fn f(s: &S) -> u8 { s.a }", False),
        ("pub fn f(h: &Holder) -> i32 { h.n }", False),
        ("pub use raw::by_value as f;", False),
        ("pub fn f() { fill(); }", False),
    ],
)
def test_rust_has_its_layout_everywhere_else(out, code, builds_under_mingw):
    root = out / "rust/src/lib.rs"
    (user := root.with_name("user.rs")).write_text(f"{root.read_text()}\n{code}\n")
    rust_check(user, MSVC)
    assert (rust_check(user, MINGW, check=False).returncode == 0) == builds_under_mingw


def test_a_vouch_does_not_cover_the_raw_pointer(out):
    root = out / "rust/src/lib.rs"
    code = "pub fn f(s: *mut S) { raw::fill(s) }"
    (user := root.with_name("user.rs")).write_text(f"{root.read_text()}\n{code}\n")
    assert "unsafe" in rust_check(user, MINGW, check=False).stderr


def test_python_keeps_it_on_this_machine(out):
    program = "import api, ctypes; print(ctypes.sizeof(api.Holder))"
    assert run([sys.executable, "-c", program], cwd=out / "python").stdout == "8\n"


def test_strict_minds_it_only_if_the_row_is_named(tmp_path):
    with pytest.raises(bindsmith.BindsmithError, match="gcc and clang disagree"):
        source = write_api(tmp_path, DESCRIPTION)
        bindsmith.generate(source, out=tmp_path, lang="c", target=MINGW, strict=True)


@pytest.mark.parametrize(
    ("triple", "names"),
    [
        (MINGW, {"packed", "outer", "outer_a_union", "by_value"}),
        ("i686-unknown-linux-gnu", {"max_align_t", "widest"}),
    ],
)
def test_what_is_left_agrees_with_gcc(triple, names, tmp_path):
    (header := tmp_path / "api.h").write_text(HEADER)
    with using(require_target(triple)):
        found = bindsmith.verify(header, lang="c,rust", target=triple)
    assert found.mismatches == ()
    assert withheld(found) == names
    assert all(tally.checked["calls"] for tally in found.tallies if tally.language)


LINUX_HEADER = """
typedef int pair __attribute__((vector_size(8)));
typedef float floats __attribute__((vector_size(8)));
struct below { char c; int a : 20 __attribute__((aligned(2))); char d; };
struct agreed { char c; int a : 20 __attribute__((aligned(8))); floats f; };
struct pairs { char c; pair p[2]; };
struct counter { _Atomic long long n; };
struct counted { char c; struct counter counter; };
struct settled { _Alignas(8) _Atomic long long n; };
struct holds { char c; struct settled s; };
struct two { char c; _Atomic long long n; };
#pragma pack(2)
struct beyond { char c; int a : 3 __attribute__((aligned(4))); };
#pragma pack(8)
struct __attribute__((aligned(8))) masked { char c, a : 4 __attribute__((aligned(16))); };
#pragma pack()
int take(struct below *a, struct pairs *b, struct counted *c, struct beyond *d);
int first(const pair *p);
"""


@pytest.mark.parametrize(
    ("triple", "names"),
    [
        ("x86_64-unknown-linux-gnu", {"below", "beyond", "masked"}),
        (
            "i686-unknown-linux-gnu",
            {"below", "beyond", "masked", "pair", "pairs", "counter", "counted"},
        ),
    ],
)
def test_what_is_left_agrees_with_gcc_on_linux(triple, names, tmp_path):
    (header := tmp_path / "api.h").write_text(LINUX_HEADER)
    with using(require_target(triple)):
        found = bindsmith.verify(header, lang="c,rust", target=triple)
    assert found.mismatches == ()
    assert withheld(found) == names


def test_apples_only_compiler_settles_it(tmp_path):
    (header := tmp_path / "api.h").write_text(LINUX_HEADER)
    result = bindsmith.generate(header, out=tmp_path, target="aarch64-apple-darwin")
    assert withheld(result) == set()


def test_a_macro_that_reaches_a_field_is_left_out(tmp_path):
    text = f"{HEADER}#define FIRST(x) (((struct points *)(x))->o->c)\n"
    text += "#define SIZE(n) ((int)(n) * sizeof(struct packed))\n"
    text += "#define NEXT(p) ((struct packed *)(p) + 1)\n"
    (header := tmp_path / "api.h").write_text(text)
    result = bindsmith.generate(header, out=tmp_path, target=MINGW)
    assert {"FIRST", "SIZE", "NEXT"} <= withheld(result)


def test_msvcs_package_stops_mingw_if_gcc_alone_differs(tmp_path):
    text = "unions: {U: {fields: [a: {type: i32, bits: 3}, c: char]}}"
    bindsmith.generate(write_api(tmp_path, text), out=tmp_path, lang="c", target=MSVC)
    assert c_compiles(tmp_path, (clang(), f"--target={MSVC}", "-ffreestanding"), "")
    assert not c_compiles(tmp_path, (mingw_gcc(),), "")


MEASURING_HEADER = """
#include <stddef.h>
struct below { char c; int a : 20 __attribute__((aligned(2))); char d, e[3]; };
typedef struct below below_t;
struct holder { char c; below_t b[2]; };
struct plain { char c; int n; };
#define SIZE sizeof(struct below)
#define TWICE (2 * SIZE + 1)
#define HELD sizeof(struct holder)
#define THROUGH sizeof(*(below_t *)0)
#define AT offsetof(struct below, d)
#define SECOND ((size_t)((below_t *)0 + 1))
#define PLAIN_INIT { 1, SIZE }
#define WIDEST _Alignof(max_align_t)
static const int size = sizeof(below_t);
enum sizes { NONE, ONE = sizeof(below_t), NEXT, FIXED = 100, LAST };
enum only { ONLY = ONE };
enum { LOOSE = NEXT + 1, FREE = 3 };
#define PADDED(n) ((int)(n) + LOOSE + ONE)
typedef char room[SIZE];
#define ROOM sizeof(room)
struct spare { char bytes[SIZE]; int after; };
struct roomy { room r; };
struct aligned { char c; _Alignas(max_align_t) char bytes[4]; };
extern char pool[HELD];
int by_value(struct spare s);
int fill(char out[SIZE]);
int by_pointer(struct spare *s, room *r, enum sizes e, enum only o);
#define PLAIN sizeof(struct plain)
#define POINTER sizeof(struct holder *)
#define NOTHING ((struct below *)0)
"""


@pytest.mark.parametrize(
    ("triple", "more"),
    [
        ("x86_64-unknown-linux-gnu", set()),
        ("i686-unknown-linux-gnu", {"WIDEST", "aligned", "POINTER"}),
    ],
)
def test_what_is_computed_from_its_layout_is_left_out(triple, more, tmp_path):
    """On i686, `POINTER` has the value of the record's alignment, and cannot be told from it."""
    (header := tmp_path / "api.h").write_text(MEASURING_HEADER)
    with using(require_target(triple)):
        found = bindsmith.verify(header, lang="c,rust", target=triple)
    assert found.mismatches == ()
    assert withheld(found) == more | {
        *("below", "holder", "SIZE", "TWICE", "HELD", "THROUGH", "AT", "SECOND"),
        *("size", "sizes.ONE", "sizes.NEXT", "only.ONLY", "LOOSE", "room", "ROOM"),
        *("spare", "roomy", "pool", "by_value", "fill"),
    }


def test_other_targets_keep_what_is_computed_from_its_layout(tmp_path):
    (header := tmp_path / "api.h").write_text(MEASURING_HEADER)
    triples = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin"]
    bindsmith.generate(header, out=tmp_path, lang="c", target=triples)
    code = "int n = SIZE + ONE + sizeof(struct spare);"
    for triple, has_it in zip(triples, (False, True), strict=True):
        compiler = (clang(), f"--target={triple}", "-ffreestanding")
        assert c_compiles(tmp_path, compiler, "int n = PLAIN + LAST;")
        assert c_compiles(tmp_path, compiler, code) == has_it
