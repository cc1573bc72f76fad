"""DirectML to three languages, from our metadata and straight from win32json."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import BINDSMITH, ROOT, cost, report
from tests.toolchains import win32json

_PARSE = "import sys, yaml; yaml.load(open(sys.argv[1], 'rb'), yaml.CSafeLoader)"


def main() -> None:
    metadata = ROOT / "metadata/directml.yaml"
    parse = cost([sys.executable, "-c", _PARSE, metadata]).cpu
    inputs: dict[str, list[str | Path]] = {
        "metadata/directml.yaml": [metadata],
        "win32json": [win32json(), "--only", "AI.MachineLearning.DirectML"],
    }
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out")
        for name, arguments in inputs.items():
            cpu = cost(
                [*BINDSMITH, "generate", *arguments, "--out", out],
                runs=5,
                before=lambda: shutil.rmtree(out, ignore_errors=True),
            ).cpu
            detail = f"{cpu / parse:.1f}x a bare PyYAML load of directml.yaml"
            report(
                f"DirectML to 3 languages, from {name}",
                cpu,
                "s",
                at_most=1.5,
                detail=detail,
            )
