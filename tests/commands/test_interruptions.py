"""Whatever stops a run, every file is whole, and the user's are still there."""

import os
import pty
import signal
import subprocess
import sys

import pytest

import bindsmith
from bindsmith.commands import rendering
from tests.support import EVERYTHING, ROOT, SHAPES, tree, write_api

ENVIRONMENT = {"PYTHONPATH": str(ROOT / "codegen")}
SIGNAL_AT = """
import os, signal, sys
from bindsmith.cli import main
# A shell has its background jobs ignore Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
event, left, number = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
def hook(name, arguments):
    global left
    if name == event and ".bindsmith-" in str(arguments[0]) and ".tmp" in str(arguments[0]):
        left -= 1
        if left == 0:
            os.kill(os.getpid(), number)
sys.addaudithook(hook)
main(sys.argv[4:])
"""


def start(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(command, env=os.environ | ENVIRONMENT, **options)


@pytest.fixture
def versions(tmp_path):
    """Two packages of one name, the first of them in `out` beside a user's file."""
    bindsmith.generate(EVERYTHING, name="shapes", out=tmp_path / "new")
    bindsmith.generate(SHAPES, out=tmp_path / "out")
    (tmp_path / "out/c/mine.txt").write_text("mine")
    return tree(tmp_path / "out"), tree(tmp_path / "new") | {"c/mine.txt": b"mine"}


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize("event", ["open", "os.rename"])
def test_a_signal_while_writing(tmp_path, versions, event, number):
    old, new = versions
    arguments = "generate", EVERYTHING, "--name", "shapes", "--out", tmp_path / "out"
    process = start("-c", SIGNAL_AT, event, 4, int(number), *arguments)
    assert process.wait() == (130 if number == signal.SIGINT else -number)
    for name, content in tree(tmp_path / "out").items():
        is_staged = name.endswith(".tmp") and number == signal.SIGKILL
        assert is_staged or content in (old.get(name), new.get(name)), name
    bindsmith.generate(EVERYTHING, name="shapes", out=tmp_path / "out")
    assert tree(tmp_path / "out") == new


@pytest.mark.slow
def test_runs_at_once_leave_one_whole_package(tmp_path, versions):
    options = "--name", "shapes", "--out", tmp_path / "out"
    runs = [
        start("-m", "bindsmith", "generate", source, *options)
        for source in (SHAPES, EVERYTHING) * 2
    ]
    assert [process.wait() for process in runs] == [0] * 4
    assert tree(tmp_path / "out") in versions


def test_a_read_only_folder_changes_no_file(tmp_path, versions, monkeypatch):
    # Permissions do not bind root, who runs the tests in CI.
    monkeypatch.setattr(os, "access", lambda path, _: path.name != "include")
    with pytest.raises(bindsmith.BindsmithError, match="Permission denied"):
        bindsmith.generate(EVERYTHING, name="shapes", out=tmp_path / "out")
    assert tree(tmp_path / "out") == versions[0]


@pytest.mark.parametrize("languages", ["c", "rust,c,python"])
def test_workers_give_the_same_bytes(tmp_path, monkeypatch, languages):
    source = write_api(
        tmp_path, "modules: {A: {opaque: {X: }}, B: {aliases: {Y: longdouble}}}"
    )
    alone = bindsmith.generate(source, lang=languages, out=tmp_path / "a")
    monkeypatch.setattr(rendering, "LARGE", 0)
    monkeypatch.setattr(rendering, "core_count", lambda: 3)
    shared = bindsmith.generate(source, lang=languages, out=tmp_path / "b")
    assert tree(tmp_path / "a") == tree(tmp_path / "b")
    assert alone.skipped == shared.skipped


def test_an_error_in_a_worker_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(rendering, "LARGE", 0)
    monkeypatch.setattr(rendering, "core_count", lambda: 2)
    (tmp_path / "c").mkdir()
    (tmp_path / "c/header.h.j2").write_text("{{ absent }}")
    with pytest.raises(bindsmith.BindsmithError, match=r"header\.h\.j2:1:1"):
        bindsmith.generate(SHAPES, templates=tmp_path, out=tmp_path / "out")


@pytest.mark.slow
def test_progress_shows_on_a_terminal_only(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    arguments = "-m", "bindsmith", "generate", SHAPES, "--lang", "c", "--out"
    screen, terminal = pty.openpty()
    start(*arguments, tmp_path / "a", stderr=terminal).wait()
    assert b"checking 8 items" in os.read(screen, 4096)
    os.close(screen), os.close(terminal)
    piped = start(*arguments, tmp_path / "b", stderr=subprocess.PIPE)
    assert piped.communicate()[1] == b""
