"""Installing outside the checkout: with libclang-ng, without it, and beside `libclang`."""

import re
import shutil
import sys

import pytest

from tests.support import ROOT, tree
from tests.toolchains import apt, run

pytestmark = pytest.mark.slow


ALONE = {"PYTHONPATH": ""}
HAT = """
[functions.tick]
name = "tick"
arguments = []
[declaration]
code = "void tick(void);"
"""


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """What a release publishes. Both wheels are built from the source package."""
    folder = tmp_path_factory.mktemp("dist")
    run([sys.executable, "-m", "build", "--outdir", folder, ROOT])
    (source,) = folder.glob("*.tar.gz")
    # With this module, Python says that it takes no manylinux wheel, as on musl.
    (musl := tmp_path_factory.mktemp("musl")).joinpath("_manylinux.py").write_text(
        "def manylinux_compatible(*tag): return False"
    )
    pip = [sys.executable, "-m", "pip"]
    run([*pip, "install", "--target", musl, "hatchling"])
    options = ["--no-deps", "--no-build-isolation", "--no-cache-dir"]
    run([*pip, "wheel", *options, "-w", folder, source], env={"PYTHONPATH": musl})
    assert len(list(folder.glob("*.whl"))) == 2
    return folder


def wheel(dist, folder):
    return next(dist.glob("*manylinux*.whl"))


def git_url(dist, folder):
    """A repository of the work tree as it is, which may have no history of its own."""
    for name in ("codegen", "templates"):
        shutil.copytree(ROOT / name, folder / name)
    for name in (
        "pyproject.toml",
        "hatch_build.py",
        "README.md",
        "LICENSE",
        ".gitignore",
    ):
        shutil.copy(ROOT / name, folder)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "all"]):
        run(["git", *command], cwd=folder)
    return f"git+{folder.as_uri()}"


def installed(folder, requirement):
    """The programs of a new environment."""
    run([sys.executable, "-m", "venv", folder / "venv"])
    run([folder / "venv/bin/pip", "install", "--no-compile", requirement], env=ALONE)
    return folder / "venv/bin"


def import_header(programs, folder, prelude=""):
    (folder / "a.h").write_text("#include <stddef.h>\nsize_t count(void);\n")
    script = f"{prelude}\nfrom bindsmith.__main__ import run\nrun()"
    command = [programs / "python", "-c", script, "import", "a.h", "--out", "a.yaml"]
    (folder / "a.yaml").unlink(missing_ok=True)
    done = run(command, cwd=folder, env=ALONE, check=False)
    assert done.returncode or "count: usize" in (folder / "a.yaml").read_text()
    return done.returncode, done.stderr


def assert_generates_directml(programs, folder):
    # The Win32 reader loads its data files when it is imported.
    run([programs / "python", "-c", "import bindsmith.readers.win32"], env=ALONE)
    shutil.copy(ROOT / "metadata/directml.yaml", folder)
    run([programs / "bindsmith", "generate", "directml.yaml"], cwd=folder, env=ALONE)
    generated = tree(folder / "generated/directml")
    assert "c/include/directml.h" in generated
    for name, content in generated.items():
        assert content == (ROOT / "generated/directml" / name).read_bytes(), name


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_copy_generates_directml(tmp_path, dist, source):
    programs = installed(tmp_path, source(dist, tmp_path / "source"))
    assert_generates_directml(programs, tmp_path)
    assert "libclang-ng==" in run([programs / "pip", "freeze"], env=ALONE).stdout
    assert import_header(programs, tmp_path) == (0, "")


@pytest.mark.parametrize(
    ("platform", "has_libclang"),
    [
        ("musllinux_1_2_x86_64", False),
        ("musllinux_1_2_aarch64", False),
        ("macosx_14_0_arm64", True),
        ("win_amd64", True),
    ],
)
def test_pip_finds_a_wheel_and_its_dependencies(tmp_path, dist, platform, has_libclang):
    """A release's wheels are offered, and pip chooses among them."""
    command = [sys.executable, "-m", "pip", "download", "--only-binary=:all:"]
    command += ["--platform", platform, "--dest", tmp_path]
    run([*command, "--no-deps", "--no-index", "--find-links", dist, "bindsmith"])
    run([*command, *tmp_path.glob("*.whl")])
    names = {path.name.partition("-")[0] for path in tmp_path.iterdir()}
    assert "msgspec" in names and ("libclang_ng" in names) == has_libclang


def test_without_libclang_ng(tmp_path, dist):
    programs = installed(tmp_path, next(dist.glob("*-any.whl")))
    assert "libclang" not in run([programs / "pip", "freeze"], env=ALONE).stdout
    assert_generates_directml(programs, tmp_path)
    bare_system = """if True:
        import os, bindsmith.readers.c_header.installation as it
        it._FOLDERS, os.environ["PATH"] = (), ""
    """
    status, said = import_header(programs, tmp_path, bare_system)
    assert status == 2 and "needs libclang" in said and "apk add" in said
    (tmp_path / "a.hat").write_text(HAT)
    script = f"{bare_system}\nfrom bindsmith.__main__ import run\nrun()"
    command = [programs / "python", "-c", script, "import", "a.hat", "--out", "b.yaml"]
    assert "only the TOML is used" in run(command, cwd=tmp_path, env=ALONE).stderr
    assert "tick" in (tmp_path / "b.yaml").read_text()
    apt("libclang1-19", "libclang-common-19-dev")
    assert import_header(programs, tmp_path) == (0, "")


def test_the_other_libclang_is_noticed(tmp_path, dist):
    programs = installed(tmp_path, wheel(dist, tmp_path))
    pip = programs / "pip"
    run([pip, "install", "libclang==18.1.1"], env=ALONE)
    status, said = import_header(programs, tmp_path)
    assert status == 2 and "replaced by libclang 18.1.1" in said
    run([pip, "uninstall", "--yes", "libclang"], env=ALONE)
    status, said = import_header(programs, tmp_path)
    assert status == 2 and "is missing" in said
    run([pip, *re.search("`pip (.*?)`", said)[1].split()], env=ALONE)
    assert import_header(programs, tmp_path) == (0, "")
