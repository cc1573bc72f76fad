"""What Win32's metadata says, or fails to say, beyond types: as read, and under Wine."""

import pytest

import bindsmith
from tests import toolchains
from tests.passes.test_contracts import PROGRAMS
from tests.rust.crates import Crate
from tests.support import load_api, write_api
from tests.win32.inputs import INPUTS
from tests.win32.inputs import no_collector as no_collector

pytestmark = pytest.mark.slow
USED = [
    *("LoadCursorW", "IDC_ARROW", "FindAtomW", "FileIconInit", "GlobalMemoryStatusEx"),
    *("RegOpenKeyW", "RegFlushKey", "HKEY_CURRENT_USER", "seven"),
]
NUMBERED = """
library: numbered
functions:
  seven: {returns: i32, ordinal: 7}
  stored: {returns: i32, symbol: "#7"}
"""


@pytest.fixture(scope="module")
def numbered(tmp_path_factory):
    """A DLL that exports `seven` by number alone, and an overlay that describes it."""
    folder = tmp_path_factory.mktemp("numbered")
    (folder / "seven.c").write_text("int seven(void) { return 7; }")
    (folder / "seven.def").write_text("EXPORTS\nseven @7 NONAME\n")
    build = ["-shared", "seven.c", "seven.def", "-o", "numbered.dll"]
    toolchains.run([toolchains.mingw_gcc(), *build], cwd=folder)
    function = "functions: {seven: {library: numbered, ordinal: 7, returns: i32}}"
    return [folder / "numbered.dll"], write_api(folder, function)


def read(kind, *names):
    return {item.name: item for item in load_api([INPUTS[kind]()], only=names).items}


@pytest.mark.parametrize("kind", INPUTS)
def test_only_true_size_fields_get_a_default(kind):
    sized = {"WNDCLASSEXW": "cbSize", "MONITORINFOEXW": "monitorInfo"}
    others = ("WAVEFORMATEX", "STATSTG", "CLIPDATA", "BLOB", "SP_PROPCHANGE_PARAMS")
    items = read(kind, *sized, *others)
    fields = [(n, f) for n in (*sized, *others) for f in items[n].fields]
    assert {name: field.name for name, field in fields if field.default} == sized


@pytest.mark.parametrize("kind", INPUTS)
def test_kept_pointers_and_handles_that_come_back(kind):
    keeping = ("DeviceIoControl", "ReadFile", "EnableRouter", "GetOverlappedResult")
    giving = ("RegOpenKeyW", "RegOpenKeyExA", "WindowsDuplicateString")
    items = read(kind, *keeping, *giving)
    kept = [name for name in keeping if any(p.retained for p in items[name].params)]
    assert kept == ["DeviceIoControl", "ReadFile", "EnableRouter"]
    sources = [items[name].params[-1].borrowed_if_equal for name in giving]
    assert sources == ["hKey", "hKey", ""]


def test_a_stored_import_is_not_blamed_for_the_datas_destructors(tmp_path):
    stored = tmp_path / "stored.yaml"
    bindsmith.import_api(toolchains.win32json(), only="GetDC", out=stored)
    assert "free: ReleaseDC" in stored.read_text()
    assert not bindsmith.generate(stored, lang="c", out=tmp_path, strict=True).warnings


def test_ignore_if_return():
    pipe = read("winmd", "CreatePipe")["CreatePipe"]
    assert [p.undefined_if_returns for p in pipe.params] == [(0,), (0,), (), ()]


@pytest.mark.parametrize("features", [(), ("dynamic",)])
def test_rust_under_wine(tmp_path, numbered, features):
    dlls, overlay = numbered
    crate = Crate(tmp_path, toolchains.winmd(), only=USED, overlay=overlay, strict=True)
    user = crate.user((PROGRAMS / "windows.rs").read_text(), *features)
    program = toolchains.cargo_build_windows(user)
    assert toolchains.run_wine(program, dlls=dlls) == "agreed\n"


def test_python_under_wine(tmp_path, numbered):
    dlls, overlay = numbered
    options = {"only": USED, "overlay": overlay, "lang": "python", "name": "api"}
    bindsmith.generate(toolchains.winmd(), out=tmp_path, **options)
    env = {"PYTHONPATH": [tmp_path / "python"]}
    command = toolchains.windows_python(), PROGRAMS / "windows.py"
    assert toolchains.run_wine(*command, dlls=dlls, env=env) == "agreed\n"


def test_c_and_haskell_report_an_ordinal_on_windows_alone(tmp_path):
    api = write_api(tmp_path, NUMBERED)
    options = {"lang": ["c", "haskell"], "out": tmp_path}
    skipped = bindsmith.generate(api, **options).skipped
    assert {(s.name, s.language) for s in skipped if "ordinal" in s.reason} == {
        (name, language) for name in ("seven", "stored") for language in options["lang"]
    }
    linux = bindsmith.generate(api, target="x86_64-unknown-linux-gnu", **options)
    assert not linux.skipped


def test_rust_imports_by_ordinal_on_32_bit_windows_and_by_name_on_linux(tmp_path):
    crate = Crate(tmp_path, write_api(tmp_path, NUMBERED))
    toolchains.rust_check(crate.lib, "i686-pc-windows-msvc")
    (tmp_path / "seven.c").write_text("int seven(void) { return 7; }")
    program = 'fn main() { print!("{}", unsafe { api::seven() }); }'
    for features in ((), ("dynamic",)):
        assert (
            crate.run(program, tmp_path / "seven.c", "libnumbered.so", features) == "7"
        )
