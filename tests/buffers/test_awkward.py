"""awkward.yaml builds in each language, and they agree on its defaults."""

import ctypes

import pytest

import bindsmith
from tests import toolchains
from tests.buffers.conftest import HERE
from tests.rust.crates import Crate

pytestmark = pytest.mark.slow

SOURCE = HERE / "awkward.yaml"
CHECKS = """
#include <awkward.h>
#include <math.h>
int is_default(const struct Deep *d) {
    return d->header.size == sizeof *d && d->header.mode == 2 && d->other.size == 4 &&
        d->either.large == 7 && d->type == 'A' && d->at.y == 2 && d->id.Data4[7] == 11 &&
        d->fd == -1 && d->address == (void *)-1 && !d->hook &&
        d->wide[0] == 0xE9 && !d->wide[1] && isinf(d->huge) && d->result < 0;
}
int main(void) {
    struct Deep deep = Deep_INIT_;
    Tight tight = Tight_INIT;
    return !(is_default(&deep) && tight.flag == 3 && tight.type_text == 9);
}
"""


@pytest.fixture(scope="module")
def checks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    bindsmith.generate(SOURCE, lang=["c"], out=folder, strict=True)
    (folder / "checks.c").write_text(CHECKS)
    options = ["-Ic/include", "checks.c", "-shared", "-fPIC", "-olibawkward.so"]
    toolchains.run([toolchains.gcc(), *options], cwd=folder)
    return folder


@pytest.mark.parametrize("language", ["c", "c++"])
def test_c(checks, language):
    options = ["-Wall", "-Wextra", "-Werror", "-Ic/include", "-x", language]
    toolchains.run([toolchains.clang(), *options, "checks.c"], cwd=checks)
    toolchains.run([checks / "a.out"])


def test_rust(checks):
    crate = Crate(checks, SOURCE)
    crate.lint()
    program = """
    extern "C" { fn is_default(deep: *const api::Deep) -> i32; }
    fn main() {
        let mut tight = api::Tight::default();
        tight.set_type_text("añb").unwrap();
        let mut units = [1, 2, 3];
        let points = [api::Point::default(); 2];
        let mut run = api::Run_Ref_::new(&mut units, &points).raw(c"x");
        run.set_self(4);
        print!("{} {} ", unsafe { is_default(&Default::default()) }, tight.type_text());
        print!("{} {:?} {:?}", run.count, run.new_done(), run.new_left());
    }"""
    crate.flags = ["-lawkward"]
    assert crate.run(program) == "1 añb 6 [1, 2] [3]"


def test_python(checks, workshop):
    api = workshop.load(SOURCE, "awkward", checks / "libawkward.so")
    is_default = ctypes.CDLL(checks / "libawkward.so").is_default
    assert is_default(ctypes.byref(api.Deep())) == 1
    tight = api.Tight(type="añb")
    assert (tight.type_text, tight.type_text_) == (9, "añb")
    run = api.Run(new=[1, 2, 3], self=4)
    assert (run.count, run.new_done, run.new_left) == (6, [1, 2], [3])
    assert api.Words(["a", "b"], at=1).words_left == [b"b"]
    root = workshop.roots["awkward"]
    assert workshop.mypy(root, root / "awkward") == []
