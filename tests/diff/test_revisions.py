"""Git's ways to name a file, overlays, and the gate that the guide sets up."""

import os
import re
import sys
from pathlib import Path

import pytest
import yaml

import bindsmith
from tests.diff.support import breaks, git, rules
from tests.support import ROOT, cli, write_api
from tests.toolchains import run

API = "metadata/api.yaml"
RETURNS = "functions: {f: {returns: %s}}"


def commit(message="Next"):
    git("add", "--all")
    git("commit", "--quiet", "--allow-empty", "-m", message)


@pytest.fixture
def root(tmp_path, monkeypatch):
    write_api(tmp_path, "waivers: []", "waivers.yaml")
    monkeypatch.chdir(tmp_path)
    git("init", "--quiet", "--initial-branch=main")
    commit("Start")
    return tmp_path


@pytest.mark.parametrize(
    ("revision", "had"),
    [
        *(("", "u32"), (":0", "u32"), ("HEAD", "u16"), ("HEAD@{1}", "u8")),
        *(("HEAD@{2099-01-01 10:30:00}", "u16"), ("HEAD^{/fix: one}", "u8")),
    ],
)
def test_revisions_are_read_as_git_reads_them(root, monkeypatch, revision, had):
    write_api(root, "include: types.yaml", API)
    for type_, message in (
        ("u8", "fix: one"),
        ("u16", "Two"),
        ("u32", ""),
        ("u64", ""),
    ):
        write_api(root, RETURNS % type_, "metadata/types.yaml")
        if message:
            commit(message)
        elif type_ == "u32":
            git("add", "--all")
    assert had in git("show", f"{revision}:metadata/types.yaml")
    status = git("status", "--porcelain")
    (change,) = bindsmith.diff(f"{revision}:{API}", API).changes
    assert f"from `{had}` to `u64`" in change.message
    monkeypatch.chdir("metadata")
    assert bindsmith.diff(f"{revision}:./api.yaml", "api.yaml").changes == (change,)
    assert git("status", "--porcelain") == status


def test_the_sides_of_a_merge(root):
    for branch, type_ in (("theirs", "u8"), ("ours", "u16")):
        git("checkout", "--quiet", "-b", branch, "main")
        write_api(root, RETURNS % type_, API)
        commit()
    git("merge", "theirs", check=False)
    (change,) = bindsmith.diff(f":2:{API}", f":3:{API}").changes
    assert "from `u16` to `u8`" in change.message
    assert "the index has conflicts" in cli("diff", f":{API}", f":2:{API}").stderr


def gate():
    """Runs the guide's step for a pull request into `main`."""
    guide = (ROOT / "docs/diff.md").read_text()
    workflow = yaml.safe_load(re.search(r"```yaml\n(on: pull.*?)```", guide, re.S)[1])
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    step = workflow["jobs"]["api"]["steps"][-1]["run"]
    env = {"GITHUB_BASE_REF": "main", "PATH": path}
    return run(["bash", "-e", "-c", step], env=env, check=False)


def merge():
    commit()
    git("update-ref", "refs/remotes/origin/main", "HEAD")


@pytest.mark.slow
def test_the_gate_as_the_guide_sets_it_up(root):
    merge()
    write_api(root, RETURNS % "u8", API)
    commit()
    done = gate()
    assert done.returncode == 0, done.stderr
    assert f"::notice file={API},line=2,title=item-added" in done.stdout
    assert "counts as added" in done.stdout
    merge()

    write_api(root, RETURNS % "u16", API)
    assert gate().returncode == 1
    waiver = "waivers: [{rule: signature-changed, item: f, reason: It overflowed., %s}]"
    write_api(root, waiver % "", "waivers.yaml")
    assert gate().returncode == 0
    merge()

    write_api(root, RETURNS % "f64", API)
    done = gate()
    assert done.returncode == 1 and "written for an earlier change" in done.stdout
    write_api(root, waiver % "always: true", "waivers.yaml")
    assert gate().returncode == 0


