"""Running Bindsmith in tests."""

from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from bindsmith import BindsmithError
from bindsmith.cli import main
from bindsmith.commands.job import Job, job_options
from bindsmith.commands.load import load
from bindsmith.model.diagnostics import Log
from bindsmith.readers.native.writer import document_of

ROOT = Path(__file__).resolve().parents[1]
SHAPES = ROOT / "metadata/shapes.yaml"
EVERYTHING = ROOT / "tests/data/everything.yaml"


def cli(*args):
    return CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)


def write_api(folder, text, name="api.yaml"):
    """A description whose first line is `format: 1`, so that `text` starts on line 2."""
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("format: 1\n" + dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def load_api(inputs, **options):
    return load(Job(**job_options(input=inputs, **options)), Log()).declared


def meaning(inputs, **options):
    """What an input says, as plain data that can be compared."""
    return document_of(load_api(inputs, **options))


def errors_of(inputs, **options):
    with pytest.raises(BindsmithError) as caught:
        load_api(inputs, **options)
    return caught.value.diagnostics


def tree(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
