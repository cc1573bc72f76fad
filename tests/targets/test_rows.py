"""The table of targets: its triples, its predicates, and that nothing else names a row."""

import ast
import json
import random
import re

import pytest

from bindsmith import BindsmithError
from bindsmith.backends.conditions import exact_platforms, tell_apart
from bindsmith.backends.preprocessor import c_test, exactly
from bindsmith.model.targets import (
    ARCHITECTURES,
    SELECTORS,
    TARGETS,
    fewest_selectors,
    parse_triple,
    require_target,
)
from tests.support import ROOT
from tests.toolchains import clang, musl_root, run, rustc

NO_ROWS = [
    *("aarch64-linux-android", "aarch64-apple-ios", "x86_64-unknown-freebsd"),
    *("x86_64-unknown-linux-gnux32", "armv7-unknown-linux-gnueabi", "wasm32-wasip2"),
    *("aarch64_be-unknown-linux-gnu", "i686-pc-windows-gnu", "x86_64-pc-cygwin"),
    *("wasm32-unknown-emscripten", "aarch64-unknown-linux-ohos", "x86_64-apple-tvos"),
    *(
        "powerpc64le-unknown-linux-gnu",
        "arm64ec-pc-windows-msvc",
        "x86_64-unknown-uefi",
    ),
]


@pytest.mark.parametrize(
    ("triple", "name"),
    [
        ("x86_64-pc-linux-gnu", "x86_64-linux"),
        ("amd64-redhat-linux", "x86_64-linux"),
        ("i386-linux-gnu", "i686-linux"),
        ("x86_64-alpine-linux-musl", "x86_64-linux-musl"),
        ("x86_64-w64-mingw32", "x86_64-windows-gnu"),
        ("X86_64-pc-windows-msvc19.33.0", "x86_64-windows"),
        ("arm64-apple-darwin23.1.0", "aarch64-macos"),
        ("arm-linux-gnueabihf", "armv7-linux"),
        ("wasm32-wasi", "wasm32-wasi"),
    ],
)
def test_other_spellings_of_a_triple(triple, name):
    assert require_target(triple).name == name


def test_each_row_is_found_by_its_own_spellings():
    for row in TARGETS:
        assert {*map(parse_triple, (row.name, row.triple, row.clang_triple))} == {row}


@pytest.mark.parametrize("triple", [*NO_ROWS, "", "-", "linux"])
def test_a_triple_that_is_no_row_is_refused(triple):
    assert parse_triple(triple) is None


def test_the_refusal_names_the_nearest_rows():
    with pytest.raises(BindsmithError) as caught:
        require_target("armv7-unknown-linux-gnueabi")
    assert ": armv7-unknown-linux-gnueabihf," in caught.value.diagnostics[0].hint


def test_conditions_and_selectors_pick_just_their_targets():
    chance = random.Random(16)
    for _ in range(40):
        among = tuple(t for t in TARGETS if chance.random() < 0.8)
        for _ in range(10):
            some = tuple(t for t in among if chance.random() < 0.5)
            words = fewest_selectors(some, among)
            assert some == tuple(
                t for t in among if any(t in SELECTORS[w] for w in words)
            )
            if condition := tell_apart(some, among):
                assert some == tuple(t for t in among if _holds(condition, t))


def _holds(condition, target):
    terms = (all(fact.is_true_of(target) for fact in term) for term in condition.terms)
    return any(terms) != condition.is_negated


@pytest.mark.slow
def test_c_predicates_hold_on_their_own_row_alone(tmp_path):
    tests = {t: exactly(exact_platforms((t,), frozenset()), c_test)[0] for t in TARGETS}
    lines = (f'#if {test}\n"is {t.name}"\n#endif\n' for t, test in tests.items())
    (tmp_path / "which.c").write_text("#include <stdint.h>\n" + "".join(lines))

    def rows_for(triple, *flags):
        command = [clang(), f"--target={triple}", *(flags or ["-ffreestanding"])]
        return re.findall(
            '"is (.*)"', run([*command, "-E", tmp_path / "which.c"]).stdout
        )

    for row in TARGETS:
        flags = []
        if row.libc == "musl":
            include = musl_root(row.triple) / "usr/include"
            flags = ["-nostdlibinc", "-isystem", include]
        assert rows_for(row.clang_triple, *flags) == [row.name]
    # Only wasi-libc's own headers tell its second version from its first.
    assert [triple for triple in NO_ROWS if rows_for(triple)] == ["wasm32-wasip2"]


@pytest.mark.slow
def test_rust_predicates_hold_only_where_the_c_abi_is_the_rows():
    flags = ("-Zunstable-options", "--print", "all-target-specs-json")
    specs = json.loads(run([rustc(), *flags], env={"RUSTC_BOOTSTRAP": "1"}).stdout)
    assert set(NO_ROWS) < specs.keys()
    for row in TARGETS:
        (platform,) = exact_platforms((row,), frozenset())
        facts = (*platform.facts, *platform.arches)
        options = {option for fact in facts for option in fact.predicate.rust}
        met = {triple for triple, spec in specs.items() if options <= _options(spec)}
        assert row.triple in met
        assert met.isdisjoint(NO_ROWS)
        assert {specs[t]["data-layout"] for t in met} == {
            specs[row.triple]["data-layout"]
        }
        assert {parse_triple(triple) for triple in met} <= {row, None}


def _options(spec):
    values = {
        "arch": spec["arch"],
        "os": spec.get("os", "none"),
        "env": spec.get("env", ""),
        "abi": spec.get("abi", ""),
        "endian": spec.get("target-endian", "little"),
        "pointer_width": spec["target-pointer-width"],
    }
    options = {f'target_{key} = "{value}"' for key, value in values.items()}
    return options | set(spec.get("target-family", ()))


#: Words that also name something else: layout rules, a C library, or `sys.platform`'s value.
_AMBIGUOUS = {"mingw", "glibc", "musl", "linux"}


def test_no_other_source_file_names_a_row():
    words = {*SELECTORS, *(t.triple for t in TARGETS)}
    found = []
    for path in (ROOT / "codegen").rglob("*.py"):
        if path.parts[-2:] == ("model", "targets.py"):
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and node.value in words - _AMBIGUOUS:
                found.append(f"{path}:{node.lineno}: {node.value}")
            elif isinstance(node, ast.Compare) and _tests_a_name(ast.unparse(node)):
                found.append(f"{path}:{node.lineno}: {ast.unparse(node)}")
    assert not found


def _tests_a_name(comparison):
    return re.search(r"\.(arch|system|libc) (==|!=|in|not in) \(?'", comparison)


#: These ask the processor for its features, or import a system DLL as rustc wants it on x86.
_OWN_TO_A_PROCESSOR = {
    "arrays.rs",
    "cpu.py",
    "cpu.rs",
    "dynamic.rs",
    "homes.rs",
    "locks.rs",
    "system.rs",
}


def test_no_template_tests_for_an_architecture():
    names = "|".join(["x86", "i386", *ARCHITECTURES])
    test = re.compile(rf'target_arch|_HOST_ARCH|(__|BINDSMITH_|")({names})', re.I)
    assert not [
        path
        for path in (ROOT / "templates").rglob("*.*")
        if path.suffix != ".pyc"
        and path.name not in _OWN_TO_A_PROCESSOR
        and test.search(path.read_text(encoding="utf-8"))
    ]
