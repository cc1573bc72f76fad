"""Real libraries, called with generated bindings alone."""

import json
import sys
from pathlib import Path

import pytest

import bindsmith
from tests import com_libraries, toolchains

PROGRAMS = Path(__file__).parent / "programs"
WINDOWS_MODULES = (
    *("Foundation", "Globalization", "Storage.FileSystem"),
    *("System.Com", "System.Com.StructuredStorage", "System.Registry"),
)

pytestmark = pytest.mark.slow


def run(workshop, name, job, program, *arguments, env):
    options = {key: value for key, value in job.items() if key != "inputs"}
    root = workshop.generate(job["inputs"][0], name, **options)
    command = [sys.executable, "-B", PROGRAMS / program, *arguments]
    result = toolchains.run(command, env={"PYTHONPATH": str(root), **env})
    assert "Traceback" not in result.stderr
    return result.stdout.splitlines()


def test_7zip_lists_and_extracts_through_our_callbacks(workshop, tmp_path):
    arguments = com_libraries.make_archive(tmp_path), tmp_path / "out"
    env = {"SEVENZIP_LIBRARY": str(com_libraries.sevenzip_library()), "PYTHONUTF8": "1"}
    *listing, results, alive = run(
        workshop, "sevenzip", com_libraries.SEVENZIP, "extract.py", *arguments, env=env
    )
    files = com_libraries.ARCHIVED
    assert sorted(listing) == [f"{name} {len(data)}" for name, data in files.items()]
    assert {name: (tmp_path / "out" / name).read_bytes() for name in files} == files
    assert (results, alive) == ("kOK kOK kOK", "0 alive")


def test_vkd3d_copies_a_buffer(workshop):
    text, env = "there and back again", com_libraries.vkd3d_env()
    lines = run(workshop, "vkd3d", com_libraries.VKD3D, "copy_buffer.py", text, env=env)
    assert lines == [text, "0 0 0 0 0 0 0"]


def test_python_objects_return_structs_on_windows(workshop, tmp_path):
    com = toolchains.ROOT / "tests/com"
    roots = []
    for convention in "target", "platform":
        (overlay := tmp_path / "com.yaml").write_text(f"format: 1\ncom: {convention}")
        roots.append(tmp_path / convention / "python")
        bindsmith.generate(
            com / "canvas.yaml", overlay=overlay, lang="python", out=roots[-1].parent
        )
    program = """import runpy, sys
for root in sys.argv[2:]:
    sys.path.insert(0, root)
    peer = runpy.run_path(sys.argv[1])
    peer["check"](peer["create"](640))
    print(sys.modules["shapes._runtime.settings"].COM)
    for name in [name for name in sys.modules if name.startswith("shapes")]:
        del sys.modules[name]
"""
    python, peer = toolchains.windows_python(), com / "python/peer.py"
    output = toolchains.run_wine(python, "-B", "-c", program, peer, *roots)
    assert output.split() == ["target", "platform"]


def test_files_callbacks_the_registry_and_streams_on_windows(workshop, tmp_path):
    root = workshop.generate(toolchains.win32json(), "win32", only=WINDOWS_MODULES)
    path = tmp_path / "grün.txt"
    output = toolchains.run_wine(
        toolchains.windows_python(),
        PROGRAMS / "windows.py",
        path,
        env={"PYTHONPATH": [root]},
    )
    assert path.read_bytes() == b"written by Python"
    assert json.loads(output) == {
        "written": 17,
        "read": "written by Python",
        "last error": [2, 2],
        "callback": True,
        "registry": [[0, 0, 0, 0], "REG_BINARY", [1, 2, 3]],
        "copied": [10_000, True],
        "refused": "STG_E_MEDIUMFULL",
        "left": [False, 0],
    }
