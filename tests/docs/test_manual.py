"""The manual's links lead somewhere, and its commands and descriptions work."""

import gzip
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from bindsmith.cli import main
from bindsmith.commands.jobs_file import JOBS
from bindsmith.model.diagnostics import Log
from bindsmith.readers.native.overlay import OVERLAY
from bindsmith.readers.native.reader import read_document
from tests.support import ROOT, cli, load_api
from tests.toolchains import apt, cargo, clang, gcc, run

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
PAGES += sorted([*ROOT.glob("metadata/*.md"), *ROOT.glob("examples/**/README.md")])
BLOCK = re.compile(r"(?:^`([^`\n]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.M | re.S)

each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: str(page.relative_to(ROOT))
)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", h.lower()).replace(" ", "-") for h in headings}


def commands(page):
    """The arguments of each whole command. A synopsis has a word in capitals."""
    text = page.read_text().replace("\\\n", "")
    for line in re.findall(r"^ *(?:\$ )?bindsmith (.*)", text, re.M):
        words = shlex.split(re.split(r" [|>#]", line)[0])
        if not re.search(r"\[|\b(INPUT|OLD|DIR|FILE|SHELL)\b", line):
            yield words


@each_page
def test_links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    pages = (f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))
    assert [page for page in pages if page not in readme] == []


@each_page
def test_yaml(page, tmp_path):
    for _, language, text in BLOCK.findall(page.read_text()):
        if language != "yaml" or not re.search(r"^format: 1$", text, re.M):
            continue
        (path := tmp_path / "snippet.yaml").write_text(text)
        keys, log = yaml.load(text, yaml.BaseLoader).keys(), Log()
        if keys & {"jobs", "edit"} or page.name in ("overlays.md", "publishing.md"):
            read_document(path, JOBS if "jobs" in keys else OVERLAY, log)
            assert log.errors == []
        elif "waivers" not in keys:
            assert load_api(path).items


@each_page
def test_commands_parse(page):
    for name, *arguments in commands(page):
        assert main.commands[name].make_context(name, arguments)


@pytest.mark.slow
def test_commands_on_this_repository_run(tmp_path, monkeypatch):
    # `verify` looks for these by itself.
    for tool in (gcc, clang, cargo):
        monkeypatch.setenv("PATH", str(Path(tool()).parent), prepend=os.pathsep)
    shutil.copytree(ROOT / "metadata", tmp_path / "metadata")
    monkeypatch.chdir(tmp_path)
    runnable = {
        tuple(words)
        for page in PAGES
        for words in commands(page)
        if words[1:] and Path(words[1]).parts[0] == "metadata"
    }
    assert len(runnable) >= 3
    for words in sorted(runnable):
        result = cli(*words)
        assert result.exit_code == 0, (words, result.output)
        for folder in ("generated", "build", "out"):
            shutil.rmtree(folder, ignore_errors=True)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["docs/tutorial.md", "docs/machines.md"])
def test_a_page_that_is_followed_step_by_step(page, tmp_path):
    follow(page, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["docs/c-headers.md", "docs/macros.md"])
def test_a_page_that_reads_a_header(page, tmp_path):
    apt("zlib1g-dev")
    follow(page, tmp_path)


@pytest.mark.slow
def test_the_first_screen_of_the_readme(tmp_path, monkeypatch):
    apt("zlib1g-dev")
    follow("README.md", tmp_path)
    monkeypatch.setenv("PATH", str(Path(cargo()).parent), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    for words in commands(ROOT / "README.md"):
        assert cli(*words).exit_code == 0
    calls = {
        language: text
        for _, language, text in BLOCK.findall((ROOT / "README.md").read_text())
    }
    (tmp_path / "gz/rust/examples").mkdir()
    (tmp_path / "gz/rust/examples/notes.rs").write_text(
        f"fn main() -> Result<(), gz::Error> {{ {calls['rust']} Ok(()) }}"
    )
    for command in (
        [cargo(), "run", "--manifest-path=gz/rust/Cargo.toml", "--example=notes"],
        [sys.executable, "-c", "import gz\n" + calls["python"]],
    ):
        run(command, cwd=tmp_path, env={"PYTHONPATH": "gz/python"})
        assert gzip.decompress((tmp_path / "notes.gz").read_bytes()) == b"hello"
        (tmp_path / "notes.gz").unlink()


def follow(page, tmp_path):
    """A block under a file's name is that file. A console shows the real output."""
    tools = Path(sys.executable).parent, Path(cargo()).parent, Path(gcc()).parent
    script = [
        f'set -e; PATH={":".join(map(str, tools))}:"$PATH"',
        f'bindsmith() {{ PYTHONPATH={ROOT}/codegen python3 -m bindsmith "$@"; }}',
    ]
    expected = ""
    for name, language, text in BLOCK.findall((ROOT / page).read_text()):
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        for line in text.splitlines() if language == "console" else ():
            if line.startswith("$ "):
                script.append(line[2:])
            else:
                expected += line + "\n"
    output = run(["bash", "-c", "\n".join(script)], cwd=tmp_path).stdout
    assert output == expected
