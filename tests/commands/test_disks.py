"""Writes that the kernel really refuses, outright or half way."""

import pytest

import bindsmith
from benchmarks.made_up_winmd import write_winmd
from tests.commands.children import ending, start
from tests.support import EVERYTHING, SHAPES, tree

pytestmark = pytest.mark.slow

# Permissions bind even root once it has given up its capabilities.
BOUND_BY_PERMISSIONS = """
import ctypes
if os.geteuid() == 0:
    version_3, none = (ctypes.c_uint32 * 2)(0x20080522, 0), bytes(24)
    assert ctypes.CDLL(None).capset(version_3, none) == 0
"""


def room_for(size):
    """As on a full disk, a write stops part of the way and then fails."""
    return (
        f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    )


def listing(folder):
    return sorted(folder.rglob("*")), tree(folder)


@pytest.fixture
def hindered(tmp_path):
    """Runs with an empty cache and an empty temporary folder."""
    env = {"BINDSMITH_CACHE": tmp_path / "cache", "TMPDIR": tmp_path / "tmp"}
    for folder in env.values():
        folder.mkdir()
    return lambda prelude, *words: ending(start(*words, prelude=prelude, env=env))


@pytest.fixture
def out(tmp_path):
    bindsmith.generate(SHAPES, lang="c,rust", out=tmp_path / "out")
    bindsmith.import_api(SHAPES, out=tmp_path / "out/api.yaml")
    (tmp_path / "out/c/mine.txt").write_text("mine")
    return tmp_path / "out"


def test_generate_on_a_full_disk(hindered, out):
    before = listing(out)
    command = "generate", EVERYTHING, "--name", "shapes", "--lang", "rust,c", "--out"
    for folder in (out, out / "new/deeper"):
        status, errors = hindered(room_for(4000), *command, folder)
        assert errors.endswith(": cannot be written: File too large\n"), errors
        assert (status, listing(out)) == (2, before)


@pytest.mark.parametrize("folder", ["c", "c/include", "."])
def test_generate_into_a_read_only_folder(hindered, out, folder):
    """In `.`, it is the third language that cannot be added."""
    (out / folder).chmod(0o555)
    before = listing(out)
    command = "generate", EVERYTHING, "--name", "shapes", "--out", out
    status, errors = hindered(BOUND_BY_PERMISSIONS, *command)
    assert errors.endswith(": cannot be written: Permission denied\n"), errors
    assert (status, listing(out)) == (2, before)


def test_a_read_only_folder_that_is_up_to_date_is_fine(hindered, out):
    (out / "c/.bindsmith-1-0.tmp").write_text("left by a killed run")
    (out / "c").chmod(0o555)
    command = "generate", SHAPES, "--lang", "c", "--out", out
    assert hindered(BOUND_BY_PERMISSIONS, *command) == (0, "")


@pytest.mark.parametrize("name", ["api.yaml", "new/api.json"])
def test_import(hindered, out, name):
    before = listing(out)
    command = "import", EVERYTHING, "--out", out / name
    status, errors = hindered(room_for(1000), *command)
    assert errors == f"{out / name}: cannot be written: File too large\n"
    assert (status, listing(out)) == (2, before)
    out.chmod(0o555)
    status, errors = hindered(BOUND_BY_PERMISSIONS, *command)
    assert errors.endswith(": cannot be written: Permission denied\n"), errors
    assert (status, listing(out)) == (2, before)


@pytest.mark.parametrize(
    "prelude",
    [room_for(0), room_for(200), BOUND_BY_PERMISSIONS],
    ids=["full", "nearly full", "read-only"],
)
def test_caches_that_cannot_be_written_are_done_without(hindered, tmp_path, prelude):
    """This run would keep its compiled templates and its notes."""
    command = "generate", write_winmd(tmp_path, 3), "--lang", "c", "--out", tmp_path
    bindsmith.generate(command[1], lang="c", out=tmp_path)
    for name in ("cache", "tmp") if prelude == BOUND_BY_PERMISSIONS else ():
        (tmp_path / name).chmod(0o555)
    before = tree(tmp_path)
    assert hindered(prelude, *command) == (0, "")
    assert tree(tmp_path) == before
    for name in ("cache", "tmp"):
        (tmp_path / name).chmod(0o755)
    assert hindered("", *command) == (0, "")
    kept = {name.rpartition("/")[0][:11] for name in tree(tmp_path).keys() - before}
    assert kept == {"cache/runs", "tmp/_jinja2"}


def test_the_made_up_winmd_says_what_it_is_meant_to(tmp_path):
    shown = bindsmith.show(write_winmd(tmp_path, 102), "S101")
    assert "- e: E101\n" in shown and "- up: S100*\n" in shown
    assert shown.endswith("used by: f101\n")


def test_no_room_for_the_report_is_no_finding(tmp_path):
    command = "diff", SHAPES, EVERYTHING
    with (tmp_path / "report").open("w") as report:
        process = start(
            *command, prelude=room_for(100), stdout=report, env={"PYTHONUNBUFFERED": ""}
        )
    assert ending(process) == (2, "error: File too large\n")
