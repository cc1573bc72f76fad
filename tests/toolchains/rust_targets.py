"""Rust for other targets: programs for Windows, and type checks for six triples."""

import hashlib
import json
import os
import tempfile
from pathlib import Path

from .cache import CACHE, ROOT, cached
from .compilers import clang, gcc, lld_link, mingw_gcc
from .process import run
from .rust import conda_rust

WINDOWS = "x86_64-pc-windows-msvc"
RUST_TRIPLES = tuple(
    f"{architecture}-{system}"
    for architecture in ("x86_64", "i686", "aarch64")
    for system in ("unknown-linux-gnu", "pc-windows-msvc")
)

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


def rust_sysroot(triple) -> Path:
    """A sysroot in which conda-forge's rustc finds `core` and `alloc` for `triple`."""
    prefix = conda_rust()
    if (prefix / "lib/rustlib" / triple / "lib").is_dir():
        return prefix

    # conda-forge has no std for i686, and not this version's for aarch64.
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


def rust_check(lib_rs, triple, cfgs=(), edition="2021", check=True):
    """Type-check a no_std crate for `triple`, which evaluates its assertions.

    `cfgs` are rustc's, such as `feature="alloc"`. Returns the CompletedProcess.
    """
    args = _check_only(triple, rust_sysroot(triple))
    args += [f"--edition={edition}", "--crate-name=checked"]
    args += [f"--cfg={cfg}" for cfg in cfgs]
    with tempfile.TemporaryDirectory() as output:
        return run([*args, "--out-dir", output, lib_rs], check=check)
