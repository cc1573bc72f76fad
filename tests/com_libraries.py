"""Real COM libraries on Linux, for the tests of each language."""

import random
from pathlib import Path

from tests import toolchains

METADATA = toolchains.ROOT / "metadata"
#: Arguments for `bindsmith.generate`.
SEVENZIP = {"inputs": [METADATA / "sevenzip.yaml"]}
VKD3D = {
    "inputs": [METADATA / "directml.yaml"],
    "overlay": [METADATA / "vkd3d.overlay.yaml"],
    "only": ["ID3D12*", "D3D12CreateDevice"],
}
ARCHIVED = {
    "empty.txt": b"",
    "grün 😀.txt": b"hello\n" * 1000,
    "inner/noise.bin": random.Random(1).randbytes(300_000),
}


def sevenzip_library() -> Path:
    toolchains.apt("p7zip-full")
    return Path("/usr/lib/p7zip/7z.so")


def make_archive(folder) -> Path:
    """A .7z file of `ARCHIVED` and the folder `inner`, made by 7-Zip's own program."""
    content, archive = folder / "content", folder / "archive.7z"
    for name, data in ARCHIVED.items():
        (content / name).parent.mkdir(parents=True, exist_ok=True)
        (content / name).write_bytes(data)
    command = [toolchains.program("7z", "p7zip-full"), "a", archive, "."]
    toolchains.run(command, cwd=content, env={"LC_ALL": "C.UTF-8"})
    return archive


def vkd3d_env() -> dict:
    """The environment in which libvkd3d-utils.so.1 runs on lavapipe."""
    toolchains.apt("libvkd3d-utils1")
    return toolchains.lavapipe_env()
