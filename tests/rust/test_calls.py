"""Generated crates run against hand-written C."""

import pytest

from tests.rust.crates import PROGRAMS, Crate
from tests.toolchains import ROOT, RUST_TRIPLES, rust_check

pytestmark = pytest.mark.slow
EVERYTHING = (ROOT / "tests/data/everything.yaml").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    return Crate(tmp_path_factory.mktemp("everything"), EVERYTHING)


@pytest.fixture(scope="module")
def microsoft(tmp_path_factory):
    return Crate(tmp_path_factory.mktemp("microsoft"), EVERYTHING + "com: microsoft\n")


@pytest.fixture(scope="module")
def hard(tmp_path_factory):
    return Crate(tmp_path_factory.mktemp("hard"), PROGRAMS / "hard.yaml")


def test_values_layouts_and_functions_agree_with_c(everything):
    assert everything.skipped == {}
    output = everything.run("everything.rs", "everything.c", "libeverything.so")
    assert output == "agreed\n"


def test_an_object_in_the_platform_convention(everything):
    output = everything.run("com.rs", "everything.c", "libeverything.so")
    assert output == "0 references\n"


def test_an_object_in_the_microsoft_convention(microsoft):
    output = microsoft.run("com.rs", "everything_microsoft.c", "libeverything.so")
    assert output == "0 references\n"


def test_hard_records_go_by_value(hard):
    assert hard.run("hard.rs", "hard.c", "libhard.so.1") == "agreed\n"


def test_what_rust_cannot_pass_is_reported(hard):
    expected = {
        "Halver": "long double",
        "IGap.Halve": "long double",
        "halve": "on all but armv7, aarch64-macos, msvc, ",
        "last_code": "thread-local",
        "take_empty": "x86_64-linux, ",
        "take_trailing": "misaligned empty array",
        "take_precise": "long double",
        "take_spaced": "register class",
        "take_straddle": "register class",
        "take_vector": "vector",
    }
    for name, words in expected.items():
        assert words in hard.skipped[name]


@pytest.mark.parametrize("name", ["everything", "microsoft", "hard"])
def test_no_warnings(name, request):
    request.getfixturevalue(name).lint("--all-features")


@pytest.mark.parametrize("triple", RUST_TRIPLES)
def test_assertions_hold_on_each_target(everything, microsoft, hard, triple):
    for crate in (everything, microsoft, hard):
        assert rust_check(crate.lib, triple).stderr == ""


@pytest.mark.parametrize("triple", RUST_TRIPLES)
def test_assertions_catch_a_moved_field(tmp_path, triple):
    crate = Crate(tmp_path, EVERYTHING)
    x, y = "    pub x: f32,\n", "    pub y: f32,\n"
    crate.lib.write_text(crate.lib.read_text().replace(x + y, y + x))
    errors = rust_check(crate.lib, triple, check=False).stderr
    assert "Pair is not laid out as in C" in errors


def test_raw_leaves_out_parameters_and_codes_as_they_are(tmp_path):
    program = """fn main() { unsafe {
        let (mut pointer, mut width, mut height) = (std::ptr::null_mut(), 0, 0);
        assert_eq!(api::make_circle(3.0, &mut pointer).0, 0);
        let circle = api::ICircle::from_raw(pointer);
        let code = circle.GetSize(&mut width, &mut height);
        println!("{} {width} {height} {}", code.0, circle.GetCentre().x);
    } }"""
    crate = Crate(tmp_path, EVERYTHING, raw=True)
    crate.cargo("clippy", "--all-features", "--", "-D", "warnings")
    assert crate.run(program, "everything.c", "libeverything.so") == "0 3 6 3\n"
