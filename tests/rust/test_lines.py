"""No line is wider than 100 columns, and a line that is broken means the same."""

import json
import random
import re
from pathlib import Path

import pytest

from tests import toolchains
from tests.rust.crates import PROGRAMS, Crate
from tests.support import EVERYTHING, ROOT

SOURCES = [
    *(ROOT / f"metadata/{name}.yaml" for name in ("directml", "spirv", "tensor")),
    *(PROGRAMS / f"{name}.yaml" for name in ("names", "hard", "linking", "modules")),
    EVERYTHING,
]
RUNTIME = sorted((ROOT / "templates/rust").rglob("*.rs"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_descriptions(tmp_path, source):
    assert Crate(tmp_path, source).long_lines() == []


@pytest.mark.slow
def test_vulkan(tmp_path):
    toolchains.apt("libvulkan-dev")
    crate = Crate(tmp_path, Path("/usr/include/vulkan/vulkan_core.h"))
    assert crate.long_lines() == []


@pytest.mark.slow
def test_the_runtime_is_formatted_source():
    assert len(RUNTIME) > 40
    toolchains.run([toolchains.rustfmt(), "--check", "--edition=2021", *RUNTIME])
    lines = [line for path in RUNTIME for line in path.read_text().splitlines()]
    assert [line for line in lines if len(line) > 100] == []


@pytest.mark.slow
def test_long_names_everywhere_still_build(tmp_path):
    text = (PROGRAMS / "calls.yaml").read_text()
    defined = r"(?m)(?:^  (\w+):|^ +- (\w+):)"
    keys = {"length", "free", "text", "type", "size", "string", "optional", "status"}
    names = {name for pair in re.findall(defined, text) for name in pair} - keys - {""}
    text = re.sub(
        r"\w+", lambda m: m[0].ljust(52, "x") if m[0] in names else m[0], text
    )
    crate = Crate(tmp_path, text)
    assert "x" * 40 in crate.lib.read_text()
    assert crate.long_lines() == []
    crate.cargo("clippy", "--all-features", "--", "-D", "warnings")


@pytest.mark.slow
def test_long_text_keeps_its_value(tmp_path):
    pieces = ["a", "word", " ", "   ", '"', "\\", "\n", "é", "\u200b", "::", " = ", ","]
    rng = random.Random(1)
    texts = ["".join(rng.choices(pieces, k=length)) for length in range(10, 130, 2)]
    constants, program = {}, ""
    for number, text in enumerate(texts):
        narrow, wide = "N" * number + "_NARROW", "W" * number + "_WIDE"
        constants[narrow] = {"type": "const char*", "value": text, "deprecated": text}
        constants[wide] = {"type": "const char16*", "value": text}
        program += (
            f'println!("{{:?}}\\n{{:?}}", api::{narrow}.to_bytes(), api::{wide});'
        )
    source = json.dumps({"format": 1, "constants": constants})
    crate = Crate(tmp_path, source)
    assert crate.long_lines() == []
    lines = crate.run(f"#![allow(deprecated)] fn main() {{ {program} }}").splitlines()
    assert lines[0::2] == [str(list(text.encode())) for text in texts]
    assert lines[1::2] == [str([*map(ord, text), 0]) for text in texts]
