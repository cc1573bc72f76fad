"""Names that Haskell refuses, text that could escape, and the cabal package."""

import tarfile

import pytest

from bindsmith.backends.haskell import modules
from bindsmith.model.targets import require_target
from tests.haskell.packages import (
    PROGRAMS,
    cabal,
    generate,
    ghc,
    posing_as,
    run_program,
    sources,
)
from tests.support import cli, write_api

AWKWARD = PROGRAMS / "awkward.yaml"


def test_each_omission_has_its_reason(tmp_path):
    _, skipped = generate(AWKWARD, tmp_path)
    assert skipped == {
        "PRECISE": "Haskell has no numbers of type `longdouble`",
        "Log": "GHC has no variadic calls",
        "mangled": "GHC cannot import a symbol called `?mangled@@YAXXZ`",
        "foreign_abi": "on i686-linux, GHC has no `microsoft` calling convention",
        "per_thread": "GHC cannot import a thread-local variable",
    }


def test_the_user_chooses_the_prefix(tmp_path):
    source = write_api(
        tmp_path, "haskell_prefix: Theirs\nenums: {Gear: {values: {A: 0}}}"
    )
    options = ("--lang", "haskell", "--out", tmp_path, "--haskell-prefix", "My.Api")
    assert cli("generate", source, *options).exit_code == 0
    assert (tmp_path / "haskell/src/My/Api/Gear.hs").exists()


@pytest.mark.parametrize(
    ("library", "lines"),
    [
        ("z", "  extra-libraries: z\n"),
        ("Shapes.DLL", "  if os(windows)\n    extra-libraries: Shapes\n"),
        ("libz.so.1", '  if !os(windows)\n    extra-libraries: ":libz.so.1"\n'),
        ("/my libs/libz.so", 'extra-libraries: z\n    extra-lib-dirs: "/my libs"\n'),
    ],
)
def test_libraries_are_linked(library, lines, tmp_path):
    source = write_api(tmp_path, "functions: {f: {}}")
    package, _ = generate(source, tmp_path, library=library)
    assert (package / "api.cabal").read_text().endswith(lines)


@pytest.mark.slow
def test_a_program_uses_the_documented_names(tmp_path):
    package, _ = generate(AWKWARD, tmp_path)
    assert (
        run_program(package, PROGRAMS / "UseAwkward.hs", PROGRAMS / "awkward.c")
        == "ok\n"
    )


@pytest.mark.slow
def test_the_smallest_parts_type_check_on_32_bit_windows(tmp_path, monkeypatch):
    monkeypatch.setattr(modules, "PART_SIZE", 1)
    package, _ = generate(AWKWARD, tmp_path)
    ghc(
        package,
        *posing_as(require_target("i686-windows")),
        "-fno-code",
        *sources(package),
    )


@pytest.mark.slow
def test_the_source_distribution_is_clean_and_its_text_stays_text(tmp_path):
    package, _ = generate(AWKWARD, tmp_path)
    assert "No errors or warnings" in cabal(package, "check")
    cabal(package, "sdist", "--output-directory", tmp_path)
    (packed,) = tmp_path.glob("awkward2-api-*.tar.gz")
    with tarfile.open(packed) as archive:
        archive.extractall(tmp_path, filter="data")
    unpacked = tmp_path / packed.name.removesuffix(".tar.gz")
    assert r"\<b>nowhere\</b>" in (unpacked / "README.md").read_text(encoding="utf-8")
    options = ("--offline", "-O0", f"--extra-include-dirs={PROGRAMS}")
    cabal(unpacked, "haddock", *options, "--ghc-options=-Werror")
    (page,) = unpacked.rglob("Awkward_2_api.html")
    shown = " ".join(page.read_text(encoding="utf-8").split())
    assert "{- a brace first, /* an opener, a splice \\ -- a comment -}" in shown
    assert "#error MIN_VERSION_base( __has_include( it's &quot;gr" in shown


@pytest.mark.slow
@pytest.mark.parametrize("name", ["r", "main", "base", "foreign"])
def test_an_api_named_as_haskell_s_own(name, tmp_path):
    source = write_api(
        tmp_path, "structs: {S: {fields: [x: i8]}}\nfunctions: {peek: {}}"
    )
    package, _ = generate(source, tmp_path, name=name)
    ghc(package, "-fno-code", *sources(package))
    assert "No errors or warnings" in cabal(package, "check")


@pytest.mark.slow
def test_types_of_another_package_are_declared_again(tmp_path):
    point = "structs: {Point: {fields: [x: i32]}}\n"
    other = write_api(tmp_path, point, "other.yaml")
    source = write_api(tmp_path, point + "functions: {move: {params: [point: Point*]}}")
    package, _ = generate(source, tmp_path, use=other)
    assert "data Point" in (package / "src/Api/Types.hs").read_text()
    ghc(package, "-fno-code", "Api")
