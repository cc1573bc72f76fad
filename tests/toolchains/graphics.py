"""A GPU and a display, both in software."""

import contextlib
import os
import select
import subprocess
import tempfile
from pathlib import Path

from .packages import apt, conda, program


def lavapipe_env() -> dict:
    """Environment variables that make lavapipe the only Vulkan driver."""
    apt("libvulkan1")
    # Debian 12's lavapipe, 22.3, reports success and computes wrong numbers.
    prefix = conda("lavapipe", "mesa-lavapipe>=25")
    driver = str(prefix / "share/vulkan/icd.d/lvp_icd.x86_64.json")
    return {
        "VK_ICD_FILENAMES": driver,
        "VK_DRIVER_FILES": driver,
        "LD_LIBRARY_PATH": str(prefix / "lib"),
    }


def validation_env() -> dict:
    """As `lavapipe_env`, with Khronos' validation layer, which reports on standard output."""
    env = lavapipe_env()
    prefix = conda("vulkan-validation", "vulkan-validation-layers=1.4.341.0")
    return env | {
        "LD_LIBRARY_PATH": f"{env['LD_LIBRARY_PATH']}:{prefix}/lib",
        "VK_LAYER_PATH": str(prefix / "share/vulkan/explicit_layer.d"),
        "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
        "VK_KHRONOS_VALIDATION_REPORT_FLAGS": "error,warn,perf",
        "VK_KHRONOS_VALIDATION_VALIDATE_SYNC": "true",
        # The layer would skip a shader that an earlier run has checked.
        "VK_KHRONOS_VALIDATION_CHECK_SHADERS_CACHING": "false",
    }


def vulkan_registry():
    """The vk.xml of Vulkan 1.4.341. Its video.xml and headers are in their usual places."""
    prefix = conda("vulkan-headers", "libvulkan-headers=1.4.341.0", dependencies=False)
    return prefix / "share/vulkan/registry/vk.xml"


def old_vulkan_registry():
    """Debian's vk.xml, which in Debian 12 is 1.3.239."""
    apt("libvulkan-dev")
    return Path("/usr/share/vulkan/registry/vk.xml")


def xvfb():
    return program("Xvfb", "xvfb")


@contextlib.contextmanager
def display():
    """Run an X server of our own, and give its name for DISPLAY."""
    # With -displayfd it picks a free number, and prints it once it is ready.
    args = [xvfb(), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    args += ["-screen", "0", "640x480x24"]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            args, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log
        ) as server,
    ):
        try:
            ready = select.select([server.stdout], [], [], 60)[0]
            number = os.fsdecode(server.stdout.readline()).strip() if ready else ""
            if not number:
                log.seek(0)
                raise RuntimeError(f"Xvfb did not start:\n{log.read()}")
            yield f":{number}"
        finally:
            server.terminate()
