"""What macros become, and how overlays, selections, `import` and `diff` treat them."""

import pytest

import bindsmith
from bindsmith import BindsmithError
from bindsmith.model.expressions import spell_expression
from tests.c_header.headers import Read, write
from tests.macros.programs import HERE

SHOP = HERE / "shop.h"


@pytest.fixture(scope="module")
def shop():
    return Read(SHOP)


def body(read, name):
    return spell_expression(read[name].body)


def warnings_of(inputs, tmp_path, **options):
    result = bindsmith.generate(inputs, out=tmp_path / "out", lang=["c"], **options)
    return "\n".join(warning.message for warning in result.warnings)


def overlay(tmp_path, text):
    return write(tmp_path, f"format: 1\n{text}\n", "overlay.yaml")


@pytest.mark.parametrize(
    ("name", "signature", "text"),
    [
        ("shop_open_usual", "shop* ()", 'shop_open_ex("corner shop", 0, sizeof(shop_point))'),
        ("shop_set_stock", "long (shop* place, long count)", "shop_control(place, 1, -count - 1, NULL)"),
        ("shop_set_name", "long (shop* place, void* name)", "shop_control(place, 2, SHOP_ALL, (void*)name)"),
        ("shop_half", "f64 (f64 value)", "shop_scale(value, (f32)0.5)"),
        ("shop_filled", "usize (const shop_basket* basket)", "basket->filled"),
        ("SHOP_LOW_BYTE", "u8 (i32 x)", "(u8)x"),
        ("SHOP_HIGH_HALF", "u32 (u64 x)", "(u32)(x >> 32)"),
        ("SHOP_ON_SALE", "i32 (u32 flags)", "(flags & (u32)SHOP_SALE) != 0"),
        ("SHOP_TIMES_LOOSE", "i32 (i32 x)", "x * 1 + 2"),
        ("SHOP_BELOW_MOST", "i32 (i32 x)", "2147483647 - x"),
    ],
)  # fmt: skip
def test_types_are_inferred(shop, name, signature, text):
    assert (shop.signature(name), body(shop, name)) == (signature, text)


def test_what_is_not_bound_is_reported_with_its_reason(tmp_path):
    said = warnings_of(SHOP, tmp_path, strict=True)
    for line in [
        "SHOP_FAR: nothing says which type it initialises",
        "SHOP_PRICE_INIT: a constant cannot hold a union",
        "shop_field: it takes the size of an argument",
        "shop_total: it has braces",
        "shop_swap_ends: it declares something",
        "shop_log: it takes any number of arguments",
        "shop_quote: it makes a name or a string of an argument",
        "shop_same, shop_halved, shop_print_any: nothing says what type `x` has",
        "shop_where: it uses `__LINE__`",
        "shop_point: a declaration has its name",
    ]:
        assert line in said


def test_haskell_reports_macros_and_still_passes_strict(tmp_path):
    header = write(tmp_path, "int f(int);\n#define F(x) f(x)\n")
    result = bindsmith.generate(header, out=tmp_path, lang=["haskell"], strict=True)
    assert [(each.name, each.language) for each in result.skipped] == [("F", "haskell")]


def test_macros_are_read_as_the_preprocessor_has_them(tmp_path):
    text = """
        int f(int), gone(int);
        #define gone(x) f(x)
        #define CALLS_GONE(x) gone(x)
        #undef gone
        #define GIVEN(x) ((x) * FROM_OPTION)
        #define WIDE(x) ((x) + __UINT64_MAX__)
        #define FLAG 4
        #define INNER(x) ((x) | FLAG)
        #define SHADOWS(FLAG) INNER(FLAG)
        #define QUOTED(x) #x
        #define EXPANDED(x) QUOTED(x)
        #define LENGTH(x) ((x) + sizeof(EXPANDED(FLAG)))
    """
    read = Read(write(tmp_path, text), clang_args=["-DFROM_OPTION=1+2"])
    assert "CALLS_GONE" not in read.items and read["gone"].body is None
    assert body(read, "GIVEN") == "x * 1 + 2"
    assert read.signature("WIDE") == "ulong (ulong x)"
    assert body(read, "SHADOWS") == "FLAG_ | FLAG"
    assert body(read, "LENGTH") == "x + (usize)2"


