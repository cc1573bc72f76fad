"""vulkan_core.h to one language, beside the current bindgen-cli and ctypesgen.

Each side parses the header and the video headers that it includes, and writes all of their
types, constants and functions. Neither runs a formatter, except in the row that says so.
Bindsmith also writes wrappers, safety notes and a second set of declarations for loading at
run time. `_require_same_work` checks that it has every function and type that the peer has.

The sides take turns. Each figure is the least CPU time of nine runs, children included, into
an empty folder and with nothing cached of the header. Python's bytecode and the compiled
templates exist, as they do after any first run, unless a row says otherwise. The last row
reads headers of 1,000 and of 10,000 records, functions and macros each, whose records form
one chain.
"""

import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import BINDSMITH, cost, report
from tests import toolchains

HEADER = "/usr/include/vulkan/vulkan_core.h"
_DECLARED = re.compile(r"\b[vV]k[A-Z]\w+")
#: Any Vulkan 1.3 header has more functions and types than this.
_FEWEST_NAMES = 1500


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

        def written_by(command: Sequence[str | Path]) -> str:
            cpu(*command, runs=1)
            return "".join(f.read_text() for f in out.rglob("*") if f.is_file())

        def compare(
            language: str,
            peer: str,
            theirs: Sequence[str | Path],
            at_most: float,
        ) -> None:
            own = *BINDSMITH, "generate", HEADER, "--lang", language, "--out", out
            commands = own, (*theirs, HEADER, "-o", out / "peer")
            _require_same_work(*(written_by(command) for command in commands))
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
        compare("rust", f"{version}, unformatted", [bindgen, "--formatter=none"], 0.75)
        compare("rust", "bindgen with its default rustfmt", [bindgen], 1)
        compare("python", "ctypesgen 1.1.1", [ctypesgen], 0.4)
        first = *BINDSMITH, "generate", HEADER, "--lang", "rust", "--out", out
        # The compiled templates are in the temporary folder, and `out` starts empty.
        seconds = cpu("env", f"TMPDIR={out}", *first)
        report("vulkan_core.h to rust, compiling the templates too", seconds, "s")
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


def _require_same_work(ours: str, theirs: str) -> None:
    """Both outputs must name the header's functions and types."""
    own, other = ({*_DECLARED.findall(text)} for text in (ours, theirs))
    wanted = {*_DECLARED.findall(Path(HEADER).read_text())} & other
    if len(wanted) < _FEWEST_NAMES or not wanted <= own:
        lacking = sorted(wanted - own)
        raise RuntimeError(f"of the peer's {len(wanted)} names, we lack {lacking}")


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
