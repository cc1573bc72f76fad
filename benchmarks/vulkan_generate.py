"""The whole Vulkan registry to one language, beside glad2 2.0.8.

Both read the vk.xml that glad2 ships, of version 1.3.296, and write every version and
extension. glad2 copies the video codecs' headers, and we translate a video.xml. It has no
Python, so ours is held against its quicker language. The sides take turns, and each
figure is the least CPU time of three runs, children included, into an empty folder and
with nothing cached.
"""

import shutil
import tempfile
from pathlib import Path

from benchmarks.measure import BINDSMITH, cost, report
from benchmarks.vulkan_setup import copy_glad2_registry, glad2


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        out, cache = folder / "out", folder / "cache"
        registry = copy_glad2_registry(folder)

        def empty() -> None:
            for each in (out, cache):
                shutil.rmtree(each, ignore_errors=True)

        def cpu(*command: str | Path) -> float:
            env = {"BINDSMITH_CACHE": str(cache)}
            return cost(command, runs=1, before=empty, env=env).cpu

        ours = *BINDSMITH, "generate", registry, "--out", out, "--lang"
        # Without `--reproducible`, glad2 would download the registry.
        glad = glad2() / "bin/glad", "--reproducible", "--quiet", "--api=vulkan"
        commands = [(*ours, language) for language in ("c", "rust", "python")]
        commands += [(*glad, "--out-path", out, language) for language in ("c", "rust")]
        turns = [[cpu(*command) for command in commands] for _ in range(3)]
    c, rust, python, glad_c, glad_rust = map(min, zip(*turns, strict=True))
    for language, own, other in (
        ("C", c, glad_c),
        ("Rust", rust, glad_rust),
        ("Python", python, min(glad_c, glad_rust)),
    ):
        what, detail = f"vk.xml to {language} / glad2", f"{own:.2f} s / {other:.2f} s"
        report(what, own / other, at_most=0.5, detail=detail)