def test_a_macro_adds_no_type_and_changes_no_name(tmp_path):
    declarations = "#include <stdio.h>\n#include <time.h>\nint f(void *), match(int);\n"
    macros = "#define T(p) f((struct tm *)(p))\n#define N(x) ((time_t)(x) + 1)\n"
    before = Read(write(tmp_path, declarations))
    after = Read(write(tmp_path, f"{declarations}{macros}#define match_(x) match(x)\n"))
    assert after.items.keys() - before.items.keys() == {"T", "N"}


def test_a_cpp_header_has_macros_too(tmp_path):
    text = """
        extern "C" { struct box { int n; }; int f(box *b, bool y); }
        #define F() f(nullptr, true)
        #define BOX_INIT {4}
        enum size { LARGE = 5 };
        #define BELOW(x) ((x) - LARGE)
    """
    read = Read(write(tmp_path, text, "api.hpp"))
    assert read.signature("BELOW") == "i32 (i32 x)"
    assert (body(read, "F"), read["BOX_INIT"].value) == ("f(NULL, 1)", (4,))


def test_a_macro_that_explodes_is_reported(tmp_path):
    lines = [f"#define M{n}(x) (M{n - 1}(x) + M{n - 1}(x))\n" for n in range(1, 60)]
    chain = " + ".join(["(x)"] * 100)
    header = write(
        tmp_path, f"#define M0(x) (x)\n{''.join(lines)}#define LONG(x) {chain}"
    )
    said = warnings_of(header, tmp_path)
    assert "M59: it expands to more than" in said and "LONG: it nests more than" in said


def test_keys_pass_on_from_the_function_that_is_called():
    read = Read(SHOP, overlay=[HERE / "shop.yaml"])
    assert read["shop_open.name"].string and read["shop_name"].string
    assert (read["shop_sell.items"].length, read["shop_sell.total"].direction) == (
        "count",
        "out",
    )
    assert read["shop_set_stock"].safe == "inferred"
    # Nobody has vouched for the callee, and null is not what the other asks for.
    assert not read["shop_name"].safe and not read["shop_before"].safe


def test_a_vouch_for_everything_does_not_cover_what_a_macro_does_itself(tmp_path):
    text = "safe: true\nedit: {shop_control: {safe: false}}"
    read = Read(SHOP, overlay=[overlay(tmp_path, text)])
    for name in ("shop_stock", "shop_filled", "shop_can_sell"):
        assert read[name].safe is False
    assert read["shop_quadruple"].safe


def test_a_length_that_the_macro_works_out_makes_a_plain_array(tmp_path):
    header = write(tmp_path, "void f(int *p, int n);\n#define F(q, m) f(q, (m) * 2)\n")
    read = Read(header, overlay=[overlay(tmp_path, "edit: {f.p: {length: n}}")])
    assert (read["F.q"].length, read["F.q"].array) == (None, True)


def test_a_wider_parameter_widens_the_result(tmp_path):
    read = Read(SHOP, overlay=[overlay(tmp_path, "edit: {SHOP_SHARE.a: {type: i64}}")])
    assert read.signature("SHOP_SHARE") == "i64 (i64 a, i32 b)"


def test_renames_are_followed(tmp_path):
    text = """edit:
      shop_control: {rename: control}
      SHOP_ALL: {rename: name}
      shop_set_name: {rename: set_name}
      shop_set_name.place: {rename: where}
      shop_point: {rename: Point}
      shop_basket.filled: {rename: count}"""
    read = Read(SHOP, overlay=[overlay(tmp_path, text)])
    assert body(read, "set_name") == "control(where, 2, name, (void*)name_)"
    assert body(read, "shop_open") == "shop_open_ex(name, 0, sizeof(Point))"
    assert body(read, "shop_filled") == "basket->count"


def test_only_keeps_what_a_body_names():
    read = Read(SHOP, only=["shop_set_name", "shop_open"])
    assert set(read.items) == {
        *("shop_set_name", "shop_control", "SHOP_ALL", "shop"),
        *("shop_open", "shop_open_ex", "shop_point"),
    }


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("edit: {f_all: {hide: true}}", "it needs `f_all`, which is left out"),
        ("edit: {f_all: {rename: f_one}}", "an overlay gives its name to another item"),
        ("edit: {f_*.data: {length: count}}", "with the overlay, "),
    ],
)
def test_a_macro_gives_way_to_an_overlay_that_does_not_know_it(tmp_path, text, reason):
    source = "void f_all(int *data, int count);\n#define f_one(data) f_all(data, 1)\n"
    said = warnings_of(
        write(tmp_path, source), tmp_path, overlay=[overlay(tmp_path, text)]
    )
    assert f"f_one: {reason}" in said and "is kept" not in said


