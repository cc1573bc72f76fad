"""The generated Rust crate beside rspirv and spirv-dis, on a module of 5 MB.

glslang compiles the module from seeded random statements, so that opcodes come in an
order that a processor cannot learn. The decoders take turns in one process, and each
one's quickest of 25 passes counts. Ours adds up the value of every operand; rspirv
parses into a consumer that keeps nothing. The disassemblers are whole processes.
"""

import random
from pathlib import Path

from benchmarks.measure import ROOT, cost, report
from tests.toolchains import cargo, run, spirv_tool
from tests.toolchains.cache import CACHE, cached

_FUNCTIONS = 1500
_START = """#version 460
layout(binding = 0) buffer Data { mat4 turn; vec4 points[]; };
layout(binding = 1) uniform sampler2D picture;
vec4 f0(vec4 a, int n) { return a; }
"""
_STATEMENTS = (
    "b = {v} * {x} + {v};",
    "a.xy = normalize({v}).zw - vec2({x});",
    "b += textureLod(picture, {v}.xy, {x});",
    "if ({x} > {x}) a = turn * {v}; else n = n * {k} >> 1;",
    "for (int i = 0; i < n; i++) b = mix(b, points[i], {x});",
    "switch (n) {{ case {k}: a = {v}; break; case -1: b.w = {x}; default: n++; }}",
    "points[n & {k}] = clamp({v}, {x}, {x});",
    "a = f{earlier}({v}, int({x}));",
)


def _shader() -> str:
    rng, lines = random.Random(1), [_START]

    class Pick:
        def __init__(self, *choices: str) -> None:
            self.choices = choices

        def __format__(self, _: str) -> str:
            return rng.choice(self.choices).replace("#", str(rng.randrange(500)))

    vector = Pick("a", "b", "b.wzyx", "points[n]", "(a - b)", "abs(a)")
    scalar = Pick("a.x", "b.z", "#.5", "dot(a, b)", "float(n)", "sin(a.y)")
    for number in range(1, _FUNCTIONS + 1):
        picks = {"v": vector, "x": scalar, "k": Pick("#"), "earlier": number // 2}
        body = (s.format(**picks) for s in rng.choices(_STATEMENTS, k=12))
        lines += [
            f"vec4 f{number}(vec4 a, int n) {{ vec4 b = a;",
            *body,
            "return a + b; }",
        ]
    calls = (f"a = f{number}(a, 1);" for number in range(1, _FUNCTIONS + 1))
    return "\n".join([*lines, "void main() { vec4 a = points[0];", *calls, "}"])


def _module() -> Path:
    def fill(folder: Path) -> None:
        folder.mkdir()
        (folder / "large.comp").write_text(_shader())
        run([spirv_tool("glslangValidator"), "-V", "large.comp"], cwd=folder)

    return cached("large-module", fill, _shader()) / "comp.spv"


def main() -> None:
    module, target = _module(), CACHE / "spirv-programs"
    crate = ROOT / "benchmarks/spirv_programs"
    run(
        [cargo(), "build", "--release", "--target-dir", target], cwd=crate, timeout=1800
    )
    size = f"{module.stat().st_size / 1e6:.1f} MB"
    seconds = run([target / "release/decode", module]).stdout.split()
    decode, typed, parse, load = map(float, seconds)
    ours = cost([target / "release/disassemble", module], runs=10).cpu
    theirs = cost([spirv_tool("spirv-dis"), "--raw-id", module], runs=5).cpu
    for what, quick, slow, target_ratio in [
        ("every operand, beside rspirv's parser", decode, parse, 10),
        ("every operand, beside rspirv's loader", decode, load, None),
        ("typed instructions, beside rspirv's parser", typed, parse, 4),
        ("disassembly, beside spirv-dis --raw-id", ours, theirs, 5),
    ]:
        detail = f"{quick * 1e3:.1f} ms and {slow * 1e3:.1f} ms"
        report(f"{size}: {what}", slow / quick, at_least=target_ratio, detail=detail)
