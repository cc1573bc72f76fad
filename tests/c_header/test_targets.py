"""Reading a header for other targets, each with its own C library."""

import re

import pytest

import bindsmith
from bindsmith.commands.job import Job, job_options
from bindsmith.commands.load import load
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Record
from bindsmith.model.targets import TARGETS, require_target
from bindsmith.readers.c_header import system_headers
from tests import toolchains
from tests.support import SHAPES, cli, errors_of, load_api, meaning
from tests.toolchains import run
from tests.toolchains.cross import GLIBC

HOST = "x86_64-unknown-linux-gnu"
ARM, MUSL = "aarch64-unknown-linux-gnu", "x86_64-unknown-linux-musl"
MACOS, WASI = "aarch64-apple-darwin", "wasm32-wasip1"
HOSTED = (
    *GLIBC,
    *(MUSL, "aarch64-unknown-linux-musl", MACOS, "x86_64-apple-darwin", WASI),
    "x86_64-pc-windows-gnu",
)
MEMBERS = {
    "stat": "struct stat",
    "tm": "struct tm",
    "timespec": "struct timespec",
    "dirent": "struct dirent",
    **{t: t for t in ("fpos_t", "off_t", "mbstate_t", "int_fast16_t", "lldiv_t")},
    **{t: t for t in ("va_list", "wint_t")},
}
LIBC = "".join(
    f"#include <{name}.h>\n"
    for name in "sys/stat dirent stdarg stddef stdint stdio stdlib time wchar".split()  # noqa: SIM905
)
LIBC += "".join(
    f"struct with_{n} {{ char c; {t} *p, v; }};\n" for n, t in MEMBERS.items()
)
STAT = "#include <sys/stat.h>\nint size_of(struct stat *status);\n"
PLAIN = """#include <stddef.h>
#include <stdint.h>
struct point { int32_t x; long y; size_t count; };
#if __SIZEOF_POINTER__ == 4
#define WORD 4
#else
#define WORD 8
#endif
long double length(struct point p, char c, wchar_t w);
"""


@pytest.fixture(autouse=True)
def no_sysroots(monkeypatch):
    for name in ("SDKROOT", "INCLUDE", *map(system_headers.sysroot_variable, TARGETS)):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def bare_machine(monkeypatch, tmp_path):
    """One that has no C library but its own."""
    monkeypatch.setattr(system_headers, "_ROOT", tmp_path / "empty")


def header(folder, text):
    (path := folder / "api.h").write_text(text)
    return path


@pytest.mark.slow
@pytest.mark.parametrize("triple", HOSTED)
def test_the_c_librarys_types_are_those_of_the_cross_compiler(
    tmp_path, monkeypatch, triple
):
    compiler, target = toolchains.cross_compiler(triple), require_target(triple)
    if "apple" in triple:
        monkeypatch.setenv("SDKROOT", str(toolchains.macos_sdk()))
    elif triple == "aarch64-unknown-linux-musl":
        root = toolchains.musl_root(triple)
        monkeypatch.setenv("SYSROOT_aarch64_unknown_linux_musl", str(root))
    options = job_options(input=header(tmp_path, LIBC), target=triple)
    model = load(Job(**options), Log())
    assert model.api.skipped == ()
    source, checked = LIBC, set()
    for record in model.api.items:
        if isinstance(record, Record) and record.c_spelling:
            layout, name = model.layout_of(record, target), record.c_spelling
            claims = [f"sizeof({name}) == {layout.size}"]
            claims += [f"_Alignof({name}) == {layout.align}"]
            if record.name in MEMBERS or record.name.startswith("with_"):
                claims += [
                    f"offsetof({name}, {field.name}) == {bit // 8}"
                    for field, bit in zip(
                        record.fields, layout.bit_offsets, strict=True
                    )
                    if field.bits is None and not field.anonymous
                ]
                source += "".join(f'_Static_assert({c}, "");\n' for c in claims)
                checked.add(record.name)
    assert checked >= {"stat", "tm", *(f"with_{name}" for name in MEMBERS)}
    (tmp_path / "claims.c").write_text(source)
    run([*compiler, "-w", "-fsyntax-only", tmp_path / "claims.c"])


def test_a_header_with_no_c_library_reads_for_every_row(tmp_path, bare_machine):
    path = header(tmp_path, PLAIN)
    result = bindsmith.import_api(path, out=tmp_path / "a.yaml", target="all")
    api = load_api(tmp_path / "a.yaml")
    assert (api.targets, result.warnings, result.skipped) == (TARGETS, (), ())
    assert [item.targets for item in api.items if item.name != "WORD"] == [TARGETS] * 2
    words = [item for item in api.items if item.name == "WORD"]
    assert {(t, w.value) for w in words for t in w.targets} == {
        (t, t.pointer_size) for t in TARGETS
    }
    assert len(words) == 2


@pytest.mark.parametrize("triple", [ARM, MUSL, MACOS, WASI, "wasm32-unknown-unknown"])
def test_the_hosts_c_library_is_never_read(tmp_path, bare_machine, triple):
    path = header(tmp_path, STAT)
    # The second is what pkg-config gives for some of the host's libraries.
    for options in ([], ["-I/usr/include/x86_64-linux-gnu", "-I/usr/include"]):
        errors = errors_of(path, target=triple, clang_args=options)
        assert "cannot be read for" in errors[0].message
        assert re.search("SYSROOT_|SDKROOT", errors[0].hint)
    assert "is for another target" in errors[1].message


