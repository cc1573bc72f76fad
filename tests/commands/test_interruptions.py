"""Whatever stops a run, every file is whole, and the user's are still there."""

import os
import pty
import signal
from contextlib import suppress

import pytest

import bindsmith
from bindsmith.commands import rendering
from bindsmith.commands.manifest import MANIFEST
from tests.commands.children import ending, start
from tests.support import EVERYTHING, SHAPES, tree, write_api

# Two languages with three workers each, so that workers have workers.
MANY_CORES = """
from bindsmith.commands import rendering
rendering.LARGE, rendering.core_count, first = 0, lambda: 6, os.getpid()
"""
BUSY_WORKERS = """
import time
render = rendering.Renderer.render
def stall(*arguments):
    if os.getpid() != first:
        os.write(1, b"%d\\n" % os.getpid())
        time.sleep(600)
    return render(*arguments)
rendering.Renderer.render = stall
"""


def signal_at(event, turn, number, subject=".bindsmith-*.tmp"):
    """A prelude that sends the run a signal at that turn of an audited event."""
    return f"""
        import fnmatch, itertools, sys
        turns = itertools.count(1)
        def hook(name, arguments):
            if name == {event!r} and fnmatch.fnmatch(str(arguments[0]), "*{subject}"):
                if next(turns) == {turn}:
                    os.kill(os.getpid(), {int(number)})
        sys.addaudithook(hook)
    """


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
    process = start(*arguments, prelude=signal_at(event, 4, number))
    assert ending(process) == (130 if number == signal.SIGINT else -number, "")
    for name, content in tree(tmp_path / "out").items():
        is_staged = name.endswith(".tmp") and number == signal.SIGKILL
        is_whole = content in (old.get(name), new.get(name))
        assert is_staged or is_whole or name.endswith(MANIFEST), name
    bindsmith.generate(EVERYTHING, name="shapes", out=tmp_path / "out")
    assert tree(tmp_path / "out") == new


@pytest.mark.slow
@pytest.mark.parametrize("turns", [[1], [2], [3], [6], [6, 4]], ids=str)
def test_killed_runs_leave_no_orphans(tmp_path, turns):
    """Each killed run writes another package. Then the first is generated again."""
    bindsmith.generate(SHAPES, lang="python", out=tmp_path)
    before = sorted(tmp_path.rglob("*")), tree(tmp_path)
    for turn in turns:
        command = "generate", SHAPES, "--lang=python", f"--name=n{turn}", "--out"
        prelude = signal_at("os.rename", turn, signal.SIGKILL)
        assert ending(start(*command, tmp_path, prelude=prelude))[0] == -signal.SIGKILL
    assert bindsmith.generate(SHAPES, lang="python", out=tmp_path, check=True).changed
    assert bindsmith.generate(SHAPES, lang="python", out=tmp_path).warnings == ()
    assert (sorted(tmp_path.rglob("*")), tree(tmp_path)) == before


@pytest.mark.slow
def test_what_a_killed_run_wrote_does_not_count_as_edited(tmp_path, versions):
    arguments = "generate", EVERYTHING, "--name", "shapes", "--out", tmp_path / "out"
    ending(start(*arguments, prelude=signal_at("os.rename", 6, signal.SIGKILL)))
    bindsmith.generate(SHAPES, out=tmp_path / "out")
    assert tree(tmp_path / "out") == versions[0]


@pytest.mark.slow
def test_runs_at_once_leave_one_whole_package(tmp_path, versions):
    options = "--name", "shapes", "--out", tmp_path / "out"
    runs = [start("generate", source, *options) for source in (SHAPES, EVERYTHING) * 2]
    assert [ending(process)[0] for process in runs] == [0] * 4
    assert tree(tmp_path / "out") in versions


@pytest.mark.slow
def test_a_killed_import_keeps_the_old_file_and_the_next_sweeps_up(tmp_path):
    bindsmith.import_api(EVERYTHING, out=(out := tmp_path / "api.yaml"))
    old = out.read_text()
    prelude = signal_at("os.rename", 1, signal.SIGKILL)
    ending(start("import", SHAPES, "--out", out, prelude=prelude))
    assert (len(tree(tmp_path)), out.read_text()) == (2, old)
    bindsmith.import_api(SHAPES, out=out)
    assert list(tree(tmp_path)) == ["api.yaml"]


@pytest.mark.slow
@pytest.mark.parametrize("module", ["click", "model.diagnostics"])
def test_ctrl_c_while_starting(module):
    prelude = signal_at("import", 1, signal.SIGINT, module)
    assert ending(start("show", SHAPES, "Path", prelude=prelude)) == (130, "")


@pytest.fixture
def with_workers(tmp_path):
    """Starts a run as a process group of its own, as a shell does."""
    text = "modules: {A: {opaque: {X: }}, B: {opaque: {Y: }}, C: {opaque: {Z: }}}"
    command = "generate", write_api(tmp_path, text), "--lang", "rust,python"
    started = []

    def begin(prelude):
        options = {"prelude": MANY_CORES + prelude, "process_group": 0}
        started.append(start(*command, "--out", tmp_path / "out", **options))
        return started[-1]

    yield begin
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.killpg, signal.SIGINT, 130),
        (os.kill, signal.SIGINT, 130),
        (os.kill, signal.SIGTERM, -signal.SIGTERM),
        (os.kill, signal.SIGKILL, -signal.SIGKILL),
    ],
)
def test_busy_workers_end_with_the_run(with_workers, send, number, status):
    process = with_workers(BUSY_WORKERS)
    assert len({int(process.stdout.readline()) for _ in range(6)}) == 6
    send(process.pid, number)
    assert ending(process) == (status, "")


@pytest.mark.slow
def test_ctrl_c_while_a_worker_starts(with_workers):
    prelude = "os.register_at_fork(after_in_child=lambda: os.killpg(0, signal.SIGINT))"
    assert ending(with_workers(prelude)) == (130, "")


@pytest.mark.slow
def test_a_killed_worker_is_an_error(with_workers):
    prelude = BUSY_WORKERS.replace("time.sleep(600)", "os.kill(os.getpid(), 9)")
    status, errors = ending(with_workers(prelude))
    assert (status, errors.split("\n")[0]) == (2, "error: a worker process ended early")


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
    arguments = "generate", SHAPES, "--lang", "c", "--out"
    screen, terminal = pty.openpty()
    ending(start(*arguments, tmp_path / "a", stderr=terminal))
    assert b"checking 8 items" in os.read(screen, 4096)
    os.close(screen), os.close(terminal)
    assert ending(start(*arguments, tmp_path / "b")) == (0, "")
