"""The registers that C gives a record, held against clang's lowering of a call."""

import random
import re

import pytest

from bindsmith.backends.package import Package
from bindsmith.model.index import Index
from bindsmith.model.targets import require_target
from bindsmith.passes.by_value import ByValue
from bindsmith.passes.layout import Layouts
from bindsmith.passes.resolve import Resolved
from tests.layout.random_records import spell_records
from tests.support import load_api, write_api
from tests.toolchains import clang, run
from tests.verify.random_header import small_record

X86_64, AARCH64 = require_target("x86_64-linux"), require_target("aarch64-linux")


def words_in(lowered):
    if "byval" in lowered:
        return ""
    return "".join("i" if part[0] == "i" else "f" for part in lowered.split(", "))


def floats_in(lowered):
    found = re.match(r"\[(\d) x (float|double)\]", lowered)
    kinds = {"float": "f32", "double": "f64"}
    return (kinds[found[2]],) * int(found[1]) if found else (), False, False


@pytest.mark.slow
@pytest.mark.parametrize(("target", "read"), [(X86_64, words_in), (AARCH64, floats_in)])
def test_against_clang(target, read, tmp_path):
    dice, records = random.Random(1), []
    for number in range(500):
        records.append(small_record(dice, f"S{number}", records[-6:]))
    calls = "".join(f"\nvoid take_{r.name}({r.name} r) {{}}" for r in records)
    (source := tmp_path / "calls.c").write_text(spell_records(records) + calls)
    options = [f"--target={target.triple}", "-S", "-emit-llvm", "-o-"]
    lowered = re.findall(
        r"@take_(\w+)\((.*)\)", run([clang(), *options, source]).stdout
    )
    index = Index(records)
    by_value = ByValue(index, Layouts(index))
    # clang keeps a record in memory if one within it is out of line, and gcc does not.
    agreed = [r for r in records if "record" not in by_value.of(r, target).misaligned]
    ours = {r.name: by_value.registers_of(r, target) for r in agreed}
    assert ours == {name: read(text) for name, text in lowered if name in ours}
    assert len(set(ours.values())) >= 7 and len(ours) > 450


def test_unions_of_unions_are_walked_once(tmp_path):
    lines = [f"  U{n + 1}: {{fields: [a: U{n}, b: U{n}]}}" for n in range(60)]
    text = "\n".join(["unions:", "  U0: {fields: [a: f32, b: complex_f32]}", *lines])
    package = Package(Resolved(load_api(write_api(tmp_path, text))))
    top = package.index.unique["U60"]
    assert package.by_value.registers_of(top, X86_64) == "f"
    assert package.by_value.registers_of(top, AARCH64)[0] == ("f32", "f32")
