"""The GitHub workflow is valid, and what it runs on other systems passes where tests can run it."""

import re
import sys

import pytest

from tests.commands.test_on_windows import dependencies
from tests.support import ROOT
from tests.toolchains import cargo, conda, run, run_wine, windows_python
from tests.toolchains.wheels import windows_gcc

pytestmark = pytest.mark.slow

WORKFLOW = ROOT / ".github/workflows/ci.yml"
SMOKE = ROOT / ".ci/smoke.py"


def test_actionlint(tmp_path):
    programs = conda("actionlint", "actionlint", "shellcheck") / "bin"
    command = [programs / "actionlint", "-shellcheck", programs / "shellcheck"]
    run([*command, *WORKFLOW.parent.iterdir()])
    wrong = WORKFLOW.read_text().replace('"$GITHUB_WORKSPACE"', "$GITHUB_WORKSPACE")
    (tmp_path / "ci.yml").write_text(wrong.replace("matrix.os", "matrix.system"))
    found = run([*command, tmp_path / "ci.yml"], check=False).stdout
    assert "[expression]" in found and "[shellcheck]" in found


def passed(output):
    return re.findall(r"^(\w+): ok", output, re.M)


def test_the_smoke_test_on_linux():
    cargo()
    env = {"PYTHONPATH": ROOT / "codegen", "CARGO_NET_OFFLINE": "true"}
    done = run([sys.executable, SMOKE, "c", "python", "rust"], env=env)
    assert passed(done.stdout) == ["c", "python", "rust"]


def test_the_smoke_test_under_wine():
    """Wine has no cargo."""
    env = {"PYTHONPATH": [ROOT / "codegen", dependencies()]}
    env |= {"WINEPATH": windows_gcc().parent, "PYTHONDONTWRITEBYTECODE": "1"}
    output = run_wine(windows_python(), SMOKE, "c", "python", env=env)
    assert passed(output) == ["c", "python"]
