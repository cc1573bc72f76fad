"""A macro has C's type and C's value. `test_proof.py` holds these against gcc."""

import math

from bindsmith import import_api
from tests.c_header.headers import HARD, Read, sample, write


def test_integers_keep_their_types():
    found = sample("macro_ints").constants() | sample("macro_casts").constants()
    expected = {
        "ALL_32": ("u32", 2**32 - 1),
        "ALL_64": ("u64", 2**64 - 1),
        "SHIFTED_OUT": ("u32", 16),
        "TOP_HEX": ("ulong", 2**63 + 1),
        "QUOTIENT": ("i32", -3),
        "OCTAL_MODE": ("i32", 0o750),
        "PORT_ANY": ("u16", 65535),
        "BYTE_NEG": ("i8", -16),
        "VERDICT_BAD": ("verdict", 0x80070005 - 2**32),
        "NO_WINDOW": ("void*", -1),
    }
    assert {name: found[name] for name in expected} == expected


def test_floats():
    found = sample("macro_floats").constants()
    assert found["TENTH_F"] == ("f32", 0.10000000149011612)
    assert found["TINY"] == ("f64", 5e-324)
    assert found["ENDLESS"] == ("f64", math.inf)
    assert math.copysign(1, found["MINUS_ZERO"][1]) == -1
    assert math.isnan(sample("macros")["NOT_A_NUMBER"].value)


def test_what_clangs_evaluator_truncates_or_refuses():
    found = sample("macro_text").constants() | sample("macros").constants()
    expected = {
        "STR_NUL": ("const char*", "one\0two"),
        "STR_BYTES": ("const char*", b"\xff\xfe"),
        "STR_HEX_STOP": ("const char*", "\x041"),
        "STR_ESCAPES": ("const char*", 'tab\t"q" back\\slash AB'),
        "BRACKETED": ("const char*", "text"),
        "CHOSEN": ("const char*", "early"),
        "NO_TEXT": ("const char*", ""),
        "TEXT_WIDE": ("const wchar*", '\u0100f\t"\\'),
        "TEXT_16": ("const char16*", "a\U0001f600\0b"),
        "TEXT_32": ("const char32*", "\u01001\U0001f600"),
        "HUGE_UNSIGNED": ("u128", 3 << 100 | 5),
        "HUGE_NEGATIVE": ("i128", -(1 << 70)),
        "LONG_HALF": ("longdouble", 0.5),
        "TRANSIENT": ("cleanup", -1),
        "NEXT_REGISTER": ("volatile u32*", 0x40021004),
        "SHADE": ("shade", (1, 2, 0.5, ((3, 4), (0, 0)))),
        "SIZE": ("usize", 8),
    }
    assert {name: found[name] for name in expected} == expected
    assert list(sample("macros").skipped) == ["LONG_BEYOND"]


def test_a_macro_that_is_no_constant_is_named_and_harms_no_other(tmp_path):
    (warning,) = import_api(HARD / "macros.h", out=tmp_path / "a.yaml").warnings
    lines = (line.partition(":")[0] for line in warning.message.splitlines()[1:])
    named = "".join(lines).replace(",", "")
    assert " ".join(named.split()) == (
        "BEGIN END OPEN USES_OPEN STATEMENT LOOP LIST A_TYPE A_TAG ATTRIBUTE "
        "CALL READ ADDRESS BY_ZERO UNKNOWN TODAY HERE CYCLE_A CYCLE_B INITIALIZER"
    )
    found = sample("macros").constants()
    assert not found.keys() & named.split()
    after = ["AFTER_BEGIN", "AFTER_OPEN", "CHANGED", "EARLY", "CONTINUED", "OLD"]
    assert [found[name][1] for name in after] == [1, 2, 2.5, 42, 3, 9]


def test_const_variables_with_values_are_constants():
    read = sample("statics")
    found = read.constants()
    assert found["WIDE_BIT"] == ("wide_flags", 1 << 40)
    assert found["PRIMES"] == ("i32[4]", (2, 3, 0, 7))
    assert found["WHOLE"] == ("range", (-9, 9))
    assert found["SAME_GREETING"] == found["GREETING"] == ("const char*", "hello")
    assert read.skipped.keys() == {"scratch", "FIRST", "the_hidden"}


def test_enums_take_their_types_from_their_values():
    read = sample("enum_values")
    names = ["slope", "fault", "reach", "both_ends", "shade"]
    assert [read.type(name) for name in names] == ["i32", "u32", "u64", "i64", "u8"]
    assert read["reach.REACH_ALL"].value == 2**64 - 1
    assert read["shade.SHADE_LIGHT"].value == 200
    assert read.constants()["LOOSE_SIGN"] == ("i32", -(2**31))


def test_a_loose_enumerator_is_an_int_if_it_fits_and_its_enum_says_nothing(tmp_path):
    found = sample("statics").constants()
    types = [found[name][0] for name in ("LOW_BIT", "HIGH_BIT", "BELOW", "BEYOND")]
    assert types == ["i32", "u32", "i32", "i64"]
    fixed = Read(write(tmp_path, "enum : unsigned char { SMALL = 1 ? 2 : 3 };"))
    assert fixed.constants() == {"SMALL": ("u8", 2)}


def test_a_macro_hides_an_enumerator_unless_it_repeats_it():
    read = sample("name_spaces")
    assert read.constants() == {
        "COLOUR_MAX": ("i32", 2),
        "KEPT": ("i32", 2),
        "SHADOWED": ("i32", 7),
    }
    scoped = [(m.name, m.value) for m in read["colour"].members if m.scoped]
    assert scoped == [("COLOUR_MAX", 3)]


def test_doc_comments_of_macros(tmp_path):
    text = """
        /** First. */
        #define A 1
        #define B 2 /**< Second. */
        #define C 3
        /// Fourth,
        /// in two lines.
        #define D 4
        /* Not documentation. */
        #define E 5
        /**
         * Sixth.
         */
        #define F 6 ///< Nearer.
        #define G 7
    """
    docs = [item.doc for item in Read(write(tmp_path, text)).api.items]
    assert docs == [
        "First.",
        "Second.",
        "",
        "Fourth,\nin two lines.",
        "",
        "Nearer.",
        "",
    ]


def test_a_long_double_that_is_rounded_is_reported(tmp_path):
    text = """
        #define TENTH 0.1L
        #define EXACT 0.375L
        #define NO_NUMBER __builtin_nanl("")
        static const long double PAIR[] = {1, 1.0L / 3};
    """
    path = write(tmp_path, text)
    read = Read(path, target="x86_64-linux")
    assert read.constants()["TENTH"] == ("longdouble", 0.1)
    assert read.skipped.keys() == {"TENTH", "PAIR"}
    assert "rounded" in read.skipped["PAIR"]
    assert not Read(path, target="x86_64-windows").skipped


def test_a_macro_too_large_for_clang_is_reported(tmp_path):
    text = "#define A0 1\n#define B0 0\n#define LAST 7\n"
    text += "".join(f"#define A{n + 1} (A{n} + A{n})\n" for n in range(60))
    text += "".join(f"#define B{n + 1} (B{n} + 1)\n" for n in range(2000))
    read = Read(write(tmp_path, text))
    values = [read[name].value for name in ("A14", "B250", "LAST")]
    assert values == [2**14, 250, 7]
    assert "100,000 tokens" in read.skipped["A60"]
    assert "250 deep" in read.skipped["B251"]
    assert len(read.items) + len(read.skipped) == text.count("#define")
