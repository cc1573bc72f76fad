"""Buffers, defaults and descriptors in Rust, against a C library."""

import pytest

from tests.buffers.conftest import HEADER, HERE, OVERLAY, sanitized_crate
from tests.toolchains import CommandFailed

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    crate = sanitized_crate(tmp_path_factory.mktemp("pantry"), HEADER, OVERLAY)
    crate.compile_c(HERE / "pantry.c", "libpantry.so")
    return crate


def test_each_idiom_gives_what_c_has(crate):
    assert crate.run((HERE / "pantry.rs").read_text()) == "done\n"


def test_it_is_tidy(crate):
    crate.lint()
    assert crate.long_lines() == []


def test_misuse_of_a_twin_does_not_compile(crate):
    program = """
    use api::*;
    fn outlives() { let piece = Piece_Ref::new(&vec![1]); piece_sum_ref(&piece); }
    fn changes(data: &mut Vec<u16>) {
        let mut source = Source_Ref::new(data);
        data.clear();
        source_read(&mut source);
    }
    fn raises(mut source: Source_Ref) { source.size = 99; }
    fn main() {}
    """
    with pytest.raises(CommandFailed) as failure:
        crate.run(program)
    assert all(code in str(failure.value) for code in ("E0716", "E0502", "E0594"))


def test_a_plain_struct_is_not_safe_to_pass(crate):
    with pytest.raises(CommandFailed, match="E0133"):
        crate.run("fn main() { api::piece_sum(&Default::default()); }")


def test_only_a_vouched_call_takes_a_twin(tmp_path):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text(OVERLAY.read_text().replace("safe: inferred\n", ""))
    text = sanitized_crate(tmp_path, HEADER, overlay).lib.read_text()
    assert "pub struct Source_Ref<'a>" in text and "_Ref<'_>)" not in text
