"""Names and text from metadata, whatever they are, break nothing."""

import pytest

from tests.rust.crates import PROGRAMS, Crate
from tests.toolchains import rust_check

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def names(tmp_path_factory):
    return Crate(tmp_path_factory.mktemp("names"), PROGRAMS / "names.yaml")


def test_no_warnings_and_no_doctests(names):
    names.lint("--all-features")
    assert "running 0 tests" in names.cargo("test", "--doc").stdout
    assert rust_check(names.lib, "i686-pc-windows-msvc").stderr == ""


def test_names_are_kept_or_escaped(names):
    program = """fn main() {
        let record = api::Result { r#type: 1, self__: 2, Self_: 3, __: 4, self_: 5, r#gen: 6 };
        let fields: [i32; 6] = unsafe { std::mem::transmute(record) };
        let mut bits = api::Bits::default();
        bits.set_fn_(1);
        bits.set_set_fn(2);
        println!("{fields:?} {} {} {:?}", bits.r#fn(), bits.set_fn(), api::r#type);
        println!("{} {} {}", api::self_, api::r#match, unsafe { api::super_(-8) });
    }"""
    assert names.run(program) == "[1, 2, 3, 4, 5, 6] 1 2 type\n6 7 8\n"


def test_a_crate_of_constants_has_no_runtime(tmp_path):
    source = "format: 1\napi: a\nconstants: {ONE: {type: u8, value: 1}}\n"
    crate = Crate(tmp_path, source)
    assert [path.name for path in crate.lib.parent.iterdir()] == ["lib.rs"]
    assert crate.run('fn main() { print!("{}", api::ONE) }') == "1"
