"""Objects in Python, from a header and an overlay."""

import pytest

from tests.objects.support import HERE, SANITIZE, run_sanitized_python
from tests.python.conftest import workshop  # noqa: F401

pytestmark = pytest.mark.slow
PROGRAM = HERE / "forest_user.py"


@pytest.fixture(scope="module")
def root(workshop):  # noqa: F811
    overlay = HERE / "forest.overlay.yaml"
    return workshop.generate(HERE / "forest.h", "forest", overlay=[overlay])


def test_use_and_misuse(workshop, root):  # noqa: F811
    library = workshop.compile(HERE / "forest.c", SANITIZE)
    result = run_sanitized_python(root, "FOREST_LIBRARY", library, PROGRAM)
    assert (result.stdout, result.stderr) == ("ok\n", "")


def test_methods_are_typed(workshop, root):  # noqa: F811
    (root / "wrong.py").write_text(
        "import forest\nforest.Forest.new(1).grow('tall')\nforest.Oak.new(1).soil()\n"
    )
    first, *others = workshop.mypy(root, "forest", "wrong.py", PROGRAM)
    assert first.startswith("wrong.py:2: error: Argument 1"), [first, *others]
    assert [line for line in others if not line.startswith("wrong.py:3")] == []