def test_the_standing_waivers_of_the_first_release_stand(root):
    text = "constants: {V: {type: u8, value: %s}}\nfunctions: {%s}"
    write_api(root, text % (1, "beta_f: {}"), API)
    waivers = """
        waivers:
          - {rule: constant-value-changed, item: V, reason: It is the version.}
          - {rule: symbol-removed, item: beta_*, reason: These promise nothing.}
    """
    write_api(root, waivers, "waivers.yaml")
    commit()
    write_api(root, text % (2, ""), API)
    report = bindsmith.diff(f"HEAD:{API}", API, waivers="waivers.yaml")
    assert (report.changes, len(report.waived)) == ((), 2)


def test_only_the_path_of_new_may_be_absent(root):
    write_api(root, RETURNS % "u8", API)
    assert rules(bindsmith.diff(f"HEAD:{API}", root / API)) == ["item-added"]
    assert cli("diff", "HEAD:metadata/apo.yaml", API).exit_code == 2
    assert cli("diff", API, f"HEAD:{API}").exit_code == 2
    commit()
    assert rules(bindsmith.diff(f"HEAD~:{API}", f"HEAD:{API}")) == ["item-added"]


def test_a_renamed_file_is_not_all_added(root):
    lines = [f"  function_{number}: {{}}\n" for number in range(20)]
    write_api(root, "functions:\n" + "".join(lines), "before.yaml")
    commit()
    (root / "before.yaml").unlink()
    write_api(root, "functions:\n" + "".join(lines[1:]), API)
    commit()
    for new in (API, f"HEAD:{API}", f":{API}"):
        report = bindsmith.diff(f"HEAD~:{API}", new)
        assert breaks(report) == [("symbol-removed", "function_0")]


def test_a_revision_has_its_own_overlay(root):
    (root / "api.h").write_text("void f(const int *p, int n); void g(void);")
    commit()
    write_api(root, "edit: {f.p: {length: n}}", "overlay.yaml")
    report = bindsmith.diff("HEAD:api.h", "api.h", overlay="overlay.yaml")
    assert rules(report) == ["wrapper-changed"] and "read without" in report.warnings[0]
    commit()
    write_api(root, "edit: {f.p: {byte_length: n}, g: {hide: true}}", "overlay.yaml")
    report = bindsmith.diff("HEAD:api.h", "api.h", overlay="overlay.yaml")
    assert breaks(report) == [("length-changed", "f.p"), ("symbol-removed", "g")]
    write_api(root, "edit: {h: {hide: true}}", "overlay.yaml")
    result = cli("diff", "HEAD:api.h", "api.h", "--overlay", "overlay.yaml")
    assert result.exit_code == 2 and "`h` matches nothing" in result.stderr


def test_one_overlay_for_two_files(tmp_path):
    old = write_api(tmp_path, "functions: {f: {}, gone: {}, tmp: {}}", "old.yaml")
    new = write_api(tmp_path, "functions: {f: {}, fresh: {}}", "new.yaml")
    edits = "edit: {tmp: {hide: true}, fresh: {rename: newer}, %s: {doc: Text.}}"
    report = bindsmith.diff(
        old, new, overlay=write_api(tmp_path, edits % "gone", "o.yaml")
    )
    assert [change.item for change in report.changes] == ["gone", "newer"]
    result = cli(
        "diff", old, new, "--overlay", write_api(tmp_path, edits % "no", "o.yaml")
    )
    assert result.exit_code == 2 and "`no` matches nothing" in result.stderr


@pytest.mark.parametrize("words", ["git ignores it", "submodule"])
def test_a_file_that_no_revision_can_have_is_not_new(root, words):
    write_api(root, RETURNS % "u8", API)
    if words == "submodule":
        git("init", "--quiet", "metadata")
    else:
        (root / ".gitignore").write_text("metadata/\n")
    with pytest.raises(bindsmith.BindsmithError, match=words):
        bindsmith.diff(f"HEAD:{API}", API)
