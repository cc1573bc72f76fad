"""A library in Rust with one of each thing, which a C program uses and misuses."""

import re
import sys
from pathlib import Path

import pytest

import bindsmith
from tests import toolchains
from tests.rust.crates import Crate
from tests.toolchains import CommandFailed, run

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent
SOURCE = (HERE / "depot.rs").read_text()

FAULTS = """\
depot_move Null
depot_move Overlap
depot_double Null
depot_double Length
depot_double Length
depot_double Overlap
depot_double Misaligned
depot_panic Panic
depot_panic Code
depot_panic_quietly Panic
depot_divide Null
shed_close Panic
depot_free Unknown
depot_shout Null
depot_squares Length
depot_read Null
depot_subscribe Null
shed_close Unknown
shed_shelf Unknown
shed_shelf Null
shed_shelf Unknown
shed_shelf Null
shed_name Unknown
cart_new Panic
shed_name Thread
tally_retain Unknown
shed_name Unknown
closing gets 10
closing gets -7
shed_close Close
shed_close Panic
closing gets 0
shed_name Thread
shed_close Unknown
"""


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    crate = Crate(tmp_path_factory.mktemp("depot"), HERE / "depot.yaml", name="depot")
    crate.cargo("build", "--features=export")
    return crate


def compile_library(crate, source, *options):
    (crate.work / "depot.rs").write_text(source)
    bindings = crate.folder / "target/debug/libdepot.rlib"
    command = [
        toolchains.rustc(),
        "--edition=2021",
        "--crate-type=cdylib",
        "-Dwarnings",
    ]
    command += ["--extern", f"depot={bindings}", *options, "depot.rs"]
    run(command, cwd=crate.work)


def test_use_and_misuse_under_valgrind(crate):
    compile_library(crate, SOURCE)
    bindsmith.generate(HERE / "depot.yaml", lang="c", out=crate.work)
    options = ["-Wall", "-Werror", "-g", "-Ic/include", "-L.", "-ldepot", "-pthread"]
    run([toolchains.gcc(), HERE / "use_depot.c", *options, "-ouse"], cwd=crate.work)
    valgrind = [toolchains.program("valgrind", "valgrind"), "-q", "--error-exitcode=9"]
    valgrind += ["--leak-check=full", "--errors-for-leak-kinds=definite,indirect"]
    env = crate.env | {"RUST_BACKTRACE": "0"}
    assert run([*valgrind, crate.work / "use"], env=env).stdout == FAULTS


def test_the_crate_is_clean(crate):
    crate.lint("--features=export")
    assert crate.long_lines() == []


def test_only_addresses_are_unsafe(crate):
    trait = (crate.folder / "src/export-library/mod.rs").read_text()
    unsafe = re.findall(r"^    unsafe fn (\w+)", trait, re.M)
    assert unsafe == ["depot_free", "depot_label_length"]


#: What is replaced in depot.rs, with what, and rustc's words for that.
WRONG = {
    "another type": (
        "fn tally_add(tally: &Self::Tally, amount: u32) -> u32 {",
        "fn tally_add(tally: &Self::Tally, amount: u8) -> u32 { let amount = amount as u32;",
        "incompatible type for trait",
    ),
    "a missing method": ("fn depot_alive", "#[cfg(any())] fn depot_alive", "missing"),
    "a variadic function is forgotten": (", except(depot_log)", "", "`depot_log`"),
    "a shared object has a Cell": (
        "type Tally = (AtomicU32, Alive);",
        "type Tally = (AtomicU32, Alive, Cell<u8>);",
        "cannot be shared between threads",
    ),
    "a lent closure is kept": (
        "        listener(0);",
        "listener(0); Box::leak::<'static>(Box::new(listener));",
        "may not live long enough",
    ),
    "a parent outlives its child": (
        "fn shed_shelf(shed: &Shed) -> Result<Shelf<'_>, DepotError>",
        "fn shed_shelf(shed: &'static Shed) -> Result<Shelf<'static>, DepotError>",
        "not compatible with trait",
    ),
    "a child gives its parent away": (
        "fn shelf_shed(shelf: &Shelf<'_>)",
        "fn shelf_shed(shelf: &Shelf<'static>)",
        "not compatible with trait",
    ),
}


