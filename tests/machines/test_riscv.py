"""metadata/riscv.yaml against LLVM's disassembler, GNU's assembler and riscv-opcodes."""

import random
import re
from functools import cache

import pytest

from bindsmith.passes.machines import isas_of
from tests import toolchains
from tests.machines.toolkit import (
    DESCRIPTIONS,
    LANGUAGES,
    Decoded,
    answers,
    python,
)
from tests.support import load_api
from tests.toolchains import run

pytestmark = pytest.mark.slow

TRIPLE = "riscv64gc-unknown-linux-gnu"
FEATURES = "-mattr=+m,+a,+f,+d,+c,+zba,+zbb,+zbs"


def llvm_texts(inputs, folder):
    """LLVM's text for each input, or None where it refuses it."""
    source = "".join(f"[0x{data.hex(' ').replace(' ', ' 0x')}]\n" for data in inputs)
    command = [toolchains.llvm_mc(), "--disassemble", "-triple=riscv64", FEATURES]
    (folder / "bytes").write_text(source)
    done = run([*command, "-M", "no-aliases", "bytes"], cwd=folder, check=False)
    refused = set(map(int, re.findall(r"^bytes:(\d+):", done.stderr, re.MULTILINE)))
    lines = (" ".join(line.split()) for line in done.stdout.splitlines()[1:])
    texts = [None if n in refused else next(lines) for n in range(1, len(inputs) + 1)]
    assert next(lines, None) is None
    return texts


def libc_code(folder):
    gcc = toolchains.cross_gcc(TRIPLE)
    libc = run([gcc, "-print-file-name=libc.so.6"]).stdout.strip()
    objcopy = gcc.removesuffix("gcc") + "objcopy"
    run([objcopy, "-O", "binary", "--only-section=.text", libc, folder / "text"])
    return (folder / "text").read_bytes()


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    @cache
    def inputs_and_texts(which):
        if which == "halfwords":
            inputs = [w.to_bytes(2, "little") for w in range(1 << 16) if w & 3 != 3]
        elif which == "words":
            rng = random.Random(1)
            inputs = [
                (rng.getrandbits(32) | 3).to_bytes(4, "little") for _ in range(10**6)
            ]
        elif which == "rare":
            # Random words seldom hit an instruction with few operands, or its neighbours.
            rng = random.Random(2)
            words = {
                (one.pattern.match | rng.getrandbits(32) & ~one.pattern.mask) ^ flip
                for one in encodings().values()
                if one.shape.size == 4
                for flip in [0] * 50 + [1 << bit for bit in range(2, 32)]
            }
            words |= {csr << 20 | 0x2573 for csr in range(4096)}
            inputs = [word.to_bytes(4, "little") for word in sorted(words)]
        else:
            code, at, found = libc_code(tmp_path_factory.mktemp("libc")), 0, set()
            while at < len(code):
                size = 4 if code[at] & 3 == 3 else 2
                found.add(code[at : at + size])
                at += size
            inputs = sorted(found)
        return inputs, llvm_texts(inputs, tmp_path_factory.mktemp("llvm"))

    return inputs_and_texts


@cache
def encodings():
    (isa,) = isas_of(load_api(DESCRIPTIONS["riscv"]).items)
    return {one.name: one for one in isa.table.encodings}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("which", "fewest"),
    [("libc", 50_000), ("halfwords", 46_000), ("rare", 10_000), ("words", 200_000)],
)
def test_it_decodes_as_llvm_does_and_encodes_the_same_bytes(
    corpus, language, which, fewest
):
    inputs, texts = corpus(which)
    decoded, wrong = 0, []
    for data, text, ours in zip(
        inputs, texts, answers(language, "riscv", inputs), strict=True
    ):
        # The specification reserves `c.lui` with 0. LLVM 19 decodes it all the same.
        if text and re.fullmatch(r"c\.lui \w+, 0", text):
            text = None
        # For the hint `c.lui zero` alone, it prints a sign where it wraps at 20 bits.
        elif text and text.startswith("c.lui zero, -"):
            text = f"c.lui zero, {int(text.split()[-1]) % 2**20}"
        if isinstance(ours, Decoded):
            decoded += 1
            if (ours.text, ours.encoded, ours.size) != (text, data, len(data)):
                wrong.append((data.hex(), text, ours))
        elif text or which == "libc":
            wrong.append((data.hex(), text, ours))
    assert wrong[:20] == []
    assert decoded >= fewest


def test_gnu_and_we_assemble_our_disassembly_of_libc_to_its_bytes(tmp_path):
    riscv = python("riscv")
    code = libc_code(tmp_path)
    end = next(at for at, _ in riscv.decode_all(code) if at > 20_000)
    text = riscv.disassemble(code[:end])
    assert text.count("\nL") > 300
    assert riscv.assemble(text) == code[:end]

    # GNU takes a bare number as an address, and compresses unless it is told not to.
    lines = [".option norelax"]
    for line in text.splitlines():
        line = re.sub(
            r"^(\s+(b[^cseix]\w+|beq|jal|c\.[bj]\w*) .*?)(-?\b\d+)$", r"\1.+\3", line
        )
        lines += [".option rvc" if " c." in line else ".option norvc", line]
    (tmp_path / "code.s").write_text("\n".join(lines) + "\n")
    gcc = toolchains.cross_gcc(TRIPLE)
    link = ["-nostdlib", "-static", "-Wl,-e0", "-o", tmp_path / "code"]
    run([gcc, tmp_path / "code.s", *link])
    objcopy = [gcc.removesuffix("gcc") + "objcopy", "-O", "binary", "-j", ".text"]
    run([*objcopy, tmp_path / "code", tmp_path / "code.bin"])
    assert (tmp_path / "code.bin").read_bytes()[:end] == code[:end]


def official_patterns():
    found = {}
    for path in toolchains.shared_data("riscv-opcodes").glob("rv*"):
        for line in path.read_text().splitlines():
            words = line.split()
            if line.startswith("$pseudo_op rv64_zbkb"):
                words = words[2:]  # zext.h is a case of an instruction outside Zbb.
            if not words or words[0][0] in "#$":
                continue
            mask = match = 0
            for high, low, value in re.findall(r"(\d+)(?:\.\.(\d+))?=(\w+)", line):
                mask |= (2 << int(high)) - (1 << int(low or high))
                match |= int(value, 0) << int(low or high)
            found[words[0]] = mask, match
    return found


def test_masks_agree_with_riscv_opcodes():
    official = official_patterns()
    ours = {n: (e.pattern.mask, e.pattern.match) for n, e in encodings().items()}
    # riscv-opcodes has operands for the fields of fences that are reserved and must be 0.
    for name, reserved in {"fence": 0xF00F8F80, "fence.i": 0xFFFF8F80}.items():
        official[name] = official[name][0] | reserved, official[name][1]
    assert {name: ours.get(name) for name in official} == official
    assert ours.keys() - official.keys() == {
        # Special cases that disassemblers name.
        *("fence.tso", "unimp", "c.unimp", "c.slli64", "c.srli64", "c.srai64"),
        # Privileged.
        *("sret", "mret", "dret", "wfi", "sfence.vma"),
    }
