"""Which files are read, for which targets, and what happens when they are wrong."""

import sys
from pathlib import Path

import pytest

import bindsmith
from tests import toolchains
from tests.c_header.headers import ALL, CASES, Read, write
from tests.support import ROOT, cli, errors_of, load_api, meaning, tree
from tests.toolchains import run


@pytest.mark.parametrize(
    ("text", "where", "message"),
    [
        (
            "struct a {\n  missing_t x;\n};",
            "api.h:2:3",
            "unknown type name 'missing_t'",
        ),
        ('#include "gone.h"\nint f(void);', "api.h:1:10", "-- -I"),
        ("#error needs a GPU", "api.h:1:2", "needs a GPU"),
        ("static inline int f(void) { return y; }", "api.h:1:36", "undeclared"),
        ("/* é */ int x y;", "api.h:1:14", "expected"),
        ("struct a {\n  int x;\n", "api.h:2:9", "expected '}'"),
        ("class A { virtual void f() = 0; }; gone g;", "api.h:1:36", "'gone'"),
    ],
)
def test_any_error_stops_the_run(tmp_path, monkeypatch, text, where, message):
    monkeypatch.chdir(tmp_path)
    result = cli("generate", write(tmp_path, text).name)
    assert (result.exit_code, list(tree(tmp_path))) == (2, ["api.h"])
    assert f"{where}: " in result.stderr and message in result.stderr


@pytest.mark.parametrize("argument", ["-m32", "--no-such-option", "-std=c2000", "b.h"])
def test_bad_clang_arguments(tmp_path, argument):
    path = write(tmp_path, "int f(void);")
    assert argument in str(errors_of(path, clang_args=[argument])[0])


def test_own_includes_come_whole_and_the_systems_by_need(tmp_path):
    write(tmp_path, "#define PART 1\nint part(void);", "lib/part.h")
    write(tmp_path, "#define FOUND 2", "other/found.h")
    text = """
        #include <stdio.h>
        #include <time.h>
        #include <found.h>
        #include "part.h"
        #if WITH_CLOCK
        void now(struct timespec *out);
        #endif
    """
    path = write(tmp_path, text, "lib/api.h")
    read = Read(path, clang_args=["-I", str(tmp_path / "other"), "-DWITH_CLOCK"])
    assert set(read.items) == {"PART", "FOUND", "part", "now", "timespec"}


def test_a_librarys_includes_are_its_own_in_a_system_folder_too(tmp_path):
    write(
        tmp_path,
        "#include <gadget/part.h>\n#include <else.h>\nint a;",
        "s/gadget/all.h",
    )
    write(tmp_path, "int b;", "s/gadget/part.h")
    write(tmp_path, "int c;", "s/else.h")
    wrapper = write(tmp_path, "#include <stdio.h>\n#include <gadget/all.h>")
    for path in (tmp_path / "s/gadget/all.h", wrapper):
        read = Read(path, clang_args=["-isystem", str(tmp_path / "s")])
        assert set(read.items) == {"a", "b"}


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_header_as_people_save_it(tmp_path, newline):
    text = (
        "/** Doc\n * more. */\n#define A (1 + \\\n 2)\n/// One\n/// two\nint f(void);\n"
    )
    clean = write(tmp_path, text)
    saved = tmp_path / "my föld er" / "api.H"
    saved.parent.mkdir()
    saved.write_bytes(
        b"\xef\xbb\xbf" + text.replace("\n", newline).encode() + b"/* \xe9 */"
    )
    assert meaning(saved) | {"origin": "api.h"} == meaning(clean)
    assert meaning(clean)["constants"]["A"]["doc"] == "Doc\nmore."


