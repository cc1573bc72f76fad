"""A rerun does nothing if nothing changed, and notices whatever did."""

import os
import shutil
import sys

import pytest

import bindsmith
from bindsmith.commands import run as running
from tests.support import ROOT, tree, write_api
from tests.toolchains import run


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_api(tmp_path, "include: more.yaml\nconstants: {A: {type: u8, value: 11}}")
    write_api(tmp_path, "constants: {B: {type: u8, value: 11}}", "more.yaml")
    write_api(tmp_path, "edit: {B: {doc: '11'}}", "overlay.yaml")
    (tmp_path / "outer.h").write_text('#include "inner.h"\n')
    (tmp_path / "inner.h").write_text("#define C 11\n")
    (tmp_path / "mine/c/runtime").mkdir(parents=True)
    (tmp_path / "mine/c/runtime/end.h").write_text("/* 11 */\n")
    job = "input: [api.yaml, outer.h], overlay: overlay.yaml, templates: mine, lang: c"
    write_api(tmp_path, f"jobs: [{{{job}, out: out, name: n11}}]", "bindsmith.yaml")
    bindsmith.generate()
    return tmp_path


def edit_in_place(path):
    """Keeps the size and the time of modification."""
    before = path.stat()
    path.write_text(path.read_text().replace("11", "22"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_nothing_is_done_again(project, monkeypatch):
    monkeypatch.delattr(running, "run_jobs")
    for check in (False, True):
        result = bindsmith.generate(check=check)
        assert (result.changed, len(result.unchanged)) == (False, 2)


@pytest.mark.parametrize(
    "name",
    [
        "api.yaml",
        "more.yaml",
        "overlay.yaml",
        "inner.h",
        "mine/c/runtime/end.h",
        "bindsmith.yaml",
        "out/c/include/n11.h",
    ],
)
def test_an_edit_is_noticed(project, name):
    edit_in_place(project / name)
    assert bindsmith.generate(check=True).changed
    assert bindsmith.generate().changed
    assert not bindsmith.generate().changed


def test_new_and_missing_files_and_options_are_noticed(project):
    (project / "mine/c/runtime/begin.h").write_text("/* new */\n")
    assert bindsmith.generate().changed
    (project / "out/c/include/n11.h").unlink()
    assert bindsmith.generate().changed
    assert bindsmith.generate(exclude="A").changed
    assert bindsmith.generate().changed


def test_a_damaged_or_unwritable_cache_changes_nothing(project, monkeypatch):
    before = tree(project / "out")
    monkeypatch.setenv("BINDSMITH_CACHE", str(project / "cache"))
    bindsmith.generate()
    (entry,) = (project / "cache/runs").iterdir()
    entry.write_bytes(entry.read_bytes()[:-9])
    assert not bindsmith.generate().changed
    monkeypatch.setenv("BINDSMITH_CACHE", str(project / "api.yaml/no"))
    assert not bindsmith.generate().changed
    assert tree(project / "out") == before


@pytest.mark.slow
def test_a_change_to_bindsmith_is_noticed(project):
    for folder in ("codegen", "templates"):
        shutil.copytree(ROOT / folder, project / "copy" / folder)
    command = [sys.executable, "-m", "bindsmith", "generate"]
    environment = {"PYTHONPATH": str(project / "copy/codegen")}
    for _ in range(2):
        assert run(command, env=environment).stdout == "2 unchanged\n"
    for name in ("codegen/bindsmith/backends/package.py", "templates/c/header.h.j2"):
        path = project / "copy" / name
        text = path.read_text().replace("Do not edit", "Leave it")
        path.write_text(text.replace("/* {{", "/*  {{"))
        assert run(command, env=environment).stdout == "2 written\n"
