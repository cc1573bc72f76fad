"""Libraries are found by each system's rules. Nothing runs on macOS, so Rust is linked for
it, and Python is told that it is there."""

import sys
from pathlib import Path

import pytest

import bindsmith
from tests import toolchains
from tests.rust.crates import Crate
from tests.support import write_api
from tests.toolchains import run
from tests.toolchains.rust import conda_rust
from tests.toolchains.rust_targets import rust_sysroot

pytestmark = pytest.mark.slow

MACOS = "aarch64-apple-darwin"
MAIN = 'fn main() { println!("{}", unsafe { api::raw::answer() }); }'


def description(library):
    return f"format: 1\napi: api\nlibrary: {library}\nfunctions:\n  answer: i32\n"


def build_library(compiler, path, *options):
    path.parent.mkdir(parents=True, exist_ok=True)
    (source := path.with_name("answer.c")).write_text("int answer(void) { return 42; }")
    run([*compiler, "-shared", source, "-o", path, *options])


def cargo_build(folder, triple, linker, *flags, env=()):
    """Builds a crate with the std that `rust_sysroot` has."""
    programs = conda_rust() / "bin"
    flags = [f"--sysroot={rust_sysroot(triple)}", "-Cpanic=abort", *flags]
    settings = {
        "RUSTC": programs / "rustc",
        "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(map(str, flags)),
        f"CARGO_TARGET_{triple.upper().replace('-', '_')}_LINKER": linker,
        **dict(env),
    }
    command = [programs / "cargo", "build", "--offline", "--target", triple]
    run(command, cwd=folder, env=settings)
    return folder / "target" / triple / "debug/user"


@pytest.mark.parametrize(
    ("library", "file"),
    [
        ("answer", "libanswer.dylib"),
        ("libanswer.1.dylib", "libanswer.1.dylib"),
        ("Answer.framework", "Answer.framework/Answer"),
    ],
)
def test_rust_links_for_macos(tmp_path, library, file):
    compiler = toolchains.cross_compiler(MACOS)
    build_library(compiler, tmp_path / file, f"-Wl,-install_name,/here/{file}")
    crate = Crate(tmp_path, description(library))
    flags = f"-Lnative={tmp_path}", f"-Lframework={tmp_path}"
    env = {"SDKROOT": toolchains.macos_sdk()}
    program = cargo_build(crate.user(MAIN), MACOS, "rust-lld", *flags, env=env)
    assert f"/here/{file}\0".encode() in program.read_bytes()
    crate.lint("--all-features")


def test_rust_loads_a_framework_from_its_folder(tmp_path):
    build_library([toolchains.gcc()], tmp_path / "user/Answer.framework/Answer")
    crate = Crate(tmp_path, description("Answer.framework"))
    folder = crate.user(MAIN, "dynamic")
    assert run([toolchains.cargo(), "--offline", "run"], cwd=folder).stdout == "42\n"


def test_the_dynamic_loader_compiles_for_every_kind_of_system(tmp_path):
    crate = Crate(tmp_path, description("answer"))
    for triple in (MACOS, "wasm32-unknown-unknown"):
        done = toolchains.rust_check(crate.lib, triple, ['feature="dynamic"'])
        assert done.stderr == ""


@pytest.mark.parametrize("compiler", ["the linker", "clang"])
def test_the_build_script_compiles_the_shim_for_the_target(tmp_path, compiler):
    triple = "aarch64-unknown-linux-gnu"
    (header := tmp_path / "api.h").write_text(
        '#include <stdlib.h>\nstatic inline int answer(void) { return atoi("42"); }'
    )
    crate, linker = Crate(tmp_path, header, target=triple), toolchains.cross_gcc(triple)
    env = {f"CFLAGS_{triple.replace('-', '_')}": f"-I{tmp_path}"}
    if compiler == "clang":
        (programs := tmp_path / "bin").mkdir()
        (programs / "clang").symlink_to(toolchains.clang())
        (programs / "linker").write_text(f'#!/bin/sh\nexec {linker} "$@"')
        (linker := programs / "linker").chmod(0o755)
        env["PATH"] = f"{programs}:{Path(toolchains.gcc()).parent}"
    program = cargo_build(crate.user(MAIN), triple, linker, env=env)
    assert run([*toolchains.runner(triple), program]).stdout == "42\n"


def test_windows_finds_a_library_that_mingw_named(tmp_path):
    build_library([toolchains.mingw_gcc()], tmp_path / "libanswer.dll")
    crate = Crate(tmp_path, description("answer"))
    program = toolchains.cargo_build_windows(crate.user(MAIN, "dynamic"))
    dlls = [tmp_path / "libanswer.dll"]
    assert toolchains.run_wine(program, dlls=dlls).strip() == "42"
    bindsmith.generate(tmp_path / "api.yaml", lang="python", out=tmp_path)
    script, env = "import api; print(api.answer())", {"PYTHONPATH": tmp_path / "python"}
    python = toolchains.windows_python()
    assert toolchains.run_wine(python, "-c", script, dlls=dlls, env=env).strip() == "42"


@pytest.mark.parametrize(
    ("library", "file", "variable"),
    [
        ("answer", "lib/libanswer.dylib", ""),
        ("answer", "Library/Frameworks/answer.framework/answer", ""),
        ("libanswer.1.dylib", "homebrew/libanswer.1.dylib", ""),
        ("Answer.framework", "Library/Frameworks/Answer.framework/Answer", ""),
        ("answer", "odd/Other.framework/Other", "odd/Other.framework/"),
    ],
)
def test_python_follows_the_rules_of_macos(tmp_path, library, file, variable):
    build_library([toolchains.gcc()], tmp_path / file)
    api = write_api(tmp_path, description(library).partition("\n")[2])
    bindsmith.generate(api, lang="python", out=tmp_path)
    script = f"""if True:
        import sys, api
        answer = api.answer
        library = sys.modules["api._runtime.library"]
        library._MACOS_FOLDERS = ["{tmp_path}/homebrew"]
        sys.platform = "darwin"
        print(answer())
    """
    env = {"HOME": tmp_path, "PYTHONPATH": tmp_path / "python"}
    env["API_LIBRARY"] = variable and f"{tmp_path}/{variable}"
    assert run([sys.executable, "-c", script], env=env).stdout == "42\n"


def test_cabal_names_a_framework(tmp_path):
    api = write_api(tmp_path, description("Answer.framework").partition("\n")[2])
    bindsmith.generate(api, lang="haskell", out=tmp_path)
    text = (tmp_path / "haskell/api.cabal").read_text()
    assert "if os(darwin)\n    frameworks: Answer\n" in text
    assert "extra-libraries" not in text
