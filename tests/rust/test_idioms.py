"""The idiomatic layer and implemented interfaces, against hand-written C."""

import re

import pytest

from tests import toolchains
from tests.rust.crates import PROGRAMS, Crate
from tests.support import SHAPES, write_api

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    crate = Crate(tmp_path_factory.mktemp("calls"), PROGRAMS / "calls.yaml")
    crate.compile_c("calls.c", "libcalls.so")
    # Its programs run under AddressSanitizer, which also finds leaks.
    crate.flags = ["-Zsanitizer=address"]
    crate.env["RUSTC_BOOTSTRAP"] = "1"
    return crate


@pytest.mark.parametrize("features", [(), ("dynamic",)])
def test_slices_text_handles_errors_and_descriptors(calls, features):
    program = (PROGRAMS / "calls.rs").read_text()
    if features:
        program = program.replace("&raw mut closed", "raw::optional::closed().unwrap()")
    assert calls.skipped == {}
    assert calls.run(program, features=features) == "agreed\n"


def test_c_and_rust_call_an_object_that_rust_implements(calls):
    assert calls.run("implement.rs", features=["implement"]) == "0 live\n"


def test_only_a_struct_has_a_result_pointer_and_s_false_shows_when_raw(tmp_path):
    program = """fn main() { unsafe {
        let (object, mut value) = (api::scalars().unwrap(), 0);
        print!("{:?} {:?} {:?} ", object.GetWindow(1), object.GetMood(1), object.GetWord(1));
        print!("{:?} {:?}", object.Peek(), (object.vtable().Peek)(object.as_raw(), &mut value));
    } }"""
    crate = Crate(tmp_path, PROGRAMS / "scalars.yaml")
    output = crate.run(program, "scalars.c", "libscalars.so")
    assert output == "Window(0x2) MOOD_GLAD Word { value: 4 } Ok(9) S_FALSE"


def test_the_snippets_of_the_manual_compile(tmp_path):
    page = (toolchains.ROOT / "docs/rust.md").read_text()
    snippets = re.findall(r"^```rust\n(.*?)^```", page, re.M | re.S)
    assert len(snippets) >= 3
    modules = [f"mod snippet{n} {{\n{text}}}" for n, text in enumerate(snippets)]
    program = "\n".join(["#![deny(warnings)] #![allow(dead_code)]", *modules])
    program = program.replace("shapes::", "api::") + "fn main() {}"
    Crate(tmp_path, SHAPES).run(program, features=["dynamic", "implement"])


def test_no_warnings(calls):
    calls.lint("--all-features")
    for triple in toolchains.RUST_TRIPLES:
        assert toolchains.rust_check(calls.lib, triple).stderr == ""


def test_what_the_types_forbid(calls):
    program = """use api::*;
        struct Local(std::cell::Cell<u8>);
        impl IShared_Impl for Local { fn Bump(&self) {} }
        impl ILender_Impl for Local {}
        fn share(local: Local) -> IShared { runtime::implement(local) }
        fn wrong(item: IItem, listener: IListener, rootless: IRootless, round: Round) {
            item.Release();
            listener.cast::<IItem>();
            item.cast::<IRootless>();
            Shape::from(&round);
        }
        fn send(item: IItem) { std::thread::spawn(move || item.Number()); }
        fn unchecked(listener: IListener) { listener.Notify(1); release(std::ptr::null_mut()); }
        fn main() {}"""
    with pytest.raises(toolchains.CommandFailed) as caught:
        calls.run(program, features=["implement"])
    for words in (
        "`Cell<u8>` cannot be shared between threads",
        "cannot be sent between threads",
        "`api::ILender_Impl` requires an `unsafe impl`",
        "no method named `cast`",
        "no method named `Release`",
        "`api::IRootless: api::Interface` is not satisfied",
        "From<&api::Round>` is not satisfied",
        "unsafe function `api::IListener::Notify`",
        "unsafe function `api::release`",
    ):
        assert words.replace("api::", "") in str(caught.value).replace("api::", "")


def test_a_crate_uses_the_types_and_the_runtime_of_another(tmp_path):
    printer = """
        safe: inferred
        structs:
          Page: {fields: [corner: Point, fill: Fill, id: guid]}
        interfaces:
          IPrinter:
            base: ICanvas
            iid: 11111111-2222-3333-4444-555555555555
            methods:
              - Print:
                  params: [corner: Point, source: ICanvas*, page: {type: Page*, dir: out}]
                  returns: hresult
        """
    program = """use api::{IPrinter, IPrinter_Impl, Page};
        use shapes::*;
        struct Printer;
        impl ICanvas_Impl for Printer {
            fn GetOrigin(&self) -> Point { Point { x: 1.0, y: 2.0 } }
        }
        impl IPrinter_Impl for Printer {
            fn Print(&self, corner: Point, source: &ICanvas) -> Result<Page> {
                let y = source.GetOrigin().y;
                Ok(Page { corner: Point { y, ..corner }, fill: FILL_SOLID, id: ICanvas::IID })
            }
        }
        fn main() -> Result<()> {
            let canvas: ICanvas = implement::<IPrinter, _>(Printer).into();
            let page = canvas.cast::<IPrinter>()?.Print(Point { x: 5.0, y: 0.0 }, &canvas)?;
            print!("{:?} {:?}", page.corner, canvas.CountPaths().unwrap_err().code());
            Ok(())
        }"""
    (tmp_path / "modules.yaml").write_text(
        SHAPES.read_text()
        + "module: Draw.Flat\nmodules: {Other: {opaque: {Unused: {}}}}"
    )
    Crate(tmp_path / "shapes", tmp_path / "modules.yaml", name="shapes")
    source = write_api(tmp_path, printer)
    crate = Crate(tmp_path / "api", source, use=tmp_path / "modules.yaml")
    assert "struct Point" not in crate.lib.read_text()
    crate.lint("--all-features")
    crate.compile_c("linking.c", "libshapes.so")
    program = program.replace("use shapes::*", "use shapes::{Draw::Flat::*, *}")
    shapes = 'shapes = { path = "../../shapes/rust" }'
    output = crate.cargo_run(program, "implement", dependencies=shapes)
    assert output == "Point { x: 5.0, y: 2.0 } E_NOTIMPL"
