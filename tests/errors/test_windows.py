"""Under Wine: what failed Win32 calls give, and the overlay that makes statuses errors."""

import pytest

import bindsmith
from tests import toolchains
from tests.rust.crates import Crate
from tests.support import ROOT
from tests.win32.inputs import INPUTS, no_collector  # noqa: F401

pytestmark = pytest.mark.slow

OVERLAY = ROOT / "metadata/win32-errors.overlay.yaml"
USED = [
    *("D3DCompile", "GetComputerNameW", "IDispatch"),
    *("RegOpenKeyExW", "HKEY_CURRENT_USER", "BCryptOpenAlgorithmProvider"),
    *("GetLastError", "WaitForSingleObject", "GetCurrentProcess"),
]
RUST = """
use api::*;

fn main() {
    unsafe {
        let source = b"float4 main() : SV_Target { return undeclared; }";
        let (name, entry, none) = (Some(c"a.hlsl"), Some(c"main"), std::ptr::null());
        let error = D3DCompile(source, name, none, None, entry, c"ps_4_0", 0, 0).unwrap_err();
        let blob: ID3DBlob = error.result("ppErrorMsgs").unwrap();
        let text = slice_at::<u8>(blob.GetBufferPointer(), blob.GetBufferSize());
        let text = String::from_utf8_lossy(text);
        println!("{}", text.starts_with("a.hlsl") && text.contains("undeclared"));

        let error = GetComputerNameW(Some(&mut [0])).unwrap_err();
        let size: u32 = error.result("nSize").unwrap();
        println!("{}", GetComputerNameW(Some(&mut vec![0; size as usize])) == Ok(size - 1));

        let error = RegOpenKeyExW(HKEY_CURRENT_USER, Some("Absent"), 0, KEY_READ).unwrap_err();
        println!("{} {}", error.name().unwrap(), error.message());
        assert_eq!(std::io::Error::from(error).kind(), std::io::ErrorKind::NotFound);
        let error = BCryptOpenAlgorithmProvider("Absent", None, Default::default()).unwrap_err();
        println!("{} {:?}", error.name().unwrap(), error.raw_os_error().unwrap());
        println!("{}", WaitForSingleObject(GetCurrentProcess(), 0).0);
    }
}
"""
PYTHON = """
import ctypes, api
source = b"float4 main() : SV_Target { return undeclared; }"
try:
    api.D3DCompile(source, "a.hlsl", None, None, "main", "ps_4_0", 0, 0)
except api.ComError as error:
    blob = error.results[1]
    text = ctypes.string_at(blob.GetBufferPointer(), blob.GetBufferSize())
    print(str(text.startswith(b"a.hlsl") and b"undeclared" in text).lower())
try:
    api.GetComputerNameW([0])
except OSError as error:
    (size,) = error.results
    print(str(api.GetComputerNameW([0] * size) == size - 1).lower())
try:
    api.RegOpenKeyExW(api.HKEY_CURRENT_USER, "Absent", 0, api.KEY_READ)
except api.Win32Error as error:
    print(error.name, error.message)
    assert isinstance(error, OSError) and (error.winerror, error.errno) == (2, 2)
try:
    api.BCryptOpenAlgorithmProvider("Absent", None, 0)
except api.NtError as error:
    print(error.name, error.winerror)
print(int(api.WaitForSingleObject(api.GetCurrentProcess(), 0)))
"""
EXPECTED = [
    "true",
    "true",
    "ERROR_FILE_NOT_FOUND File not found.",
    "STATUS_NOT_IMPLEMENTED 1",
    "258",
]


def test_error_text_sizes_and_statuses_arrive(tmp_path):
    source = tmp_path / "win32.yaml"
    bindsmith.import_api(INPUTS["json"](), only=USED, overlay=OVERLAY, out=source)
    user = Crate(tmp_path, source).user(RUST, "std")
    output = toolchains.run_wine(toolchains.cargo_build_windows(user))
    assert output.splitlines() == EXPECTED

    bindsmith.generate(source, lang="python", out=tmp_path, name="api")
    path = {"PYTHONPATH": [tmp_path / "python"]}
    output = toolchains.run_wine(toolchains.windows_python(), "-c", PYTHON, env=path)
    assert output.splitlines() == EXPECTED


def test_the_overlay_suits_the_winmd_file_too(tmp_path):
    options = {"only": USED, "overlay": OVERLAY, "lang": "rust", "out": tmp_path}
    assert not bindsmith.generate(INPUTS["winmd"](), name="api", **options).warnings
    text = (tmp_path / "rust/src/lib.rs").read_text(encoding="utf-8")
    assert "Result<Owned<HKEY>, Win32Error>" in text
