"""Names that are taken, macros, hidden symbols, and counts that are values."""

import pytest

import bindsmith
from tests.diff.support import breaks, compared, compared_headers, rules

CANVAS = "interfaces: {I: {base: IUnknown, iid: 11111111-2222-3333-4444-555555555555, methods: [Draw: {}]}}"
STAT = "structs: {stat: {fields: [size: u32]}}"
FILL = "enums: {Fill: {values: {SOLID: 0}}}"
LIMIT = "constants: {limit: {type: u32, value: 9}}"
TURTLE = "Turtle: {encoding: {word: 1}, instructions: {Home: 0}}"
SET = f"api: pen\ninstruction_sets:\n  {TURTLE}"

#: What is there, what is added, the name that gives way, and in which languages.
TAKEN = [
    (STAT, "functions: {stat: {}}", "stat", {"c", "python"}),
    (STAT, "functions: {stat_size: {}}", "stat.size", {"haskell"}),
    (STAT, "aliases: {Stat: u8}", "stat", {"haskell"}),
    ("functions: {Fill: {}}", FILL, "Fill", {"rust", "c"}),
    (
        FILL.replace("0", "{value: 0, scoped: true}"),
        "functions: {Fill_SOLID: {}}",
        "Fill.SOLID",
        {"c"},
    ),
    (
        "unions: {U: {fields: [at: {struct: [x: u8]}]}}",
        "opaque: {U_at: {}}",
        "U_at",
        {"rust", "c", "python", "haskell"},
    ),
    (CANVAS, "functions: {I_Draw: {}}", "I.Draw", {"c"}),
    (CANVAS, "opaque: {I_Vtbl: {}}", "I", {"rust"}),
    (CANVAS, "opaque: {Error: {}}", "", {"rust"}),
    (CANVAS, "opaque: {ComError: {}}", "", {"python"}),
    ("functions: {f: {}}", "opaque: {raw: {}}", "", {"python"}),
    ("functions: {lambda: {}}", "variables: {lambda_: u8}", "lambda", {"python"}),
    (LIMIT, "structs: {S: {fields: [limit: u8]}}", "limit", {"c"}),
    (SET, "opaque: {Code: {}}", "", {"rust", "python"}),
    (SET, "enums: {E: {values: {InstHome: 0}}}", "", {"rust", "python"}),
    (SET, "constants: {PEN_CODE_HOME: {type: u8, value: 9}}", "", {"c"}),
    (SET, "functions: {pen_code_info: {}}", "", {"c"}),
    (SET, "  " + TURTLE.replace("Turtle", "Hare"), "", {"rust", "python"}),
    ("opaque: {instructions: {}}", SET[9:], "", {"rust", "python"}),
]


@pytest.mark.parametrize(("old", "added", "name", "languages"), TAKEN)
def test_a_new_name_takes_the_place_of_another(tmp_path, old, added, name, languages):
    report = compared(tmp_path, old, f"{old}\n{added}")
    assert breaks(report) == [("name-taken", name)]
    assert set(report.changes[0].languages) == languages


@pytest.mark.parametrize(
    ("old", "added"),
    [
        ("functions: {dgemm: {}}", "variables: {dgemm_: u8}"),
        ("functions: {stat: {}}", STAT),
        (STAT, "opaque: {Error: {}, Vector: {}}"),
        (SET, "functions: {pen_down: {}, Home: {}}"),
    ],
)
def test_a_new_name_that_takes_no_place(tmp_path, old, added):
    assert rules(compared(tmp_path, old, f"{old}\n{added}"))[0] == "item-added"


def test_c_has_one_name_space_for_all_modules(tmp_path):
    text = "modules: {A: {functions: {f: {}, %s}}, B: {functions: {draw: {}}}}"
    change, _ = compared(tmp_path, text % "", text % "draw: {symbol: a}").changes
    assert (change.rule, change.module, change.item) == ("name-taken", "B", "draw")
    assert "in C `draw` is now `draw_`" in change.message


def test_a_second_module_moves_the_first_off_the_root(tmp_path):
    text = "modules: {A: {functions: {f: {}}}, %s}"
    report = compared(tmp_path, text % "", text % "B: {functions: {g: {}}}")
    assert breaks(report) == [("item-moved", "")]


