"""Building and running programs that use generated bindings."""

import sys
from pathlib import Path

from tests.toolchains import cargo, run

HERE = Path(__file__).parent


def python_says(out, program, **env):
    command = [sys.executable, "-X", "dev", "-c", program]
    return run(command, env={"PYTHONPATH": str(out / "python"), **env}).stdout


def rust_says(out, crate, program, *libraries, features=""):
    """`libraries` are linked besides the crate's own. They and it may be in `out`."""
    folder = out / "user"
    (folder / "src").mkdir(parents=True, exist_ok=True)
    (folder / "src/main.rs").write_text(program)
    (folder / "Cargo.toml").write_text(
        '[package]\nname = "user"\nversion = "0.0.0"\nedition = "2021"\n[dependencies]\n'
        f'{crate} = {{ path = "../rust", features = [{features}] }}\n'
    )
    flags = [f"-L{out}", "-Dwarnings", *(f"-Clink-arg=-l{name}" for name in libraries)]
    env = {"RUSTFLAGS": " ".join(flags), "LD_LIBRARY_PATH": str(out)}
    return run([cargo(), "run", "-q", "--offline"], cwd=folder, env=env).stdout
