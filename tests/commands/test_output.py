"""What `generate` does to a folder."""

import json
import os
from pathlib import Path

import pytest

import bindsmith
from bindsmith.commands.manifest import MANIFEST
from tests.support import SHAPES, cli, tree, write_api


@pytest.fixture
def out(tmp_path):
    bindsmith.generate(SHAPES, out=tmp_path / "out")
    return tmp_path / "out"


def test_unchanged_files_are_left_alone(out):
    for name in tree(out):
        os.utime(out / name, ns=(1, 1))
    result = bindsmith.generate(SHAPES, out=out)
    assert (result.changed, len(result.unchanged)) == (False, len(tree(out)))
    assert {(out / name).stat().st_mtime_ns for name in tree(out)} == {1}


def test_check_reports_and_writes_nothing(out):
    assert cli("generate", SHAPES, "--out", out, "--check").exit_code == 0
    clean = tree(out)
    (out / "c/include/shapes.h").write_text("junk")
    (out / "rust/Cargo.toml").unlink()
    damaged = tree(out)
    result = cli("generate", SHAPES, "--out", out, "--check")
    assert (result.exit_code, tree(out)) == (1, damaged)
    assert "shapes.h: out of date" in result.stdout
    assert "Cargo.toml: missing" in result.stdout
    bindsmith.generate(SHAPES, out=out, force=True)
    assert tree(out) == clean


def test_only_our_stale_files_are_removed(out):
    theirs = {"c/include/mine.h": b"mine", "python/shapes/notes.txt": b"notes"}
    theirs["c/include/copy.h"] = (out / "c/include/shapes.h").read_bytes()
    theirs["python/shapes/__init__.py"] = b"# edited"
    for name, content in theirs.items():
        (out / name).write_bytes(content)
    result = bindsmith.generate(SHAPES, out=out, name="other")
    bindsmith.generate(SHAPES, out=out.with_name("fresh"), name="other")
    assert tree(out) == tree(out.with_name("fresh")) | theirs
    assert [Path(w.file).name for w in result.warnings] == ["__init__.py"]


def test_other_languages_are_not_stale(out):
    before = tree(out)
    bindsmith.generate(SHAPES, out=out, lang="c")
    assert tree(out) == before


def test_a_file_that_is_not_ours_is_not_replaced(tmp_path):
    (tmp_path / "rust").mkdir()
    (tmp_path / "rust/Cargo.toml").write_text("[package]")
    result = cli("generate", SHAPES, "--out", tmp_path)
    assert (result.exit_code, tree(tmp_path)) == (2, {"rust/Cargo.toml": b"[package]"})
    assert "did not write this file" in result.stderr


def test_a_manifest_cannot_reach_outside_its_folder(out):
    manifest = json.loads((out / "c" / MANIFEST).read_text())
    (out / "copy.h").write_bytes((out / "c/include/shapes.h").read_bytes())
    manifest["../copy.h"] = manifest["include/shapes.h"]
    (out / "c" / MANIFEST).write_text(json.dumps(manifest))
    assert bindsmith.generate(SHAPES, out=out).removed == ()
    assert (out / "copy.h").exists()


def test_strict_refuses_what_would_be_skipped(tmp_path):
    path = write_api(tmp_path, "functions: {half: {params: [x: longdouble]}}")
    arguments = ("generate", path, "--lang", "rust", "--out", tmp_path / "out")
    strict = cli(*arguments, "--strict")
    assert (strict.exit_code, (tmp_path / "out").exists()) == (2, False)
    lenient = cli(*arguments)
    assert (lenient.exit_code, "1 skipped" in lenient.stdout) == (0, True)
    assert "skipped half in rust" in strict.stderr
    assert "skipped half in rust" in lenient.stderr