def test_a_signature_keeps_the_body_that_a_macro_has(tmp_path):
    text = "functions: {SHOP_LEAST: {params: [one: u64, other: u64], returns: u64}}"
    read = Read(SHOP, overlay=[overlay(tmp_path, text)])
    assert body(read, "SHOP_LEAST") == "one < other ? one : other"
    assert not read["SHOP_LEAST"].inline


def test_import_keeps_everything(tmp_path):
    first, second = tmp_path / "first.yaml", tmp_path / "second.yaml"
    bindsmith.import_api(SHOP, overlay=HERE / "shop.yaml", out=first)
    bindsmith.import_api(first, out=second)
    direct, stored = Read(SHOP, overlay=[HERE / "shop.yaml"]), Read(second)
    bodies = {n: i.body for n, i in direct.items.items() if getattr(i, "body", None)}
    assert len(bodies) > 30 and bodies == {name: stored[name].body for name in bodies}
    assert stored["shop_total"].c_names == ("struct shop_basket", "", "")
    assert stored["SHOP_FAR"].initializer


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("body: 'f(x'", "the expression ends too soon"),
        ("body: 'x; system(1)'", "`;` cannot be used there"),
        ("body: '__import__(\"os\")'", "`__import__` is not a function of this API"),
        (
            "body: 'x + LIMITS'",
            "`LIMITS` is not a parameter, a constant or an enumerator",
        ),
        ("body: 'f(x, 1)'", "`f` takes 1 arguments, and gets 2"),
        ("body: 'f(x)'", "`p` of `f` is a `void*`, and gets a `i32`"),
        ("body: 'g(x)'", "`g` calls `g`"),
        ("body: 'x << 32'", "a `i32` is shifted by 32 bits"),
        ("body: 'x / 0'", "it divides by zero"),
        ("body: 'x * 1.5'", "which is not an integer"),
        ("body: 'x = 1'", "it assigns to something that no pointer points at"),
        ("body: '(Missing)x'", "Missing"),
        ("body: 'sizeof(Secret)'", "Secret"),
        ("body: '99999999999999999999'", "fits no integer type"),
        ("body: x, symbol: h", "`symbol` cannot go with a `body`"),
        ("macro: true", "no header is named"),
        ("c_names: [a, b]", "`c_names` does not fit"),
    ],
)
def test_a_bad_body_is_refused_with_its_place(tmp_path, keys, message):
    text = f"""
        format: 1
        constants: {{LIMIT: {{type: i32, value: 3}}}}
        opaque: {{Secret: {{}}}}
        functions:
          f: {{params: [p: void*], returns: i32}}
          g: {{params: [x: i32], returns: i32, {keys}}}
    """
    with pytest.raises(BindsmithError) as raised:
        Read(write(tmp_path, text, "api.yaml"))
    (fault,) = raised.value.diagnostics
    assert message in fault.message and fault.line == 6 and fault.hint


def test_an_initializer_that_is_none_is_refused(tmp_path):
    with pytest.raises(
        BindsmithError, match="`SHOP_ALL_` is not a macro that initialises"
    ):
        Read(SHOP, overlay=[overlay(tmp_path, "initializers: {SHOP_ALL_: shop_point}")])


@pytest.mark.parametrize(
    ("new", "rules"),
    [
        ("#define M(value) f((value + 1))", {"parameter-renamed"}),
        ("#define M(x) f((x) + ONE)", {"annotation-changed"}),
        ("#define M(x) f((x) + 2)", {"body-changed"}),
        ("", {"item-removed"}),
    ],
)
def test_diff_judges_a_body(tmp_path, new, rules):
    start = "int f(int);\n#define ONE 1\n"
    old = write(tmp_path, f"{start}#define M(x) f((x) + 1)\n", "old/api.h")
    found = bindsmith.diff(old, write(tmp_path, f"{start}{new}\n", "new/api.h"))
    assert {change.rule for change in found.changes} == rules
