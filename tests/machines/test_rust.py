"""What only Rust has: building instructions, misuse, lints, and the emulator."""

import re

import pytest

from tests import toolchains
from tests.machines.rust_driver import built
from tests.machines.test_riscv import TRIPLE
from tests.machines.toolkit import DESCRIPTIONS, HERE, generated
from tests.rust.crates import Crate
from tests.support import ROOT
from tests.toolchains import run

pytestmark = pytest.mark.slow

EMULATOR = ROOT / "examples/riscv-emulator"


@pytest.mark.parametrize("name", ["riscv", "wasm", "oddball"])
def test_building_changing_and_misusing_instructions(name):
    run([built(generated(name, "rust"), HERE / f"programs/{name}_user.rs")])


@pytest.mark.parametrize("name", ["riscv", "wasm", "oddball"])
def test_the_crate_is_clean_and_needs_only_core(tmp_path, name):
    crate = Crate(tmp_path, DESCRIPTIONS[name])
    crate.lint()
    assert crate.long_lines() == []
    assert "dependencies" not in (crate.folder / "Cargo.toml").read_text()
    text = "".join(path.read_text() for path in crate.folder.rglob("*.rs"))
    assert "#![no_std]" in text
    assert re.findall(r"extern crate|unsafe (?:fn \w|\{)", text) == []


def test_the_manual(tmp_path):
    page = (ROOT / "docs/machines.md").read_text()
    (snippet,) = re.findall(r"```rust\n(.*?)```", page, re.DOTALL)
    (tmp_path / "manual.rs").write_text(f"extern crate isa as riscv;\n{snippet}")
    done = run([built(generated("riscv", "rust"), tmp_path / "manual.rs")])
    assert done.stdout == "a0 comes from the stack, at 8\n4: c.jr ra\n"


def test_the_runtime_is_formatted():
    runtime = (ROOT / "templates/rust/machines/runtime").glob("*.rs")
    run([toolchains.rustfmt(), "--edition=2021", "--check", *runtime])


def test_machines_beside_a_function_and_an_instruction_set(tmp_path):
    instructions = (ROOT / "metadata/stack_machine.yaml").read_text()
    instructions = instructions[instructions.index("\ninstruction_sets:") :]
    crate = Crate(
        tmp_path, (HERE / "programs/neighbours.yaml").read_text() + instructions
    )
    crate.lint()
    program = """fn main() {
        let _: Option<api::Op> = None;
        let far = [3, 5, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 9, 0];
        println!("{}", api::tiny_machine::decode(&far, 0).unwrap());
        println!("{}", api::names_machine::decode(&far, 0).unwrap());
        println!("{}", api::names_machine::decode(&[1, 0x10], 0).unwrap());
    }"""
    shown = crate.run(program, features=["dynamic"])
    assert shown == "only 3\nfar .+22, ok 0x0009\nother\n"


def test_a_function_keeps_its_name_at_the_root(tmp_path):
    source = (HERE / "programs/neighbours.yaml").read_text().partition("  Names:")[0]
    program = """fn main() {
        let _: fn() -> i32 = || unsafe { api::decode() };
        let inst: api::Inst = api::machine::decode(&[7], 0).unwrap();
        print!("{inst}");
    }"""
    assert Crate(tmp_path, source).run(program, features=["dynamic"]) == "only 7"


@pytest.fixture(scope="module")
def emulator(tmp_path_factory):
    target = tmp_path_factory.mktemp("emulator")
    build = [toolchains.cargo(), "--offline", "build", "--target-dir", target]
    run(build, cwd=EMULATOR, env={"RUSTFLAGS": "-Dwarnings"})
    return target / "debug/emulator"


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_emulator_runs_a_c_program_as_qemu_does(tmp_path, emulator, level):
    program = tmp_path / "primes"
    gcc = toolchains.cross_gcc(TRIPLE)
    run([gcc, level, "-static", EMULATOR / "primes.c", "-o", program])
    for arguments, status in (([], 25), (["3000"], 30), (["1"], 100)):
        ours, qemu = (
            run([*runner, program, *arguments], check=False)
            for runner in ([emulator], toolchains.runner(TRIPLE))
        )
        assert (ours.stdout, ours.stderr) == (qemu.stdout, qemu.stderr)
        assert ours.returncode == qemu.returncode == status


def test_the_emulator_names_an_instruction_that_it_lacks(tmp_path, emulator):
    (tmp_path / "root.s").write_text(".globl _start\n_start: fsqrt.d fa0, fa1\n")
    gcc = toolchains.cross_gcc(TRIPLE)
    run([gcc, "-static", "-nostdlib", "root.s", "-o", "root"], cwd=tmp_path)
    done = run([emulator, tmp_path / "root"], check=False)
    assert done.returncode == 125
    assert "`fsqrt.d fa0, fa1, dyn` is not emulated" in done.stderr
