"""Random integer macros, against the C compiler. `BINDSMITH_MACROS` sets how many."""

import os
import random

import pytest

import bindsmith
from bindsmith.model.expressions import spell_expression
from bindsmith.readers.native.body_syntax import parse_body
from tests.extension.building import build_extension
from tests.macros.programs import python_says
from tests.support import load_api
from tests.toolchains import gcc, run, rust_check

pytestmark = pytest.mark.slow
COUNT = int(os.environ.get("BINDSMITH_MACROS", 150))
TYPES = [
    *("char", "signed char", "unsigned char", "short", "unsigned short", "int"),
    *("unsigned", "long", "unsigned long", "long long", "unsigned long long"),
    *("size_t", "ptrdiff_t", "wchar_t", "_Bool", "enum colour"),
]
NUMBERS = [
    "0",
    "1",
    "2",
    "7",
    "255",
    "'a'",
    "017",
    "40000",
    "2147483647",
    "2147483648",
    "0x7f",
    "0x80000000",
    "0xffffffffu",
    "3u",
    "5l",
    "0xffffffffl",
    "9ul",
    "4294967296",
    "0x8000000000000000",
    "1ll",
    "0xffffffffffffffffull",
    "GREEN",
    "BIG",
    "LOOSE",
    "sizeof(long)",
]
PRELUDE = """#include <stddef.h>
enum colour { RED, GREEN = 6 };
#define BIG 0x90000000u
#define LOOSE 2 + 3
"""
OPERATORS = [
    "+",
    "-",
    "*",
    "&",
    "|",
    "^",
    "==",
    "!=",
    "<",
    ">",
    "<=",
    ">=",
    "&&",
    "||",
    ",",
    "+",
    "-",
    "*",
    "/",
    "%",
    "<<",
    ">>",
    ">>",
]


def expression(chance, depth, earlier):
    """It has a meaning for all arguments, where signed overflow wraps."""

    def part():
        return expression(chance, depth - 1, earlier)

    if not depth:
        return chance.choice(["(a)", "(b)", chance.choice(NUMBERS)])
    kind = chance.randrange(10)
    if kind < 2:
        return f"(({chance.choice(TYPES)})({part()}))"
    if kind == 2:
        return f"({chance.choice('-~!+')}({part()}))"
    if kind == 3:
        return f"({part()} ? {part()} : {part()})"
    if kind == 4 and earlier and depth == 1:
        return f"{chance.choice(earlier)}({part()}, {part()})"
    operator = chance.choice(OPERATORS)
    if operator in "/%":
        return (
            f"(({part()}) {operator} {chance.choice(['', '-'])}((({part()}) & 63) + 2))"
        )
    if operator in ("<<", ">>"):
        return f"(({part()}) {operator} (({part()}) & 31))"
    return f"({part()} {operator} {part()})"


def random_header(seed, count):
    chance, lines = random.Random(seed), []
    for number in range(count):
        earlier = [f"M{n}" for n in range(5)] if number >= 5 else []
        body = expression(chance, 1 if number < 5 else chance.randint(2, 4), earlier)
        if earlier:
            # So that each parameter is an integer, whatever else is done with it.
            body = f"((void)((a) + (b)), {body})"
        lines.append(f"#define M{number}(a, b) {body}\n")
    return PRELUDE + "".join(lines)


def macros_of(api):
    return [item for item in api.items if getattr(item, "body", None)]


def in_c(type_):
    names = {"long": "long", "ulong": "unsigned long", "usize": "size_t"}
    names |= {"isize": "ptrdiff_t", "wchar": "wchar_t", "colour": "enum colour"}
    kind = "" if str(type_)[0] == "i" else "U"
    return names.get(str(type_)) or f"__{kind}INT{str(type_)[1:]}_TYPE__"


def calls_of(macros, seed):
    """Each is a macro, and two arguments that fit its parameters on every target."""
    chance = random.Random(seed)
    for macro in macros:
        for _ in range(4):
            arguments = []
            for param in macro.params:
                name = str(param.type)
                bits = {"wchar": 16, "colour": 2}.get(name, 64 if "64" in name else 32)
                least = -(2 ** (bits - 1)) if name[0] in "il" else 0
                edges = [
                    least,
                    least + 2**bits - 1,
                    chance.randrange(least, least + 2**bits),
                ]
                arguments.append(chance.choice([*edges, chance.randrange(4)]))
            yield macro, arguments


