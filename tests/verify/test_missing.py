"""Bindings that lack something fail, and so does a library that does."""

import pytest

import bindsmith
from tests.support import write_api
from tests.toolchains import gcc, run

OLD = "int one(int);\n"
NEW = """
    int two(int);
    void three(int *, long);
    int abs(int);
    void *memcpy(void *, const void *, unsigned long);
    struct pen;
    extern int count;
    typedef void nothing;
    typedef void (*visitor)(int);
    typedef visitor walker;
    static inline int twice(int x) { return 2 * x; }
"""
ADDED = {"two", "three", "abs", "memcpy", "pen", "count"}
ADDED |= {"nothing", "visitor", "walker", "twice"}


def stale(tmp_path, language, **options):
    (header := tmp_path / "grown.h").write_text(OLD)
    bindsmith.generate(header, lang=language, out=tmp_path, **options)
    header.write_text(OLD + NEW)
    found = bindsmith.verify(header, lang=language, out=tmp_path, **options)
    return {m.name for m in found.mismatches}


@pytest.mark.slow
@pytest.mark.parametrize("language", ["c", "rust", "python", "haskell"])
def test_every_kind_of_item_that_the_bindings_lack(language, tmp_path):
    assert stale(tmp_path, language) == ADDED


@pytest.mark.slow
def test_functions_are_missed_where_nothing_can_be_called(tmp_path):
    assert stale(tmp_path, "c", target="aarch64-linux") == ADDED


def test_a_lost_shim(tmp_path):
    (header := tmp_path / "api.h").write_text(
        "static inline int one(void) { return 1; }"
    )
    assert bindsmith.verify(header, lang="c", out=tmp_path).ok
    next((tmp_path / "c").rglob("*shim.c")).unlink()
    (found,) = bindsmith.verify(header, lang="c", out=tmp_path).mismatches
    assert (found.name, found.message) == ("one", "the bindings have no shim")


@pytest.mark.parametrize("name", ["api.h", "api.yaml"])
def test_a_temporary_shim_finds_the_projects_headers(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "api.h").write_text("static inline int one(void) { return 1; }")
    (tmp_path / "api.yaml").write_text(
        "format: 1\nheaders: [api.h]\ninclude_dirs: [.]\n"
        "functions: {one: {returns: i32, inline: true}}\n"
    )
    found = bindsmith.verify(name, lang="python", strict=True)
    assert found.ok and not found.unchecked


def library(folder, name, source, *options):
    (folder / "library.c").write_text(source)
    command = [gcc(), "-shared", "-fPIC", "library.c", "-L.", "-Wl,--no-as-needed"]
    run([*command, *options, "-o", name], cwd=folder)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The loader looks for libraries here."""
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    return tmp_path


def test_symbols_that_only_a_dependency_exports(folder):
    library(folder, "libb.so", "int fb(void) { return 2; } int vb; __thread int tb;")
    library(folder, "liba.so", "int fb(void); int fa(void) { return fb(); }", "-lb")
    (header := folder / "api.h").write_text(
        "int fa(void), fb(void), getpid(void); extern int vb; extern __thread int tb;"
    )
    found = bindsmith.verify(header, library="a", lang="c")
    said = {m.name: m.message for m in found.mismatches}
    assert said.keys() == {"fb", "vb", "tb"}
    assert (
        said["fb"] == "a does not export `fb`: only libb.so, which it depends on, does"
    )
    assert [u.name for u in found.unchecked] == ["getpid"]


def test_a_linker_script_links_each_library_that_it_names(folder):
    library(folder, "libtail.so", "int tail(void) { return 2; }")
    options = "-ltail", "-Wl,-soname,libhead.so.1"
    library(folder, "libhead.so.1", "int head(void) { return 1; }", *options)
    (folder / "libhead.so").write_text("INPUT(libhead.so.1 -ltail)\n")
    api = write_api(folder, "functions: {head: {}, tail: {}}")
    found = bindsmith.verify(api, library="head", lang="c", strict=True)
    assert found.mismatches == ()
    assert found.tallies[0].checked == {"symbols": 2}


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("lua5.4", "liblua5.4.so"),
        ("gobject-2.0", "libgobject-2.0.so"),
        ("my.solver", "libmy.solver.so"),
        ("libone.so.1.2", "libone.so.1.2"),
    ],
)
def test_a_library_with_dots_in_its_name(name, file, folder):
    library(folder, file, "int one(void) { return 1; }")
    api = write_api(folder, "functions: {one: {}, two: {}}")
    found = bindsmith.verify(api, library=name, lang="c")
    assert ([m.name for m in found.mismatches], found.unchecked) == (["two"], ())
