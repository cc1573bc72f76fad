"""Bindsmith itself, run by Windows' Python under Wine, from a checkout with CRLF line ends."""

import json
import re
import shutil
import sys
import tomllib

import pytest

import bindsmith
from tests.docs.test_manual import BLOCK
from tests.support import ROOT, tree
from tests.toolchains import cached, mingw_gcc, run, run_wine, windows_python
from tests.toolchains.cache import install

pytestmark = pytest.mark.slow

WINDOWS = "x86_64-pc-windows-msvc"
#: Runs in Wine, and prints what each step gave.
STEPS = r"""
import json, os, pathlib, stat, subprocess, sys
from tempfile import TemporaryFile
from bindsmith.commands.folder_lock import folder_lock

PROGRAM = [sys.executable, "-m", "bindsmith"]
results = {}

def step(name, *arguments):
    # Wine's own processes would keep a pipe open.
    with TemporaryFile() as out, TemporaryFile() as err:
        results[name] = [subprocess.call([*PROGRAM, *arguments], stdout=out, stderr=err)]
        for file in (out, err):
            file.seek(0)
            results[name].append(file.read().decode())

step("generate", "generate")
step("check", "generate", "--check")
os.environ["TALLY_LIBRARY"] = os.path.abspath("tally.dll")
sys.path.append("bindings/python")
sys.dont_write_bytecode = True
import tally
results["call"] = tally.tally_range([3, -1, 8]).high
step("import", "import", "tally.h", "--out", "released.yaml")
step("patterns", "import", "tal*.h", "--only", "tally*", "--out", "some.yaml")
header = pathlib.Path("tally.h")
header.write_text(header.read_text().replace("int low, high", "long long low, high"))
step("diff", "diff", "released.yaml", "tally.h")
step("show", "show", "größe/api.yaml", "Size")
step("error", "show", "größe/api.yaml", "大")

step("first", "generate", "directml.yaml", "--lang", "rust,c,python", "--out", "out")
edited = pathlib.Path("out/c/include/directml.h")
edited.write_text("edited")
edited.chmod(stat.S_IREAD)
with folder_lock(pathlib.Path("OUT/C")):
    waiting = subprocess.Popen(
        [*PROGRAM, "generate", "größe/api.yaml", "--lang", "c", "--out", "locked"],
        stdout=subprocess.DEVNULL,
    )
    unlocked = waiting.wait()
    waiting = subprocess.Popen(
        [*PROGRAM, "generate", "directml.yaml", "--lang", "c", "--out", "out", "--force"],
        stdout=subprocess.DEVNULL,
    )
    # That run has rendered its files, and is at the lock, once it stops using the processor.
    import ctypes, time
    def processor_time():
        times = [ctypes.c_uint64() for _ in range(4)]
        ctypes.windll.kernel32.GetProcessTimes(waiting._handle, *map(ctypes.byref, times))
        return times[2].value + times[3].value
    before = None
    while before != (before := processor_time()):
        time.sleep(1)
    while_locked = edited.read_text()
results["lock"] = [unlocked, while_locked, waiting.wait()]
print(json.dumps(results))
"""


def dependencies():
    """Bindsmith's dependencies, as pip installs them on Windows."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = settings["tool"]["hatch"]["metadata"]["hooks"]["custom"]["dependencies"]
    wanted += re.findall(r"libclang-ng==[\d.]+", (ROOT / "hatch_build.py").read_text())
    # pip evaluates markers for this machine, and so misses what click needs there.
    wanted.append("colorama")

    def fetch(folder):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
        pip += ["--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:"]
        install("Bindsmith's dependencies for Windows", [*pip, *wanted])

    return cached("windows-dependencies", fetch, wanted)


def write_tutorial(folder):
    for name, _, text in BLOCK.findall((ROOT / "docs/tutorial.md").read_text()):
        if name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, newline="\r\n")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("work in progress")


@pytest.fixture(scope="module")
def results(folder, tmp_path_factory):
    checkout = tmp_path_factory.mktemp("checkout")
    for part in ("codegen", "templates"):
        for name, content in tree(ROOT / part).items():
            if "__pycache__" not in name:
                (path := checkout / part / name).parent.mkdir(
                    parents=True, exist_ok=True
                )
                path.write_bytes(content.replace(b"\n", b"\r\n"))
    write_tutorial(folder)
    run([mingw_gcc(), "-shared", "tally.c", "-o", "tally.dll"], cwd=folder)
    shutil.copy(ROOT / "metadata/directml.yaml", folder)
    (folder / "größe").mkdir()
    (folder / "größe/api.yaml").write_text(
        "format: 1\nstructs: {Size: {doc: Größe → 大, fields: [x: i32]}}\n", "utf-8"
    )
    (folder / "steps.py").write_text(STEPS, "utf-8")
    env = {
        "PYTHONPATH": [checkout / "codegen", dependencies()],
        "BINDSMITH_CACHE": checkout / "cache",
        "PYTHONUTF8": "0",
    }
    output = run_wine(windows_python(), "steps.py", env=env, cwd=folder)
    return json.loads(output)


def test_the_tutorial(results, folder, tmp_path):
    for step in ("generate", "check", "import"):
        assert results[step][::2] == [0, ""], results[step]
    assert results["call"] == 8
    status, report, _ = results["diff"]
    assert status == 1 and "Range.low" in report
    write_tutorial(tmp_path)
    bindsmith.generate(config=tmp_path / "bindsmith.yaml", target=WINDOWS)
    assert tree(folder / "bindings") == tree(tmp_path / "bindings")
    bindsmith.import_api(tmp_path / "tally.h", out=tmp_path / "a.yaml", target=WINDOWS)
    assert (folder / "released.yaml").read_bytes() == (tmp_path / "a.yaml").read_bytes()


def test_wildcards_match_files_but_only_matches_items(results, folder):
    assert results["patterns"][0] == 0, results["patterns"]
    text = (folder / "some.yaml").read_text()
    assert "tally_version" in text and "TALLY_LIMIT" not in text


def test_output_to_a_file_is_utf8(results):
    assert "Größe → 大" in results["show"][1]
    assert results["error"][0] == 2 and "`大`" in results["error"][2]


def test_a_run_waits_for_the_folder_and_replaces_a_read_only_file(results):
    assert results["lock"] == [0, "edited", 0]


def test_the_output_is_the_same_as_on_linux(results, folder, tmp_path):
    assert results["first"][0] == 0, results["first"]
    bindsmith.generate(folder / "directml.yaml", out=tmp_path)
    assert tree(folder / "out") == tree(tmp_path)
