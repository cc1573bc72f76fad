"""The keys behind BSTR and VARIANT, on a library that has nothing to do with Windows."""

import sys
from pathlib import Path

import pytest

import bindsmith
from tests import toolchains
from tests.python.conftest import workshop  # noqa: F401
from tests.rust.crates import Crate

LIBRARY = Path(__file__).with_name("programs") / "cells.c"
CELLS = """format: 1
api: api
library: cells
handles:
  Str: {type: char*, free: str_free, from_text: str_new, text_length: str_size}
structs:
  Cell:
    clear: cell_reset
    fields:
      - kind: {type: u8, empty: 0}
      - held:
          anonymous: true
          union:
            - whole: {type: i64, case: 1}
            - on: {type: i8, case: 2, truth: 1}
            - words: {type: Str, case: 3}
            - list: i32*
  Note: {fields: [line: i32, words: {type: Str, owned: true}]}
functions:
  str_new: {params: [units: {type: const char*, length: count}, count: usize], returns: Str}
  str_size: {params: [text: Str], returns: usize}
  str_free: {params: [text: Str]}
  cell_reset: {params: [cell: {type: Cell*, dir: inout}]}
  cell_describe: {params: [cell: {type: const Cell*, dir: in}, result: {type: Cell*, dir: out}]}
  cell_list: {params: [result: {type: Cell*, dir: out}]}
  list_free: {params: [list: i32*]}
  count_live: i32
  path_size: {params: [path: {type: const char*, string: true}], returns: usize}
"""
RENAMES = """format: 1
edit:
  str_*: {strip_prefix: str_}
  cell_reset: {rename: reset}
  Cell.kind: {rename: which}
"""
RUST = """
use api::*;

fn main() {
    unsafe {
        let names = [5.into(), true.into(), "5".into()].map(|v: Variant<Cell>| cell_describe(&v));
        println!("{} {}", names.each_ref().map(|name| name.to_string()).concat(), count_live());
        drop(names);
        let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"a\\xff");
        assert_eq!(path_size(&Text::from_path(path).unwrap()), 2);
        assert!(Text::from_path("a\\0").is_none());
        println!("{}", count_live());
    }
}
"""
PYTHON = """
import api
names = [api.cell_describe(value) for value in (5, True, "5")]
print("".join(name.value for name in names), api.count_live())
del names
print(api.count_live())
"""
EXPECTED = "whole\0on\0other\0 3\n0\n"


def write(path, text):
    path.write_text(text)
    return path


@pytest.fixture
def chosen(tmp_path):
    """What `--only` keeps must serve, after an import and under other names."""
    source = tmp_path / "imported.yaml"
    bindsmith.import_api(write(tmp_path / "cells.yaml", CELLS), out=source)
    only = ["cell_describe", "count_live", "Note", "path_size"]
    return source, {"only": only, "overlay": write(tmp_path / "names.yaml", RENAMES)}


@pytest.mark.slow
def test_rust(chosen, tmp_path):
    crate = Crate(tmp_path, chosen[0], **chosen[1])
    assert crate.run(RUST, LIBRARY, "libcells.so", features=["std"]) == EXPECTED
    crate.lint("--all-features")


@pytest.mark.parametrize(
    "freeing", ["str_free(c.held.words)", "list_free(c.held.list)"]
)
@pytest.mark.slow
def test_rust_refuses_to_free_what_an_owner_will(tmp_path, freeing):
    crate = Crate(tmp_path, write(tmp_path / "cells.yaml", CELLS))
    program = "use api::*; fn main() { unsafe { let c = cell_list(); %s; } }"
    with pytest.raises(toolchains.CommandFailed, match="`Held<"):
        crate.run(program % freeing, LIBRARY, "libcells.so")


def test_rust_frees_a_member_once(tmp_path):
    crate = Crate(tmp_path, write(tmp_path / "cells.yaml", CELLS))
    program = """use api::*; fn main() { unsafe {
        let cell = cell_list();
        assert_eq!((cell.kind, *cell.held.list.get(), count_live()), (4, 7, 1));
        drop(cell);
        list_free(cell_list().into_raw().held.list);
        print!("{}", count_live());
    } }"""
    assert crate.run(program, LIBRARY, "libcells.so") == "0"


def test_python(chosen, tmp_path):
    bindsmith.generate(chosen[0], lang="python", out=tmp_path, **chosen[1])
    library = tmp_path / "libcells.so"
    toolchains.run([toolchains.gcc(), "-shared", "-fPIC", LIBRARY, "-o", library])
    env = {"PYTHONPATH": tmp_path / "python", "API_LIBRARY": library}
    assert toolchains.run([sys.executable, "-c", PYTHON], env=env).stdout == EXPECTED


