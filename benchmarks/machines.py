"""The generated Rust decoders beside riscv-decode and wasmparser, on real libraries.

Each side has an arm for every instruction, which mixes the instruction and all its operands
into a checksum, and the checksums must be equal. The decoders take turns in one process,
built with LTO so that a peer inlines too, and each one's quickest of 200 passes counts.

riscv-decode lacks double precision and most compressed instructions, so both sides get the
cross libc's code without those. The arms are also timed alone, on instructions that are
already decoded, which no decoder can beat by much. WebAssembly is every function body of
wasi-libc.
"""

import tempfile
from pathlib import Path

import bindsmith.backends.rust.machines.names as rust
from benchmarks.measure import ROOT, report
from bindsmith.passes.machines import isas_of
from bindsmith.passes.machines.parts import Integer
from tests.machines.test_riscv import libc_code
from tests.support import load_api
from tests.toolchains import CACHE, cargo, run, wasi_root

#: riscv-decode gives these as the full instruction, with any register that they imply.
_EXPANDED = {
    **{f"C{name}": [name] for name in ("Lw", "Ld", "Sw", "Sd")},
    **{f"C{name}sp": [name, "2"] for name in ("Sw", "Sd")},
}


def _arms(machine: str) -> str:
    """A `match` that mixes any instruction of the machine into `sum`."""
    (isa,) = isas_of(load_api(ROOT / f"metadata/{machine}.yaml").items)
    variants, lines = rust.Names(isa).variants, ["match op {"]
    for encoding in isa.table.encodings:
        name, fields = variants[encoding], rust.field_names(encoding.shape)
        mixed = [*_EXPANDED.get(name, [name])]
        for operand in encoding.shape.operands:
            is_named = isinstance(operand.value, Integer) and operand.value.enum
            field = fields[operand.name]
            mixed.append(f"u64::from({field}.0)" if is_named else f"{field}.digest()")
        pattern = f"Op::{name} {{ {', '.join(fields.values())} }}"
        lines.append(f"{pattern} => mix!(sum, {', '.join(mixed)}),")
    return "\n".join([*lines, "}"])


def _programs() -> Path:
    target = CACHE / "machine-programs"
    target.mkdir(exist_ok=True)
    for machine in ("riscv", "wasm"):
        (target / f"{machine}.rs").write_text(_arms(machine))
    build = [cargo(), "build", "--release", "--target-dir", target]
    crate = ROOT / "benchmarks/machine_programs"
    run(build, cwd=crate, env={"ARMS": target}, timeout=1800)
    return target / "release"


def _report(
    what: str, ours: float, theirs: float, count: float, most: float | None
) -> None:
    detail = f"{ours / count * 1e9:.1f} ns and {theirs / count * 1e9:.1f} ns"
    report(
        what, ours / theirs, at_most=most, detail=f"{detail} for each of {count:.0f}"
    )


def main() -> None:
    programs = _programs()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "code").write_bytes(libc_code(folder))
        riscv = run([programs / "riscv", folder / "code"]).stdout
        run(["ar", "x", wasi_root() / "lib/wasm32-wasi/libc.a"], cwd=folder)
        wasm = run([programs / "wasm", *sorted(folder.glob("*.o"))]).stdout
    known, total, iterated, by_offset, theirs, floor = map(float, riscv.split())
    share = f"{known / total:.0%} of libc"
    _report(f"{share}: decode_all, over riscv-decode", iterated, theirs, known, 0.5)
    _report(f"{share}: decode, over riscv-decode", by_offset, theirs, known, 0.5)
    _report(f"{share}: the arms alone, over riscv-decode", floor, theirs, known, None)
    count, ours, reader, visitor = map(float, wasm.split())
    _report("wasi-libc: decode_all, over wasmparser's reader", ours, reader, count, 1)
    _report("wasi-libc: decode_all, over wasmparser's visitor", ours, visitor, count, 1)
