"""One of each thing, in every compiler, and against a library written by hand."""

import pytest

from tests.c.compilers import (
    COMPILERS,
    EVERYTHING,
    HOSTED,
    PROGRAMS,
    check_syntax,
    compile_with,
    generate,
)
from tests.toolchains import ROOT, clangxx, gxx, mingw_gcc, run, run_wine

pytestmark = pytest.mark.slow

LIBRARY = PROGRAMS / "everything_library.cpp"
USER = PROGRAMS / "everything_user.c"


@pytest.fixture(scope="module")
def include(tmp_path_factory):
    folder, skipped = generate(EVERYTHING, tmp_path_factory.mktemp("everything"))
    assert not skipped
    return folder


@pytest.fixture(scope="module")
def shapes(tmp_path_factory):
    return generate(ROOT / "metadata/shapes.yaml", tmp_path_factory.mktemp("shapes"))[0]


def with_com(com, folder):
    return generate(EVERYTHING.read_text(encoding="utf-8") + f"com: {com}\n", folder)[0]


@pytest.mark.parametrize("compiler", COMPILERS)
def test_compiles_twice_and_beside_another_header(compiler, include, shapes, tmp_path):
    text = "#include <everything.h>\n#include <shapes.h>\n#include <everything.h>\n"
    # The description has definitions for three architectures.
    if compiler in HOSTED or compiler.startswith(("x86_64", "i686", "aarch64")):
        check_syntax(compiler, text, tmp_path, include, shapes)
    else:
        result = check_syntax(compiler, text, tmp_path, include, shapes, check=False)
        assert "everything was generated for" in result.stderr


@pytest.mark.parametrize("compiler", ["mingw", "mingw++"])
@pytest.mark.parametrize("order", [("windows", "shapes"), ("shapes", "windows")])
def test_compiles_beside_windows_h(compiler, order, shapes, tmp_path):
    text = "#define COBJMACROS\n" + "".join(f"#include <{name}.h>\n" for name in order)
    text += """
        HRESULT ask(ICanvas *canvas, IUnknown **out) {
            HRESULT code = ICanvas_QueryInterface(canvas, &IID_IUnknown, (void **)out);
            return FAILED(code) ? code : (HRESULT)IUnknown_Release(*out);
        }"""
    check_syntax(compiler, text, tmp_path, shapes)


@pytest.mark.parametrize(
    ("compiler", "com"),
    [
        ("gcc", "target"),
        ("clang++", "platform"),
        ("g++", "microsoft"),
        ("clang", "microsoft"),
    ],
)
def test_calls_a_cxx_library(compiler, com, tmp_path):
    include = with_com(com, tmp_path)
    flags = ["-DMICROSOFT_ON_LINUX"] if com == "microsoft" else []
    run([gxx(), *flags, "-fno-rtti", "-c", LIBRARY, "-o", tmp_path / "library.o"])
    (tmp_path / "second.c").write_text("#include <everything.h>\n")
    sources = (USER, tmp_path / "second.c", "-xnone", tmp_path / "library.o")
    compile_with(compiler, "-O2", f"-I{include}", *sources, "-o", tmp_path / "user")
    assert run([tmp_path / "user"]).stdout == "0 failed\n"


def test_calls_a_class_with_microsofts_cxx_abi(include, tmp_path):
    library, program = tmp_path / "library.obj", tmp_path / "user.exe"
    flags = ("--target=x86_64-pc-windows-msvc", "-ffreestanding", "-fno-rtti", "-O1")
    run([clangxx(), *flags, "-c", LIBRARY, "-o", library])
    run([mingw_gcc(), "-std=c11", "-O2", f"-I{include}", USER, library, "-o", program])
    assert run_wine(program).strip() == "0 failed"


@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
def test_deprecated_things_warn_their_users(compiler, include, tmp_path):
    text = """#include <everything.h>
        enum { STILL_CONSTANT = OLD_LIMIT };
        int use(void) { walk(0, 0); return GEAR_FORWARD; }"""
    result = check_syntax(compiler, text, tmp_path, include, flags=["-Wno-error"])
    for words in ("Use LIMIT.", "Walk it yourself.", "GEAR_FORWARD_deprecated"):
        assert words in result.stderr


def test_a_wrong_layout_stops_the_compiler(include, tmp_path):
    text = "#pragma pack(1)\n#include <everything.h>\n"
    result = check_syntax("gcc", text, tmp_path, include, check=False)
    assert "does not give struct Event the size and alignment" in result.stderr


def test_an_unknown_architecture_gets_no_assertions(shapes, tmp_path):
    flags = [
        "--target=powerpc-unknown-linux-gnu",
        "-ffreestanding",
        "-fpack-struct",
    ]
    check_syntax("clang", "#include <shapes.h>\n", tmp_path, shapes, flags=flags)


def test_iunknown_is_not_called_in_the_wrong_convention(shapes, tmp_path):
    include = with_com("microsoft", tmp_path)
    text = "#include <shapes.h>\n#include <everything.h>\n"
    check_syntax("gcc", text, tmp_path, include, shapes)
    text += "void drop(IUnknown *object) { IUnknown_Release(object); }"
    result = check_syntax("gcc", text, tmp_path, include, shapes, check=False)
    assert "two_conventions" in result.stderr
