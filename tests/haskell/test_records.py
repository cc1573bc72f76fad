"""Random records: Haskell must put every member, and every bit, where clang does."""

import os

import pytest

from bindsmith.backends.haskell import modules
from bindsmith.model.api import Api
from bindsmith.model.targets import TARGETS, require_target
from tests import toolchains
from tests.haskell.layouts import Comparison
from tests.haskell.packages import posing_as, run_program, write_package
from tests.layout.random_records import (
    C_NAMES,
    ENUMS,
    primitives_of,
    random_records,
    spell_records,
)
from tests.toolchains import run

pytestmark = pytest.mark.slow
COUNT = int(os.environ.get("BINDSMITH_HASKELL_RECORDS", "60"))


def named_fields(record):
    return [
        (f, f"{record.name.lower()}_{f.name}") for f in record.fields if not f.anonymous
    ]


def test_on_the_host(tmp_path, monkeypatch):
    monkeypatch.setattr(modules, "PART_SIZE", 25)
    records = random_records(4, COUNT, primitives_of(TARGETS[0]))
    assert not write_package(Api(name="records", items=(*ENUMS, *records)), tmp_path)
    assert (tmp_path / "src/Records/Types/Part2.hs").exists()
    both = Comparison()
    for record in records:
        both.record(record.name, record.name, record.name)
        for field, name in named_fields(record):
            if field.bits is None:
                both.offset(name, f"{name}'ptr", record.name, field)
            else:
                c_type = C_NAMES.get(str(field.type), field.type)
                both.bits(name, name, record.name, field, c_type)
    (tmp_path / "main.c").write_text(both.c(spell_records(records)))
    run([toolchains.clang(), "-w", "main.c", "-o", "main"], cwd=tmp_path)
    expected = run([tmp_path / "main"]).stdout.splitlines()
    assert len(expected) > 2 * COUNT
    assert (
        run_program(tmp_path, both.haskell("import Records")).splitlines() == expected
    )


@pytest.mark.parametrize(
    "target",
    [require_target("i686-linux"), require_target("aarch64-windows")],
    ids=lambda target: target.name,
)
def test_for_another_target(target, tmp_path):
    """Haskell prints that target's numbers as assertions, for clang to judge."""
    records = random_records(5, COUNT // 3, primitives_of(target))
    assert not write_package(Api(name="records", items=(*ENUMS, *records)), tmp_path)
    facts = []
    for record in records:
        name = record.name
        facts.append((f"sizeof({name})", f"sizeOf (undefined :: {name})"))
        facts.append((f"_Alignof({name})", f"alignment (undefined :: {name})"))
        facts += [
            (
                f"__builtin_offsetof({name}, {f.name})",
                f"minusPtr ({own}'ptr nullPtr) nullPtr",
            )
            for f, own in named_fields(record)
            if f.bits is None
        ]
    numbers = ", ".join(haskell for _, haskell in facts)
    main = (
        f"import Foreign\nimport Records\nmain :: IO ()\nmain = mapM_ print [{numbers}]"
    )
    printed = run_program(tmp_path, main, *posing_as(target)).split()
    assertions = "".join(
        f'\n_Static_assert({c} == {number}, "");'
        for (c, _), number in zip(facts, printed, strict=True)
    )
    (tmp_path / "unit.c").write_text(spell_records(records) + assertions)
    flags = (f"--target={target.clang_triple}", "-w", "-fsyntax-only")
    run([toolchains.clang(), *flags, tmp_path / "unit.c"])
