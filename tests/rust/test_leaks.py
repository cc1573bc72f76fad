"""A wrapper that returns an error frees whatever the call gave."""

import errno

import pytest

from tests.rust.crates import PROGRAMS, Crate

pytestmark = pytest.mark.slow
PROGRAM = """use api::*;
    fn main() {
        println!("{} {}", give(0).unwrap_err() == Error::MISSING_OBJECT, live());
        print!("{:?} ", give(HRESULT::E_FAIL.0).unwrap_err().code());
        println!("{}", live());
        print!("{:?} ", give_or_errno(-1).unwrap_err().raw_os_error());
        println!("{}", live());
        let (_, block, other) = give_or_errno(0).unwrap();
        println!("{} {}", unsafe { keep(HRESULT::E_FAIL.0, *block) }.is_err(), live());
        drop((block, other));
        println!("{}", live());
    }"""


def test_results_are_freed_on_failure_and_beside_a_missing_object(tmp_path):
    crate = Crate(tmp_path, PROGRAMS / "leaks.yaml")
    crate.cargo("clippy", "--", "-D", "warnings")
    lines = crate.run(PROGRAM, "leaks.c", "libleaks.so").splitlines()
    assert lines == ["true 0", "E_FAIL 0", f"Some({errno.ERANGE}) 0", "true 2", "0"]
