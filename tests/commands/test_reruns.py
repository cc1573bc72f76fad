"""A rerun does nothing if nothing changed, and notices whatever did."""

import os
import shutil
import sys
import threading
from pathlib import Path

import pytest

import bindsmith
from bindsmith.commands import run as running
from bindsmith.readers import watch
from tests.support import ROOT, tree, write_api
from tests.toolchains import run, rustfmt


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_api(tmp_path, "include: more.yaml\nconstants: {A: {type: u8, value: 11}}")
    write_api(tmp_path, "constants: {B: {type: u8, value: 11}}", "more.yaml")
    write_api(tmp_path, "edit: {B: {doc: '11'}}", "overlay.yaml")
    (tmp_path / "mine/c/runtime").mkdir(parents=True)
    (tmp_path / "mine/c/runtime/end.h").write_text("/* 11 */\n")
    job = "input: api.yaml, overlay: overlay.yaml, templates: mine, lang: c"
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
    result = bindsmith.generate()
    assert (result.changed, len(result.unchanged)) == (False, 2)


def test_check_always_does_the_work(project, monkeypatch):
    monkeypatch.setattr(running, "render_languages", lambda *_: ({"c": {}}, []))
    assert not bindsmith.generate().changed
    assert bindsmith.generate(check=True).changed


@pytest.mark.parametrize(
    "name",
    [
        "api.yaml",
        "more.yaml",
        "overlay.yaml",
        "mine/c/runtime/end.h",
        "bindsmith.yaml",
        "out/c/include/n11.h",
    ],
)
def test_an_edit_is_noticed(project, name):
    edit_in_place(project / name)
    assert bindsmith.generate(check=True).changed
    assert bindsmith.generate(force=True).changed
    assert not bindsmith.generate().changed


def test_new_and_missing_files_and_options_are_noticed(project):
    (project / "mine/c/runtime/begin.h").write_text("/* new */\n")
    assert bindsmith.generate().changed
    (project / "out/c/include/n11.h").unlink()
    assert bindsmith.generate().changed
    assert bindsmith.generate(exclude="A").changed
    assert bindsmith.generate().changed


def test_a_linked_folder_of_templates_is_watched(project):
    (project / "mine/c/runtime").rename(project / "shared")
    (project / "mine/c/runtime").symlink_to(project / "shared")
    (project / "shared/loop").symlink_to(project / "mine")
    assert not bindsmith.generate().changed
    edit_in_place(project / "shared/end.h")
    assert bindsmith.generate().changed


def test_another_home_is_noticed(project, monkeypatch):
    write_api(project, "include: ~/more.yaml")
    for home in ("11", "22"):
        text = f"constants: {{B: {{type: u8, value: {home}}}}}"
        write_api(project / home, text, "more.yaml")
    for home in ("11", "22"):
        monkeypatch.setenv("HOME", str(project / home))
        assert bindsmith.generate().changed


def test_a_pipe_is_read_every_time(project):
    os.mkfifo(pipe := project / "pipe.yaml")
    for text in (
        "format: 1\nedit: {A: {doc: one}}",
        "format: 1\nedit: {A: {doc: two}}",
    ):
        writer = threading.Timer(0.05, pipe.write_text, [text])
        writer.daemon = True
        writer.start()
        assert bindsmith.generate(overlay=pipe).changed


def test_without_a_time_of_change_a_stamp_covers_the_content(project, monkeypatch):
    monkeypatch.setattr(watch, "_HAS_TIME_OF_CHANGE", False)
    before = watch.stamp("api.yaml")
    edit_in_place(project / "api.yaml")
    assert watch.stamp("api.yaml")[:-1] != before[:-1]


#: The files at first, the arguments for clang, and a file that is then written.
HEADERS = {
    "an included header": (
        {"api.h": '#include "n.h"', "n.h": "#define N 1"},
        [],
        ("n.h", "#define N 2"),
    ),
    "a header that shadows another": (
        {"api.h": "#include <n.h>\nenum { M = N };", "b/n.h": "#define N 1"},
        ["-Ia", "-Ib"],
        ("a/n.h", "#define N 2"),
    ),
    "__has_include": (
        {"api.h": '#if __has_include("n.h")\n#define N 2\n#endif\n#define M 1'},
        [],
        ("n.h", ""),
    ),
    "#embed": (
        {"api.h": 'enum { N =\n#embed "n.bin"\n};', "n.bin": "a"},
        ["-std=c23"],
        ("n.bin", "b"),
    ),
    "--config": (
        {"api.h": "#define N V", "n.cfg": "-DV=1"},
        ["--config", "./n.cfg"],
        ("n.cfg", "-DV=2"),
    ),
}


@pytest.mark.parametrize("case", HEADERS)
def test_whatever_clang_reads_is_noticed(tmp_path, monkeypatch, case):
    monkeypatch.chdir(tmp_path)
    files, clang_args, change = HEADERS[case]
    options = {"inputs": "api.h", "clang_args": clang_args, "lang": "c"}

    def write(name, text):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text + "\n" * name.endswith(".h"))

    for name, text in files.items():
        write(name, text)
    bindsmith.generate(**options)
    write(*change)
    assert bindsmith.generate(**options, check=True).changed
    assert bindsmith.generate(**options).changed


@pytest.mark.slow
def test_a_formatters_settings_are_noticed(tmp_path, monkeypatch):
    rustfmt()
    (tmp_path / "below").mkdir()
    monkeypatch.chdir(tmp_path / "below")
    options = {"lang": "rust", "run_formatters": True}
    source = write_api(tmp_path, "structs: {S: {fields: [x: u8]}}")
    bindsmith.generate(source, **options)
    (tmp_path / "rustfmt.toml").write_text("hard_tabs = true\n")
    assert bindsmith.generate(source, **options).changed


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
