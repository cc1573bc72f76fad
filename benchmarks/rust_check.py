"""`cargo check` of Direct3D 12, beside the `windows` crate with the same features.

Ours is the crate of all win32json. Both are checked for x86_64-pc-windows-msvc from an
empty target folder, with everything downloaded. The second row leaves the `windows`
crate's dependencies built, and so compares the bindings alone.
"""

import resource
import shutil
import tempfile
from pathlib import Path

from benchmarks.measure import BINDSMITH, cost, report
from tests.toolchains import cargo, cargo_windows, win32json
from tests.toolchains.cache import install

_FEATURES = ("Graphics_Direct3D12", "Graphics_Direct3D", "Graphics_Dxgi_Common")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        options = ["--lang", "rust", "--name", "win32", "--out", name]
        cost([*BINDSMITH, "generate", win32json(), *options], runs=1)
        ours = _user(folder / "ours", 'win32 = { path = "../rust"', "")
        theirs = _user(folder / "theirs", 'windows = { version = "=0.62.2"', "Win32_")
        install("the windows crate", [cargo(), "fetch"], cwd=theirs)
        times = []
        for _ in range(2):
            for user in (ours, theirs):
                shutil.rmtree(user / "target", ignore_errors=True)
            cold = _check(ours), _check(theirs)
            cargo_windows(theirs, "clean", "--package", "windows")
            times.append((*cold, _check(theirs)))
    own, whole, alone = map(min, zip(*times, strict=True))
    what = "cargo check of Direct3D 12 / the windows crate's"
    report(what, own / whole, at_most=0.5, detail=f"{own:.1f} s against {whole:.1f} s")
    detail = f"{own:.1f} s against {alone:.1f} s"
    report("... without its dependencies", own / alone, detail=detail)


def _user(folder: Path, dependency: str, prefix: str) -> Path:
    (folder / "src").mkdir(parents=True)
    (folder / "src/lib.rs").touch()
    features = [prefix + feature for feature in _FEATURES]
    package = '[package]\nname = "user"\nedition = "2021"\n[dependencies]\n'
    manifest = f"{package}{dependency}, features = {features} }}\n"
    (folder / "Cargo.toml").write_text(manifest)
    return folder


def _check(folder: Path) -> float:
    before = _children_cpu()
    cargo_windows(folder, "check")
    return _children_cpu() - before


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
