"""docs/limits.md, tried under a cap on memory and time."""

import json
import resource
import subprocess
import sys
from contextlib import nullcontext

import pytest

from bindsmith.model import diagnostics
from bindsmith.model.diagnostics import BindsmithError, Log
from bindsmith.readers.documents import json_file, load_document, yaml_file
from tests.support import ROOT

pytestmark = pytest.mark.slow
LONG = 10_000


def capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    return subprocess.run(
        [sys.executable, "-m", "bindsmith", *map(str, arguments)],
        env={"PYTHONPATH": str(ROOT / "codegen"), "BINDSMITH_CACHE": "/dev/null"},
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )


def chain(section, first, link, count=LONG):
    items = {f"T{i}": link(f"T{i - 1}") for i in range(count - 1, 0, -1)}
    return {"format": 1, section: items | {"T0": first}}


def holding(**keys):
    return lambda name: {"fields": [{f"in_{name}": {"type": name, **keys}}]}


def nested_json(depth):
    inner = '{"struct": [{"x": ' * depth + '"u8"' + "}]}" * depth
    return '{"format": 1, "structs": {"S": {"fields": [{"x": ' + inner + "}]}}}"


def many_functions(count):
    functions = ",".join(f'"f{n}":{{}}' for n in range(count))
    return '{"format": 1, "modules": {"M": {"functions": {' + functions + "}}}}"


BYTE = {"fields": [{"x": "u8"}]}
BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 60)
)
REFUSED = {
    "aliases stand for": ("a.yaml", BOMB),
    "nested more than": ("a.yaml", "a: " + "[" * 200 + "]" * 200),
    "too deeply, or too long": ("a.json", "[" * 100_000),
    "nested too deeply": ("a.json", nested_json(300)),
    "4,000,000 values": ("a.json", "[" + "[]," * 4_000_000 + "[]]"),
    "500,000 items": ("a.json", many_functions(500_001)),
    "at most 32 pointers": ("a.yaml", "format: 1\naliases: {A: u8" + "*" * 9999 + "}"),
    "more than 256 bases": ("a.json", chain("interfaces", {}, lambda n: {"base": n})),
    "more than 64 levels": ("a.json", chain("structs", BYTE, holding(anonymous=True))),
}


@pytest.mark.parametrize("words", REFUSED)
def test_refusals(tmp_path, words):
    name, text = REFUSED[words]
    (tmp_path / name).write_text(text if isinstance(text, str) else json.dumps(text))
    done = capped("generate", tmp_path / name, "--out", tmp_path / "out")
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr[-2000:]


@pytest.mark.parametrize(("name", "most"), [("a.yaml", 64), ("a.json", 256)])
def test_a_huge_file(tmp_path, name, most):
    with open(tmp_path / name, "wb") as file:
        file.truncate(1 << 33)
    assert f"larger than {most} MB" in capped("show", tmp_path / name, "A").stderr


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
def test_both_syntaxes_count_values_alike(tmp_path, monkeypatch, name):
    """Signs inside text, keys and what an empty list would hold are no values."""
    data = {"format": 1, "doc": 'a, [b, {"c\\', "structs": {"S": {"fields": []}}}
    (tmp_path / name).write_text(json.dumps(data))
    for limit, expectation in (5, nullcontext()), (4, pytest.raises(BindsmithError)):
        for module in (json_file, yaml_file):
            monkeypatch.setattr(module, "MAX_VALUES", limit)
        with expectation:
            assert load_document(tmp_path / name, Log())[0]["doc"] == data["doc"]


def test_a_run_stops_at_very_many_errors(monkeypatch):
    monkeypatch.setattr(diagnostics, "_MOST_ERRORS", 3)
    log = Log()
    with pytest.raises(BindsmithError, match="stops after 3 errors"):
        for number in range(4):
            log.error(None, str(number))
    assert number == 2


DOUBLING = "".join(f"#define A{n + 1} (A{n} + A{n})\n" for n in range(14))
VANISHING = "".join(f"#define E{n + 1} E{n} E{n}\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            f"#define A0 1\n{DOUBLING}"
            + "".join(f"#define M{n} (A14 + {n})\n" for n in range(3000)),
            "5,000,000 tokens together",
        ),
        (f"#define E0\n{VANISHING}#define M0 E60 1\n", "more than 100,000 tokens"),
    ],
    ids=["many", "vanishing"],
)
def test_macros_that_are_too_much_together(tmp_path, text, words):
    (tmp_path / "a.h").write_text(f"{text}#define ONE 1\n#define LAST (ONE + 6)\n")
    done = capped("import", tmp_path / "a.h", "--out", tmp_path / "a.json")
    assert done.returncode == 0, done.stderr[-2000:]
    imported = (tmp_path / "a.json").read_text()
    assert words in imported
    assert json.loads(imported)["constants"]["LAST"]["value"] == 7


def test_deep_includes(tmp_path):
    for depth in range(1002):
        (tmp_path / f"{depth}.yaml").write_text(f"format: 1\ninclude: {depth + 1}.yaml")
    (tmp_path / "1002.yaml").write_text("format: 1\naliases: {A: u8}")
    assert capped("show", tmp_path / "2.yaml", "A").returncode == 0
    assert "more than 1,000 deep" in capped("show", tmp_path / "1.yaml", "A").stderr


CHAINS = {
    "held": chain("structs", BYTE, holding()),
    "pointed at": chain("structs", BYTE, lambda n: {"fields": [{"x": f"{n}*"}]}),
    "aliases": chain("aliases", "u8", lambda name: name),
    "arrays": chain("aliases", "u8", lambda name: f"{name}[1]"),
    "callbacks": chain("callbacks", "u8", lambda name: {"params": [{"next": name}]}),
    "handles": chain("handles", "u8", lambda name: name),
}


@pytest.mark.parametrize("kind", CHAINS)
def test_a_long_chain(tmp_path, kind):
    user = {"params": [{"last": f"T{LONG - 1}*"}]}
    (tmp_path / "a.json").write_text(
        json.dumps(CHAINS[kind] | {"functions": {"f": user}})
    )
    languages = "rust,c,python,haskell"
    done = capped(
        "generate", tmp_path / "a.json", "--lang", languages, "--out", tmp_path
    )
    assert (done.returncode, done.stderr[-2000:]) == (0, "")
    assert f"T{LONG - 1}" in (tmp_path / "c/include/a.h").read_text()
