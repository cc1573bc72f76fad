"""If `diff` calls an edit compatible, programs written for the old bindings still build.

`BINDSMITH_DIFF_SEEDS=100-200` tries those seeds in place of the usual two.
"""

import json
import os

import pytest

import bindsmith
from tests.diff.random_versions import Dice
from tests.diff.users import CUser, PythonUser, RustUser

FIRST, LAST = map(int, os.environ.get("BINDSMITH_DIFF_SEEDS", "0-1").split("-"))
EDITS = 100
USERS = {"rust": RustUser, "c": CUser, "python": PythonUser}

pytestmark = pytest.mark.slow


def saved(document, folder):
    folder.mkdir(exist_ok=True)
    (folder / "dice.json").write_text(json.dumps(document, indent=1))
    return folder / "dice.json"


def generated(document, folder):
    bindsmith.generate(saved(document, folder), out=folder / "out")
    return folder / "out"


def first_version(dice, folder):
    while True:
        try:
            return (document := dice.description()), generated(document, folder)
        except bindsmith.BindsmithError:
            continue


def users_of(document, bindings, folder):
    return {
        name: kind(document, bindings, folder / name) for name, kind in USERS.items()
    }


def compatible_versions(dice, document, folder):
    """Each version has one edit more than the last, and `diff` finds no break in any."""
    old = saved(document, folder / "old")
    for _ in range(EDITS):
        candidate, edit = dice.edited(document)
        try:
            report = bindsmith.diff(old, saved(candidate, folder / "candidate"))
        except bindsmith.BindsmithError:
            continue
        if not report.fails():
            document = candidate
            yield document, edit


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_what_is_called_compatible_breaks_no_program(tmp_path, seed):
    dice = Dice(seed)
    document, bindings = first_version(dice, tmp_path / "old")
    users = users_of(document, bindings, tmp_path)
    assert all(len(user.lines) > 25 for user in users.values())
    versions = [*compatible_versions(dice, document, tmp_path)]
    assert len(versions) > EDITS // 10

    def failures(count):
        new = generated(versions[count - 1][0], tmp_path / f"edit{count}")
        return {
            name: wrong for name, user in users.items() if (wrong := user.failures(new))
        }

    good, bad = 0, len(versions)
    if failures(bad):
        while bad - good > 1:
            middle = (good + bad) // 2
            good, bad = (good, middle) if failures(middle) else (middle, bad)
        pytest.fail(f"edit {bad}, {versions[bad - 1][1]}, breaks {failures(bad)}")


def test_the_programs_notice_a_break(tmp_path):
    old = {"format": 1, "api": "dice", "library": "dice", "safe": "inferred"}
    old["structs"] = {"stat": {"fields": [{"size": {"type": "u32"}}]}}
    old["functions"] = {"count": {"params": [{"n": {"type": "u32"}}], "returns": "i32"}}
    users = users_of(old, generated(old, tmp_path / "old"), tmp_path)
    new = old | {"safe": False, "functions": old["functions"] | {"stat": {}}}
    bindings = generated(new, tmp_path / "new")
    assert users["rust"].failures(bindings) >= {"fn u@() { d::r#count(any()); }"}
    assert "void u@(void) { stat x; x.size = x.size; }" in users["c"].failures(bindings)
    assert "d.stat(size=0)" in users["python"].failures(bindings)
    report = bindsmith.diff(tmp_path / "old/dice.json", tmp_path / "new/dice.json")
    broken = {language for change in report.changes for language in change.languages}
    assert broken == set(USERS)
