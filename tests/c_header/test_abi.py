"""Attributes and options that change the ABI are followed or reported.

Where something is reported, a C compiler shows first that it does change the code.
"""

import sys

import pytest

import bindsmith
from tests import toolchains
from tests.c_header.headers import Read, write
from tests.support import errors_of, meaning
from tests.toolchains import run

I686, X86_64 = "i686-unknown-linux-gnu", "x86_64-unknown-linux-gnu"
WINDOWS_32 = "i686-pc-windows-msvc"
BIG = '__attribute__((scalar_storage_order("big-endian")))'
CALLS = """
    struct pair { int a, b; };
    int add(int a, int b);
    float halve(float x);
    struct pair both(void);
    struct flags { int low : 3; };
"""
USER = """
    int use_add(void) { return add(1, 2) + 1; }
    int use_halve(void) { return halve(1) > 0; }
    int use_both(void) { return both().b; }
    int use_flags(struct flags *flags) { return flags->low; }
"""


def assembly(folder, text, target, *options, compiler="clang"):
    chosen = (
        [f"--target={target}"] if compiler == "clang" else ["-m32"] * (target == I686)
    )
    source = write(folder, text, "unit.c")
    command = [getattr(toolchains, compiler)(), *chosen, *options, "-w", "-O1", "-S"]
    return run([*command, source, "-o-"]).stdout


def warnings_of(folder, path, *arguments):
    options = {"lang": ["c"], "out": folder / "out", "clang_args": arguments}
    return bindsmith.generate(path, **options).warnings


@pytest.mark.slow
@pytest.mark.parametrize(
    ("attribute", "target", "compiler"),
    [
        ("regparm(3)", I686, "clang"),
        ("stdcall", I686, "clang"),
        ("regcall", X86_64, "clang"),
        ("preserve_most", X86_64, "clang"),
        ("preserve_all", X86_64, "clang"),
        ("no_caller_saved_registers", X86_64, "clang"),
        ("sseregparm", I686, "gcc"),
    ],
)
def test_conventions_are_reported_wherever_they_stand(
    tmp_path, attribute, target, compiler
):
    text = """
        typedef int kind(int a, float b) ODD;
        typedef ODD int (*pointer)(int a, float b);
        int direct(int a, float b) ODD;
        int twice(int a, float b) ODD;
        kind through_typedef;
        __typeof__(direct) through_typeof;
        struct table { int before; int (*member)(int a, float b) ODD; int after; };
        int plain(pointer p, struct table *t);
    """
    if compiler == "clang":
        text += "int twice(int a, float b);"
    user = "int use(int x) { return direct(1, 2) + x; }"
    odd = f"#define ODD __attribute__(({attribute}))\n{text}"
    codes = [
        assembly(tmp_path, each + user, target, "-msse2", compiler=compiler)
        for each in (odd, f"#define ODD\n{text}")
    ]
    assert codes[0] != codes[1]
    read = Read(write(tmp_path, odd), target=[target])
    lost = {"direct", "twice", "through_typedef", "through_typeof"}
    assert not lost & read.items.keys()
    assert read.type("kind") == read.type("pointer") == "void*"
    assert read.type("table.member") in ("void*", "u8[4]", "u8[8]")
    assert read.type("table.before") == read.type("table.after") == "i32"
    assert "plain" in read.items
    assert len(read.skipped) == 7
    name = attribute.partition("(")[0]
    assert all(name in reason for reason in read.skipped.values())


@pytest.mark.slow
def test_regparm_changes_nothing_on_x86_64(tmp_path):
    text = "int f(int a) __attribute__((regparm(3)));"
    user = "int use(void) { return f(1); }"
    plain = assembly(tmp_path, "int f(int a);" + user, X86_64)
    assert assembly(tmp_path, text + user, X86_64) == plain
    assert not Read(write(tmp_path, text), target=[X86_64]).skipped


