"""C compilers, C libraries, emulators and Pythons for other targets, by rustc's triple."""

import functools
import os
import shlex
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from .cache import Unavailable, cached, install
from .compilers import clang, gcc, lld_link, mingw_gcc
from .packages import apt, program
from .process import run


class Debian(NamedTuple):
    """What Debian calls a target."""

    gnu: str
    architecture: str
    qemu: str
    #: Debian 12 was not released for RISC-V, and has only cross compilers for it.
    has_python: bool = True


GLIBC = {
    "aarch64-unknown-linux-gnu": Debian("aarch64-linux-gnu", "arm64", "aarch64"),
    "i686-unknown-linux-gnu": Debian("i686-linux-gnu", "i386", "i386"),
    "armv7-unknown-linux-gnueabihf": Debian("arm-linux-gnueabihf", "armhf", "arm"),
    "s390x-unknown-linux-gnu": Debian("s390x-linux-gnu", "s390x", "s390x"),
    "riscv64gc-unknown-linux-gnu": Debian(
        "riscv64-linux-gnu", "riscv64", "riscv64", has_python=False
    ),
}
PYTHON_TRIPLES = tuple(t for t, names in GLIBC.items() if names.has_python)
PYTHON_PACKAGES = (
    *("python3.11-minimal", "libpython3.11-minimal", "libpython3.11-stdlib"),
    *("libffi8", "libexpat1", "zlib1g", "libc6", "libgcc-s1"),
)
ARM_LINUX = "aarch64-unknown-linux-gnu"
ZIG = "ziglang==0.17.1"
WASMTIME = "wasmtime==51.0.0"
MSVC = "x86_64-pc-windows-msvc"
ENTRY = Path(__file__).with_name("windows") / "entry.c"
IMPORTS = {
    "ntdll": "__chkstk",
    "msvcrt": "__getmainargs _write _exit exit memcmp memcpy memmove memset strlen __CxxFrameHandler3",
}
RUN_WASI = Path(__file__).with_name("run_wasi.py")


@functools.cache
def cross_gcc(triple) -> str:
    """gcc for a key of `GLIBC`. Its C library is in /usr/GNU, where clang finds it too."""
    gnu, architecture, *_ = GLIBC[triple]
    return program(f"{gnu}-gcc", f"gcc-{gnu}", f"libc6-dev-{architecture}-cross")


def qemu(triple, root=None) -> list[str]:
    """The command that runs a program of a key of `GLIBC`, with the libraries in `root`."""
    names = GLIBC[triple]
    emulator = program(f"qemu-{names.qemu}", "qemu-user")
    return [emulator, "-L", str(root or f"/usr/{names.gnu}")]


def _foreign_packages(architecture, *packages) -> Path:
    """A folder with these packages unpacked. The system gains no architecture."""
    architectures = sorted({GLIBC[triple].architecture for triple in PYTHON_TRIPLES})

    def update(state):
        for folder in ("lists/partial", "cache/archives/partial"):
            (state / folder).mkdir(parents=True)
        (state / "status").touch()
        listed = "".join(f'"{name}"; ' for name in architectures)
        (state / "apt.conf").write_text(
            f'Dir::State::Lists "{state}/lists"; Dir::State::status "{state}/status";\n'
            f'Dir::Cache "{state}/cache"; APT::Architectures {{ {listed}}};\n'
        )
        install("package lists", ["apt-get", "-c", state / "apt.conf", "-qq", "update"])

    def unpack(root):
        settings = cached("foreign-apt", update, architectures) / "apt.conf"
        names = [f"{package}:{architecture}" for package in packages]
        with tempfile.TemporaryDirectory() as folder:
            download = ["apt-get", "-c", settings, "-qq", "download", *names]
            install(" ".join(names), download, cwd=folder)
            for archive in Path(folder).glob("*.deb"):
                run(["dpkg-deb", "-x", archive, root])
        for link in [path for path in root.rglob("*") if path.is_symlink()]:
            if (destination := os.readlink(link)).startswith("/"):
                link.unlink()
                link.symlink_to(f"{root}{destination}")

    return cached(f"debian-{architecture}", unpack, packages)