def test_python_leaves_a_bare_pointer_to_its_reader(workshop):  # noqa: F811
    api = workshop.load(CELLS, "cells", workshop.compile(LIBRARY))
    api.list_free(api.cell_list().list)
    cell = api.cell_list()
    api.list_free(cell.list)
    del cell
    assert api.count_live() == 0
    api.cell_list()
    with api.cell_list() as cell:
        assert (cell.list[0], api.count_live()) == (7, 1)
    cell = api.cell_list()
    assert cell.list[0] == 7
    api.cell_reset(cell)
    api.raw.cell_describe(1, cell)
    del cell
    assert api.count_live() == 0


def test_python_frees_a_member_once_with_free_parts(workshop):  # noqa: F811
    named = CELLS.replace(
        "clear: cell_reset", "clear: cell_reset\n    free_parts: list_free"
    )
    overlay = write(
        workshop.folder / "renames.yaml", "format: 1\nedit: {list_free: {rename: drop}}"
    )
    options = {"overlay": overlay, "only": ["cell_list", "count_live"]}
    api = workshop.load(named, "named_cells", workshop.compile(LIBRARY), **options)
    numbers = api.cell_list().list
    assert (numbers[0], api.count_live()) == (7, 1)
    del numbers
    assert api.count_live() == 0
    for free in api.drop, api.raw.drop:
        cell = api.cell_list()
        free(cell.held.list)
        assert (cell.value, api.count_live()) == (None, 0)
        cell.close()
    assert api.count_live() == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "clear: cell_reset",
            "clear: cell_reset\n    free_parts: no",
            "unknown function `no`",
        ),
        (
            "clear: cell_reset",
            "clear: cell_reset\n    free_parts: str_new",
            "cannot free a member",
        ),
        ("Note: {", "Note: {free_parts: list_free, ", "`Note` is no tagged union"),
        (", text_length: str_size", "", "`Str` cannot be text"),
        ("from_text: str_new", "from_text: str_size", "`str_size` cannot make text"),
        ("text_length: str_size", "text_length: str_free", "cannot measure it"),
        ("clear: cell_reset", "clear: absent", "unknown function `absent`"),
        ("clear: cell_reset", "clear: str_free", "`str_free` cannot clear it"),
        ("clear: cell_reset", "doc: Plain.", "`case` means nothing here"),
        ("u8, empty: 0", "u8", "`Cell` is no tagged union"),
        ("empty: 0", "empty: 9", "`kind` cannot be the tag"),
        ("case: 3", "case: 1", "the tag 1 already has a meaning"),
        ("case: 3", "case: 256", "does not fit"),
        ("i8, case: 2, truth: 1", "u8, case: 2, truth: -1", "does not fit"),
        ("i64, case", "void*, case", "`whole` cannot be a case"),
        ("line: i32", "line: {type: i32, owned: true}", "`line` cannot be owned"),
    ],
)
def test_misuse_is_an_error_with_a_place(tmp_path, old, new, message):
    source = write(tmp_path / "api.yaml", CELLS.replace(old, new))
    with pytest.raises(bindsmith.BindsmithError, match=rf"api.yaml:\d+:.*{message}"):
        bindsmith.generate(source, out=tmp_path)


def test_diff_takes_a_new_owner_for_a_break_and_a_new_conversion_for_none(tmp_path):
    new = write(tmp_path / "new.yaml", CELLS)
    for key, rule in [
        (", owned: true", "wrapper-changed"),
        (", case: 1", "annotation-changed"),
    ]:
        old = write(tmp_path / "old.yaml", CELLS.replace(key, ""))
        assert [change.rule for change in bindsmith.diff(old, new).changes] == [rule]


@pytest.mark.slow
def test_verify_drives_a_call_that_writes_to_a_tagged_union(tmp_path):
    report = bindsmith.verify(
        write(tmp_path / "api.yaml", CELLS), lang=["rust", "python"]
    )
    assert not report.mismatches


def test_python_compares_text_and_converts_numbers(workshop):  # noqa: F811
    api = workshop.load(CELLS, "plain_cells", workshop.compile(LIBRARY))
    assert api.Str("a") == api.Str("a") != api.Str("b")
    text = api.Str("a")
    found = {text: 1, api.Str("b"): 2}
    assert [found[key] for key in (api.Str("a"), "a", api.Str(int(text)))] == [1] * 3
    text.close()
    assert found[text] == 1 and api.Str("a") not in found and "a" not in found
    assert (int(api.Cell(7)), float(api.Cell(7))) == (7, 7.0)


@pytest.mark.slow
@pytest.mark.parametrize("version", ["10.3.16", "31.0.4"])
def test_a_bstr_that_the_data_spells_as_a_pointer_is_owned(tmp_path, version):
    names = ["VarBstrCat", "QueryPathOfRegTypeLib"]
    crate = Crate(tmp_path, toolchains.win32json(version), only=names)
    code = "".join(path.read_text() for path in crate.folder.rglob("*.rs"))
    for name in names:
        signature = code.partition(f"pub unsafe fn {name}(")[2].partition("{")[0]
        assert "Owned<" in signature and "BSTR>" in signature
