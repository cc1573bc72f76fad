"""`export!` defines the right symbols for descriptions that were written to be difficult."""

import re
from pathlib import Path

import pytest

from bindsmith.model.items import Function, Variable
from bindsmith.model.targets import TARGETS
from tests import toolchains
from tests.rust.crates import Crate
from tests.support import ROOT, load_api
from tests.toolchains import run

pytestmark = pytest.mark.slow

LINUX = next(target for target in TARGETS if target.name == "x86_64-linux")


def stub_of(crate):
    """A library whose every method panics, made from the text of the trait."""
    folder = crate.folder / "src/export-library"
    trait = re.search(
        r"^pub trait .*?\n(.*?)^}", (folder / "mod.rs").read_text(), re.M | re.S
    )
    body = re.sub(r"(?m)^ *(///.*|#\[deprecated.*)\n", "", trait[1]).replace(
        "crate::", "api::"
    )
    body = re.sub(r"(?m)^(    type [^:;]*).*;", r"\1 = ()@", body)
    body = re.sub(
        r"(?ms)^(    const .*?);$", r"\1 = unsafe { std::mem::zeroed() }@", body
    )
    body = re.sub(r"(?m)^(?!        .*fault)(.*);$", r"\1 { todo!() }", body).replace(
        "@", ";"
    )
    left = re.search(
        r"struct Except \{(.*?)^}", (folder / "shims.rs").read_text(), re.M | re.S
    )
    names = re.sub(r"pub (\S+): \(\)", r"\1", left[1])
    return f"""#![allow(warnings)]
        use api::export::{{Fault, Library}};
        struct Stub;
        impl Library for Stub {{ {body} }}
        api::export!(Stub, except({names}));"""


@pytest.mark.parametrize(
    "source",
    ["data/everything.yaml", "closures/awkward.yaml", "rust/programs/calls.yaml"],
)
def test_the_symbols_are_the_descriptions(tmp_path, source):
    check(tmp_path, ROOT / "tests" / source)


def check(folder, source):
    crate = Crate(folder, Path(source))
    crate.cargo("build", "--features=export")
    (folder / "stub.rs").write_text(stub_of(crate))
    bindings = f"api={crate.folder}/target/debug/libapi.rlib"
    options = ["--edition=2024", "--crate-type=cdylib", "--extern", bindings]
    run([toolchains.rustc(), *options, "stub.rs"], cwd=folder)
    listed = run(
        ["nm", "-D", "--defined-only", "--format=just-symbols", folder / "libstub.so"]
    )

    api = load_api(source)
    own = [
        item
        for item in api.items
        if isinstance(item, Function | Variable)
        and LINUX in item.targets
        and (item.library or api.library) == api.library
        and not any(getattr(item, key, None) for key in ("inline", "body"))
    ]
    missing = {i.name for i in own if (i.symbol or i.name) not in listed.stdout.split()}
    variadic = {item.name for item in own if getattr(item, "variadic", False)}
    assert variadic <= missing <= variadic | crate.skipped.keys()
    assert set(listed.stdout.split()) <= {item.symbol or item.name for item in own}