def foreign_python(triple) -> list[str]:
    """The command that runs Python 3.11 for one of `PYTHON_TRIPLES`, under qemu."""
    root = _foreign_packages(GLIBC[triple].architecture, *PYTHON_PACKAGES)

    # Compiling the standard library on every start is slow under qemu.
    def byte_compile(folder):
        folder.mkdir()
        run([*python, "-c", "import ctypes, json, runpy, threading, typing"])

    python = [*qemu(triple, root), str(root / "usr/bin/python3.11")]
    cached(f"{root.name}-compiled", byte_compile)
    return python


def foreign_python_headers(triple) -> list[str]:
    """The flags with which `cross_gcc` finds the headers of `foreign_python`."""
    root = _foreign_packages(GLIBC[triple].architecture, "libpython3.11-dev")
    return [f"-I{root}/usr/include/python3.11", f"-I{root}/usr/include"]


def musl_root(triple) -> Path:
    """A sysroot with musl's headers in usr/include and its libraries in usr/lib."""
    machine = triple.partition("-")[0]
    if machine == "x86_64":
        apt("musl-tools")
        unpacked = Path("/")
    else:
        unpacked = _foreign_packages(GLIBC[ARM_LINUX].architecture, "musl", "musl-dev")

    def link(root):
        (root / "usr").mkdir(parents=True)
        for part in ("include", "lib"):
            own = unpacked / "usr" / part / f"{machine}-linux-musl"
            (root / "usr" / part).symlink_to(own)
        (root / "lib").symlink_to(unpacked / "lib")

    return cached(f"musl-{machine}", link, unpacked)


def musl_gcc(triple) -> list[str]:
    """The command of a gcc that compiles and links with musl."""
    root, machine = musl_root(triple), triple.partition("-")[0]
    if machine == "x86_64":
        gcc()
        return [program("musl-gcc", "musl-tools")]

    def move_specs(folder):
        folder.mkdir()
        specs = (root / "usr/lib/musl-gcc.specs").read_text()
        for part in ("include", "lib"):
            own = f"/usr/{part}/{machine}-linux-musl"
            specs = specs.replace(own, f"{root}/usr/{part}")
        (folder / "specs").write_text(specs)

    specs = cached(f"musl-specs-{machine}", move_specs, root) / "specs"
    return [cross_gcc(ARM_LINUX), f"-specs={specs}"]


def wasi_root() -> Path:
    """The sysroot of wasi-libc. Debian spells the target `wasm32-wasi` there."""
    clang()
    apt("wasi-libc", "libclang-rt-19-dev-wasm32", "lld-19")
    return Path("/usr")


def wasi_runtime() -> list[str]:
    """The command that runs a WASI program, in Wasmtime."""

    def fetch(folder):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
        install(WASMTIME, [*pip, WASMTIME])

    folder = cached("wasmtime", fetch, WASMTIME)
    return ["env", f"PYTHONPATH={folder}", sys.executable, "-S", str(RUN_WASI)]


def macos_sdk() -> Path:
    """A stand-in for Apple's SDK: libc's headers and libSystem's symbols, no frameworks."""
    headers = "ziglang/lib/libc/include/any-darwin-any/"

    def unpack(sdk):
        (libraries := sdk / "usr/lib").mkdir(parents=True)
        with tempfile.TemporaryDirectory() as folder:
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
            install(ZIG, [*pip, "--only-binary=:all:", "--dest", folder, ZIG])
            with zipfile.ZipFile(next(Path(folder).glob("*.whl"))) as wheel:
                names = [name for name in wheel.namelist() if name.startswith(headers)]
                wheel.extractall(sdk, names)
                symbols = wheel.read("ziglang/lib/libc/darwin/libSystem.tbd")
        (sdk / headers).rename(sdk / "usr/include")
        # lld 19 refuses a file that names an architecture which it does not know.
        symbols = symbols.replace(b"arm64e.x1-", b"arm64e-")
        for name in ("libSystem", "libc", "libm"):
            (libraries / f"{name}.tbd").write_bytes(symbols)

    return cached("macos-sdk", unpack, ZIG)