@pytest.mark.parametrize("case", WRONG)
def test_a_wrong_library_does_not_compile(crate, case):
    old, new, words = WRONG[case]
    assert old in SOURCE
    with pytest.raises(CommandFailed, match=words):
        compile_library(crate, SOURCE.replace(old, new), "--emit=metadata")


@pytest.mark.parametrize("top, options", [("origin: a.h", {}), ("", {"raw": True})])
def test_what_nobody_described_has_no_trait(tmp_path, top, options):
    crate = Crate(tmp_path, f"format: 1\n{top}\nfunctions: {{f: i32}}", **options)
    assert "export" not in (crate.folder / "Cargo.toml").read_text()
    assert not (crate.folder / "src/export-library").exists()


def test_an_imported_header_without_its_origin(tmp_path):
    """Closing null is a success, though the status is also a result."""
    (tmp_path / "m.h").write_text(
        "typedef struct mat mat; mat *mat_new(void); int mat_free(mat *m);"
    )
    (tmp_path / "m.overlay.yaml").write_text("""
format: 1
handles: {Mat: {type: mat*, free: mat_free, methods: mat_*}}
errors: {MatError: {fails: negative}}
edit: {mat_free: {error: MatError}}
""")
    command = [sys.executable, "-m", "bindsmith", "import", "m.h", "--out=m.yaml"]
    run([*command, "--overlay=m.overlay.yaml"], cwd=tmp_path)
    description = re.sub("origin: .*", "", (tmp_path / "m.yaml").read_text())
    crate = Crate(tmp_path, description.replace("api: m", "api: api"))
    program = """
        use api::{export::*, *};
        struct Mine;
        impl Library for Mine {
            type Mat = i32;
            fn mat_new() -> Option<i32> { Some(7) }
            fn mat_free(m: &i32) -> core::result::Result<i32, MatError> { Ok(*m) }
            fn MatError_for(_: Fault) -> MatError { (-2).into() }
        }
        api::export!(Mine);
        fn main() {
            unsafe { print!("{} {}", raw::mat_free(raw::mat_new()), raw::mat_free(Mat::default())) }
        }"""
    assert crate.cargo_run(program, "export") == "7 0"


def test_modules_other_packages_and_interfaces(tmp_path):
    """Only this library's own symbols are exported, whichever module they are in."""
    (tmp_path / "base.yaml").write_text(
        "format: 1\napi: base\nstructs: {Size: {fields: [n: u32]}}"
    )
    bindsmith.generate(tmp_path / "base.yaml", lang="rust", out=tmp_path / "base")
    (tmp_path / "api").mkdir()
    description = """
format: 1
library: api
modules:
  One:
    functions: {area: {params: [size: Size], returns: u32}}
  Two:
    interfaces:
      ICount: {iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13, base: IUnknown, methods: [Get: u32]}
    functions:
      counter: {params: [made: {type: ICount**, dir: out}], returns: hresult}
      twice: {params: [count: ICount*], returns: u32}
      abs: {params: [n: i32], returns: i32, library: c}
"""
    crate = Crate(tmp_path / "api", description, use=[tmp_path / "base.yaml"])
    program = """
        use api::Two::{ICount, ICount_Impl};
        struct Mine;
        impl ICount_Impl for Mine { fn Get(&self) -> u32 { 21 } }
        impl api::export::Library for Mine {
            fn area(size: base::Size) -> u32 { size.n * size.n }
            fn counter() -> api::Result<ICount> { Ok(api::implement(Mine)) }
            fn twice(count: &ICount) -> u32 { 2 * unsafe { count.Get() } }
        }
        api::export!(Mine);
        fn main() {
            unsafe {
                let count = api::Two::counter().unwrap();
                let area = api::One::area(base::Size { n: 3 });
                print!("{} {area}", api::Two::twice(&count));
            }
        }"""
    dependencies = 'base = { path = "../../base/rust" }'
    output = crate.cargo_run(program, "export", "implement", dependencies=dependencies)
    assert output == "42 9"
