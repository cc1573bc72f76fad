"""Compiled calls: right, the same as their wrappers, and free of leaks, with each compiler."""

import shutil
import sys

import pytest

from tests import toolchains
from tests.extension.building import INCLUDE, STRICT, build_extension
from tests.objects.support import SANITIZE, run_sanitized_python
from tests.support import ROOT
from tests.toolchains import cross, run
from tests.toolchains.wheels import newest_python, wheel_tools

pytestmark = pytest.mark.slow
HERE = ROOT / "tests/extension"
PROGRAM = HERE / "use_kinds.py"


@pytest.fixture(scope="module")
def generated(workshop):
    return workshop.generate(HERE / "kinds.yaml", "kinds", python_extension=True)


@pytest.fixture
def root(generated, tmp_path):
    return shutil.copytree(generated, tmp_path / "python")


@pytest.fixture(scope="module")
def library(workshop):
    return workshop.compile(HERE / "kinds.c")


def says(root, library, *words):
    env = {"PYTHONPATH": root, "KINDS_LIBRARY": library}
    return run([sys.executable, "-B", *words], env=env)


def test_under_the_sanitizers(workshop, root):
    build_extension(root / "kinds", SANITIZE)
    library = workshop.compile(HERE / "kinds.c", SANITIZE)
    result = run_sanitized_python(root, "KINDS_LIBRARY", library, PROGRAM)
    assert (result.stdout, result.stderr) == ("ok\n", "")


#: Runs a program as on an interpreter whose ctypes objects are laid out otherwise.
BY_BUFFER = """
import runpy, sys
from kinds._runtime.compiled import _ctypes_samples, _load
extension, samples = _load()[0], _ctypes_samples()
assert extension.try_ctypes(*samples)
for other in object(), bytearray(8), b"its address is in no field":
    assert not extension.try_ctypes(*samples, other)
runpy.run_path(sys.argv[1])
"""


def test_pip_builds_it_and_the_newest_python_runs_it(root, library, tmp_path):
    pip = wheel_tools() / "pip"
    run([pip, "install", "--no-build-isolation", "--target", tmp_path / "site", root])
    env = {"PYTHONPATH": tmp_path / "site", "KINDS_LIBRARY": library}
    for python in sys.executable, newest_python():
        for words in [PROGRAM], ["-c", BY_BUFFER, PROGRAM]:
            assert run([python, "-B", "-W", "error", *words], env=env).stdout == "ok\n"


def test_clang_finds_nothing_to_warn_of(generated):
    source = generated / "kinds/_extension.c"
    assert not run(
        [toolchains.clang(), *STRICT, "-fsyntax-only", INCLUDE, source]
    ).stderr


def test_on_windows(root, tmp_path):
    python, mingw = toolchains.windows_python(), toolchains.mingw_gcc()
    source, built = root / "kinds/_extension.c", root / "kinds/_extension.pyd"
    include, dll = f"-I{python.parent}/include", python.parent / "python3.dll"
    run(
        [
            mingw,
            *STRICT,
            "-O1",
            "-shared",
            "-DMS_WIN64",
            include,
            source,
            dll,
            "-o",
            built,
        ]
    )
    run([mingw, "-w", "-shared", HERE / "kinds.c", "-o", tmp_path / "kinds.dll"])
    env = {"PYTHONPATH": [root], "KINDS_LIBRARY": [tmp_path / "kinds.dll"]}
    assert toolchains.run_wine(python, "-B", PROGRAM, env=env).split() == ["ok"]


@pytest.mark.parametrize(
    "triple", ["i686-unknown-linux-gnu", "s390x-unknown-linux-gnu"]
)
def test_on_other_processors(root, tmp_path, triple):
    shared = [cross.cross_gcc(triple), "-shared", "-fPIC"]
    source, built = root / "kinds/_extension.c", root / "kinds/_extension.abi3.so"
    run([*shared, *STRICT, *cross.foreign_python_headers(triple), source, "-o", built])
    run([*shared, "-w", HERE / "kinds.c", "-o", tmp_path / "libkinds.so"])
    env = {"PYTHONPATH": root, "KINDS_LIBRARY": tmp_path / "libkinds.so"}
    command = [*cross.foreign_python(triple), "-W", "error", PROGRAM]
    assert run(command, env=env).stdout == "ok\n"


UNBUILT = """
import kinds
print(kinds.is_compiled(kinds.subtract), kinds.subtract(3, 1))
try:
    kinds.tight_bump(kinds.Tight(), 1)
except kinds.LoadError as error:
    print(error)
"""


def test_a_package_that_is_not_built_says_so(root, library):
    result = says(root, library, "-c", UNBUILT)
    reason = "the extension of kinds is not built"
    assert result.stdout == f"False 2\nctypes cannot call tight_bump, and {reason}\n"
    assert result.stderr.count(f"RuntimeWarning: {reason}") == 1


def test_an_extension_of_an_earlier_run_is_not_used(workshop, root, library):
    build_extension(root / "kinds")
    text = (HERE / "kinds.yaml").read_text().replace("[n: i8]", "[n: i16]")
    later = type(workshop)(root.parent, None).generate(
        text, "kinds", python_extension=True
    )
    shutil.copy(root / "kinds/_extension.abi3.so", later / "kinds")
    result = says(later, library, "-c", UNBUILT)
    assert result.stdout.startswith("False 2\n") and "another version" in result.stderr

    program = (
        "import kinds; assert kinds.is_compiled(kinds.subtract); kinds.subtract(1, 2)"
    )
    with pytest.raises(toolchains.CommandFailed, match="LoadError: subtract needs"):
        says(root, root / "absent.so", "-c", program)


def test_the_list_of_calls(generated):
    lines = (generated / "compiled_calls.txt").read_text().splitlines()
    assert {
        "IAdder.Add: compiled",
        "box_free: ctypes, as it is a destructor",
        "set_hook: ctypes, as it takes a callback",
    } <= set(lines)


def test_it_passes_mypy(workshop, generated):
    (generated / "wrong.py").write_text("import kinds\nkinds.Box.new(1).get('1')\n")
    (complaint,) = workshop.mypy(generated, "kinds", "wrong.py")
    assert complaint.startswith("wrong.py:2: error: Argument 1")
