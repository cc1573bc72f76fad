"""vulkan_core.h to one language, beside the current bindgen-cli and ctypesgen.

The sides take turns. Each figure is the least CPU time of nine runs, children included, into an empty folder
and with nothing cached of the header. bindgen runs as it does by default, rustfmt
included, and again with no formatter. The last row reads headers of 1,000 and of 10,000
records, functions and macros each, whose records form one chain.
"""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import BINDSMITH, cost, report
from tests import toolchains

HEADER = "/usr/include/vulkan/vulkan_core.h"


def main() -> None:
    toolchains.apt("libvulkan-dev", "libclang1-19")
    bindgen = toolchains.cargo_install("bindgen-cli", "bindgen")
    ctypesgen = toolchains.venv("ctypesgen", "ctypesgen==1.1.1") / "bin/ctypesgen"
    tools = {
        "LIBCLANG_PATH": "/usr/lib/llvm-19/lib",
        "RUSTFMT": str(toolchains.rustfmt()),
    }
    toolchains.clang()
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out")

        def cpu(*command: str | Path, runs: int = 3) -> float:
            def empty() -> None:
                shutil.rmtree(out, ignore_errors=True)
                out.mkdir()

            return cost(command, runs=runs, before=empty, env=tools).cpu

        def compare(
            language: str,
            peer: str,
            theirs: Sequence[str | Path],
            at_most: float | None,
        ) -> None:
            own = *BINDSMITH, "generate", HEADER, "--lang", language, "--out", out
            commands = own, (*theirs, HEADER, "-o", out / "peer")
            turns = [[cpu(*command, runs=1) for command in commands] for _ in range(9)]
            ours, other = map(min, zip(*turns, strict=True))
            what = f"vulkan_core.h to {language}, against {peer}"
            report(
                what,
                ours / other,
                at_most=at_most,
                detail=f"{ours:.2f} s / {other:.2f} s",
            )

        version = toolchains.run([bindgen, "--version"], env=tools).stdout.strip()
        compare("rust", version, [bindgen], 1)
        compare(
            "rust", "bindgen with no formatter", [bindgen, "--formatter=none"], None
        )
        compare("python", "ctypesgen 1.1.1", [ctypesgen], 0.4)
        small, large = (
            cpu(
                *BINDSMITH,
                "import",
                _chain(Path(folder), count),
                "--out",
                out / "a.json",
            )
            for count in (1_000, 10_000)
        )
        detail = f"{large:.2f} s / {small:.2f} s"
        report("a header ten times as large", large / small, at_most=12, detail=detail)


def _chain(folder: Path, count: int) -> Path:
    path = folder / "chain.h"
    path.write_text(
        "".join(
            f"#define LIMIT_{n} ({n}u << 2)\n"
            f"typedef struct node_{n} {{ struct node_{n + 1} *next; int bits : 3; }} node_{n};\n"
            f"int visit_{n}(node_{n} *node, int (*each)(long value));\n"
            for n in range(count)
        )
    )
    return path
