"""A module's headers are the same wherever and whenever they are made."""

import pytest

from tests import batches
from tests.c.compilers import check_syntax, generate
from tests.support import load_api

# Both modules would invent `I_Do_It` and `I_X_deprecated`.
CLASHES = """
format: 1
api: api
modules:
  A:
    interfaces:
      I: {base: IUnknown, methods: [Do_It: {}, X_deprecated: {}]}
    structs:
      Wide: {fields: [v: "vector<f32, 4>"]}
    functions:
      odd: {symbol: "no name"}
  B:
    interfaces:
      I_Do: {base: I, methods: [It: {}]}
    constants:
      I_X: {type: i32, value: 1, deprecated: true}
    structs:
      Narrow: {fields: [v: "vector<u8, 8>"]}
    functions:
      odder: {symbol: "no name either"}
"""


@pytest.fixture
def source(tmp_path):
    (tmp_path / "api.yaml").write_text(CLASHES)
    return tmp_path / "api.yaml"


@pytest.mark.parametrize("way", batches.WAYS)
def test_the_order_of_batches_changes_nothing(source, way):
    api = load_api(source)
    files, skipped = batches.in_order(api, "c")
    assert [each.name for each in skipped] == ["odd", "odder"]
    assert way(api, "c") == (files, skipped)


@pytest.mark.slow
def test_names_invented_in_two_modules_differ(source, tmp_path):
    include, _ = generate(source, tmp_path)
    for compiler in ("gcc", "clang++"):
        check_syntax(compiler, "#include <api.h>", tmp_path, include)
