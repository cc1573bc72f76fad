"""The crate of the whole Vulkan registry, beside ash 0.38.

`cargo check` starts from an empty target folder, with default features and everything
downloaded. ash is of version 1.3.281. Ours is of the nearest registry to hand, 1.3.296,
and again of 1.4.341. Each figure is the least CPU time of three turns.

For calls, one optimised program goes through each side's device table to a driver that
does next to nothing. The sides take turns, and each one's quickest turn counts. A target
of 1.05 allows for the noise in a loop of a few nanoseconds.
"""

import shutil
import tempfile
from pathlib import Path

import bindsmith
from benchmarks.measure import cost, report
from benchmarks.vulkan_setup import PROGRAMS, build_driver, copy_glad2_registry
from tests.toolchains import cargo, run, vulkan_registry
from tests.toolchains.crates import vendored

_VERSIONS = "1.3.296", "1.4.341"
_OURS, _ASH = 'vulkan = {{ path = "../{}/rust" }}', 'ash = "0.38"'


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        registries = copy_glad2_registry(folder), vulkan_registry()
        for version, registry in zip(_VERSIONS, registries, strict=True):
            bindsmith.generate(
                registry, lang="rust", name="vulkan", out=folder / version
            )
        vendored(folder, {"ash": "0.38.0"})
        _compare_checks(folder)
        _compare_calls(folder)


def _compare_checks(folder: Path) -> None:
    users = [_user(folder / f"uses-{each}", _OURS.format(each)) for each in _VERSIONS]
    users.append(_user(folder / "uses-ash", _ASH))
    turns = [[_check(user) for user in users] for _ in range(3)]
    *ours, other = map(min, zip(*turns, strict=True))
    for version, own in zip(_VERSIONS, ours, strict=True):
        what, detail = (
            f"cargo check of {version} / ash's",
            f"{own:.1f} s / {other:.1f} s",
        )
        report(what, own / other, at_most=1, detail=detail)


def _check(user: Path) -> float:
    shutil.rmtree(user / "target", ignore_errors=True)
    # cargo compiles a dependency incrementally only if it has a path, as ours does here.
    env = {"CARGO_INCREMENTAL": "0"}
    return cost([cargo(), "check", "--offline"], runs=1, cwd=user, env=env).cpu


def _compare_calls(folder: Path) -> None:
    user = _user(folder / "calls", _OURS.format(_VERSIONS[-1]), _ASH)
    shutil.copy(PROGRAMS / "calls.rs", user / "src/main.rs")
    # Where a loop this short starts matters more than what is in it. Aligning every block
    # would put padding inside the loops that have a branch.
    flags = f"-Cllvm-args=-align-loops=64 -L{folder}"
    env = build_driver(folder) | {"RUSTFLAGS": flags}
    run([cargo(), "build", "--offline", "--release"], cwd=user, env=env)
    for line in run([user / "target/release/user"], env=env).stdout.splitlines():
        what, times = line.split(":")
        own, other = map(float, times.split())
        detail = f"{own:.2f} ns / {other:.2f} ns"
        report(f"A Rust call / ash's: {what}", own / other, at_most=1.05, detail=detail)


def _user(folder: Path, *dependencies: str) -> Path:
    (folder / "src").mkdir(parents=True)
    (folder / "src/main.rs").write_text("fn main() {}")
    package = '[package]\nname = "user"\nedition = "2021"\n[dependencies]\n'
    (folder / "Cargo.toml").write_text(package + "\n".join(dependencies))
    return folder
