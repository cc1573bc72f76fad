"""DirectML's bindings, against published facts and the real library."""

import json

import pytest

from tests import toolchains
from tests.rust.crates import Crate
from tests.toolchains import ROOT

pytestmark = pytest.mark.slow
EXAMPLE = ROOT / "examples/directml/rust"


@pytest.fixture(scope="module")
def directml(tmp_path_factory):
    return Crate(tmp_path_factory.mktemp("directml"), ROOT / "metadata/directml.yaml")


def test_published_facts_hold(directml):
    facts = json.loads((ROOT / "tests/data/expected/directml.json").read_text())
    lines = [f"let _ = || ({f}::<IUnknown>, raw::{f});" for f in facts["functions"]]
    for name, type_ in facts["enums"].items():
        lines.append(f"let _: {type_} = {name}::default().0;")
    for name, value in facts["constants"].items():
        lines.append(f"assert_eq!(number!({name}), {value});")
    for name, fields in facts["fields"].items():
        offsets = ", ".join(f"offset_of!({name}, r#{field})" for field in fields)
        if name != "DML_SCALAR_UNION":
            lines.append(
                f"let {name} {{ {': _, '.join(fields)}: _ }} = {name}::default();"
            )
            lines.append(f"assert!([{offsets}].is_sorted_by(|a, b| a < b));")
        else:
            lines.append(f"assert_eq!([{offsets}], [0; {len(fields)}]);")
    for name, interface in facts["interfaces"].items():
        lines.append(f'assert_eq!({name}::IID.to_string(), "{interface["iid"]}");')
        for method, slot in interface["slots"].items():
            lines.append(f"assert_eq!(slot!({name}_Vtbl.{method}), {slot});")
    program = """#![allow(unused)]
        use api::*;
        use std::mem::{offset_of, size_of_val, transmute_copy};
        macro_rules! number { ($name:ident) => { unsafe {
            assert_eq!(size_of_val(&$name), 4);
            transmute_copy::<_, i32>(&$name)
        } } }
        macro_rules! slot { ($vtable:ident.$method:ident) => { unsafe {
            let numbered: [usize; 64] = std::array::from_fn(|slot| slot + 1);
            (&*numbered.as_ptr().cast::<$vtable>()).$method as usize - 1
        } } }
    """
    program += f'fn main() {{\n{chr(10).join(lines)}\nprint!("held"); }}'
    assert directml.run(program) == "held"
    assert directml.skipped == {}


def test_no_warnings(directml):
    directml.lint("--all-features")
    for triple in toolchains.RUST_TRIPLES:
        assert toolchains.rust_check(directml.lib, triple).stderr == ""


def test_the_example_multiplies_on_the_real_library():
    toolchains.cargo_windows(EXAMPLE, "clippy", "--", "-D", "warnings")
    program = toolchains.cargo_build_windows(EXAMPLE)

    def multiply(*numbers):
        dlls = [toolchains.directml_dll()]
        return toolchains.run_wine(program, *numbers, dlls=dlls, gpu=True).splitlines()

    assert multiply() == ["58 64", "139 154"]
    a, b = [[0.5, -2, 3], [7, 0, -1.25]], [[4, 1], [-3, 9], [2, 16]]
    product = [
        [sum(x * b[k][column] for k, x in enumerate(row)) for column in range(2)]
        for row in a
    ]
    rows = multiply(*(number for row in a + b for number in row))
    assert [[float(word) for word in row.split()] for row in rows] == product
