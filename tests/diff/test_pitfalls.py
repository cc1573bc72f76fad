"""The false alarms and the missed breaks that other tools are known for."""

import pytest

from bindsmith.model.targets import TARGETS
from tests.diff.support import breaks, compared, compared_headers, rules

HARMLESS = {
    "a count moves": ("enum E { A, B, E_COUNT };", "enum E { A, B, C, E_COUNT };"),
    "a maximum moves": (
        "enum E { A, B, E_MAX = B, E_FORCE_DWORD = 0x7fffffff };",
        "enum E { A, B, C, E_MAX = C, E_FORCE_DWORD = 0x7fffffff };",
    ),
    "the count of an unnamed enum moves": (
        "enum { RED, GREEN, COLOUR_COUNT };",
        "enum { RED, GREEN, BLUE, COLOUR_COUNT };",
    ),
    "a maximum that says what it counts moves": (
        "enum Colour { C_RED, C_MAX_COLOURS };",
        "enum Colour { C_RED, C_BLUE, C_MAX_COLOURS };",
    ),
    "the end of a range moves": (
        "enum E { E_BEGIN, A = E_BEGIN, E_END };",
        "enum E { E_BEGIN, A = E_BEGIN, B, E_END };",
    ),
    "a type is renamed, and the old name resolves": (
        "typedef struct { int a; } Old; void f(Old *o);",
        "typedef struct { int a; } New; typedef New Old; void f(New *o);",
    ),
    "an enumerator is renamed, and the old name stays": (
        "enum E { A, OLD };",
        "enum E { A, NEW, OLD = NEW };",
    ),
    "an unnamed type comes before the others": (
        "struct S { struct { int a; } x; }; struct T { union { int b; }; };",
        "struct R { struct { char c; } y; }; struct S { struct { int a; } x; };"
        "struct T { union { int b; }; };",
    ),
    "the count of sparse values moves": (
        "enum E { A = 10, B = 20, E_COUNT = 2 };",
        "enum E { A = 10, B = 20, C = 30, E_COUNT = 3 };",
    ),
    "an array gets a length": ("extern int t[];", "extern int t[8];"),
    "a parameter gets a name and const": ("void f(int *);", "void f(const int *p);"),
}


@pytest.mark.parametrize("case", HARMLESS)
def test_no_false_alarm(tmp_path, case):
    report = compared_headers(tmp_path, *HARMLESS[case])
    assert report.changes and breaks(report) == []


