"""BSTR, VARIANT and paths under Wine, with a count of what is leaked or freed twice."""

from pathlib import Path

import pytest

import bindsmith
from tests import toolchains
from tests.rust.crates import Crate
from tests.win32.inputs import INPUTS

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).with_name("programs")
USED = [
    *("IDispatch", "VarBstrFromI4", "VariantChangeType", "SysAllocString"),
    *("PROPVARIANT", "STATSTG", "GetFileAttributesW", "SetEnvironmentVariableW"),
    *("SafeArrayCreateVector", "SafeArrayGetDim"),
]


@pytest.fixture(scope="module")
def spy(tmp_path_factory):
    dll = tmp_path_factory.mktemp("spy") / "spy.dll"
    libraries = "-lole32", "-loleaut32", "-luuid"
    source = PROGRAMS / "spy.c"
    toolchains.run([toolchains.mingw_gcc(), "-shared", source, "-o", dll, *libraries])
    return dll


@pytest.mark.parametrize("kind", INPUTS)
def test_rust(kind, spy, tmp_path):
    crate = Crate(tmp_path, INPUTS[kind](), only=USED)
    user = crate.user((PROGRAMS / "automation.rs").read_text(), "std")
    program = toolchains.cargo_build_windows(user)
    output = toolchains.run_wine(program, dlls=[spy], env={"OANOCACHE": 1})
    assert output.split() == ["0"] * 4


@pytest.mark.parametrize("kind", INPUTS)
def test_python(kind, spy, tmp_path):
    source = INPUTS[kind]()
    bindsmith.generate(source, only=USED, lang="python", out=tmp_path, name="api")
    env = {"PYTHONPATH": [tmp_path / "python"], "OANOCACHE": 1}
    command = toolchains.windows_python(), PROGRAMS / "automation.py"
    assert toolchains.run_wine(*command, dlls=[spy], env=env).split() == ["0"] * 6
