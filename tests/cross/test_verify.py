"""`verify` for another target: what it finds there, and what it says that it cannot run."""

import pytest

import bindsmith
from bindsmith.model.targets import ARCHITECTURES, TARGETS, require_target
from tests.cross.environment import LINKED, using
from tests.support import EVERYTHING, ROOT, write_api
from tests.toolchains import clang, cross_gcc, runner

pytestmark = pytest.mark.slow

CASES = [ROOT / f"tests/data/cases/bits_{name}.h" for name in ("mixed", "packed")]
ARM, S390X, WASI = map(require_target, ("armv7-linux", "s390x-linux", "wasm32-wasi"))
SMALL = """
    structs: {Pair: {fields: [a: f32, b: f32]}}
    functions:
      first: {params: [pair: Pair], returns: f32}
      second: {params: [value: f64], returns: i32}
      third: {params: [value: i64], returns: Pair}
"""


@pytest.fixture
def everything(tmp_path):
    """The description with every kind of item, and its `Context` for every architecture."""
    others = ", ".join(name for name in ARCHITECTURES if name != "i686")
    text = EVERYTHING.read_text("utf-8")
    copy = tmp_path / EVERYTHING.name
    copy.write_text(text.replace("[x86_64, aarch64]", f"[{others}]"), "utf-8")
    return copy


def counts(found):
    return {tally.language: tally.checked for tally in found.tallies if tally.language}


@pytest.mark.parametrize("target", TARGETS[1:], ids=str)
def test_every_kind_of_item(target, everything):
    with using(target):
        found = bindsmith.verify(
            [everything, *CASES], lang="c,rust", target=target.triple
        )
    assert found.mismatches == ()
    rows = counts(found)
    assert rows["rust"] == rows["c"]
    assert rows["c"].keys() >= {"sizes", "offsets", "bits", "constants", "slots"}
    assert rows["c"]["bits"] == 17 or target.layout == "mingw"
    runs = target in LINKED and target.system != "macos"
    assert ("calls" in rows["c"]) == runs


def test_wrappers_and_text_in_the_other_byte_order(everything):
    with using(S390X, python=True):
        found = bindsmith.verify(everything, lang="rust,python", target=S390X.triple)
    assert found.mismatches == ()
    assert all(row["wrappers"] > 10 for row in counts(found).values())


@pytest.mark.parametrize("target", [S390X, WASI], ids=str)
def test_a_wrong_call_is_found_and_costs_only_itself(target, tmp_path):
    api = write_api(tmp_path, SMALL)
    bindsmith.generate(api, lang="c", out=tmp_path)
    header = tmp_path / "c/include/api.h"
    text = header.read_text().replace("second(double", "second(float")
    crash = "static inline float crash(Pair pair) { __builtin_trap(); }\n#define first crash\n"
    header.write_text(text + crash)
    with using(target):
        found = bindsmith.verify(api, lang="c", out=tmp_path, target=target.triple)
    assert [each.name for each in found.mismatches] == ["first", "second"]
    assert counts(found)["c"]["calls"] == 3


def test_debians_compiler_and_emulator_are_found_on_path(tmp_path):
    cross_gcc(ARM.triple), runner(ARM.triple)
    found = bindsmith.verify(write_api(tmp_path, SMALL), lang="c", target=ARM.triple)
    assert (found.mismatches, found.unchecked) == ((), ())
    assert counts(found)["c"]["calls"] == 3


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"RUNNER": "false"}, "not run: an empty program fails, so check RUNNER_armv7"),
        # A runner that does nothing must not pass for one whose calls all agree.
        ({"RUNNER": "true"}, "not run: an empty program fails, so check RUNNER_armv7"),
        ({"CC": "arm-linux-gnueabihf-gcc -lmissing"}, "no call is made: set CC_armv7"),
    ],
)
def test_a_broken_tool_is_not_blamed_on_the_bindings(change, said, tmp_path):
    with using(ARM, **change):
        api = write_api(tmp_path, SMALL)
        found = bindsmith.verify(api, lang="c", target=ARM.triple, strict=True)
    (unrun,) = found.unchecked
    assert said in unrun.message and unrun.topic == "run"
    assert found.ok and counts(found)["c"].keys() == {"sizes", "offsets"}


def test_python_asks_for_an_interpreter(tmp_path):
    with using(ARM):
        found = bindsmith.verify(
            write_api(tmp_path, SMALL), lang="python", target=ARM.triple
        )
    (unchecked,) = found.unchecked
    assert "PYTHON_armv7_unknown_linux_gnueabihf" in unchecked.message and not found.ok


def test_an_interpreter_that_does_not_run_is_an_error(tmp_path):
    with (
        using(ARM, PYTHON="false"),
        pytest.raises(bindsmith.BindsmithError, match="PYTHON_armv7"),
    ):
        bindsmith.verify(write_api(tmp_path, SMALL), lang="c", target=ARM.triple)


def test_clang_alone_checks_a_header_for_musl(tmp_path, monkeypatch):
    monkeypatch.setenv("CLANG", clang())
    (header := tmp_path / "api.h").write_text("struct Pair { char a; long b; };")
    found = bindsmith.verify(header, lang="c", target="aarch64-unknown-linux-musl")
    assert found.ok and counts(found)["c"]["offsets"] == 2


def test_callees_that_displace_the_c_library_are_not_a_mismatch(tmp_path):
    text = "functions: {_Exit: {params: [status: i32]}}"
    with using(WASI):
        found = bindsmith.verify(
            write_api(tmp_path, text), lang="c", target=WASI.triple
        )
    (unrun,) = found.unchecked
    assert "stand in for functions that every program needs" in unrun.message
    assert found.mismatches == ()