def c_call(macro, arguments):
    pairs = zip(macro.params, arguments, strict=True)
    given = ", ".join(f"(({in_c(p.type)}){value % 2**64}ull)" for p, value in pairs)
    return f"{macro.name}({given})"


@pytest.mark.parametrize("is_compiled", [False, True], ids=["ctypes", "compiled"])
def test_python_gives_what_gcc_gives(tmp_path, is_compiled):
    (header := tmp_path / "dice.h").write_text(random_header(1, COUNT))
    macros = macros_of(load_api(header))
    assert len(macros) >= COUNT - 5
    for macro in macros:
        assert parse_body(spell_expression(macro.body)) == macro.body
    calls = list(calls_of(macros, 1))
    shown = "".join(f"SHOW({c_call(*call)});\n" for call in calls)
    (tmp_path / "truth.c").write_text(
        '#include <stdio.h>\n#include "dice.h"\n'
        '#define SHOW(x) (x) < 0 ? printf("%lld\\n", (long long)(x))'
        ' : printf("%llu\\n", (unsigned long long)(x))\n'
        f"int main(void) {{\n{shown}}}\n"
    )
    run([gcc(), "-w", "-fwrapv", "truth.c", "-o", "truth"], cwd=tmp_path)
    bindsmith.generate(
        header, lang=["python"], out=tmp_path, python_extension=is_compiled
    )
    if is_compiled:
        build_extension(tmp_path / "python/dice")
        listed = (tmp_path / "python/compiled_calls.txt").read_text()
        assert listed.count(": compiled") > COUNT / 2
    (tmp_path / "calls.py").write_text(
        "import dice\n"
        "def show(x): print(int.from_bytes(x, signed=True) if type(x) is bytes else int(x))\n"
        + "".join(
            f"show(dice.{macro.name}({a}, {b}))\n"
            for macro, (a, b) in calls
            if "wchar" not in map(str, (macro.returns, *(p.type for p in macro.params)))
        )
    )
    true = run([tmp_path / "truth"]).stdout.split()
    ours = python_says(tmp_path, f"exec(open({str(tmp_path / 'calls.py')!r}).read())")
    # A wide character is text in Python, and most numbers are no character.
    expected = [
        (c_call(macro, arguments), value)
        for (macro, arguments), value in zip(calls, true, strict=True)
        if "wchar" not in map(str, (macro.returns, *(p.type for p in macro.params)))
    ]
    assert [
        (c, v) for (c, _), v in zip(expected, ours.split(), strict=True)
    ] == expected


@pytest.mark.parametrize(
    "triple",
    ["x86_64-unknown-linux-gnu", "i686-pc-windows-msvc", "aarch64-unknown-linux-gnu"],
)
def test_rust_constants_are_what_clang_makes_them(tmp_path, triple):
    """clang folds each call into a constant for the target, and rustc evaluates ours."""
    text = random_header(triple, COUNT)
    (header := tmp_path / "dice.h").write_text(text)
    macros = macros_of(load_api(header, target=[triple]))
    assert len(macros) >= COUNT - 5
    calls = list(calls_of(macros, 2))
    answers = (f"#define TRUE{n} {c_call(*call)}\n" for n, call in enumerate(calls))
    header.write_text(text + "".join(answers))
    options = {"target": [triple], "clang_args": ["-fwrapv"]}
    bindsmith.generate(header, lang=["rust"], out=tmp_path, **options)
    constants = {i.name: i for i in load_api(header, **options).items}
    checks = []
    for number, (macro, arguments) in enumerate(calls):
        pairs = zip(macro.params, arguments, strict=True)
        given = (
            f"colour({v})" if str(p.type) == "colour" else str(v) for p, v in pairs
        )
        inner = ".0" * (str(macro.returns) == "colour")
        value = int(constants[f"TRUE{number}"].value)
        call = f"{macro.name}({', '.join(given)}){inner}"
        checks.append(f"const _: () = assert!({call} as i128 == {value});\n")
    with (library := tmp_path / "rust/src/lib.rs").open("a") as file:
        file.writelines(checks)
    rust_check(library, triple)


def test_verify_finds_every_language_right(tmp_path):
    (header := tmp_path / "dice.h").write_text(random_header(3, COUNT))
    found = bindsmith.verify(header, lang=["c", "rust", "python"])
    assert not found.mismatches and not found.unchecked
    assert [t.checked["macros"] >= COUNT - 5 for t in found.tallies[1:]] == [True] * 3
