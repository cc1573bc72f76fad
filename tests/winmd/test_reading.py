"""What only a .winmd file says, and files that cannot be used."""

import random
import shutil

import pytest

import bindsmith
from benchmarks.made_up_winmd import write_winmd
from bindsmith.model.items import Function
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


def test_a_damaged_file_is_read_or_refused(tmp_path):
    """No damage ends in a traceback."""
    good, damage, refused = write_winmd(tmp_path, 3).read_bytes(), random.Random(0), 0
    for _ in range(400):
        content = bytearray(good)
        content[damage.randrange(len(good))] = damage.randrange(256)
        (tmp_path / "api.winmd").write_bytes(content)
        try:
            load_api([tmp_path / "api.winmd"], only=damage.choice([[], ["f?", "A1"]]))
        except bindsmith.BindsmithError:
            refused += 1
    assert refused > 50


def test_a_copy_of_a_file_is_read_once(tmp_path):
    path = write_winmd(tmp_path, 3)
    copy = shutil.copy(path, tmp_path / "my copy.WINMD")
    assert meaning([path, copy]) == meaning([path])


def test_files_may_share_a_namespace(tmp_path):
    path, other = write_winmd(tmp_path, 1), tmp_path / "other.winmd"
    content = path.read_bytes()
    for name in (b"E0", b"S0", b"A0", b"B0", b"f0"):
        content = content.replace(b"\0%s\0" % name, b"\0%sx\0" % name[:1])
    other.write_bytes(content)
    assert by_name([path, other], "fx", "A0").keys() == {"fx", "Sx", "Ex", "E0"}