@pytest.mark.slow
def test_a_sysroot_of_another_c_library_is_refused(tmp_path, monkeypatch):
    path, musl = header(tmp_path, STAT), toolchains.musl_root(MUSL)
    assert load_api(path, target=MUSL, clang_args=[f"--sysroot={musl}"]).items
    (error,) = errors_of(path, clang_args=[f"--sysroot={musl}"])
    assert "alltypes.h is for another target" in error.message
    monkeypatch.setenv("SYSROOT_x86_64_unknown_linux_musl", str(tmp_path))
    assert "has no C library" in errors_of(path, target=MUSL)[-1].message


@pytest.mark.parametrize(
    ("triple", "text", "name"),
    [
        (ARM, "<stdint.h>\nint_fast32_t f(void);", "int_fast32_t"),
        (MUSL, "<limits.h>\n#ifndef PATH_MAX\n#define PATH_MAX 9\n#endif", "PATH_MAX"),
        ("x86_64-pc-windows-msvc", "<stdint.h>\nint_fast16_t f(void);", "int_fast16_t"),
    ],
)
def test_what_only_the_c_library_knows_is_not_made_up(
    tmp_path, bare_machine, triple, text, name
):
    errors = errors_of(header(tmp_path, f"#include {text}"), target=triple)
    assert f"defines `{name}`" in errors[-1].message


def test_all_says_what_it_could_not_read(tmp_path, bare_machine):
    text = f"#ifdef __s390x__\n#error no mainframes\n#endif\n{STAT}"
    path, out = header(tmp_path, text), tmp_path / "a.yaml"
    result = bindsmith.import_api(path, out=out, target="all")
    read = {target.triple for target in load_api(out).targets}
    said = {re.search(r"for (\S+): ", w.message)[1]: w for w in result.warnings}
    assert HOST in read and said.keys() == {t.triple for t in TARGETS} - read
    assert "'sys/stat.h' file not found" in said[MACOS].message
    assert "SDKROOT" in said[MACOS].hint
    assert "SYSROOT_x86_64_unknown_linux_musl" in said[MUSL].hint
    assert "api.h:2: no mainframes" in said["s390x-unknown-linux-gnu"].message
    assert "not for aarch64-macos" in errors_of(out, target=MACOS)[0].message
    # A target that is also named has to be read.
    assert errors_of(path, target=["all", MACOS])


def test_all_with_a_header_that_compiles_nowhere(tmp_path):
    (error,) = errors_of(header(tmp_path, "int f(nothing_t x);"), target="all")
    assert (error.line, "nothing_t" in error.message) == (1, True)


def test_all_takes_no_single_sysroot(tmp_path):
    options = {"target": "all", "clang_args": ["--sysroot", str(tmp_path)]}
    (error,) = errors_of(header(tmp_path, PLAIN), **options)
    assert "cannot serve all targets" in error.message and "SYSROOT_" in error.hint


def test_all_in_a_job_and_on_the_command_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    header(tmp_path, PLAIN)
    jobs = "format: 1\njobs:\n- {input: api.h, target: all, lang: c}\n"
    (tmp_path / "bindsmith.yaml").write_text(jobs)
    assert cli("generate").exit_code == 0
    arguments = "generate", "api.h", "--lang", "c", "--check"
    assert cli(*arguments, "--target", "all").exit_code == 0
    assert cli(*arguments).exit_code == 1
    assert meaning(SHAPES, target="all") == meaning(SHAPES)


def test_a_triple_that_is_no_row_is_refused_with_the_nearest(tmp_path):
    (error,) = errors_of(header(tmp_path, PLAIN), target="aarch64-linux-android")
    assert "not supported" in error.message and ARM in error.hint


def test_a_label_loses_the_prefix_that_macos_adds(tmp_path):
    text = 'int f(void) __asm__("_f$INODE64");\nint g(void) __asm__("_g");\n'
    text += 'int h(void) __asm__("bare");\n'
    api = load_api(header(tmp_path, text), target=MACOS)
    assert {item.name: item.symbol for item in api.items} == {"f": "f$INODE64", "g": ""}
    assert [skipped.name for skipped in api.skipped] == ["h"]


@pytest.mark.parametrize(
    ("triple", "option", "skipped"),
    [
        ("riscv64gc-unknown-linux-gnu", "-mabi=lp64d", 0),
        ("riscv64gc-unknown-linux-gnu", "-mabi=lp64", 1),
        ("s390x-unknown-linux-gnu", "-msoft-float", 1),
        ("x86_64-apple-darwin", "-mno-sse", 1),
        (MACOS, "-mmacosx-version-min=13.0", 0),
    ],
)
def test_options_that_change_calls_on_other_rows(tmp_path, triple, option, skipped):
    path = header(tmp_path, "int kept;\ndouble half(double x);")
    out = tmp_path / "a.yaml"
    result = bindsmith.import_api(path, out=out, target=triple, clang_args=[option])
    assert (len(result.skipped), result.warnings) == (skipped, ())


@pytest.mark.slow
@pytest.mark.parametrize("triple", ["x86_64-pc-windows-gnu", "x86_64-pc-windows-msvc"])
def test_a_tagged_anonymous_member_counts_on_windows(tmp_path, triple):
    text = "#include <stdio.h>\nstruct B { int x; };\nstruct A { struct B; int y; };\n"
    path = header(tmp_path, f'{text}_Static_assert(sizeof(struct A) == 8, "");')
    run([toolchains.mingw_gcc(), "-fsyntax-only", path])
    assert "size 8," in bindsmith.show(path, "A", target=triple)