def test_a_callback_parameter_does_not_take_its_function_with_it(tmp_path):
    text = "void set(int (*f)(int) __attribute__((regparm(1)))) __attribute__((cold));"
    read = Read(write(tmp_path, text), target=[I686])
    assert read.signature("set") == "void (void* f)"
    assert read.skipped.keys() == {"set_f"}


@pytest.mark.slow
@pytest.mark.parametrize("attribute", ["pass_object_size", "pass_dynamic_object_size"])
def test_hidden_size_arguments_are_reported(tmp_path, attribute):
    text = f"""
        #define SIZED __attribute__(({attribute}(0)))
        long direct(void *const block SIZED, long mark);
        typedef long kind(void *const block SIZED, long mark);
        kind through_typedef;
        __typeof__(direct) through_typeof;
        struct table {{ long (*member)(void *const block SIZED, long mark); }};
    """
    user = "long use(void) { return direct(0, 4242); }"
    assert "$4242, %edx" in assembly(tmp_path, text + user, X86_64)
    read = Read(write(tmp_path, text))
    assert read.items.keys() == {"kind", "table"}
    assert read.type("kind") == read.type("table.member") == "void*"
    assert [attribute in reason for reason in read.skipped.values()] == [True] * 5


@pytest.mark.slow
def test_a_transparent_union_is_passed_as_its_first_member(tmp_path):
    text = """
        #define CLEAR __attribute__((__transparent_union__))
        typedef union { short level; unsigned short wire; } gain CLEAR;
        typedef gain again;
        union CLEAR address { const char *text; void *any; };
        struct hooks { int (*hook)(again g); gain kept; };
        int widen(again g);
        int first(union address a);
        gain made(void);
    """
    header = write(tmp_path, text)
    read = Read(header)
    assert read.signature("hooks_hook") == read.signature("widen") == "i32 (i16 g)"
    assert (read.type("hooks.kept"), read.signature("made")) == ("gain", "gain ()")
    library = """
        #include "api.h"
        int widen(again g) { return g.level; }
        int first(union address a) { return *a.text; }
    """
    source, built = write(tmp_path, library, "lib.c"), tmp_path / "libapi.so"
    run([toolchains.clang(), "-O2", "-shared", "-fPIC", source, "-o", built])
    bindsmith.generate(header, lang=["python"], out=tmp_path)
    env = {"PYTHONPATH": tmp_path / "python", "API_LIBRARY": built}
    script = "import api; print(api.widen(-3), api.first(b'A'))"
    assert run([sys.executable, "-c", script], env=env).stdout == "-3 65\n"
    assert not bindsmith.verify(header, lang=["c", "python"]).mismatches


def test_cpp_does_not_hide_a_transparent_union(tmp_path):
    text = """
        typedef union { short a; unsigned short b; } gain __attribute__((transparent_union));
        extern "C" int widen(gain g);
    """
    read = Read(write(tmp_path, text, "api.hpp"))
    assert "transparent_union" in read.skipped["gain"] and "widen" in read.skipped


@pytest.mark.slow
def test_pointers_of_another_size_or_address_space(tmp_path):
    text = """
        typedef unsigned char *__ptr32 guest;
        typedef guest several[2];
        typedef void (*__ptr32 guest_code)(void);
        typedef int *__ptr64 usual;
        struct thunk { guest a; int *__ptr32 b; guest *c; usual d; int __seg_gs *e; };
        guest take(void);
        void give(int *__ptr32 p);
        extern int __seg_gs per_cpu;
        #define NOWHERE ((guest)4)
    """
    options = {"clang_args": ["-fms-extensions"]}
    read = Read(write(tmp_path, text), **options)
    assert read.items.keys() == {"usual", "thunk"}
    types = [read.type(f"thunk.{name}") for name in "abcde"]
    assert types == ["u8[4]", "u8[4]", "void*", "i32*", "void*"]
    lost = {"guest", "several", "guest_code", "take", "give", "per_cpu", "NOWHERE"}
    assert lost <= read.skipped.keys()
    found = bindsmith.verify(tmp_path / "api.h", lang=["c", "python"], **options)
    assert not found.mismatches