MACROS = {
    "a macro with arguments goes": ("#define M(a) (a)", "", [("item-removed", "M")]),
    "a macro that is no constant goes": ("#define M f()", "", [("item-removed", "M")]),
    "an empty macro goes": ("#define M", "", [("item-removed", "M")]),
    "a macro is undefined": (
        *("#define M(a) a", "#define M(a) a\n#undef M"),
        [("item-removed", "M")],
    ),
    "a macro takes more": (
        "#define M(a) a",
        "#define M(a, b) a",
        [("macro-changed", "M")],
    ),
    "a macro takes any number": ("#define M(a) a", "#define M(x, ...) x", []),
    "a macro becomes a function": ("#define M(a) a", "int M(int a);", []),
    "a macro becomes a constant": ("#define M", "#define M 1", []),
    "a private macro goes": ("#define M(a) a\n#undef M", "", []),
    "an include guard is renamed": (
        *("#ifndef A_H\n#define A_H\n#endif", "#if !defined(B_H)\n#define B_H\n#endif"),
        [],
    ),
}


@pytest.mark.parametrize("case", MACROS)
def test_macros(tmp_path, case):
    old, new, expected = MACROS[case]
    report = compared_headers(tmp_path, f"{old}\nint f(void);", f"{new}\nint f(void);")
    assert breaks(report) == expected
    bindsmith.import_api(tmp_path / "old.h", out=tmp_path / "old.yaml")
    assert breaks(bindsmith.diff(tmp_path / "old.yaml", tmp_path / "new.h")) == expected


def test_macros_are_selected(tmp_path):
    old, new = "#define M(a) a\nint f(void);", "int f(void);"
    assert rules(compared_headers(tmp_path, old, new, only="M")) == ["item-removed"]
    assert rules(compared_headers(tmp_path, old, new, only="f")) == []
    assert rules(compared_headers(tmp_path, old, new, exclude="M")) == []


@pytest.mark.parametrize("declaration", ["int f(int);", "extern int f;"])
@pytest.mark.parametrize(
    "hider",
    [
        '__attribute__((visibility("hidden")))',
        '__attribute__((visibility("internal")))',
        "#pragma GCC visibility push(hidden)\n",
    ],
)
def test_a_hidden_symbol_is_a_removed_one(tmp_path, declaration, hider):
    hidden = (
        hider + declaration + "\n#pragma GCC visibility pop" * hider.startswith("#")
    )
    assert rules(compared_headers(tmp_path, declaration, hidden)) == ["symbol-removed"]
    assert breaks(compared_headers(tmp_path, hidden, declaration)) == []


def test_a_symbol_that_loses_its_export_macro(tmp_path):
    old = '__attribute__((visibility("default"))) int f(int);'
    assert rules(compared_headers(tmp_path, old, "int f(int);")) == []
    report = compared_headers(
        tmp_path, old, "int f(int);", clang_args="-fvisibility=hidden"
    )
    assert rules(report) == ["symbol-removed"]


@pytest.mark.parametrize(
    ("enum", "first", "last", "is_sentinel"),
    [
        ("A", "AGG_SUM", "AGG_COUNT", False),
        ("Agg", "AGG_SUM", "AGG_COUNT", False),
        ("Agg", "AGG_SUM", "AGG_MAX", False),
        ("Query", "OP_FIND", "OP_COUNT", False),
        ("Option", "OPTION_NAME", "OPTION_RETRY_COUNT", False),
        ("Option", "OPTION_NAME", "OPTION_RETRY_MAX", False),
        ("Sort", "SORT_BY_NAME", "SORT_BY_SIZE, SORT_BY_COUNT", False),
        ("Property", "PropertyWidth", "PropertyCount", False),
        ("", "AGG_SUM", "AGG_COUNT", False),
        ("", "OPTION_NAME", "OPTION_RETRY_COUNT", False),
        ("Colour", "RED", "COLOUR_COUNT", True),
        ("LogLevel", "LOG_DEBUG", "LOG_COUNT", True),
        ("Button", "BTN_LEFT", "BTN_COUNT", True),
        ("SDL_Scancode", "SDL_SCANCODE_A", "SDL_NUM_SCANCODES", True),
        ("Shape", "kShapeDisc", "kShapeCount", True),
    ],
)
def test_a_count_is_a_sentinel_only_if_it_speaks_of_its_list(
    tmp_path, enum, first, last, is_sentinel
):
    added = first + "_TOO"
    old, new = (
        f"enum {enum} {{ {body}, {last} }};" for body in (first, f"{first}, {added}")
    )
    report = compared_headers(tmp_path, old, new)
    assert ("count-moved" in rules(report)) == is_sentinel != report.fails("abi")
