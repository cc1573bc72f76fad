"""The plug-in in docs/extending.md, and plug-ins that go wrong."""

import re
import sys
import tomllib

import pytest

from tests.support import ROOT, SHAPES, cli
from tests.toolchains import run


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    """Lays the package out as an installer would."""
    page = (ROOT / "docs/extending.md").read_text()
    files = dict(re.findall(r"`tiny/(.+)`:\n\n```\w+\n([^$]*?)```\n", page))
    groups = tomllib.loads(files["pyproject.toml"])["project"]["entry-points"]
    site = tmp_path / "site"
    (site / "bindsmith_tiny-1.0.dist-info").mkdir(parents=True)
    (site / "bindsmith_tiny-1.0.dist-info/entry_points.txt").write_text(
        "".join(
            f"[{group}]\n{name} = {value}\n"
            for group, entries in groups.items()
            for name, value in entries.items()
        )
    )
    (site / "bindsmith_tiny.py").write_text(files["bindsmith_tiny.py"])
    monkeypatch.syspath_prepend(site)
    yield site / "bindsmith_tiny.py"
    sys.modules.pop("bindsmith_tiny", None)


def test_a_language(plugin, tmp_path):
    result = cli("generate", SHAPES, "--lang", "shell", "--out", tmp_path)
    assert "ICanvas" in result.stderr
    script = f". {tmp_path}/shell/shapes.sh; echo $SHAPES_MAX_POINTS $SIZE_OF_Path"
    assert run(["sh", "-c", script]).stdout == "4096 48\n"


def test_a_reader(plugin, tmp_path):
    (tmp_path / "some.DEFS").write_text("ANSWER = 0x2A\n")
    assert "value: 42" in cli("show", tmp_path / "some.DEFS", "ANSWER").stdout


@pytest.mark.parametrize(
    ("text", "words"), [("A 1", "line 1 has no `=`"), ("A-B = 1", "not an identifier")]
)
def test_bad_input_to_a_reader(plugin, tmp_path, text, words):
    (tmp_path / "some.defs").write_text(text)
    result = cli("generate", tmp_path / "some.defs", "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert "some.defs: " in result.stderr
    assert words in result.stderr


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def generate(api, skip): return {'../up': ''}", "inside the language's"),
        ("import absent_module", "cannot be loaded"),
    ],
)
def test_a_faulty_plugin(plugin, tmp_path, source, words):
    plugin.write_text(source)
    result = cli("generate", SHAPES, "--lang", "shell", "--out", tmp_path / "out")
    assert (result.exit_code, (tmp_path / "out").exists()) == (2, False)
    assert words in result.stderr


def test_a_rerun_notices_what_a_plugin_reads(plugin, tmp_path):
    template = tmp_path / "template.txt"
    plugin.write_text(
        "from pathlib import Path\n"
        f"def generate(api, skip): return {{'a': Path({str(template)!r}).read_text()}}"
    )
    for text in ("one", "two"):
        template.write_text(text)
        cli("generate", SHAPES, "--lang", "shell", "--out", tmp_path / "out")
        assert (tmp_path / "out/shell/a").read_text() == text


def test_a_near_miss_suggests_the_plugin(plugin):
    assert "`shell`" in cli("generate", SHAPES, "--lang", "shel").stderr