@pytest.mark.slow
def test_enums_over_bool_and_characters(tmp_path):
    text = """
        typedef bool truth;
        enum class Valve : truth { Shut, Open };
        enum : bool { YES = true };
        enum class Lead : char8_t { Four = 0xF0 };
        enum class Wide : char16_t { Last = 0xFFFF };
        struct Run { Lead lead; Valve valve; char8_t unit; const char8_t *text; };
        #define OPEN Valve::Open
        #define UNIT u8'\\xF1'
    """
    options = {"clang_args": ["-std=c++20"]}
    read = Read(header := write(tmp_path, text, "api.hpp"), **options)
    names = ("Valve.Open", "YES", "Lead.Four", "Wide.Last", "OPEN", "UNIT")
    assert [read[name].value for name in names] == [1, 1, 0xF0, 0xFFFF, 1, 0xF1]
    assert not read.skipped
    assert not bindsmith.verify(header, lang=["c", "python"], **options).mismatches


def test_an_enum_over_wchar_t_has_its_sign(tmp_path):
    header = write(tmp_path, "enum E : wchar_t { LAST = 0xFFFF };", "api.hpp")
    assert Read(header, target=[WINDOWS_32])["E.LAST"].value == 0xFFFF


SCALARS = """
    #include <stddef.h>
    typedef char level;
    typedef wchar_t unit;
    typedef int tiny __attribute__((mode(QI)));
    typedef float three __attribute__((vector_size(16)));
    enum small { ONE = 1 };
    struct dot { char a; level tint : 4; wchar_t title[3]; unit one; enum small e; tiny t; };
    struct mixed { char a; int b : 4; short c : 4; double d; long double e; three f; };
    struct __attribute__((ms_struct)) foreign { char a : 2; int b : 2; };
    #define TITLE L"Menu"
    #define LETTER L'x'
    #define HIGH ((char)200)
    #define HALF 0.5L
    extern long double big;
    typedef level (*reader)(char c, wchar_t w);
    char brightest(const struct dot *dot, const char *name, enum small e);
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        "-fshort-wchar -funsigned-char -fshort-enums -mlong-double-64",
        "-xc++ -fshort-wchar -fno-signed-char -fpack-struct=2",
        "-mms-bitfields -mlong-double-128",
    ],
)
def test_options_that_change_types_are_followed(tmp_path, options):
    text = f'extern "C" {{\n{SCALARS}\n}}' if "c++" in options else SCALARS
    header, arguments = write(tmp_path, text), options.split()
    found = bindsmith.verify(header, lang=["c", "python"], clang_args=arguments)
    assert not found.mismatches and found.tallies
    read = Read(header, clang_args=arguments)
    assert read.type("brightest.name") == "const char*"
    assert ("big" in read.skipped) == ("128" in options)


@pytest.mark.slow
def test_align_double_on_i686(tmp_path):
    text = "struct s { int a; double b; int c; int d __attribute__((aligned(8))); };"
    options = {"target": [I686], "clang_args": ["-malign-double"]}
    assert not bindsmith.verify(write(tmp_path, text), lang=["c"], **options).mismatches


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "target", "lost"),
    [
        ("-mregparm=3", I686, "add halve both"),
        ("-Xclang -mregparm -Xclang 2", I686, "add halve both"),
        ("--config CONFIG", I686, "add halve both"),
        ("-mrtd", I686, "add halve both"),
        ("-freg-struct-return", I686, "both"),
        ("-Wp,-freg-struct-return", I686, "both"),
        ("-fpcc-struct-return", WINDOWS_32, "both"),
        ("-mno-80387", I686, "halve both"),
        ("-Xclang -target-feature -Xclang +soft-float", X86_64, "halve both"),
        ("-fpcc-struct-return -mregparm=0", I686, ""),
    ],
)
def test_options_that_change_calls(tmp_path, options, target, lost):
    write(tmp_path, "-mregparm=3", "inner.txt")
    config = write(tmp_path, "# It's for a kernel.\n-DX @inner.txt\n", "abi.cfg")
    arguments = options.replace("CONFIG", str(config)).split()
    codes = [assembly(tmp_path, CALLS + USER, target, *a) for a in (arguments, ())]
    assert (codes[0] != codes[1]) == bool(lost)
    read = Read(write(tmp_path, CALLS), target=[target], clang_args=arguments)
    assert read.skipped.keys() == set(lost.split())
    assert not read.skipped.keys() & read.items.keys()


@pytest.mark.slow
def test_unsigned_bit_fields(tmp_path):
    option = "-funsigned-bitfields"
    codes = [
        assembly(tmp_path, CALLS + USER, X86_64, *a, compiler="gcc")
        for a in ([option], [])
    ]
    assert codes[0] != codes[1]
    assert option in Read(write(tmp_path, CALLS), clang_args=[option]).skipped["flags"]


@pytest.mark.parametrize(
    "options",
    ["-mx32", "-m16", "-Xclang -triple -Xclang i686-linux-gnu", "--config CONFIG"],
)
def test_options_that_change_the_target_are_errors(tmp_path, options):
    config = write(tmp_path, "-m32", "abi.cfg")
    arguments = options.replace("CONFIG", str(config)).split()
    (error,) = errors_of(write(tmp_path, CALLS), clang_args=arguments)
    assert arguments[0] in error.message and "changes the target" in error.message


def test_only_unknown_options_get_a_warning(tmp_path):
    header = write(tmp_path, CALLS)
    usual = (
        "-O2 -g -Wall -Werror -fPIC -fno-strict-aliasing -march=x86-64 -mavx2 -pthread"
    )
    assert not warnings_of(tmp_path, header, *usual.split())
    odd = ["-fclang-abi-compat=9", "-Xclang", "-fno-bitfield-type-align"]
    named = [w.message.split("`")[1] for w in warnings_of(tmp_path, header, *odd)]
    assert named == odd[::2]


@pytest.mark.slow
def test_reversed_byte_order_is_reported(tmp_path):
    write(tmp_path, "#pragma scalar_storage_order big-endian\n", "push.h")
    write(tmp_path, "struct included { int x; };", "inner.h")
    text = f"""
        #pragma GCC diagnostic ignored "-Wattributes"
        #pragma GCC diagnostic ignored "-Wunknown-pragmas"
        #define BIG {BIG}
        #define PRAGMA(text) _Pragma(#text)
        struct before {{ int x; }};
        struct BIG leading {{ int x; }};
        struct between {{ int x; }}; /* no; */
        struct trailing {{ int x; }} /* yes; */ BIG;
        typedef struct {{ int x; }} BIG named;
        typedef struct tag {{ int x; }} BIG tagged;
        typedef struct before BIG turned;
        struct little {{ int x; }} __attribute__((scalar_storage_order("little-endian")));
        struct holder {{ int x; struct {{ int y; }} BIG inner; turned other; }};
        #include "push.h"
        #include "inner.h"
        #pragma scalar_storage_order default
        struct after {{ int x; }};
        PRAGMA(scalar_storage_order big-endian)
        union in_macro {{ int x; }};
        #pragma scalar_storage_order little-endian
        struct last {{ int x; }};
        int by_value(struct leading l);
        int by_pointer(tagged *t);
    """
    header = write(tmp_path, text)
    words = "before leading between trailing little holder included after last"
    types = [*(f"struct {word}" for word in words.split()), "union in_macro"]
    types += ["named", "tagged", "turned"]
    shown = "".join(
        f'{{ {t} v = {{.x = 1}}; char c; memcpy(&c, &v, 1); if (c) puts("{t.split()[-1]}"); }}'
        for t in types
    )
    program = f'#include <stdio.h>\n#include <string.h>\n#include "api.h"\nint main() {{{shown}}}'
    source = write(tmp_path, program, "main.c")
    run([toolchains.gcc(), "-w", source, "-o", tmp_path / "main"])
    usual = set(run([tmp_path / "main"]).stdout.split())
    read = Read(header)
    kept = {n for n, item in read.types.items() if read.members(n)[:1] == ["x"]}
    assert kept == usual and len(usual) == 6
    assert all("scalar_storage_order" in read.skipped[n] for n in ("tag", "turned"))
    assert read.type("holder.other") == "u8[4]" and "holder.inner" in read.skipped
    assert (
        "by_value" in read.skipped and read.signature("by_pointer") == "i32 (tagged* t)"
    )


def test_an_attribute_that_nobody_knows_is_reported_on_its_declaration(tmp_path):
    text = """
        #define NEW __attribute__((tomorrow))
        int before(void) __attribute__((access(none, 1), noclone, __leaf__, cold));
        NEW int leading(void);
        static inline int body(void) { NEW int local = 0; return local; }
        int trailing(void) NEW;
        int in_parameter(int a NEW);
        [[vendor::tomorrow]] extern int variable;
        struct s { int a; int b NEW; int c; };
        struct __attribute__((randomize_layout)) shuffled { int a, b; };
        enum NEW e { A };
        int after(void);
    """
    read = Read(write(tmp_path, text), clang_args=["-std=c23", "-w"])
    lost = {"leading", "trailing", "in_parameter", "variable", "s.b", "shuffled", "e"}
    assert read.skipped.keys() == lost
    assert not Read(
        write(tmp_path, "int f(void) __attribute__((tomorrow));"),
        clang_args=["-Dtomorrow="],
    ).skipped


def test_cpp_attributes_that_change_layouts_or_calls(tmp_path):
    text = """
        struct Empty {};
        struct Overlaid { [[no_unique_address]] Empty e; int x; };
        struct [[clang::trivial_abi]] Owner { int *p; ~Owner(); };
        extern "C" { void overlaid(Overlaid o); void owner(Owner o); }
    """
    read = Read(write(tmp_path, text, "api.hpp"), clang_args=["-std=c++20"])
    assert {"overlaid", "owner"} <= read.skipped.keys()


def test_overloads_and_matrices(tmp_path):
    text = """
        int over(int) __attribute__((overloadable));
        typedef float matrix __attribute__((matrix_type(2, 2)));
        float trace(matrix m);
    """
    read = Read(write(tmp_path, text), clang_args=["-fenable-matrix"])
    assert read.skipped.keys() == {"over", "matrix", "trace"}


def test_comments_that_are_not_utf8_get_a_warning(tmp_path):
    header = tmp_path / "api.h"
    header.write_bytes(b"/* \xa9 */\nint f(void);\n")
    assert not warnings_of(tmp_path, header)
    header.write_text("/** Gr\xf6\xdfe \ufffd */\nint f(void);\n", encoding="utf-8")
    assert not warnings_of(tmp_path, header)
    for declaration in (b"int f(void);", b"#define f 1", b"int f; };"):
        opening = b"struct s {" * declaration.endswith(b"};")
        header.write_bytes(opening + b"\n/** Gr\xf6\xdfe */\n" + declaration)
        (warning,) = warnings_of(tmp_path, header)
        assert "`f` is not UTF-8" in warning.message and warning.line == 3


@pytest.mark.parametrize(
    ("start", "options"),
    [
        ("", ()),
        ("", ("-Werror",)),
        ("", ("-w", "-Wno-attributes")),
        ('#pragma GCC diagnostic error "-Wcomment"\n/* /* */\n', ()),
    ],
)
def test_the_level_of_warnings_changes_nothing(tmp_path, start, options):
    text = start + "int odd(void) __attribute__((odd_call));\nint plain(void);\n"
    meant = meaning(write(tmp_path, text, "levels.h"), clang_args=options)
    assert list(meant["functions"]) == ["plain"]
    assert "odd_call" in meant["skipped"][0]["odd"]
