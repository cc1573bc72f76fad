"""What was read, held against the C compiler and against real headers."""

import re
from pathlib import Path

import pytest

import bindsmith
from tests import toolchains
from tests.c_header.headers import HARD, Read
from tests.support import meaning

pytestmark = pytest.mark.slow

INCLUDE = Path("/usr/include")
D3D12 = INCLUDE / "directx/d3d12.h"
STUBS = [f"-I{INCLUDE}/wsl/stubs", "-include", "wsl/winadapter.h"]


@pytest.mark.parametrize("path", sorted(HARD.iterdir()), ids=lambda path: path.stem)
def test_hard_headers_verify(path):
    toolchains.gcc(), toolchains.gxx(), toolchains.rustc()
    found = bindsmith.verify(path, lang=["c", "python", "rust"])
    assert not found.mismatches
    assert found.tallies


@pytest.mark.parametrize(
    ("package", "header", "arguments", "some"),
    [
        ("zlib1g-dev", "zlib.h", [], {"MAX_WBITS", "z_stream", "off_t"}),
        ("libsqlite3-dev", "sqlite3.h", [], {"SQLITE_TRANSIENT", "sqlite3_version"}),
        (
            "libvulkan-dev",
            "vulkan/vulkan_core.h",
            [],
            {"VK_WHOLE_SIZE", "VK_NULL_HANDLE", "STD_VIDEO_H264_CPB_CNT_LIST_SIZE"},
        ),
        (
            "directx-headers-dev",
            "directx/d3d12.h",
            STUBS,
            {"ID3D10Blob", "DXGI_FORMAT"},
        ),
    ],
)
def test_real_headers_lose_nothing(tmp_path, package, header, arguments, some):
    """gcc lists the functions and the macros that the header itself has."""
    toolchains.apt(package)
    path = INCLUDE / header
    read = Read(path, clang_args=arguments)
    assert not read.skipped
    assert some <= read.items.keys()
    assert not {"size_t", "read", "memcpy", "EOF", "INT_MAX"} & read.items.keys()
    gcc = [toolchains.gcc(), *arguments, "-x", "c", path]
    toolchains.run([*gcc, "-fsyntax-only", "-aux-info", tmp_path / "list"])
    declared = rf"/\* {path}:\d+:\w+ \*/ .*?(\w+) \([^*]"
    functions = set(re.findall(declared, (tmp_path / "list").read_text()))
    assert functions and functions <= read.items.keys()
    numbers = re.findall(
        r"^#define (\w+) \(? ?(-?(?:0x[\da-fA-F]+|[1-9]\d*|0))[UL]* ?\)?$",
        toolchains.run([*gcc, "-E", "-dM"]).stdout,
        re.MULTILINE,
    )
    own = set(re.findall(r"#\s*define\s+([A-Z]\w*)", path.read_text()))
    values = {name: int(number, 0) for name, number in numbers if name in own}
    assert len(values) > 30
    assert {name: read[name].value for name in values} == values


def test_both_forms_of_direct3d_agree():
    toolchains.apt("directx-headers-dev")
    toolchains.gxx()
    c, cpp = (meaning(D3D12, clang_args=[*STUBS, "-x", x]) for x in ("c", "c++"))
    written = re.findall(
        r'MIDL_INTERFACE\("(.*)"\)\s*(\w+) : public (\w+)', D3D12.read_text()
    )
    assert len(written) > 50
    for iid, name, base in written:
        found = c["interfaces"][name]
        assert (found["iid"], found["base"]) == (iid.lower(), base)
    for section in ("interfaces", "functions", "structs", "unions"):
        assert c[section] == cpp[section]
