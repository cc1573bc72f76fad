"""Running commands, the cache, skips, and the tools for this machine."""

import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.toolchains import (
    ROOT,
    CommandFailed,
    Unavailable,
    abidiff,
    cabal,
    cache,
    cached,
    clang,
    clangxx,
    conda,
    gcc,
    gxx,
    run,
    shared_data,
    spirv_tool,
)

SKIPPING_TESTS = """
import pytest
from tests.toolchains import shared_data

@pytest.fixture(scope="module")
def data():
    return shared_data("no-such-data")

def test_in_the_body():
    shared_data("no-such-data")

def test_in_a_fixture(data): ...

@pytest.mark.skip(reason="marked")
def test_marked(): ...

@pytest.mark.xfail
def test_expected_failure():
    assert False

def test_that_runs(): ...
"""


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path / "cache")


def test_run_adds_to_the_environment_and_gives_no_input(monkeypatch, tmp_path):
    monkeypatch.setenv("OLD", "old")
    script = 'cat; echo "$OLD $NEW"; pwd -P'
    result = run(["sh", "-c", script], cwd=tmp_path, env={"NEW": "new"})
    assert result.stdout == f"old new\n{tmp_path}\n"


def test_a_failed_command_shows_its_output():
    command = ["sh", "-c", "expr 40 + 2; expr 40 + 3 >&2; exit 7"]
    with pytest.raises(CommandFailed, match=r"(?s)status 7.*42.*43"):
        run(command)
    assert run(command, check=False).returncode == 7


@pytest.mark.slow
def test_the_time_limit_ends_children_too(tmp_path):
    script = "expr 40 + 2; (sleep 1; touch survived) & wait"
    with pytest.raises(CommandFailed, match=r"(?s)stopped after 0.5 s.*42"):
        run(["sh", "-c", script], cwd=tmp_path, timeout=0.5, check=False)
    run(["sleep", "1"])
    assert not (tmp_path / "survived").exists()


def test_an_interrupted_install_starts_again(empty_cache):
    def interrupted(folder):
        (folder / "half").mkdir(parents=True)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("tool", interrupted)
    folder = cached("tool", lambda folder: (folder / "whole").mkdir(parents=True))
    assert [entry.name for entry in folder.glob("[!.]*")] == ["whole"]
    assert cached("tool", interrupted) == folder
    assert cached("tool", lambda folder: folder.mkdir(), "another recipe") != folder


@pytest.mark.slow
def test_processes_share_one_install(tmp_path):
    script = """
import time
from tests.toolchains import cached
def fill(folder):
    folder.mkdir()
    print("installing")
    time.sleep(1)
    (folder / "content").write_text("whole")
print((cached("tool", fill) / "content").read_text())
"""

    def use(_):
        env = {"BINDSMITH_TEST_CACHE": tmp_path}
        return run([sys.executable, "-c", script], cwd=ROOT, env=env).stdout

    with ThreadPoolExecutor(3) as pool:
        outputs = sorted(pool.map(use, range(3)))
    assert outputs == ["installing\nwhole\n", "whole\n", "whole\n"]


def test_what_cannot_be_had_gives_its_reason(empty_cache, monkeypatch, tmp_path):
    with pytest.raises(Unavailable, match=r"(?s)cannot install widget.*42"):
        cache.install("widget", ["sh", "-c", "expr 40 + 2; exit 1"])
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Unavailable, match="no micromamba on PATH to install zlib"):
        conda("zlib", "zlib")
    monkeypatch.setenv("BINDSMITH_TEST_DATA", str(tmp_path))
    (tmp_path / "present").touch()
    assert shared_data("present") == tmp_path / "present"
    with pytest.raises(Unavailable, match="missing is absent"):
        shared_data("missing")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ci", "status", "summary"),
    [
        ("", 0, "1 passed, 4 skipped, 1 xfailed in"),
        ("true", 1, "1 failed, 1 passed, 1 xfailed, 3 errors in"),
    ],
)
def test_a_skip_fails_only_in_ci(tmp_path, ci, status, summary):
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_each.py").write_text(SKIPPING_TESTS)
    (tmp_path / "test_module.py").write_text(
        "from tests.toolchains import shared_data\nshared_data('no-such-data')"
    )
    command = [sys.executable, "-m", "pytest", "-n1", "-ra"]
    env = {"CI": ci, "PYTHONPATH": ROOT, "BINDSMITH_TEST_DATA": tmp_path}
    result = run(command, cwd=tmp_path, env=env, check=False)
    assert summary in result.stdout
    assert "no-such-data is absent" in result.stdout
    assert result.returncode == status


@pytest.mark.slow
def test_without_the_data_folder_only_its_tests_may_skip_in_ci(tmp_path):
    clone = tmp_path / "clone"
    shutil.copytree(ROOT / "tests/toolchains", clone / "tests/toolchains")
    shutil.copy(ROOT / "tests/conftest.py", clone / "tests")
    shutil.copy(ROOT / "pyproject.toml", clone)
    (clone / "tests/test_each.py").write_text(SKIPPING_TESTS)
    command = [sys.executable, "-m", "pytest", "-n1"]
    env = {"CI": "true", "BINDSMITH_TEST_DATA": "", "COLUMNS": "200"}
    output = run(command, cwd=clone, env=env, check=False).stdout
    assert "1 passed, 2 skipped, 1 xfailed, 1 error in" in output
    assert "ERROR tests/test_each.py::test_marked" in output
    for name in ("test_in_the_body", "test_in_a_fixture"):
        assert re.search(f"SKIPPED tests/test_each.py::{name} .*no-such-data", output)


@pytest.mark.slow
@pytest.mark.parametrize("compiler", [gcc, gxx, clang, clangxx])
def test_compilers_have_address_sanitizer(compiler, tmp_path):
    source = "int main(int n, char **v) { int a[1] = {0}; int *p = a; return p[n]; }"
    (tmp_path / "main.c").write_text(source)
    run([compiler(), "-fsanitize=address", "main.c", "-o", "main"], cwd=tmp_path)
    assert "stack-buffer-overflow" in run([tmp_path / "main"], check=False).stderr


@pytest.mark.slow
def test_cabal_builds_on_base_alone(tmp_path):
    (tmp_path / "Main.hs").write_text("main = print (6 * 7)")
    (tmp_path / "answer.cabal").write_text(
        "cabal-version: 2.4\nname: answer\nversion: 0\nexecutable answer\n"
        "  main-is: Main.hs\n  build-depends: base\n  default-language: Haskell2010\n"
    )
    assert run([cabal(), "run", "-v0", "--offline"], cwd=tmp_path).stdout == "42\n"


@pytest.mark.slow
def test_spirv_tools_compile_a_shader(tmp_path):
    (tmp_path / "a.comp").write_text("#version 450\nvoid main() {}")
    run([spirv_tool("glslangValidator"), "-V", "a.comp", "-o", "a.spv"], cwd=tmp_path)
    text = run([spirv_tool("spirv-dis"), tmp_path / "a.spv"]).stdout
    assert "OpEntryPoint GLCompute" in text


@pytest.mark.slow
def test_abidiff_sees_a_changed_result(tmp_path):
    for result in ("int", "double"):
        (tmp_path / "a.c").write_text(f"{result} f(void) {{ return 0; }}")
        run([gcc(), "-g", "-shared", "a.c", "-o", f"{result}.so"], cwd=tmp_path)
    report = run([abidiff(), "int.so", "double.so"], cwd=tmp_path, check=False).stdout
    assert "return type changed" in report
