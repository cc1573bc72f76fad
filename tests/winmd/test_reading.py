"""What only a .winmd file says, its cache, and files that cannot be used."""

import shutil

import pytest

import bindsmith
from bindsmith.model.items import Function
from bindsmith.readers.winmd import parsed
from tests.support import cli, errors_of, load_api, meaning
from tests.toolchains import win32json, winmd

pytestmark = pytest.mark.slow


def by_name(inputs, *only):
    return {item.name: item for item in load_api(inputs, only=only).items}


def without_links(data):
    if isinstance(data, dict):
        return {key: without_links(each) for key, each in data.items() if key != "url"}
    return list(map(without_links, data)) if isinstance(data, list) else data


def test_the_model_is_that_of_win32json():
    """For items that did not change between the two versions."""
    only = [
        "WIN32_FIND_DATAW",
        "IMalloc",
        "IClassFactory",
        "GetTickCount",
    ]
    only += [
        "PKEY_Title",
        "FileOpenDialog",
        "E_FAIL",
        "DXGI_SCALING",
        "IMAGE_SYMBOL",
        "lstrlen",
    ]
    documents = [meaning([path], only=only) for path in (win32json(), winmd())]
    for document in documents:
        document.pop("origin"), document.pop("version", None)
    assert documents[0] == without_links(documents[1])


def test_what_win32json_lacks():
    names = "wsprintfW RtlGenRandom DCB SE_DEBUG_NAME STATUSCLASSNAMEA SECURITY_NT_AUTHORITY"
    items = by_name(
        [winmd()], *names.split(), "D3D12_INPUT_LAYOUT_DESC", "FindFirstFileW"
    )
    assert (items["wsprintfW"].variadic, items["wsprintfW"].convention) == (True, "c")
    assert items["RtlGenRandom"].symbol == "SystemFunction036"
    bits = [(field.name, field.bits) for field in items["DCB"].fields if field.bits]
    assert bits[:2] == [("fBinary", 1), ("fParity", 1)]
    assert str(items["SE_DEBUG_NAME"].type) == "const char16*"
    assert str(items["STATUSCLASSNAMEA"].type) == "const char*"
    assert items["SECURITY_NT_AUTHORITY"].value == ((0, 0, 0, 0, 0, 5),)
    assert items["D3D12_INPUT_LAYOUT_DESC"].fields[0].length == "NumElements"
    assert items["FindFirstFileW"].free == "FindClose" and "FindClose" in items


def test_what_is_left_out_is_reported_when_it_is_asked_for():
    api = load_api([winmd()], only=["GetCurrentProcessToken", "INIT_ONCE_STATIC_INIT"])
    reasons = {skipped.name: skipped.reason for skipped in api.skipped}
    assert reasons.keys() == {"GetCurrentProcessToken", "INIT_ONCE_STATIC_INIT"}
    assert "returns -4" in reasons["GetCurrentProcessToken"]
    assert load_api([winmd()], only=["GetTickCount"]).skipped == ()


def test_an_import_gives_the_same_bindings(tmp_path):
    only = [
        "Devices.Communication",
        "wsprintfW",
        "SECURITY_NT_AUTHORITY",
        "SE_DEBUG_NAME",
    ]
    bindsmith.import_api(winmd(), only=only, out=tmp_path / "api.yaml")
    bindsmith.generate(winmd(), only=only, out=tmp_path / "out")
    assert not bindsmith.generate(tmp_path / "api.yaml", out=tmp_path / "out").changed


def test_one_file_uses_the_types_of_another():
    wdk = winmd("Windows.Wdk")
    only = ["NtCreateFile", "NtReadFile"]
    items = by_name([wdk, winmd()], *only)
    types = {param.name: str(param.type) for param in items["NtReadFile"].params}
    assert (types["FileHandle"], types["ApcRoutine"]) == ("HANDLE", "PIO_APC_ROUTINE")
    assert isinstance(items["CloseHandle"], Function)
    error = errors_of([wdk], only=only)[0]
    assert "file is missing" in error.message and "Windows.Win32.winmd" in error.hint


def test_winrt_is_reported(tmp_path):
    result = cli("generate", winmd("Windows"), "--out", tmp_path / "out")
    assert result.exit_code == 2 and "WinRT) is not supported" in result.stderr
    api = load_api([winmd(), winmd("Windows")], only=["GetTickCount"])
    assert ["WinRT" in skipped.reason for skipped in api.skipped] == [True]


@pytest.mark.parametrize("keep", [0, 1, 200, 700, 5000, 600_000])
def test_a_truncated_file_is_an_error(tmp_path, keep):
    path = tmp_path / "cut.winmd"
    path.write_bytes(winmd("Windows.Wdk").read_bytes()[:keep])
    (error,) = errors_of([path])
    assert (error.file, "damaged" in error.message) == (str(path), True)


@pytest.fixture
def parses(tmp_path, monkeypatch):
    """Grows with each parse. The cache starts empty."""
    monkeypatch.setenv("BINDSMITH_CACHE", str(tmp_path / "cache"))
    calls, parse = [], parsed._parse
    monkeypatch.setattr(parsed, "_parse", lambda *a: calls.append(1) or parse(*a))
    return calls


def test_the_cache_goes_by_content(tmp_path, parses):
    copy = tmp_path / "my copy.WINMD"
    shutil.copy(winmd("Windows.Wdk"), copy)
    first = parsed.load(winmd("Windows.Wdk"))
    assert parsed.load(copy) == first and len(parses) == 1
    copy.write_bytes(copy.read_bytes().replace(b"NtCreateFile\0", b"NtCreateFilf\0"))
    changed = parsed.load(copy).namespaces["Wdk.Storage.FileSystem"]
    assert b'"NtCreateFilf"' in changed.names and len(parses) == 2


def test_a_damaged_cache_is_rebuilt(tmp_path, parses):
    first = parsed.load(winmd("Windows.Wdk"))
    (entry,) = (tmp_path / "cache/winmd").iterdir()
    good = entry.read_bytes()
    damages = [b"", good[:-9], good.replace(b"NtCreateFile", b"NtCreateFilf")]
    for damaged in damages:
        entry.write_bytes(damaged)
        assert parsed.load(winmd("Windows.Wdk")) == first
        assert entry.read_bytes() == good
    assert len(parses) == 1 + len(damages)


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, parses):
    (tmp_path / "cache").write_text("a file")
    assert "Wdk.Foundation" in parsed.load(winmd("Windows.Wdk")).namespaces
