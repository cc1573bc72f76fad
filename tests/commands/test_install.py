"""Installed outside the checkout, Bindsmith generates the committed DirectML bindings."""

import shutil
import sys

import pytest

from tests.support import ROOT, tree
from tests.toolchains import run

pytestmark = pytest.mark.slow


def wheel(folder):
    run([sys.executable, "-m", "build", "--outdir", folder, ROOT])
    (built,) = folder.glob("*.whl")
    return built


def git_url(folder):
    """A repository of the work tree as it is, which may have no history of its own."""
    for name in ("codegen", "templates"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "all"]):
        run(["git", *command], cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_copy_generates_directml(tmp_path, source):
    programs, alone = tmp_path / "venv/bin", {"PYTHONPATH": ""}
    run([sys.executable, "-m", "venv", tmp_path / "venv"])
    run([programs / "pip", "install", source(tmp_path / "source")], env=alone)
    # The Win32 reader loads its data files when it is imported.
    run([programs / "python", "-c", "import bindsmith.readers.win32"], env=alone)
    shutil.copy(ROOT / "metadata/directml.yaml", tmp_path)
    run([programs / "bindsmith", "generate", "directml.yaml"], cwd=tmp_path, env=alone)
    generated = tree(tmp_path / "generated/directml")
    assert "c/include/directml.h" in generated
    for name, content in generated.items():
        assert content == (ROOT / "generated/directml" / name).read_bytes(), name
