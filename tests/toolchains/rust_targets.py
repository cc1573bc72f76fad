"""Rust for other targets: standard libraries, programs for Windows, and type checks."""

import hashlib
import json
import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .cache import CACHE, ROOT, cached, install
from .compilers import clang, gcc, lld_link, mingw_gcc
from .packages import conda
from .process import run
from .rust import RUST_VERSION, conda_rust

WINDOWS = "x86_64-pc-windows-msvc"
RUST_TRIPLES = tuple(
    f"{architecture}-{system}"
    for architecture in ("x86_64", "i686", "aarch64")
    for system in ("unknown-linux-gnu", "pc-windows-msvc")
)
#: conda-forge has std for these, in the same version as rustc.
PREBUILT_STD = ("aarch64-apple-darwin", "wasm32-unknown-unknown")
#: Tests link programs for these, so std is built from source. Each takes 20 s.
BUILT_STD = (
    *(f"{machine}-unknown-linux-gnu" for machine in ("aarch64", "i686", "s390x")),
    *("armv7-unknown-linux-gnueabihf", "riscv64gc-unknown-linux-gnu"),
    *("x86_64-unknown-linux-musl", "aarch64-unknown-linux-musl"),
    *("x86_64-pc-windows-gnu", "x86_64-apple-darwin", "wasm32-wasip1"),
)
_EMPTY_CRATE = """
package = { name = "empty", version = "0.0.0", edition = "2021" }
lib = { path = "lib.rs" }
workspace = {}
profile.dev = { debug = false, debug-assertions = false, panic = "abort" }
"""

STARTUP = Path(__file__).with_name("windows") / "startup.c"
SYSTEM_LIBRARIES = ("kernel32", "ntdll", "userenv", "ws2_32", "dbghelp")
MATHS = (
    "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh exp exp2 expm1 fdim "
    "floor fma fmax fmin fmod log log10 log1p log2 pow rint round sin sinh sqrt tan "
    "tanh trunc _hypot"
)
RUNTIME_IMPORTS = {
    "ntdll": ["__chkstk"],
    "ucrtbase": [
        *("memchr", "memcmp", "memcpy", "memmove", "memset", "strlen", "wcslen"),
        *("exit", "_crt_atexit", "__CxxFrameHandler3", "_CxxThrowException"),
        *(name + suffix for name in MATHS.split() for suffix in ("", "f")),
    ],
}


def windows_libraries():
    """A folder of stand-ins for the libraries of the Windows SDK that std links."""

    def build(folder):
        folder.mkdir()
        for name in SYSTEM_LIBRARIES:
            found = run([mingw_gcc(), f"-print-file-name=lib{name}.a"]).stdout.strip()
            (folder / f"{name}.lib").write_bytes(Path(found).read_bytes())
        # Not optimised: the start-up loop walks from one object to the next.
        compile_startup = [clang(), f"--target={WINDOWS}", "-ffreestanding", "-O0"]
        run([*compile_startup, "-c", STARTUP, "-o", "startup.obj"], cwd=folder)
        parts = ["startup.obj"]
        for dll, names in RUNTIME_IMPORTS.items():
            lines = [f"LIBRARY {dll}.dll", "EXPORTS", *names]
            (folder / f"{dll}.def").write_text("\n".join(lines))
            parts.append(f"from-{dll}.lib")
            options = ["/machine:x64", f"/def:{dll}.def", f"/out:{parts[-1]}"]
            run([lld_link(), *options], cwd=folder)
        run([lld_link(), "/lib", "/out:msvcrt.lib", *parts], cwd=folder)

    recipe = (STARTUP.read_bytes(), SYSTEM_LIBRARIES, RUNTIME_IMPORTS)
    return cached("windows-libraries", build, *recipe)


def _target_folder(crate):
    if not crate.is_relative_to(ROOT):
        return crate / "target"
    digest = hashlib.sha256(bytes(crate)).hexdigest()[:8]
    return CACHE / "cargo-targets" / f"{crate.name}-{digest}"


def cargo_windows(manifest_dir, command, *args, check=True):
    """Run `cargo COMMAND --target x86_64-pc-windows-msvc ARGS`; build, clippy..."""
    gcc()  # Build scripts run on this machine.
    crate = Path(manifest_dir).resolve()
    programs = conda_rust() / "bin"
    flags = [f"-Clinker={lld_link()}", f"-Lnative={windows_libraries()}"]
    env = {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "RUSTC": programs / "rustc",
        "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags),
        "CARGO_TARGET_DIR": _target_folder(crate),
        "CARGO_INCREMENTAL": "0",
        "CARGO_PROFILE_DEV_DEBUG": "false",
    }
    cargo = [programs / "cargo", command, "--target", WINDOWS, *args]
    return run(cargo, cwd=crate, env=env, check=check)


