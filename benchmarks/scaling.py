"""Each reader and command on a made-up input, and on ten times as much.

The figure is the greater of the two ratios, of CPU time and of peak memory. The smaller
input is large enough that starting up is well under half of its time. The .winmd
files are made up too. `schema` has no input.
"""

import json
import re
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import yaml

from benchmarks.made_up_winmd import write_winmd
from benchmarks.measure import BINDSMITH, cost, report

Maker = Callable[[Path, int], Path]


def description(count: int, scalar: str = "u32") -> dict[str, object]:
    units = range(count)
    return {
        "format": 1,
        "enums": {f"E{i}": {"values": {f"A{i}": 0, f"B{i}": 1}} for i in units},
        "structs": {
            f"S{i}": {"fields": [{"a": scalar}, {"e": f"E{i}"}, {"up": f"S{i // 2}*"}]}
            for i in units
        },
        "functions": {
            f"f{i}": {"params": [{"s": f"S{i}*"}], "returns": "i32"} for i in units
        },
    }


def native(folder: Path, count: int, suffix: str, scalar: str = "u32") -> Path:
    path, document = folder / f"api_{scalar}.{suffix}", description(count, scalar)
    is_json = suffix == "json"
    path.write_text(
        json.dumps(document) if is_json else yaml.dump(document, None, yaml.CSafeDumper)
    )
    return path


def header(folder: Path, count: int) -> Path:
    units = (
        f"#define M{i} ({i}u << 1)\nenum E{i} {{ A{i}, B{i} }};\n"
        f"struct S{i} {{ unsigned a; enum E{i} e; struct S{i // 2} *up; }};\n"
        f"int f{i}(struct S{i} *s);\n"
        for i in range(count)
    )
    (folder / "api.h").write_text("".join(units))
    return folder / "api.h"


