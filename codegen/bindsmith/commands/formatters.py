"""Running black and rustfmt over generated text."""

import shutil
import subprocess
import sys
from importlib.util import find_spec

from bindsmith.model.diagnostics import failure


def run_formatter(path: str, content: bytes) -> bytes:
    if path.endswith((".py", ".pyi")):
        black = [sys.executable, "-m", "black"] if find_spec("black") else ["black"]
        return _pipe([*black, "--quiet", "--stdin-filename", path, "-"], path, content)
    if path.endswith(".rs"):
        return _pipe(["rustfmt", "--edition", "2021"], path, content)
    return content


def _pipe(command: list[str], path: str, content: bytes) -> bytes:
    if shutil.which(command[0]) is None:
        hint = "install it, or leave --run-formatters out"
        raise failure(f"`{command[0]}` was not found", hint)
    done = subprocess.run(command, input=content, capture_output=True, check=False)
    if done.returncode:
        raise failure(
            f"the formatter failed: {done.stderr.decode(errors='replace')}", file=path
        )
    return done.stdout