def cargo_build_windows(manifest_dir, *args) -> Path:
    """Build a crate for Windows, with all of std, and return its program's path.

    `args` go to `cargo build`: `--release`, `--bin NAME`, `--test NAME`...
    """
    as_json = "--message-format=json-render-diagnostics"
    output = cargo_windows(manifest_dir, "build", as_json, *args).stdout
    messages = map(json.loads, output.splitlines())
    built = [message["executable"] for message in messages if message.get("executable")]
    if len(built) != 1:
        raise ValueError(f"{manifest_dir} must build one program, and built {built}")
    return Path(built[0])


def _check_only(triple, sysroot):
    rustc = conda_rust() / "bin/rustc"
    target = ["--target", triple, "--sysroot", sysroot]
    return [rustc, *target, "--crate-type=lib", "--emit=metadata"]


def _build_std(triple, sysroot):
    """Builds std for programs that abort on a panic: give rustc `-Cpanic=abort`."""
    gcc()  # Build scripts run on this machine.
    programs = conda_rust() / "bin"
    (output := sysroot / "lib/rustlib" / triple / "lib").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as crate:
        Path(crate, "Cargo.toml").write_text(_EMPTY_CRATE)
        Path(crate, "lib.rs").touch()
        build = [programs / "cargo", "build", "--target", triple, "--target-dir", crate]
        build += ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]
        env = {"RUSTC": programs / "rustc", "RUSTC_BOOTSTRAP": "1", "RUSTFLAGS": ""}
        install(f"Rust's std for {triple}", build, env=env, cwd=crate)
        for library in Path(crate, triple, "debug/deps").glob("lib*.r[lm]*"):
            shutil.move(library, output)


def rust_sysroot(triple) -> Path:
    """A sysroot for `triple` and conda-forge's rustc.

    It has std for `PREBUILT_STD` and `BUILT_STD`. For any other target it has `core`
    and `alloc`, for type checks alone.
    """
    prefix = conda_rust()
    if (prefix / "lib/rustlib" / triple / "lib").is_dir():
        return prefix
    if triple in PREBUILT_STD:
        specs = [f"rust-std-{each}={RUST_VERSION}" for each in PREBUILT_STD]
        return conda("rust-std", *specs, dependencies=False)
    if triple in BUILT_STD:
        recipe = prefix.name, _EMPTY_CRATE
        return cached(f"std-{triple}", lambda root: _build_std(triple, root), *recipe)

    def build(folder):
        library = prefix / "lib/rustlib/src/rust/library"
        output = folder / "lib/rustlib" / triple / "lib"
        output.mkdir(parents=True)
        builtins = folder / "compiler_builtins.rs"
        builtins.write_text(
            "#![feature(compiler_builtins)] #![compiler_builtins] #![no_std]"
        )
        sources = {
            "core": library / "core/src/lib.rs",
            "compiler_builtins": builtins,
            "alloc": library / "alloc/src/lib.rs",
        }
        for name, source in sources.items():
            args = [*_check_only(triple, folder), "--edition=2024", "--cap-lints=allow"]
            args += ["--crate-name", name, "--out-dir", output, source]
            run(args, env={"RUSTC_BOOTSTRAP": "1"})

    return cached(f"sysroot-{triple}", build, prefix.name)


def rust_sysroots() -> str:
    """Makes every sysroot that tests use, two at a time."""
    triples = dict.fromkeys((*RUST_TRIPLES, *PREBUILT_STD, *BUILT_STD))
    with ThreadPoolExecutor(2) as pool:
        return " ".join(map(str, dict.fromkeys(pool.map(rust_sysroot, triples))))


def rust_check(lib_rs, triple, cfgs=(), edition="2021", check=True):
    """Type-check a no_std crate for `triple`, which evaluates its assertions.

    `cfgs` are rustc's, such as `feature="alloc"`. Returns the CompletedProcess.
    """
    args = _check_only(triple, rust_sysroot(triple))
    args += [f"--edition={edition}", "--crate-name=checked"]
    args += [f"--cfg={cfg}" for cfg in cfgs]
    with tempfile.TemporaryDirectory() as output:
        return run([*args, "--out-dir", output, lib_rs], check=check)
