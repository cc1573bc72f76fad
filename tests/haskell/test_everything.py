"""One of each kind of item, against a library written by hand."""

import pytest

from bindsmith.backends.haskell.targets import served
from tests.haskell.packages import PROGRAMS, generate, ghc, posing_as, run_program
from tests.support import EVERYTHING, load_api
from tests.toolchains import ROOT


def test_what_is_left_out_is_named(tmp_path):
    _, skipped = generate(EVERYTHING, tmp_path)
    assert set(skipped) == {"ICircle", "IListener", "IShape", "sum_all"}
    assert "COM is unsupported" in skipped["IShape"]


@pytest.mark.slow
def test_a_program_agrees_with_c(tmp_path):
    """The library lacks `close_file`, `give_up` and `gravity`, which are never used."""
    package, _ = generate(EVERYTHING, tmp_path)
    library = ROOT / "tests/python/native/everything.c"
    program = PROGRAMS / "UseEverything.hs"
    assert run_program(package, program, library) == "ok\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "target", served(load_api(EVERYTHING).targets)[1:], ids=lambda target: target.name
)
def test_other_targets_type_check(target, tmp_path):
    package, _ = generate(EVERYTHING, tmp_path)
    ghc(package, *posing_as(target), "-fno-code", "Everything")


@pytest.mark.slow
def test_a_package_for_another_target_does_not_build(tmp_path):
    package, _ = generate(EVERYTHING, tmp_path, target="i686-pc-windows-msvc")
    failed = ghc(package, "-fno-code", "Everything", check=False)
    assert "generated for i686-pc-windows-msvc" in failed.stderr