def test_several_targets_give_a_definition_each(tmp_path):
    text = """
        #include <stddef.h>
        #include <stdint.h>
        struct same { long a; size_t b; wchar_t c; uint64_t d; };
        #define WORD sizeof(void *)
        #ifdef _WIN32
        int __stdcall only_here(void);
        #endif
    """
    targets = ["x86_64-linux", "i686-linux", "aarch64-linux", "i686-windows"]
    api = load_api(write(tmp_path, text), target=targets)
    found = [
        (i.name, [t.name for t in i.targets if t in api.targets]) for i in api.items
    ]
    assert found == [
        ("WORD", ["x86_64-linux", "aarch64-linux"]),
        ("WORD", ["i686-linux", "i686-windows"]),
        ("only_here", ["i686-windows"]),
        ("same", targets),
    ]
    assert [item.value for item in api.items[:2]] == [8, 4]
    assert api.items[2].convention == "system"


def test_what_concerns_one_target_names_it(tmp_path):
    targets = ["x86_64-linux", "x86_64-windows"]
    path = write(tmp_path, "#ifdef _WIN32\nstatic int g;\n#endif\nint f(void);")
    assert Read(path, target=targets).skipped["g"].startswith("on windows, ")
    path = write(tmp_path, "#ifdef _WIN32\n#error not here\n#endif")
    messages = [error.message for error in errors_of(path, target=targets)]
    assert messages == ["the headers cannot be read for x86_64-windows", "not here"]


def test_members_know_their_lines(tmp_path):
    path = write(tmp_path, "struct a {\n  /* y */ int x;\n  int y;\n};")
    assert str(Read(path)["a.y"].at("type")).endswith("api.h:3:7")


def test_what_was_not_asked_for_is_not_missed(tmp_path):
    path = write(tmp_path, "int f(void); static int g;")
    assert list(Read(path).skipped) == ["g"]
    assert not Read(path, only="f").skipped


@pytest.mark.slow
@pytest.mark.parametrize("path", ALL, ids=lambda path: path.stem)
def test_import_then_generate_gives_the_same_bytes(tmp_path, path):
    languages = ["rust", "c", "python", "haskell"]
    bindsmith.import_api(path, out=tmp_path / "imported.yaml")
    first = bindsmith.generate(path, out=tmp_path / "a", lang=languages)
    second = bindsmith.generate(
        tmp_path / "imported.yaml", out=tmp_path / "b", lang=languages
    )
    files = tree(tmp_path / "a")
    assert files == tree(tmp_path / "b")
    assert first.skipped == second.skipped
    naming = {Path(name).name for name, data in files.items() if bytes(ROOT) in data}
    assert naming <= {"include-dirs.txt"}


@pytest.mark.slow
def test_a_system_libclang(tmp_path):
    toolchains.apt("libclang1-19", "libclang-common-19-dev")
    env = {"LIBCLANG_LIBRARY_FILE": "/usr/lib/llvm-19/lib/libclang-19.so.1"}
    headers = [
        CASES / f"{name}.h" for name in ("anon_nested", "fnptr_nested", "macro_text")
    ]
    command = [sys.executable, "-m", "bindsmith", "import", *headers]
    run(
        [*command, "--out", tmp_path / "a.yaml"],
        env=env | {"PYTHONPATH": ROOT / "codegen"},
    )
    assert meaning(tmp_path / "a.yaml") == meaning(headers)


def test_a_declaration_past_the_limits(tmp_path):
    (error,) = errors_of(write(tmp_path, f"int {'*' * 2000}p;"))
    assert "nested too deeply" in error.message


def test_quotes_in_a_folders_name(tmp_path):
    assert "f" in Read(write(tmp_path / 'the "new" one', "int f(void);")).items
    (error,) = errors_of(write(tmp_path / '"a" > b', "int f(void);"))
    assert error.message == "C cannot include this path"


def test_only_a_type_that_can_be_read_back_is_imported(tmp_path):
    path = write(tmp_path, f"int {'*' * 32}f(void);")
    bindsmith.import_api(path, out=tmp_path / "api.yaml")
    assert Read(tmp_path / "api.yaml").signature("f") == f"i32{'*' * 32} ()"
    (error,) = errors_of(write(tmp_path, f"int {'*' * 33}f(void);"))
    assert (error.line, "at most 32 pointers" in error.message) == (1, True)
