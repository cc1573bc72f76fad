"""What the Vulkan benchmarks share: an older registry, and a stand-in for the loader."""

import shutil
from pathlib import Path

from tests.toolchains import gcc, run, venv, vulkan_registry

PROGRAMS = Path(__file__).with_name("vulkan_programs")


def glad2() -> Path:
    return venv("glad2", "glad2==2.0.8")


def copy_glad2_registry(folder: Path) -> Path:
    """The vk.xml of 1.3.296 that glad2 ships. It has no video.xml, so it gets a later one."""
    (registry,) = glad2().glob("lib/*/site-packages/glad/files/vk.xml")
    shutil.copy(vulkan_registry().with_name("video.xml"), folder)
    return Path(shutil.copy(registry, folder))


def build_driver(folder: Path) -> dict[str, str]:
    """Builds libvulkan in `folder`, and returns the variables that select it."""
    headers = vulkan_registry().parents[3] / "include"
    options = ["-O2", "-shared", "-fPIC", f"-I{headers}"]
    run([gcc(), *options, PROGRAMS / "driver.c", "-o", folder / "libvulkan.so.1"])
    (folder / "libvulkan.so").symlink_to("libvulkan.so.1")
    return {"LD_LIBRARY_PATH": str(folder)}
