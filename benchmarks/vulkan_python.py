"""The package of the whole Vulkan registry, beside PyPI's `vulkan` 1.3.275.1.

Ours is of version 1.4.341, and has its extension. pip installed both, so both have their
bytecode. Both call a driver that does next to nothing.

An import is timed inside a new process. Ours loads its parts when they are first used, so
the second row goes on to make an instance. For calls the sides take turns in one process.
Each figure is the CPU time of the quickest turn.
"""

import tempfile
from pathlib import Path

import bindsmith
from benchmarks.measure import report
from benchmarks.vulkan_setup import build_driver
from tests.toolchains import run, venv, vulkan_registry

_IMPORT = """
import time
start = time.process_time()
import {} as vk
imported = time.process_time()
application = vk.VkApplicationInfo(pApplicationName="demo")
vk.vkCreateInstance(vk.VkInstanceCreateInfo(pApplicationInfo=application), None)
print(imported - start, time.process_time() - start)
"""
_CALLS = """
import ctypes, sys, time, timeit
import ours, vulkan

take_total = ctypes.CDLL("libvulkan.so.1").take_total
address = int(vulkan.ffi.cast("uintptr_t", vulkan.vkCreateInstance(None, None)))

def timer(vk, handle, statement):
    device, commands = handle("VkDevice"), handle("VkCommandBuffer")
    buffers, offsets = [handle("VkBuffer")] * 2, [0, 3]
    info = vk.VkBufferCreateInfo(size=3)
    vk.vkCreateBuffer(device, info, None)
    return timeit.Timer(statement, timer=time.process_time, globals=locals())

def nanoseconds(timer, calls=5000):
    take_total()
    taken = timer.timeit(calls)
    assert take_total() == 3 * calls
    return taken / calls * 1e9

sides = (
    timer(ours, lambda name: getattr(ours, name)(address), sys.argv[1]),
    timer(vulkan, lambda name: vulkan.ffi.cast(name, address), sys.argv[2]),
)
print(*map(min, zip(*([nanoseconds(side) for side in sides] for _ in range(25)))))
"""
#: Each call as we spell it, and as the peer does.
_STATEMENTS = {
    "numbers": ("vk.vkCmdDraw(commands, 3, 1, 0, 0)",) * 2,
    "two lists": (
        "vk.vkCmdBindVertexBuffers(commands, 0, buffers, offsets)",
        "vk.vkCmdBindVertexBuffers(commands, 0, 2, buffers, offsets)",
    ),
    "a struct and a result": ("vk.vkCreateBuffer(device, info, None)",) * 2,
}


def main() -> None:
    peers = venv("pypi-vulkan", "vulkan==1.3.275.1", "setuptools>=77")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bindsmith.generate(
            vulkan_registry(),
            lang="python",
            name="ours",
            python_extension=True,
            out=folder,
        )
        install = [peers / "bin/pip", "install", "--no-build-isolation"]
        run([*install, "--target", folder / "site", folder / "python"])
        env = build_driver(folder) | {"PYTHONPATH": str(folder / "site")}

        def numbers(*args: str) -> list[float]:
            python = [peers / "bin/python", "-W", "error::RuntimeWarning", "-c"]
            return list(map(float, run([*python, *args], env=env).stdout.split()))

        turns = [
            numbers(_IMPORT.format("ours")) + numbers(_IMPORT.format("vulkan"))
            for _ in range(15)
        ]
        least = [min(side) * 1e3 for side in zip(*turns, strict=True)]
        rows = ("Importing / PyPI vulkan's", 0.5), ("... and making an instance", None)
        for row, (what, at_most) in enumerate(rows):
            own, other = least[row::2]
            detail = f"{own:.1f} ms / {other:.1f} ms"
            report(what, own / other, at_most=at_most, detail=detail)
        for what, statements in _STATEMENTS.items():
            own, other = numbers(_CALLS, *statements)
            what, detail = f"A compiled call: {what}", f"{own:.0f} ns / {other:.0f} ns"
            report(what, own / other, at_most=0.2, detail=detail)
