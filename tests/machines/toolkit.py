"""Machines generated once for all tests, and one way to ask each language about bytes."""

import importlib
import random
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import bindsmith
from tests.support import ROOT

HERE = Path(__file__).parent
DESCRIPTIONS = {
    "riscv": ROOT / "metadata/riscv.yaml",
    "wasm": ROOT / "metadata/wasm.yaml",
    **{path.stem: path for path in sorted(HERE.glob("descriptions/*.yaml"))},
}
#: Each but Python has a module `LANGUAGE_driver` here, with `lines(name, inputs)`. That
#: gives a line for each input, as `answer_in` reads it.
LANGUAGES = sorted(
    ["python", *(p.stem.split("_")[0] for p in HERE.glob("*_driver.py"))]
)
#: Where instructions are taken to lie, for their branch targets.
ADDRESS = 1 << 40


class Decoded(NamedTuple):
    size: int
    #: What the decoded instruction encodes to.
    encoded: bytes
    #: Modulo 2 to the 64th.
    target: int | None
    text: str


class Refused(NamedTuple):
    kind: str
    skip: int


@cache
def _scratch():
    return tempfile.TemporaryDirectory(prefix="bindsmith-machines-")


@cache
def generated(name, language):
    """The folder of a machine's package in one language."""
    out = Path(_scratch().name, name, language)
    bindsmith.generate(DESCRIPTIONS[name], out=out, lang=[language], strict=True)
    return out / language


def imported(folder, name):
    sys.path.insert(0, str(folder))
    try:
        package = importlib.import_module(name)
        assert Path(package.__file__).is_relative_to(folder)
        return package
    finally:
        sys.path.pop(0)


@cache
def python(name):
    return imported(generated(name, "python"), name)


def answer_in(line):
    """Reads `SIZE HEX TARGET TEXT`, with `-` for no target, or `error KIND SKIP`."""
    first, second, third, *text = line.split(" ", 3)
    if first == "error":
        return Refused(second, int(third))
    target = None if third == "-" else int(third)
    return Decoded(int(first), bytes.fromhex(second), target, *text)


def answers(language, name, inputs):
    """What a language makes of the first instruction in each of `inputs`."""
    if language == "python":
        return [_python_answer(python(name), data) for data in inputs]
    driver = importlib.import_module(f"tests.machines.{language}_driver")
    found = [answer_in(line) for line in driver.lines(name, inputs)]
    assert len(found) == len(inputs)
    return found


def _python_answer(package, data):
    try:
        inst = package.decode(data)
    except package.DecodeError as error:
        return Refused(error.kind, error.size)
    target = inst.branch_target(ADDRESS)
    return Decoded(inst.size, bytes(inst), target and target % 2**64, str(inst))


@cache
def random_inputs(count, seed=1):
    """Bytes that lean to small numbers, LEB128 and prefixes, and end anywhere."""
    rng = random.Random(seed)
    telling = [*range(10), 0x0E, 0x40, 0x7F, 0x80, 0x80, 0xCB, 0xFC, 0xFD, 0xFF]

    def one():
        bias = rng.random()
        return bytes(
            rng.choice(telling) if rng.random() < bias else rng.randrange(256)
            for _ in range(rng.choice([rng.randrange(9), 60]))
        )

    return [one() for _ in range(count)]
