"""Two Vulkan devices on lavapipe, with extension functions that the loader does not export."""

import sys
from pathlib import Path

import pytest

import bindsmith
from tests.toolchains import gcc, run, rustc, validation_env, vulkan_registry

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent
EXTENSIONS = ("VK_KHR_timeline_semaphore", "VK_KHR_device_group", "VK_KHR_maintenance3")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out, only = tmp_path_factory.mktemp("vulkan"), ("VK_VERSION_1_2", *EXTENSIONS)
    lang = "c", "rust", "python"
    bindsmith.generate(vulkan_registry(), lang=lang, only=only, out=out)
    validation_env()
    loader = run([gcc(), "-print-file-name=libvulkan.so.1"]).stdout.strip()
    (out / "libvulkan.so").symlink_to(loader)
    return out


def test_python(out):
    env = validation_env() | {"PYTHONPATH": str(out / "python")}
    assert run([sys.executable, HERE / "two_devices.py"], env=env).stdout == "ok\n"


def test_c(out):
    flags = ["-Wall", "-Wextra", "-Werror", f"-I{out}/c/include", f"-L{out}"]
    run([gcc(), *flags, HERE / "two_devices.c", "-lvulkan", "-o", out / "in_c"])
    assert run([out / "in_c"], env=validation_env()).stdout == "0 1\n"


def test_rust(out):
    build = [rustc(), "--edition=2021", "-Dwarnings", "-L", out, "--out-dir", out]
    crate = ["--crate-type=rlib", "--crate-name=vulkan", '--cfg=feature="alloc"']
    run([*build, *crate, out / "rust/src/lib.rs"])
    linked = [f"--extern=vulkan={out}/libvulkan.rlib", "-lvulkan"]
    run([*build, *linked, HERE / "two_devices.rs"])
    assert run([out / "two_devices"], env=validation_env()).stdout == "0 1\n"
    run([*build, *linked, HERE / "scoped.rs"])
    assert run([out / "scoped"], env=validation_env()).stdout == "3\n"
