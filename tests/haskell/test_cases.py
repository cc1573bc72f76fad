"""The hard headers: each compiles, and its records and values are the C compiler's."""

import pytest

from bindsmith.backends.haskell.names import Names, prefix_of
from bindsmith.model.items import Constant, Enum, Record
from tests import toolchains
from tests.haskell.layouts import Comparison
from tests.haskell.packages import generate, run_program
from tests.layout.random_records import C_NAMES
from tests.support import load_api
from tests.toolchains import ROOT, run

CASES = sorted((ROOT / "tests/data/cases").glob("*.h"))
LEFT_OUT = {"ld_half", "branch_visit", "sum_all", "log_sink", "last_code"}


def add_record(both, api, names, record, path, c_record):
    """Members of anonymous records too, as C shows them through."""
    for field in record.fields:
        own = f"A.{names.field(record, field)}"
        if field.anonymous and field.bits is None:
            inner = next(item for item in api.items if item.name == field.type.name)
            add_record(both, api, names, inner, f"{own}'ptr . {path}", c_record)
        elif field.bits is None:
            both.offset(own, f"({own}'ptr . {path})", c_record, field)
        elif not field.anonymous:
            c_type = C_NAMES.get(str(field.type), f"enum {field.type}")
            both.bits(own, own, c_record, field, c_type)


@pytest.mark.slow
def test_all_cases(tmp_path):
    header = tmp_path / "cases.h"
    header.write_text("".join(path.read_text(encoding="utf-8") for path in CASES))
    api = load_api([header])
    package, skipped = generate(header, tmp_path)
    assert set(skipped) == LEFT_OUT

    names, both, imports = Names(api), Comparison(), ["import qualified Cases as A"]
    for item in api.items:
        own = f"A.{names.of(item)}"
        if isinstance(item, Record) and item.c_spelling:
            both.record(own, own, item.c_spelling)
            add_record(both, api, names, item, "id", item.c_spelling)
        elif isinstance(item, Constant) and isinstance(item.value, str | bytes):
            both.text(own, own, item.c_spelling, item)
        elif isinstance(item, Constant):
            both.value(own, own, item.c_spelling)
        elif isinstance(item, Enum):
            module = f"{prefix_of(api)}.{names.of(item)}"
            imports.append(f"import qualified {module}")
            for member in item.members:
                own = f"{module}.{names.enumerators(item)[member.name]}"
                c_type = item.c_spelling or C_NAMES[str(item.type)]
                both.value(own, own, f"({c_type}){member.c_spelling}")

    (tmp_path / "main.c").write_text(both.c('#include "cases.h"'))
    run([toolchains.gcc(), "-w", "main.c", "-o", "main"], cwd=tmp_path)
    expected = run([tmp_path / "main"]).stdout.splitlines()
    assert len(expected) > 200
    main = both.haskell("\n".join(imports))
    assert run_program(package, main).splitlines() == expected