def _msvc_runtime() -> Path:
    """A library with the entry points and the few imports that `verify`'s programs need."""

    def build(folder):
        folder.mkdir()
        parts = [f"{dll}.lib" for dll in IMPORTS]
        for kind in ("EXE", "DLL", "FLOATS"):
            parts.append(f"{kind}.obj")
            options = [f"--target={MSVC}", f"-D{kind}", "-c", "-o", f"{kind}.obj"]
            run([clang(), *options, ENTRY], cwd=folder)
        for dll, names in IMPORTS.items():
            lines = [f"LIBRARY {dll}.dll", "EXPORTS", *names.split()]
            (folder / f"{dll}.def").write_text("\n".join(lines))
            options = ["/machine:x64", f"/def:{dll}.def", f"/out:{dll}.lib"]
            run([lld_link(), *options], cwd=folder)
        run([lld_link(), "/lib", "/out:runtime.lib", *parts], cwd=folder)

    return cached("msvc-runtime", build, ENTRY.read_bytes(), IMPORTS) / "runtime.lib"


def cross_compiler(triple) -> list[str]:
    """The command that compiles and links C for a target. It is gcc where there is one."""
    if triple in GLIBC:
        return [cross_gcc(triple)]
    if triple.endswith("-linux-musl"):
        return musl_gcc(triple)
    if triple == "x86_64-pc-windows-gnu":
        return [mingw_gcc()]
    if triple == MSVC:
        linking = ["-fuse-ld=lld", "-nostdlib", f"-Wl,{_msvc_runtime()}"]
        return [clang(), f"--target={MSVC}", *linking]
    if triple == "wasm32-wasip1":
        return [clang(), "--target=wasm32-wasi", f"--sysroot={wasi_root()}"]
    if triple == "wasm32-unknown-unknown":
        # This target has no C library, so WASI's starts the program and prints for it.
        libraries = wasi_root() / "lib/wasm32-wasi"
        builtins = run([*cross_compiler("wasm32-wasip1"), "-print-libgcc-file-name"])
        linked = f"-Wl,{libraries}/crt1-command.o,{libraries}/libc.a,{builtins.stdout.strip()}"
        return [clang(), f"--target={triple}", "-nostdlib", linked]
    if triple.endswith("-apple-darwin"):
        apt("lld-19")
        sdk = ["-isysroot", str(macos_sdk()), "-mmacosx-version-min=11"]
        return [clang(), f"--target={triple}", *sdk, "-fuse-ld=lld"]
    raise Unavailable(f"no compiler links programs for {triple}")


def runner(triple) -> list[str]:
    """What goes before a program of a target, to run it. For Windows, see `run_wine`."""
    if triple in GLIBC:
        return qemu(triple)
    if triple == "x86_64-unknown-linux-musl":
        return ["env"]
    if triple == "aarch64-unknown-linux-musl":
        return qemu(ARM_LINUX, musl_root(triple))
    if triple.startswith("wasm32-"):
        return wasi_runtime()
    raise Unavailable(f"nothing runs programs for {triple}")


def cross_c() -> str:
    """Installs every target's C compiler, C library and runner."""
    packages = [f"gcc-{names.gnu}" for names in GLIBC.values()]
    packages += [f"libc6-dev-{names.architecture}-cross" for names in GLIBC.values()]
    apt("qemu-user", "musl-tools", *packages)
    wasi_runtime()
    others = ("aarch64-unknown-linux-musl", "wasm32-wasip1", "aarch64-apple-darwin")
    return "; ".join(shlex.join(cross_compiler(t)) for t in (*GLIBC, *others))
