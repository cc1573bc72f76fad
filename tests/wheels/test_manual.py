"""The manual's commands for a wheel, run as they are written."""

import re
import sys

import pytest

from tests.support import ROOT
from tests.toolchains import apt, run
from tests.toolchains.wheels import wheel_tools
from tests.wheels.projects import says, unpack

pytestmark = pytest.mark.slow


def test_a_wheel_of_zstd(tmp_path):
    apt("libzstd-dev", "pkgconf")
    page = (ROOT / "docs/publishing.md").read_text()
    keys = re.search(r"^```yaml\n(.*?)^```", page, re.M | re.S)[1]
    commands = re.search(r"^## A wheel$.*?^```sh\n(.*?)^```", page, re.M | re.S)[1]
    (tmp_path / "zstd.yaml").write_text(keys)
    script = f'bindsmith() {{ {sys.executable} -m bindsmith "$@"; }}\n{commands}'
    env = {"PATH": f"{wheel_tools()}:/usr/bin:/bin", "PYTHONPATH": ROOT / "codegen"}
    run(["bash", "-ec", script], cwd=tmp_path, env=env)

    (wheel,) = tmp_path.glob("wheelhouse/zstd-*-py3-none-manylinux*.whl")
    program = """
        import zstd
        text, packed, back = b"wheel" * 100, bytearray(100), bytearray(500)
        size = zstd.ZSTD_compress(packed, 100, text, 500, 3)
        print(zstd.ZSTD_decompress(back, 500, packed, size), back == text)
        print(*{line.split()[-1] for line in open("/proc/self/maps") if "libzstd" in line})
    """
    result, loaded = says(program, unpack(wheel, tmp_path / "site"))
    assert result == "500 True"
    assert re.fullmatch(rf"{tmp_path}/site/\S+/libzstd-\w{{8}}\.so\.1", loaded)
