"""The Rust operators, on the example's tensor type."""

import re
from itertools import product

import pytest

from tests.operators.samples import FORMS, OPERATORS, PROGRAMS, RESULTS, TYPES
from tests.support import ROOT
from tests.toolchains import cargo, run, rustc, rustfmt

pytestmark = pytest.mark.slow

CRATE = ROOT / "examples/tensor/rust"
LIBRARY = (CRATE / "src/lib.rs").read_text()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """What rustc needs to compile a program against the example, as cargo built it."""
    target = tmp_path_factory.mktemp("target")
    env = {"CARGO_TARGET_DIR": target}
    run([cargo(), "build", "--offline"], cwd=CRATE, env=env)
    options = "--edition=2021", f"-L{target}/debug/deps"
    return [rustc(), *options, f"--extern=tensor={target}/debug/libtensor.rlib"], env


def test_the_example_crate(built):
    run([cargo(), "test", "--offline", "--doc"], cwd=CRATE, env=built[1])
    run([cargo(), "clippy", "--offline", "--", "-Dwarnings"], cwd=CRATE, env=built[1])
    run([rustfmt(), "--check", "--edition=2021", CRATE / "src/lib.rs"])


def test_the_generated_crate_is_clean(each):
    env = {"RUSTDOCFLAGS": "-Dwarnings"}
    for features in ((), ("--no-default-features",)):
        run([cargo(), "clippy", *features, "--", "-Dwarnings"], cwd=each.out / "rust")
    run([cargo(), "doc", "--no-deps"], cwd=each.out / "rust", env=env)


def spellings(element):
    """Each way to pass it: as the table of forms has it, and as a type."""
    for sign in ("", "&"):
        yield f"{sign}Tensor", f"{sign}Tensor<{element}>"
        yield sign + element, sign + element


def checks(name, trait):
    """`lacks` is ambiguous, and so an error, if the operator is implemented."""
    yield f"fn has<L: std::ops::{trait}<R, Output = Tensor<T>>, R, T>() {{}}"
    yield "trait Lacks<R, Why> { fn lacks() {} }\nimpl<L, R> Lacks<R, ()> for L {}"
    yield f"impl<L: std::ops::{trait}<R>, R> Lacks<R, u8> for L {{}}"
    for left, right in product(TYPES, TYPES):
        yield f"fn {left}_{right}() {{"
        for (a, a_type), (b, b_type) in product(spellings(left), spellings(right)):
            result = RESULTS.get((name, left, right))
            if result and [a, b] in FORMS[trait]:
                yield f"has::<{a_type}, {b_type}, {result}>();"
            elif "Tensor" in a + b:
                yield f"<{a_type} as Lacks<{b_type}, _>>::lacks();"
        yield "}"


def type_check(built, folder, text):
    (folder / "lib.rs").write_text("#![allow(unused)]\n" + text)
    options = "--crate-type=lib", "--emit=metadata", "lib.rs"
    return run([*built[0], *options], cwd=folder, check=False)


def module(name, lines):
    return f"mod {name} {{ use tensor::{{f16, Tensor}};\n" + "\n".join(lines) + "\n}\n"


def test_every_form_for_every_pair_and_no_other(built, tmp_path):
    text = "".join(module(n, checks(n, own[0])) for n, own in OPERATORS.items())
    assert sum(map(len, FORMS.values())) == 940
    assert (text.count("has::<"), text.count(">::lacks")) == (13_176, 4_104)
    result = type_check(built, tmp_path, text)
    assert result.returncode == 0, result.stderr[:4000]


def test_those_checks_can_fail(built, tmp_path):
    wrong = [
        "fn a() { has::<Tensor<i8>, u8, u8>(); }",
        "fn b() { <Tensor<i8> as Lacks<u8, _>>::lacks(); }",
        "fn c(x: Tensor<f32>) { x << 1u8; }",
    ]
    text = module("shl", [*list(checks("shl", "Shl"))[:3], *wrong])
    errors = type_check(built, tmp_path, text).stderr
    assert "E0271" in errors and "E0283" in errors and "E0369" in errors


def test_operators_reach_their_kernels(built, tmp_path):
    run([*built[0], PROGRAMS / "forms.rs"], cwd=tmp_path)
    assert run([tmp_path / "forms"]).stdout == "shapes [2] and [2, 1] differ\n"


def test_values(each, tmp_path):
    """Unoptimised, so that an overflow would panic."""
    names = {name: own[0] for name, own in OPERATORS.items()} | {"eq": "Eq"}
    calls = "\n".join(
        f"session.run::<tensor_ops::kernels::{names[name]}<{left}, {right}>>();"
        for name, left, right in each.samples.results
    )
    program = (PROGRAMS / "values.rs").read_text()
    library = re.sub(r"(pub )?use tensor_ops::.*", "", LIBRARY)
    library += "use tensor_ops::operators::{f16, Element, Kernel, Operand};"
    main = f"{library}{program}fn run_all(session: &mut Session) {{ {calls} }}"
    (tmp_path / "main.rs").write_text(main)
    rust = rustc(), "--edition=2021"
    crate = "--crate-type=lib", "--crate-name=tensor_ops", '--cfg=feature="alloc"'
    run([*rust, *crate, each.out / "rust/src/lib.rs"], cwd=tmp_path)
    run([*rust, "--extern=tensor_ops=libtensor_ops.rlib", "main.rs"], cwd=tmp_path)
    each.samples.check_program(
        lambda *words: run([tmp_path / "main", *words]), tmp_path
    )
