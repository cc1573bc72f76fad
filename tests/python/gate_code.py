"""Compiles the gate of the Python runtime.

After a change to its C, `python -m tests.python.gate_code` rewrites its machine code.
"""

import runpy
import tempfile
import textwrap
from pathlib import Path

from tests.toolchains import clang, run

FILE = Path(__file__).parents[2] / "templates/python/runtime/gate_code.py"
#: Each processor and convention, under the first word of the classifiers that it serves.
OPTIONS = {
    "sysv64": "--target=x86_64-linux-gnu -fcf-protection=branch",
    "sysv32": "--target=i686-linux-gnu -fcf-protection=branch",
    "win64": "--target=x86_64-pc-windows-msvc-elf",
    "win32": "--target=i686-pc-windows-msvc-elf",
    "aapcs64": "--target=aarch64-linux-gnu -mno-outline-atomics -ffixed-x18",
    "aapcs": "--target=armv7-linux-gnueabihf -marm",
    "lp64d": "--target=riscv64-linux-gnu -mno-relax",
    "zseries": "--target=s390x-linux-gnu",
}


def compiled(source, options):
    """The instructions of a function that refers to nothing outside itself."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "gate.c").write_text(source)
        flags = "-Os -c -fno-pic -fno-stack-protector -fno-asynchronous-unwind-tables"
        run([clang(), *flags.split(), *options.split(), "gate.c"], cwd=folder)
        relocations = run(["readelf", "-r", "gate.o"], cwd=folder).stdout
        assert ".text'" not in relocations, relocations
        copy = "llvm-objcopy -O binary --only-section=.text gate.o gate.bin"
        run(copy.split(), cwd=folder)
        return (folder / "gate.bin").read_bytes()


def main():
    source = runpy.run_path(str(FILE))["SOURCE"]
    start = "CODE: dict[str, str] = {\n"
    text = FILE.read_text().partition(start)[0] + start
    for name, options in OPTIONS.items():
        lines = textwrap.wrap(compiled(source, options).hex(), 80)
        quoted = "".join(f'        "{line}"\n' for line in lines)
        text += f'    "{name}": (\n{quoted}    ),\n'
    FILE.write_text(text + "}\n")


if __name__ == "__main__":
    main()