BREAKING = {
    "an enumerator is renamed, with the same value": (
        "enum E { A, OLD };",
        "enum E { A, NEW };",
        [("enumerator-renamed", "E.OLD")],
    ),
    "a MAX that is an operation moves": (
        "enum Op { OP_ADD, OP_MIN, OP_MAX };",
        "enum Op { OP_ADD, OP_MIN, OP_SUB, OP_MAX };",
        [("enumerator-value-changed", "Op.OP_MAX")],
    ),
    "a MAX that is a limit moves": (
        "enum E { A, B, E_MAX = 64 };",
        "enum E { A, B, C, E_MAX = 128 };",
        [("enumerator-value-changed", "E.E_MAX")],
    ),
    "an END that is a value moves": (
        "enum E { E_SET, E_CUR, E_END };",
        "enum E { E_SET, E_CUR, E_DATA, E_END };",
        [("enumerator-value-changed", "E.E_END")],
    ),
    "a LAST that is the opposite of a FIRST moves": (
        "enum E { E_NONE, E_FIRST, E_LAST };",
        "enum E { E_NONE, E_FIRST, E_RANDOM, E_LAST };",
        [("enumerator-value-changed", "E.E_LAST")],
    ),
    "a MAX of something else moves": (
        "enum Option { OPT_NAME, OPT_MAX_DEPTH };",
        "enum Option { OPT_NAME, OPT_MODE, OPT_MAX_DEPTH };",
        [("enumerator-value-changed", "Option.OPT_MAX_DEPTH")],
    ),
    "a bit-field loses its sign to an enum": (
        "enum E { A }; struct S { int a : 3; };",
        "enum E { A }; struct S { enum E a : 3; };",
        [("type-changed", "S.a")],
    ),
    "a bit-field gains a sign from its enum": (
        "typedef enum E { A, B, C } T; struct S { struct { T a : 2; } in; };",
        "typedef enum E { N = -1, A, B, C } T; struct S { struct { T a : 2; } in; };",
        [("type-changed", "S.in.a"), ("signedness-changed", "E")],
    ),
    "parameters trade places as another is renamed": (
        "void f(char *to, char *from, int n);",
        "void f(char *from, char *to, int size);",
        [("signature-changed", "f")],
    ),
    "an array parameter grows": (
        "void f(int a[4]);",
        "void f(int a[8]);",
        [("array-changed", "f.a")],
    ),
    "an array parameter shrinks": (
        "void f(int a[8]);",
        "void f(int a[4]);",
        [("wrapper-changed", "f")],
    ),
    "a symbol passes to a function of another signature": (
        "int f(int a);",
        'int f(int a) __asm__("f2"); double g(double x) __asm__("f");',
        [("symbol-renamed", "f")],
    ),
    "a limit grows beside an unrelated constant": (
        "#define MAX_THREADS 4",
        "#define MAX_THREADS 5\n\n\n#define PORT 4",
        [("constant-value-changed", "MAX_THREADS")],
    ),
    "a count sizes an array": (
        "enum E { A, E_COUNT }; struct S { int n[E_COUNT]; };",
        "enum E { A, B, E_COUNT }; struct S { int n[E_COUNT]; };",
        [("type-changed", "S.n")],
    ),
    "a union around a member is larger": (
        "struct S { int a; int b; };",
        "struct S { union { int a; double d; }; int b; };",
        [("field-moved", "S"), ("field-regrouped", "S.a")],
    ),
    "an anonymous union becomes a struct": (
        "struct S { long pad[4]; union { int a; int b; }; };",
        "struct S { long pad[4]; struct { int a; int b; }; };",
        [("field-moved", "S"), ("field-regrouped", "S.a"), ("field-regrouped", "S.b")],
    ),
    "something changes deep in unnamed types": (
        "struct S { struct { union { struct { int a; } in[2]; }; } x; };",
        "struct S { struct { union { struct { float a; } in[2]; }; } x; };",
        [("type-changed", "S.x.in.a")],
    ),
    "numbered types swap their contents": (
        "struct __t_1 { int a; }; struct __t_2 { float b; }; void f(struct __t_1 *p);",
        "struct __t_2 { int a; }; struct __t_1 { float b; }; void f(struct __t_1 *p);",
        [
            ("signature-changed", "f.p"),
            ("item-renamed", "__t_1"),
            ("item-renamed", "__t_2"),
        ],
    ),
    "an alias keeps the name of a type that changed": (
        "typedef struct { int a; } Old;",
        "typedef struct { int a, b; } New; typedef New Old;",
        [("size-changed", "Old")],
    ),
    "a macro keeps a function's name, but not its symbol": (
        "void old(int n);",
        "void fresh(int n);\n#define old fresh",
        [("symbol-renamed", "old")],
    ),
    "members move into a named struct, and their bytes stay": (
        "struct S { int a, b; };",
        "struct S { struct { int a, b; } in; };",
        [("field-removed", "S.a"), ("field-removed", "S.b")],
    ),
    "a pointer to code becomes a pointer to data": (
        "typedef void (*handler)(int); handler f(void);",
        "typedef void (*handler)(int); double *f(void);",
        [("signature-changed", "f")],
    ),
    "bits move within the same size": (
        "struct S { unsigned a : 3, b : 5; };",
        "struct S { unsigned a : 3, : 1, b : 5; };",
        [("field-moved", "S")],
    ),
    "a bit-field loses its sign": (
        "struct S { int a : 3; };",
        "struct S { unsigned a : 3; };",
        [("type-changed", "S.a")],
    ),
    "parameters of one type trade places": (
        "void f(int w, int h);",
        "void f(int h, int w);",
        [("signature-changed", "f")],
    ),
    "a callback that is written in place changes": (
        "struct S { void (*on)(int n); };",
        "struct S { void (*on)(double n); };",
        [("signature-changed", "S_on.n")],
    ),
    "a record gives way to one that only looks the same": (
        "struct A { int *p; }; struct B { float *p; }; void f(struct A *x);",
        "struct A { int *p; }; struct B { float *p; }; void f(struct B *x);",
        [("signature-changed", "f.x")],
    ),
    "a macro becomes an enumerator of another value": (
        "#define A 1",
        "enum E { A = 2 };",
        [("constant-value-changed", "A")],
    ),
}


@pytest.mark.parametrize("case", BREAKING)
def test_no_missed_break(tmp_path, case):
    old, new, expected = BREAKING[case]
    assert breaks(compared_headers(tmp_path, old, new)) == expected


SOURCE_ONLY = {
    "a member is wrapped in an anonymous union": (
        "struct S { int a; int b; };",
        "struct S { int a; union { int b; unsigned c; }; };",
        [("field-regrouped", "S.b")],
    ),
    "a member is unwrapped": (
        "struct S { union { struct { int a; int b; }; }; };",
        "struct S { int a; int b; };",
        [("field-regrouped", "S.a"), ("field-regrouped", "S.b")],
    ),
    "an enumerator is renamed, and the old name is a macro": (
        "enum E { A, OLD };",
        "enum E { A, NEW };\n#define OLD NEW",
        [("enumerator-renamed", "E.OLD")],
    ),
    "numbered types are renumbered": (
        "struct __t_1 { int a; }; struct __t_2 { double b; };"
        "void f(struct __t_1 *a, struct __t_2 *b);",
        "struct __t_1 { char c; }; struct __t_2 { int a; }; struct __t_3 { double b; };"
        "void f(struct __t_2 *a, struct __t_3 *b);",
        [("item-renamed", "__t_1"), ("item-renamed", "__t_2")],
    ),
    "a callback gets a name": (
        "struct S { void (*on)(int); };",
        "typedef void (*handler)(int); struct S { handler on; };",
        [("item-renamed", "S_on")],
    ),
    "an inner type gets a name": (
        "struct S { struct { int a; } x; };",
        "struct In { int a; }; struct S { struct In x; };",
        [("item-removed", "S_x")],
    ),
    "void becomes an opaque type": (
        "typedef void T; void f(T *t);",
        "typedef struct s T; void f(T *t);",
        [("type-replaced", "T")],
    ),
    "reserved fields are renumbered as one is used": (
        "struct S { void *reserved1, *reserved2; };",
        "struct S { void *next, *reserved1; };",
        [
            ("reserved-field-used", "S.reserved2"),
            ("reserved-field-used", "S.reserved1"),
        ],
    ),
    "an unrelated tag takes the name of a typedef": (
        "typedef int A; void f(A a);",
        "typedef int A; struct A { double x; }; void f(A a);",
        [("item-renamed", "A")],
    ),
}


