"""Names, text and declarations that C makes hard."""

import re

import pytest

from tests.c.compilers import COMPILERS, PROGRAMS, check_syntax, compile_with, generate
from tests.support import write_api
from tests.toolchains import gcc, run

pytestmark = pytest.mark.slow

LIBRARY = """
__attribute__((ms_abi)) int by_microsoft(int a, int b) { return a - b; }
int by_sysv(int a, int b) { return a + b; }
int number __asm__("errno") = 13;
_Thread_local int last_code = 14;
"""


@pytest.fixture(scope="module")
def include(tmp_path_factory):
    folder, skipped = generate(
        PROGRAMS / "awkward.yaml", tmp_path_factory.mktemp("api")
    )
    assert not skipped
    return folder


@pytest.mark.parametrize("compiler", COMPILERS)
def test_compiles(compiler, include, tmp_path):
    check_syntax(compiler, "#include <awkward.h>\n", tmp_path, include)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_values_and_calls(compiler, include, tmp_path):
    (tmp_path / "library.c").write_text(LIBRARY)
    run([gcc(), "-c", "library.c"], cwd=tmp_path)
    sources = (PROGRAMS / "awkward_user.c", "-xnone", tmp_path / "library.o")
    compile_with(compiler, f"-I{include}", *sources, "-o", tmp_path / "user")
    assert run([tmp_path / "user"]).stdout == "done\n"


def test_renamed_functions_keep_their_decorated_symbols(include, tmp_path):
    def symbols(text):
        (tmp_path / "unit.c").write_text(text + "\n")
        arguments = (f"-I{include}", "-S", "-o-", tmp_path / "unit.c")
        return re.findall(
            r"call\w*\s+(\S+)", compile_with("i686-windows-c", *arguments).stdout
        )

    ours = symbols("""#include <awkward.h>
        void use(void) { template_(1, 2, 0); by_fastcall(1); }""")
    assert len(ours) == 2
    assert ours == symbols("""
        void __stdcall template(char, double, float *);
        void __fastcall fast_v2(long long);
        void use(void) { template(1, 2, 0); fast_v2(1); }""")


def test_what_c_cannot_say_is_reported(tmp_path):
    source = """
        format: 1
        api: odd
        structs:
          Holder:
            fields:
              - lead: u8
              - inner: {anonymous: true, align: 16, type: Inner}
          Inner: {fields: [x: u8]}
        functions:
          by_number: {symbol: "#12"}
    """
    include, skipped = generate(source, tmp_path)
    assert [entry.name for entry in skipped] == ["Holder.inner", "by_number"]
    check_syntax("gcc", "#include <odd.h>\n", tmp_path, include)


def test_a_typedef_named_like_a_type_that_gcc_has_built_in(tmp_path):
    names = ["_Float32", "_Float32x", "_Float64x", "_Decimal64", "__float80"]
    aliases = ", ".join(f"{name}: f64" for name in names)
    folder, _ = generate(write_api(tmp_path, f"aliases: {{{aliases}}}"), tmp_path)
    run([gcc(), "-fsyntax-only", "-xc", *folder.glob("*.h")])
