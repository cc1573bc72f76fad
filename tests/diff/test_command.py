"""Exit statuses, formats, waivers, revisions and bad input."""

import json
import re
import shlex
from pathlib import Path

import jsonschema
import pytest
import yaml

import bindsmith
from tests.diff.support import git
from tests.support import ROOT, SHAPES, cli, write_api

PAIRS = Path(__file__).with_name("rules")


def pair(rule):
    return PAIRS / rule / "old.yaml", PAIRS / rule / "new.yaml"


@pytest.mark.parametrize(
    ("rule", "statuses"),
    [
        ("field-moved", [1, 1, 1]),
        ("field-renamed", [0, 1, 1]),
        ("item-added", [0, 0, 1]),
    ],
)
def test_fail_on(rule, statuses):
    options = [["--fail-on", "abi"], [], ["--fail-on", "any"]]
    assert [cli("diff", *pair(rule), *o).exit_code for o in options] == statuses


def test_a_mistyped_level_is_no_pass():
    with pytest.raises(bindsmith.BindsmithError, match="use abi, source, any"):
        bindsmith.diff(SHAPES, SHAPES).fails("ABI")


def test_no_changes():
    result = cli("diff", SHAPES, SHAPES, "--fail-on", "any")
    assert (result.exit_code, result.stdout) == (0, "No changes.\n")


def test_json():
    data = json.loads(
        cli("diff", *pair("parameter-renamed"), "--format", "json").stdout
    )
    (change,) = data["changes"]
    assert data["bump"] == "major"
    assert [
        change[key] for key in ("rule", "level", "item", "member", "languages")
    ] == [
        *("parameter-renamed", "source", "draw", "x"),
        ["python"],
    ]


def test_the_function_is_not_hidden_by_the_package():
    assert isinstance(bindsmith.diff(SHAPES, SHAPES), bindsmith.Report)
    assert callable(bindsmith.diff)


def test_text_from_the_inputs_stays_text(tmp_path):
    awkward = "50%` <b>[x](y) @me\n::error::no\r\x1b[2J\u2028# h"
    old = write_api(tmp_path, "functions: {_a_: {}}", "old.yaml")
    new = tmp_path / "a,b.json"
    function = {"deprecated": awkward}
    new.write_text(json.dumps({"format": 1, "functions": {"_a_": function}}, indent=1))
    out = {
        name: cli("diff", old, new, "--format", name).stdout
        for name in ("text", "markdown", "github")
    }
    assert all(text.replace("\n", "").isprintable() for text in out.values())
    command, _ = out["github"].splitlines()
    assert command.startswith(f"::notice file={tmp_path}/a%2Cb.json,line=4,title=")
    assert "50%25" in command
    assert "<b>[x](y) @me" in out["markdown"]
    outside_code = re.sub(r"`[^`\n]*`", "", out["markdown"])
    assert not set(outside_code) & set("<[@_`")


def test_a_long_listing_becomes_a_summary(tmp_path):
    def constants(step):
        lines = (f"  C{n}: {{type: i32, value: {n + step}}}\n" for n in range(1200))
        return write_api(tmp_path, "constants:\n" + "".join(lines), f"{step}.yaml")

    files = constants(0), constants(1)
    summary = cli("diff", *files).stdout
    assert "1,200 constant-value-changed" in summary and summary.count("\n") < 10
    assert "`C499` changes from `499` to `500`" in cli("diff", *files, "--all").stdout


def test_waivers(tmp_path):
    text = """
        waivers:
          - {rule: field-renamed, item: Point.y, reason: Nobody used it.}
          - {rule: field-renamed, item: "Line*", reason: Long gone.}
    """
    file = write_api(tmp_path, text, "waivers.yaml")
    schema = json.loads((ROOT / "schemas/waivers.schema.json").read_text())
    jsonschema.validate(yaml.safe_load(file.read_text()), schema)
    assert json.loads(cli("schema", "waivers").stdout) == schema
    report = bindsmith.diff(*pair("field-renamed"), waivers=file)
    assert (report.changes, report.bump) == ((), "minor")
    assert [change.reason for change in report.waived] == ["Nobody used it."]
    result = cli("diff", *pair("field-renamed"), "--waivers", file)
    assert result.exit_code == 0
    assert (
        f"`{file}:4:5`: the waiver of `field-renamed` for `Line*` is unused"
        in result.stdout
    )
    assert cli("diff", *pair("field-moved"), "--waivers", file).exit_code == 1


