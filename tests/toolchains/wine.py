"""Running 64-bit Windows programs under Wine."""

import contextlib
import sys
import tempfile
import zipfile
from pathlib import Path

from .cache import cached, install, locked
from .compilers import mingw_gcc
from .graphics import display, lavapipe_env
from .packages import apt, conda_create
from .process import run

WINE = "/usr/lib/wine/wine64"
WINESERVER = "/usr/lib/wine/wineserver"
SYSTEM32 = "drive_c/windows/system32"
RANDOM_DLL_SOURCE = Path(__file__).with_name("windows") / "bcryptprimitives.c"


def windows_path(path) -> str:
    """A path of this machine as a program under Wine spells it."""
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


def _for_windows(value):
    if isinstance(value, list | tuple):
        return ";".join(map(windows_path, value))
    return windows_path(value) if isinstance(value, Path) else str(value)


def _settings(prefix):
    return {
        "WINEPREFIX": prefix,
        "WINEDEBUG": "-all,err+module",
        # No offers to install Mono or Gecko, no menu entries, no debugger after a crash.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        "DISPLAY": "",
        "LC_ALL": "C.UTF-8",
        "PYTHONPATH": "",
        "PYTHONUTF8": "1",
    }


@contextlib.contextmanager
def _server(prefix):
    """On leaving, end the server of `prefix` and whatever still runs under it."""
    try:
        yield
    finally:
        run([WINESERVER, "-k"], env=_settings(prefix), check=False, timeout=60)
        run([WINESERVER, "-w"], env=_settings(prefix), timeout=60)


def wine_prefix() -> Path:
    apt("wine", "wine64")

    def create(prefix):
        compiler = mingw_gcc()
        prefix.mkdir()
        with _server(prefix):
            run([WINE, "wineboot", "--init"], env=_settings(prefix))
            # The registry is saved as the server ends.
            run([WINESERVER, "-w"], env=_settings(prefix))
        dll = prefix / SYSTEM32 / "bcryptprimitives.dll"
        run([compiler, "-shared", RANDOM_DLL_SOURCE, "-ladvapi32", "-o", dll])

    return cached("wine", create, RANDOM_DLL_SOURCE.read_bytes())


def _lend(dlls, system32):
    """Leave exactly these DLLs linked into system32, where every loader looks."""
    for entry in system32.iterdir():
        if entry.is_symlink():
            entry.unlink()
    for dll in map(Path, dlls):
        (system32 / dll.name.lower()).symlink_to(dll.resolve(strict=True))


@contextlib.contextmanager
def wine_session():
    """Gives the variables under which other code can start `WINE` itself, many times."""
    prefix = wine_prefix()
    settings = {name: str(value) for name, value in _settings(prefix).items()}
    with locked(f"{prefix.name}-run"), _server(prefix):
        yield settings


def run_wine(exe, *args, dlls=(), gpu=False, env=None, cwd=None, timeout=300) -> str:
    """Run a Windows program and return its standard output; raise if it fails.

    `dlls` can be loaded by name during this run. `gpu` makes Direct3D 12 work.
    In `args` and `env`, a Path becomes a Windows path and a list a search path,
    as in `env={"PYTHONPATH": [folder]}`.

    Assert on the output: a program that Wine cannot start may still end with 0.
    """
    __tracebackhide__ = True
    prefix = wine_prefix()
    settings = _settings(prefix) | (lavapipe_env() if gpu else {})
    settings |= {name: _for_windows(value) for name, value in (env or {}).items()}
    command = [WINE, Path(exe).resolve(strict=True), *map(_for_windows, args)]
    with contextlib.ExitStack() as stack:
        # A prefix has one server, tied to one display, so runs take turns.
        stack.enter_context(locked(f"{prefix.name}-run"))
        _lend(dlls, prefix / SYSTEM32)
        if gpu:
            settings["DISPLAY"] = stack.enter_context(display())
        stack.enter_context(_server(prefix))
        return run(command, cwd=cwd, env=settings, timeout=timeout).stdout


def pip_for_windows(command, python_version, requirement, *options):
    pip = [sys.executable, "-m", "pip", command, "--quiet", "--no-deps"]
    pip += ["--platform=win_amd64", f"--python-version={python_version}"]
    install(requirement, [*pip, "--only-binary=:all:", *options, requirement])


def windows_python() -> Path:
    """CPython for Windows, with NumPy, to give to `run_wine`."""
    # NumPy 2 calls crealf, which Wine 8 lacks.
    version, numpy = "3.11", "numpy==1.26.4"

    def create(prefix):
        conda_create(prefix, [f"python={version}"], platform="win-64")
        target = prefix / "Lib/site-packages"
        pip_for_windows("install", version, numpy, "--target", target)

    return cached("windows-python", create, version, numpy) / "python.exe"


def directml_dll() -> Path:
    """Microsoft's DirectML.dll 1.9.1."""
    # Later versions cannot compile the binary element-wise operators under Wine 8.
    wheel = "onnxruntime-directml==1.13.1"

    def extract(folder):
        with tempfile.TemporaryDirectory() as downloads:
            pip_for_windows("download", "3.10", wheel, "--dest", downloads)
            with zipfile.ZipFile(next(Path(downloads).glob("*.whl"))) as archive:
                content = archive.read("onnxruntime/capi/DirectML.dll")
        folder.mkdir()
        (folder / "DirectML.dll").write_bytes(content)

    return cached("directml", extract, wheel) / "DirectML.dll"
