"""A user's program in each language runs on each target, against a library that gcc built."""

import shlex
from pathlib import Path

import pytest

import bindsmith
from bindsmith.model.targets import TARGETS, require_target
from tests.cross.environment import tools_for
from tests.support import write_api
from tests.toolchains import cross_compiler, foreign_python, run, rust_check
from tests.toolchains.cross import PYTHON_TRIPLES

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).with_name("programs")
EXPECTED = ["6 -64999 1 -274877906943", "2.5 1.5 164", "2.5 -4.5"]
#: Other tests run programs on this machine and with MSVC. One row has no standard output.
ROWS = [t for t in TARGETS[1:] if t.libc != "msvc" and t.system != "freestanding"]
MACH_O = b"\xcf\xfa\xed\xfe"
MAIN = "void run(void);\nint main(void) { run(); }\n"
#: Debian's unwinder was built for glibc, and nothing here unwinds.
FOR_MUSL = "int _dl_find_object(void *address, void *found) { return -1; }\n"
#: What std needs of Windows.
WINDOWS_LIBRARIES = ("-lntdll", "-luserenv", "-lws2_32")


def generate(target, lang, out, library=None):
    header = PROGRAMS / "probe.h"
    done = bindsmith.generate(
        header, lang=lang, out=out, target=target.triple, library=library
    )
    assert done.skipped == ()


def check(program, target, env):
    if target.system == "macos":
        assert program.read_bytes().startswith(MACH_O)
        return
    runner = shlex.split(env[f"RUNNER_{target.triple.replace('-', '_')}"])
    assert run([*runner, program], env=env).stdout.splitlines() == EXPECTED


@pytest.mark.parametrize("target", ROWS, ids=str)
def test_c_and_rust(target, tmp_path):
    generate(target, "c,rust", tmp_path)
    compiler, program = cross_compiler(target.triple), tmp_path / "user.exe"
    run([*compiler, "-c", PROGRAMS / "probe.c", "-o", tmp_path / "probe.o"])
    link = [*compiler, "probe.o", "-o", program]
    with tools_for(target) as env:
        # A copy includes the generated header, and not the one beside it.
        (tmp_path / "user.c").write_bytes((PROGRAMS / "user.c").read_bytes())
        run([*link, "-Ic/include", "user.c"], cwd=tmp_path)
        check(program, target, env)

        rustc = [
            env["RUSTC"],
            *shlex.split(env["RUSTFLAGS"]),
            "--target",
            target.triple,
        ]
        rustc += ["--edition=2021", "-Cpanic=abort", "-Dwarnings"]
        crate = ["--crate-type=rlib", "--crate-name=probe", "rust/src/lib.rs"]
        run([*rustc, *crate], cwd=tmp_path)
        user = ["--crate-type=staticlib", "--extern=probe=libprobe.rlib"]
        run([*rustc, *user, PROGRAMS / "user.rs", "-o", "user.a"], cwd=tmp_path)
        (tmp_path / "main.c").write_text(
            MAIN + (FOR_MUSL if target.libc == "musl" else "")
        )
        prune = "-Wl,-dead_strip" if target.system == "macos" else "-Wl,--gc-sections"
        needed = WINDOWS_LIBRARIES if target.windows else ()
        program.unlink()
        run([*link, prune, "main.c", "user.a", *needed], cwd=tmp_path)
        check(program, target, env)


@pytest.mark.parametrize("triple", PYTHON_TRIPLES)
def test_python(triple, tmp_path):
    library = tmp_path / "libprobe.so"
    generate(require_target(triple), "python", tmp_path, str(library))
    run(
        [
            *cross_compiler(triple),
            "-shared",
            "-fPIC",
            PROGRAMS / "probe.c",
            "-o",
            library,
        ]
    )
    command = [*foreign_python(triple), "-S", PROGRAMS / "user.py"]
    output = run(command, env={"PYTHONPATH": tmp_path / "python"}).stdout
    assert output.splitlines() == EXPECTED


@pytest.mark.parametrize(("passed", "is_asked"), [("Pair", True), ("Pair*", False)])
def test_a_record_by_value_asks_for_the_rustc_that_passes_it_right(
    passed, is_asked, tmp_path
):
    text = f"""
        structs: {{Pair: {{fields: [a: i32, b: i32]}}}}
        functions: {{take: {{params: [pair: {passed}]}}}}"""
    bindsmith.generate(write_api(tmp_path, text), lang="rust", out=tmp_path)
    (guard,) = tmp_path.rglob("known_targets.rs")
    # No old rustc is at hand, so the function that it lacks is taken away.
    guard.write_text(guard.read_text().replace("from_ref", "from_nothing"))
    crate = tmp_path / "rust/src/lib.rs"
    errors = rust_check(crate, "wasm32-unknown-unknown", check=False).stderr
    assert ("Use Rust 1.89 or later" in errors) == is_asked
    rust_check(crate, "wasm32-wasip1")