@pytest.mark.parametrize(
    ("waiver", "message"),
    [
        ("{rule: field-moved, item: Point}", ":2:11: a waiver needs `reason`"),
        ("{rule: field-moved, item: Point, reason: ' '}", "this is blank"),
        ("{rule: feild-moved, item: Point, reason: x}", "did you mean `field-moved`?"),
        ("field-moved", "expected a mapping"),
    ],
)
def test_bad_waivers(tmp_path, waiver, message):
    file = write_api(tmp_path, f"waivers: [{waiver}]", "waivers.yaml")
    result = cli("diff", SHAPES, SHAPES, "--waivers", file)
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("absent.yaml", None),
        ("empty.yaml", ""),
        ("unknown.yaml", "format: 1\naliases: {A: Nothing}"),
        ("cut.json", '{"format": 1, "aliases"'),
        ("other.json", '{"name": "a package"}'),
        ("wrong.h", "struct S { unknown_t x; };"),
        ("notes.txt", "format: 1"),
    ],
)
def test_bad_input_on_either_side(tmp_path, name, content):
    bad = tmp_path / name
    if content is not None:
        bad.write_text(content)
    for files in ((bad, SHAPES), (SHAPES, bad), (bad, bad)):
        result = cli("diff", *files, "--format", "json")
        assert (result.exit_code, result.stdout) == (2, "")
        assert str(bad) in result.stderr


def test_inputs_with_no_target_in_common(tmp_path):
    files = [
        write_api(tmp_path, f"targets: {t}", f"{t}.yaml") for t in ("linux", "windows")
    ]
    result = cli("diff", *files)
    assert result.exit_code == 2 and "no target in common" in result.stderr


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """Since the tag v1, only the included files have changed."""
    root = tmp_path / "a repository"
    write_api(root, "include: ../common/types.yaml", "metadata/api.yaml")
    write_api(root, "aliases: {A: Nothing}", "metadata/bad.yaml")
    (root / "metadata/api.h").write_text("#include <types.h>\nvoid f(Id id);\n")
    (root / ".gitattributes").write_text("common export-ignore\n")
    monkeypatch.chdir(root)
    git("init", "--quiet")
    for ours, in_c in (("u16", "short"), ("u32", "int")):
        write_api(root, f"aliases: {{Id: {ours}}}", "common/types.yaml")
        (root / "common/types.h").write_text(f"typedef {in_c} Id;\n")
        if ours == "u16":
            git("add", ".")
            git("commit", "--quiet", "-m", "First")
            git("tag", "v1")
    return root


def test_a_revision_has_its_own_includes(repository, monkeypatch):
    status = git("status", "--porcelain")
    (change,) = bindsmith.diff("v1:metadata/api.yaml", "metadata/api.yaml").changes
    assert change.message == "alias `Id` changes type from `u16` to `u32`"
    for args in (["-Icommon"], ["-I", str(repository / "common")]):
        report = bindsmith.diff("v1:metadata/api.h", "metadata/api.h", clang_args=args)
        assert [change.rule for change in report.changes] == ["type-changed"]
    assert git("status", "--porcelain") == status
    monkeypatch.chdir("metadata")
    (change,) = bindsmith.diff("api.yaml", "HEAD:./api.yaml", locate=True).changes
    assert (change.file, change.line) == ("common/types.yaml", 2)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("v9:metadata/api.yaml", "git knows no revision `v9`"),
        ("v1:metadata/gone.yaml", "`v1` has no such file"),
        ("v1:.", "v1:.: this folder has no"),
        ("v1:../../outside.yaml", "`v1` has no such file"),
        ("v1:metadata/bad.yaml", "v1:metadata/bad.yaml:2:14: unknown type `Nothing`"),
    ],
)
def test_bad_revisions(repository, given, message):
    result = cli("diff", given, "metadata/api.yaml")
    assert result.exit_code == 2 and message in result.stderr


def test_the_hook_as_the_guide_sets_it_up(repository):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    guide = (ROOT / "docs/diff.md").read_text()
    config = yaml.safe_load(re.search(r"```yaml\n(repos:.*?)```", guide, re.S)[1])
    (used,) = config["repos"][0]["hooks"]
    assert (used["id"], hook["pass_filenames"]) == (hook["id"], False)
    _, *command = shlex.split(hook["entry"])
    assert cli(*command, *used["args"]).exit_code == 1
    git("commit", "--quiet", "-am", "Second")
    assert cli(*command, *used["args"]).exit_code == 0
