"""A user who wrapped a macro in C of their own keeps that file."""

import pytest

import bindsmith
from tests.rust.crates import Crate

pytestmark = pytest.mark.slow
HEADER = "#define LARGER(a, b) ({ int x = (a), y = (b); x > y ? x : y; })\n"
OVERLAY = "format: 1\nfunctions:\n  LARGER: {params: [a: i32, b: i32], returns: i32}\n"
OWN = "int LARGER(int a, int b) { return -1; }\n"


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "api.h").write_text(HEADER)
    (tmp_path / "overlay.yaml").write_text(OVERLAY)
    return tmp_path / "api.h", tmp_path / "overlay.yaml"


def test_the_files_of_the_user_stay(inputs, tmp_path):
    names = "rust/shim.c", "haskell/cbits/shim.c", "c/src/api_shim.c"
    own = [tmp_path / "out" / name for name in names]
    for path in own:
        path.parent.mkdir(parents=True)
        path.write_text(OWN)
    options = {"overlay": inputs[1], "lang": "rust,haskell,c", "out": tmp_path / "out"}
    bindsmith.generate(inputs[0], **options)
    assert not bindsmith.generate(inputs[0], check=True, **options).changed
    assert {path.read_text() for path in own} == {OWN}


def test_the_crate_calls_the_macro(inputs, tmp_path):
    crate = Crate(tmp_path, inputs[0], overlay=inputs[1])
    (crate.folder / "shim.c").write_text(OWN)
    program = 'fn main() { println!("{}", unsafe { api::LARGER(2, 7) }); }'
    assert crate.cargo_run(program) == "7\n"
    assert crate.long_lines() == []
