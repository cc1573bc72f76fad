"""Where no Python can be run, clang must pass a record and its stand-in for libffi alike."""

import re

import pytest

from bindsmith.backends.package import Package
from bindsmith.backends.python.stand_ins import StandIns
from bindsmith.model.items import Record
from bindsmith.model.targets import require_target
from bindsmith.passes.resolve import Resolved
from tests.support import load_api
from tests.toolchains import clang, run
from tests.verify.random_header import random_header

UNITS = {"B": "char", "H": "short", "I": "int", "Q": "long long"}
UNITS |= {"f": "float", "d": "double", "g": "long double"}


def spell_stand_in(name, runs):
    units = [UNITS[run[-1]] for run in runs.split() for _ in range(int(run[:-1]))]
    members = " ".join(f"{unit} m{at};" for at, unit in enumerate(units))
    return f"typedef struct {{ {members} }} {name};"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["riscv64-linux", "aarch64-macos", "aarch64-windows"])
def test_clang_lowers_both_to_the_same_parameters(name, tmp_path):
    target = require_target(name)
    (header := tmp_path / "cases.h").write_text(random_header(5, 300, target))
    package = Package(Resolved(load_api(header, target=name)))
    stand_ins = StandIns(package)
    lines = [f'#include "{header}"']
    for record in package.of_kind(Record):
        runs = stand_ins.of(record, target)
        if record.name.startswith("S") and isinstance(runs, str):
            lines.append(spell_stand_in(f"Like{record.name}", runs))
            lines.append(f"void real_{record.name}({record.name} value) {{}}")
            lines.append(f"void like_{record.name}(Like{record.name} value) {{}}")
    (source := tmp_path / "calls.c").write_text("\n".join(lines))
    options = [f"--target={target.clang_triple}", "-w", "-S", "-emit-llvm", "-o-"]
    # A bool travels as a byte does.
    lowered = run([clang(), *options, source]).stdout.replace("i1 %", "i8 %")
    real, like = (
        dict(re.findall(rf"@{kind}_(\w+)\((.*)\)", lowered))
        for kind in ("real", "like")
    )
    assert real == like
    assert len(real) > 100 and len(set(real.values())) >= 8
