"""Macros that would expand without bound are reported, and never given to clang."""

import resource
import subprocess
import sys

import pytest

from bindsmith.readers.c_header import preprocessor
from bindsmith.readers.c_header.macros import Macro
from bindsmith.readers.c_header.unit import HeaderFile
from tests import toolchains
from tests.c_header.headers import write

HELPERS = """
#define D(x) (x+x)
#define OTHER_NAME D
#define APPLY(f, x) f(x)
#define CAT(a, b) a##b
#define JOIN(x) CAT(x, x)
#define STR(x) #x
#define QUOTE(x) STR(x)
#define ALL(...) __VA_ARGS__ + __VA_ARGS__
#define FIRST(a, rest...) a
#define DROP(x)
#define EAT(x) DROP(x)
#define OPEN(x) x +
#define SELF (SELF + D(1))
#define G0(x) x x
"""


def nested(call, depth, inner="1"):
    return call * depth + inner + ")" * depth


def macro_in(path, name):
    file = HeaderFile(str(path))
    start = file.data.find(f"#define {name}".encode()) + len("#define ")
    return Macro(name, file, start, file.data.index(b"\n", start))


@pytest.mark.slow
def test_no_macro_exhausts_memory(tmp_path):
    bombs = {
        "NESTED": nested("D(", 40),
        "RENAMED": nested("OTHER_NAME(", 40),
        "APPLIED": nested("APPLY(D, ", 40),
        "PASTED_NAME": nested("CAT(OTHER_, NAME)(", 40),
        "LONG_NAME": nested("JOIN(", 40, "a"),
        "LONG_TEXT": nested("QUOTE(", 40),
        "VARIADIC": nested("ALL(", 40),
        "EATEN": f"1 EAT({nested('D(', 40)})",
        "CHAINED": "G8(1)",
        "USER": "NESTED + 1",
        "CYCLE": "C40",
    }
    lines = [f"#define G{n + 1}(x) G{n}(G{n}(x))" for n in range(8)]
    lines += [f"#define C{n + 1} C{n}+C{n}" for n in range(40)] + ["#define C0 CYCLE"]
    lines += [f"#define {name} {body}" for name, body in bombs.items()]
    lines += [
        f"#define FITS {nested('D(', 10)}",
        f"#define UNUSED 2 DROP({nested('D(', 40)})",
    ]
    header = write(tmp_path, HELPERS + "\n".join(lines) + "\n")
    script = f"""
import bindsmith
print(*(s.name for s in bindsmith.generate({str(header)!r}, lang=["c"], out={str(tmp_path)!r}).skipped))
"""
    done = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        text=True,
        check=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
    )
    assert bombs.keys() <= set(done.stdout.split())
    written = (tmp_path / "c/include/api.h").read_text()
    assert "#define FITS 1024\n" in written and "#define UNUSED 2\n" in written


@pytest.mark.slow
@pytest.mark.parametrize(
    "use",
    [
        "D(D(1))",
        "APPLY(OTHER_NAME, (1, 2))",
        "CAT(OTHER_, NAME)(2) CAT(, x) y CAT(, z) CAT(,)",
        "JOIN(JOIN(a)) QUOTE(QUOTE(a))",
        "ALL(1, 2) FIRST(1, 2, 3) FIRST(4)",
        "D + SELF D(SELF) EAT(1)",
        "G0(OPEN)(3)",
    ],
)
def test_expansion_agrees_with_gcc(tmp_path, use):
    header = write(tmp_path, f"{HELPERS}#define USE {use}\nUSE\n")
    lines = header.read_text().splitlines()[:-1]
    macros = {}
    for line in lines:
        name = line.split()[1].partition("(")[0]
        macro = macro_in(header, name)
        macros[name] = preprocessor.definition_from(macro.tokens, macro.takes_arguments)
    ours = "".join(preprocessor.expanded("USE", macros.get))
    theirs = toolchains.run([toolchains.gcc(), "-E", "-P", header]).stdout
    assert ours == "".join(theirs.split())
