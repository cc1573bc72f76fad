import pytest

from tests.import_direction import PACKAGE, main, violations

FOLDERS = ["", "model", "passes", "readers", "diff", "verify", "commands", "cli"]
FOLDERS += ["backends", "backends/rust", "backends/c"]


@pytest.fixture
def package(tmp_path):
    package = tmp_path / "bindsmith"
    for folder in FOLDERS:
        (package / folder).mkdir()
        (package / folder / "__init__.py").touch()
    (package / "backends/naming.py").touch()
    return package


def test_the_source_obeys():
    assert violations(PACKAGE) == []


@pytest.mark.parametrize(
    ("file", "statement", "objection"),
    [
        ("model/x.py", "import bindsmith.passes", "model may not import passes"),
        (
            "passes/x.py",
            "from ..readers.a import b, c",
            "passes may not import readers",
        ),
        ("passes/__init__.py", "from .. import cli", "passes may not import cli"),
        (
            "readers/x.py",
            "def f(): from bindsmith import diff",
            "readers may not import diff",
        ),
        ("diff/x.py", "from ..verify import check", "diff may not import verify"),
        ("backends/x.py", "from ..verify import y", "backends may not import verify"),
        ("commands/x.py", "from ..cli import main", "commands may not import cli"),
        (
            "model/x.py",
            "from bindsmith import generate",
            "model may not import __init__",
        ),
        (
            "backends/c/x.py",
            "from .. import rust",
            "the c back end may not import the rust back end",
        ),
        (
            "backends/rust/__init__.py",
            "from ..c.names import y",
            "the rust back end may not import the c back end",
        ),
        ("utilities.py", "pass", "utilities is no layer; MAY_IMPORT lists them"),
    ],
)
def test_a_violation_is_reported_with_its_place(
    package, capsys, file, statement, objection
):
    (package / file).write_text(statement)
    assert main([package]) == 1
    assert capsys.readouterr().out == f"bindsmith/{file}:1: {objection}\n"


def test_imports_in_the_right_direction_pass(package):
    sources = {
        "__init__.py": "from .commands import generate",
        "__main__.py": "from .cli import main",
        "cli/x.py": "import click; from bindsmith import generate, model",
        "verify/x.py": "from ..backends import c, rust",
        "backends/__init__.py": "from . import c, rust",
        "backends/c/x.py": "from ..naming import y; from . import z; from ... import passes",
        "readers/x.py": "from bindsmith.passes import check",
    }
    for file, source in sources.items():
        (package / file).write_text(source)
    assert main([package]) == 0
