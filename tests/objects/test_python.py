"""Objects in Python, from a header and an overlay."""

import numpy
import pytest

from tests.objects.support import HERE, SANITIZE, run_sanitized_python
from tests.python.conftest import workshop  # noqa: F401
from tests.toolchains import run
from tests.toolchains.wheels import newest_python

pytestmark = pytest.mark.slow
PROGRAM = HERE / "forest_user.py"
ROWS = """
format: 1
library: rows
structs:
  Row: {fields: [inside: "f64[2]", outside: {type: f64*, length: count}, count: i32]}
functions:
  row_new: {returns: Row*, free: row_free}
  row_free: {params: [row: Row*]}
  live_rows: {returns: i32}
"""


@pytest.fixture(scope="module")
def root(workshop):  # noqa: F811
    overlay = HERE / "forest.overlay.yaml"
    return workshop.generate(HERE / "forest.h", "forest", overlay=[overlay])


@pytest.fixture(scope="module")
def rows(workshop):  # noqa: F811
    return workshop.load(ROWS, "rows", workshop.compile(HERE / "rows.c"))


def test_use_and_misuse(workshop, root):  # noqa: F811
    library = workshop.compile(HERE / "forest.c", SANITIZE)
    result = run_sanitized_python(root, "FOREST_LIBRARY", library, PROGRAM)
    assert (result.stdout, result.stderr) == ("ok\n", "")


def test_the_newest_python(workshop, root):  # noqa: F811
    """From 3.12 on, a view exports its buffer in another way."""
    env = {"PYTHONPATH": root, "FOREST_LIBRARY": workshop.compile(HERE / "forest.c")}
    assert run([newest_python(), "-B", PROGRAM], env=env).stdout == "ok\n"


@pytest.mark.parametrize("field", ["inside", "outside"])
@pytest.mark.parametrize("wrap", [numpy.asarray, numpy.frombuffer, memoryview])
def test_an_array_holds_the_memory_of_an_owner(rows, field, wrap):
    with rows.row_new() as row:
        numbers = getattr(row, field)
        tail = numpy.asarray(wrap(numbers))[1:]
    assert (rows.live_rows(), tail.tolist()) == (1, [2.5])
    del tail
    assert rows.live_rows() == 0


def test_methods_are_typed(workshop, root):  # noqa: F811
    (root / "wrong.py").write_text(
        "import forest\nforest.Forest.new(1).grow('tall')\nforest.Oak.new(1).soil()\n"
    )
    first, *others = workshop.mypy(root, "forest", "wrong.py", PROGRAM)
    assert first.startswith("wrong.py:2: error: Argument 1"), [first, *others]
    assert len(others) == 1, others
    assert others[0].startswith('wrong.py:3: error: "Oak" has no attribute "soil"')