def win32json(folder: Path, count: int) -> Path:
    (folder / "api").mkdir()
    integer = {"Kind": "Native", "Name": "UInt32"}
    for space in range(count // 100):
        structs = [
            {
                "Name": f"S{space}_{i}",
                "Architectures": [],
                "Platform": None,
                "Kind": "Struct",
                "Size": 0,
                "PackingSize": 0,
                "Fields": [{"Name": n, "Type": integer, "Attrs": []} for n in "abcd"],
                "NestedTypes": [],
            }
            for i in range(300)
        ]
        lists = dict.fromkeys(("Constants", "Functions", "UnicodeAliases"), ())
        text = json.dumps({"Types": structs, **lists})
        (folder / f"api/Space{space}.json").write_text(text)
    return folder / "api"


def grammar(folder: Path, count: int) -> Path:
    operands = [{"kind": "IdRef", "name": name} for name in "ab"]
    document = {
        "magic_number": "0x07230203",
        "major_version": 1,
        "minor_version": 6,
        "revision": 1,
        "instructions": [
            {"opname": f"OpDo{i}", "opcode": i, "operands": operands}
            for i in range(2 * count)
        ],
        "operand_kinds": [{"category": "Id", "kind": "IdRef"}],
    }
    (folder / "spirv.core.grammar.json").write_text(json.dumps(document))
    return folder / "spirv.core.grammar.json"


def hat(folder: Path, count: int) -> Path:
    """Every tenth function differs between the halves, and so needs its place."""
    number = 'name = "n", declared_type = "int", logical_type = "element"'
    array = 'name = "x", declared_type = "const float*", logical_type = "runtime_array"'
    tables = lines = ""
    for i in range(count):
        tables += f'[functions.f{i}]\narguments = [{{{number}, usage = "input"}},\n'
        tables += f'{{{array}, usage = "input", size = "n * {i}"}}]\n'
        lines += f"void f{i}(int, {'const' if i % 10 else ''} float *);\n"
    code = f"[declaration]\ncode = '''\n#endif\n{lines}#ifdef TOML\n'''\n"
    (folder / "api.hat").write_text(f"#ifdef TOML\n{tables}{code}#endif\n")
    return folder / "api.hat"


def overlaid(folder: Path, count: int) -> Path:
    """An overlay for the JSON description, with three edits for each unit."""
    edits = "".join(
        f"  S{i}: {{rename: T{i}}}\n  f{i}.s: {{optional: true}}\n  E{i}: {{doc: E}}\n"
        for i in range(count)
    )
    (folder / "overlay.yaml").write_text(f"format: 1\nedit:\n{edits}")
    return native(folder, count, "json")


def globbed(folder: Path, count: int) -> Path:
    """An overlay of globs that start with `*`, over items, members and constants."""
    document = description(count)
    document["constants"] = {
        f"K{i}_": {"type": "u32", "value": i} for i in range(count)
    }
    (folder / "api.json").write_text(json.dumps(document))
    overlay = {
        "format": 1,
        "group": {f"G{i}": {"constants": f"*K{i}_*"} for i in range(count)},
        "edit": {
            path: {"doc": "Text."}
            for i in range(count)
            for path in (f"*S{i}", f"*f{i}.*s", f"*.*A{i}")
        },
    }
    (folder / "overlay.json").write_text(json.dumps(overlay))
    return folder / "api.json"


def selected(folder: Path, count: int) -> Path:
    """A job with a glob that starts with `*` for each unit, in `only` and in `exclude`."""
    job = {
        "input": native(folder, count, "json").name,
        "only": [f"*{kind}{i}" for i in range(count) for kind in "Sf"],
        "exclude": [f"*f{i}" for i in range(count)],
    }
    (folder / "jobs.json").write_text(json.dumps({"format": 1, "jobs": [job]}))
    return folder / "jobs.json"


def renamed(folder: Path, count: int) -> Path:
    """Every type has another name than in the JSON description."""
    text = json.dumps(description(count, "u64"))
    (folder / "old.json").write_text(re.sub(r'"([SE]\d)', r'"Old\1', text))
    return folder / "old.json"


JSON = partial(native, suffix="json")
#: What is measured: the input, its smaller size, and the arguments around it.
CASES: dict[str, tuple[Maker, int, str]] = {
    "generate from YAML": (
        partial(native, suffix="yaml"),
        1000,
        "generate {} --out out",
    ),
    "generate from JSON": (JSON, 1000, "generate {} --out out"),
    "generate Haskell": (JSON, 1000, "generate {} --lang haskell --out out"),
    "generate from a C header": (header, 1000, "generate {} --out out"),
    "generate from win32json": (win32json, 1000, "generate {} --name w --out out"),
    "generate from .winmd": (write_winmd, 1000, "generate {} --name w --out out"),
    "generate from a SPIR-V grammar": (grammar, 1000, "generate {} --out out"),
    "generate from HAT": (hat, 1000, "generate {} --lang rust,python,hat --out out"),
    "generate with an overlay": (
        overlaid,
        1000,
        "generate {} --overlay overlay.yaml --out out",
    ),
    "generate with an overlay of globs": (
        globbed,
        1000,
        "generate {} --overlay overlay.json --lang c --out out",
    ),
    "generate with globs to select by": (
        selected,
        1000,
        "generate --config {} --lang c --out out",
    ),
    "import": (JSON, 1000, "import {} --out out/api.yaml"),
    "show": (JSON, 3000, "show {} S1"),
    "diff": (JSON, 1000, "diff {} api_u64.json"),
    "diff with renames": (renamed, 1000, "diff {} api_u64.json"),
    "verify": (JSON, 100, "verify {} --lang c,python"),
}


def main() -> None:
    for what, (make, count, arguments) in CASES.items():
        costs = []
        for size in (count, 10 * count):
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                native(folder, size, "json", "u64")
                words = arguments.format(make(folder, size).name).split()
                costs.append(
                    cost(
                        [*BINDSMITH, *words],
                        runs=2,
                        cwd=folder,
                        statuses=(1,) if words[0] == "diff" else (0,),
                        before=partial(shutil.rmtree, folder / "out", True),
                    )
                )
        small, large = costs
        time, memory = large.cpu / small.cpu, large.memory / small.memory
        detail = f"{small.cpu:.1f} s to {large.cpu:.1f} s, {memory:.1f}x the memory"
        report(
            f"Ten times the input: {what}", max(time, memory), at_most=12, detail=detail
        )
    with tempfile.TemporaryDirectory() as name:
        as_yaml, as_json = (
            cost(
                [*BINDSMITH, "show", native(Path(name), 30_000, s), "S1"], runs=1
            ).memory
            for s in ("yaml", "json")
        )
    detail = f"{as_yaml:.0f} MB and {as_json:.0f} MB"
    what = "Memory to read YAML, over the same as JSON"
    report(what, as_yaml / as_json, at_most=1.5, detail=detail)