@pytest.mark.parametrize("case", SOURCE_ONLY)
def test_built_programs_run_on(tmp_path, case):
    old, new, expected = SOURCE_ONLY[case]
    assert breaks(compared_headers(tmp_path, old, new)) == expected


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ("a.sock.dll", "A.SOCK.DLL", []),
        ("libZ.dylib", "libz.dylib", [()]),
        ("Z", "z", [tuple(t.name for t in TARGETS if not t.windows)]),
        ("z", "Z.dll", [tuple(t.name for t in TARGETS if not t.windows)]),
    ],
)
def test_libraries_are_compared_as_each_system_finds_them(tmp_path, old, new, broken):
    text = "library: %s\nfunctions: {f: {}}"
    changes = compared(tmp_path, text % old, text % new).changes
    assert [change.targets for change in changes if change.level == "abi"] == broken


def test_a_call_that_is_no_longer_safe_in_rust(tmp_path):
    text = "functions: {f: {params: [x: i32], safe: %s}}"
    (change,) = compared(tmp_path, text % "inferred", text % "").changes
    assert (change.rule, change.languages) == ("guarantee-removed", ("rust",))
    assert breaks(compared(tmp_path, text % "true", text % "inferred")) == []


def test_a_new_base_that_differs_on_one_system_only(tmp_path):
    text = """
        interfaces:
          IOld: {methods: [X: {}]}
          INew:
            - {targets: linux, methods: [X: {}]}
            - {targets: windows, methods: [Y: {}, X: {}]}
          IChild: {base: %s, methods: [Z: {}]}
    """
    (change,) = compared(tmp_path, text % "IOld", text % "INew").changes
    assert change.rule == "base-changed" and change.message.endswith(" on windows")


def test_an_item_moves_and_its_old_module_still_has_the_name(tmp_path):
    point = "structs: {Point: {fields: [x: i32]}}"
    old = f"modules: {{A: {{{point}}}, B: {{opaque: {{Pen: {{}}}}}}}}"
    new = f"""modules: {{A: {{aliases: {{Point: B.Point}}}},
        B: {{opaque: {{Pen: {{}}}}, {point}}}}}"""
    assert rules(compared(tmp_path, old, new)) == ["renamed-with-alias"]


def test_a_type_changes_in_another_module(tmp_path):
    text = """
        modules:
          Base: {structs: {Size: {fields: [width: %s]}, Other: {fields: [a: %s]}}}
          Ui: {structs: {Window: {fields: [size: Size, id: u8]}}}
    """
    report = compared(tmp_path, text % ("u16", "u8"), text % ("u32", "f64"), only="Ui")
    assert breaks(report) == [("type-changed", "Size.width")]
    assert report.changes[0].reach == {"sizes": ["Window"]}


def test_a_change_on_one_architecture_only(tmp_path):
    text = """
        structs:
          Context:
            - {targets: i686, fields: [pc: %s]}
            - {targets: [x86_64, aarch64], fields: [pc: u64]}
    """
    (change,) = compared(tmp_path, text % "u32", text % "u64").changes
    assert (change.level, change.targets) == ("abi", ("i686-linux", "i686-windows"))
    assert not compared(
        tmp_path, text % "u32", text % "u64", target="x86_64-linux"
    ).changes


def test_one_definition_that_breaks_on_some_targets_only(tmp_path):
    text = "structs: {S: {fields: [n: %s]}}"
    (change,) = compared(tmp_path, text % "long", text % "i32").changes
    wide = tuple(t.name for t in TARGETS if t.pointer_size == 8 and not t.windows)
    assert (change.level, change.targets) == ("abi", wide)


def test_a_header_is_compared_on_each_target_that_is_named(tmp_path):
    old = "struct S { int a; };"
    new = "struct S { int a;\n#ifdef __i386__\nint b;\n#endif\n};"
    both = ["x86_64-unknown-linux-gnu", "i686-unknown-linux-gnu"]
    (change,) = compared_headers(tmp_path, old, new, target=both).changes
    assert (change.rule, change.targets) == ("size-changed", ("i686-linux",))
