"""Real COM libraries on Linux, in the platform's convention and in Microsoft's."""

import pytest

from tests import com_libraries
from tests.rust.crates import Crate
from tests.support import tree

pytestmark = pytest.mark.slow


def crate_of(folder, inputs, **options):
    return Crate(folder, *inputs, **options)


def test_7zip_lists_and_extracts_through_our_callbacks(tmp_path):
    crate = crate_of(tmp_path, **com_libraries.SEVENZIP)
    archive, files = com_libraries.make_archive(tmp_path), com_libraries.ARCHIVED
    args = [com_libraries.sevenzip_library(), archive, tmp_path / "extracted"]
    crate.env["LC_ALL"] = "C.UTF-8"
    output = crate.run("sevenzip.rs", features=["dynamic", "implement"], args=args)
    *listing, summary = output.splitlines()
    assert set(listing) == {"inner 0", *(f"{n} {len(d)}" for n, d in files.items())}
    assert summary == f"{sum(map(len, files.values()))} bytes, 0 objects left"
    assert tree(tmp_path / "extracted") == files


def test_vkd3d_copies_a_buffer(tmp_path):
    crate = crate_of(tmp_path, **com_libraries.VKD3D)
    crate.env |= com_libraries.vkd3d_env()
    output = crate.run("vkd3d.rs", args=["through the queue..."])
    assert output == "through the queue...\n1 reference\n"
