"""No command loses a file that the user wrote or edited."""

import json
import shutil
import stat
from pathlib import Path

import pytest

import bindsmith
from bindsmith.commands.manifest import MANIFEST
from tests.support import EVERYTHING, SHAPES, cli, meaning, tree, write_api
from tests.toolchains import cargo, run

#: What version 0.1.0 made of the api.yaml in this folder.
STORED = Path(__file__).with_name("stored_by_0_1_0")


@pytest.fixture
def out(tmp_path):
    """A clone, of which no cache knows."""
    bindsmith.generate(SHAPES, out=tmp_path / "original")
    return shutil.copytree(tmp_path / "original", tmp_path / "out")


def append(path, text):
    path.write_bytes(path.read_bytes() + text.encode())


def check_out_with_crlf(folder):
    for name, content in tree(folder).items():
        (folder / name).write_bytes(content.replace(b"\n", b"\r\n"))


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("source", [SHAPES, EVERYTHING])
def test_edited_files_are_named_and_nothing_is_written(out, source):
    edited = [out / "rust/Cargo.toml", out / "python/shapes/__init__.py"]
    for path in edited:
        append(path, "# mine\n")
    before = tree(out)
    command = "generate", source, "--name", "shapes", "--out"
    for flags, status in (((), 2), (("--check",), 1)):
        result = cli(*command, out, *flags)
        assert (result.exit_code, tree(out)) == (status, before)
        named = [line for line in result.stderr.splitlines() if "was edited" in line]
        assert {Path(line.split(":")[0]) for line in named} == set(edited)
        assert "--force" in result.stderr
    assert cli(*command, out, "--force", "--check").exit_code == 1
    assert tree(out) == before
    assert cli(*command, out, "--force").exit_code == 0
    cli(*command, out.with_name("fresh"))
    assert tree(out) == tree(out.with_name("fresh"))


def test_a_copy_of_a_generated_file_is_the_users(out):
    copy = shutil.copy(out / "c/include/shapes.h", out / "c/include/other.h")
    before = tree(out)
    with pytest.raises(bindsmith.BindsmithError, match="did not write this file"):
        bindsmith.generate(SHAPES, name="other", out=out)
    assert tree(out) == before
    assert copy in bindsmith.generate(SHAPES, name="other", out=out, force=True).written


@pytest.mark.parametrize("force", [False, True])
def test_an_edited_file_that_is_no_longer_generated_is_kept(out, force):
    append(header := out / "c/include/shapes.h", "// mine\n")
    for warnings in ([str(header)], []):
        result = bindsmith.generate(SHAPES, name="other", out=out, force=force)
        assert [warning.file for warning in result.warnings] == warnings
    assert cli("generate", SHAPES, "--out", out).exit_code == 2
    assert header.read_text().endswith("// mine\n")


def test_a_link_is_the_users(out):
    moved = (link := out / "c/include/shapes.h").rename(out / "shapes.h")
    link.symlink_to(moved)
    assert cli("generate", EVERYTHING, "--name", "shapes", "--out", out).exit_code == 2
    assert cli("generate", SHAPES, "--name", "other", "--out", out).exit_code == 0
    assert link.is_symlink()


def test_a_new_spelling_replaces_the_old_where_case_is_ignored(out):
    """A second name for the file stands in for such a file system."""
    (out / "c/include/Shapes.h").hardlink_to(out / "c/include/shapes.h")
    bindsmith.generate(SHAPES, name="Shapes", lang="c", out=out)
    assert list(tree(out / "c/include")) == ["Shapes.h"]


def test_without_a_manifest_only_current_files_are_recognised(out):
    before = tree(out)
    (out / "c" / MANIFEST).unlink()
    assert cli("generate", EVERYTHING, "--name", "shapes", "--out", out).exit_code == 2
    assert bindsmith.generate(SHAPES, out=out).written == (out / "c" / MANIFEST,)
    assert tree(out) == before


def test_both_sides_of_a_merge_conflict_in_the_manifest_count(out):
    theirs = out.with_name("theirs")
    bindsmith.generate(EVERYTHING, name="other", lang="c", out=theirs)
    sides = [(each / "c" / MANIFEST).read_text() for each in (out, theirs)]
    shutil.copytree(theirs, out, dirs_exist_ok=True)
    (out / "c" / MANIFEST).write_text("<<<<<<<\n{}=======\n{}>>>>>>>\n".format(*sides))
    assert bindsmith.generate(SHAPES, out=out, exclude="ICanvas").removed
    assert list(tree(out / "c/include")) == ["shapes.h"]


def test_a_file_keeps_its_mode(out):
    bindsmith.import_api(SHAPES, out=out / "api.yaml")
    modes = {"api.yaml": 0o600, "c/include/shapes.h": 0o444, f"c/{MANIFEST}": 0o775}
    for name, bits in modes.items():
        (out / name).chmod(bits)
    before = tree(out)
    bindsmith.generate(EVERYTHING, name="shapes", lang="c", out=out)
    bindsmith.import_api(EVERYTHING, out=out / "api.yaml")
    assert all((out / name).read_bytes() != before[name] for name in modes)
    assert {name: mode(out / name) for name in modes} == modes


def test_a_checkout_with_crlf_is_neither_stale_nor_edited(out):
    check_out_with_crlf(out)
    before = tree(out)
    for check in (True, False):
        result = bindsmith.generate(SHAPES, out=out, check=check)
        assert (result.changed, result.warnings, tree(out)) == (False, (), before)
    result = bindsmith.generate(EVERYTHING, out=out)
    assert out / "c/include/shapes.h" in result.removed


@pytest.mark.slow
@pytest.mark.parametrize("members", ['["out/rust"]', "[]"])
def test_cargo_fmt_leaves_the_crate_alone(out, tmp_path, members):
    (tmp_path / "Cargo.toml").write_text(
        '[package]\nname = "app"\nversion = "1.0.0"\nedition = "2021"\n'
        '[dependencies]\nshapes = { path = "out/rust" }\n'
        f"[workspace]\nmembers = {members}\n"
    )
    (tmp_path / "rustfmt.toml").write_text("hard_tabs = true\n")
    (tmp_path / "src").mkdir()
    (tmp_path / "src/main.rs").write_text("fn main() { let _a = 1; }")
    run([cargo(), "fmt", "--all"], cwd=tmp_path)
    run([cargo(), "fmt", "--all", "--check"], cwd=tmp_path)
    assert "\tlet" in (tmp_path / "src/main.rs").read_text()
    assert not bindsmith.generate(SHAPES, out=out, check=True).changed


@pytest.mark.slow
def test_verify_changes_no_file_that_is_there(out):
    append(out / "c/include/shapes.h", "// mine\n")
    (mine := out.with_name("mine") / "c").mkdir(parents=True)
    (mine / "notes.txt").write_text("mine")
    for folder in (out, mine.parent):
        before = tree(folder)
        cli("verify", SHAPES, "--lang", "c", "--out", folder)
        assert tree(folder) == before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("package.json", '{"name": "my-package"}\n'),
        ("hand.yaml", "format: 1\n# by hand\n"),
        ("other.yaml", "format: 1\napi: other\n"),
        ("shapes.yaml", SHAPES.read_text()),
    ],
    ids=lambda value: value[:12],
)
def test_import_keeps_a_file_that_it_did_not_write(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    for flags, status in (((), 2), (("--check",), 1)):
        result = cli("import", SHAPES, "--out", path, *flags)
        assert (result.exit_code, tree(tmp_path)) == (status, {name: text.encode()})
        assert "did not write" in result.stderr and "--force" in result.stderr
    assert cli("import", SHAPES, "--out", path, "--force").exit_code == 0
    assert meaning(path) == meaning(SHAPES)


@pytest.mark.parametrize("name", ["api.yaml", "api.json"])
def test_import_replaces_its_own_file_until_that_is_edited(tmp_path, name):
    (tmp_path / "first").touch()
    path = (tmp_path / "first").rename(tmp_path / f"first.{name}")
    bindsmith.import_api(EVERYTHING, out=path)
    path = path.rename(tmp_path / name)
    check_out_with_crlf(tmp_path)
    assert not bindsmith.import_api(EVERYTHING, out=path, check=True).changed
    assert bindsmith.import_api(SHAPES, out=path).written == (path,)
    path.write_text(path.read_text().replace("4096", "8192"))
    before = tree(tmp_path)
    with pytest.raises(bindsmith.BindsmithError, match="was edited"):
        bindsmith.import_api(SHAPES, out=path)
    assert list(before) == [name] and tree(tmp_path) == before
    assert cli("import", path, "--out", path, "--force").exit_code == 2


@pytest.fixture(params=["LF", "CRLF"])
def stored(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "project"))
    if request.param == "CRLF":
        check_out_with_crlf(Path())


def test_a_folder_from_0_1_0_is_updated(stored, tmp_path):
    Path("out/rust/mine.txt").write_text("mine")
    options = {"lang": "c,rust", "name": "renamed"}
    assert bindsmith.generate("api.yaml", out="out", **options).warnings == ()
    bindsmith.generate("api.yaml", out="fresh", **options)
    assert tree(Path("out")).keys() == tree(Path("fresh")).keys() | {"rust/mine.txt"}
    assert not bindsmith.generate("api.yaml", out="out", check=True, **options).changed


@pytest.mark.parametrize("force", [False, True])
def test_build_files_that_the_user_added_to_a_folder_from_0_1_0_stay(stored, force):
    append(Path("api.yaml"), "variables:\n  count: {type: i32}\n")
    own = [
        Path("out", n)
        for n in ("rust/build.rs", "rust/.rustfmt.toml", "python/setup.py")
    ]
    for path in own:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    (warning,) = bindsmith.generate("api.yaml", out="out", force=force).warnings
    assert Path(warning.file).name == "build.rs"
    assert not bindsmith.generate("api.yaml", out="out", check=True).changed
    assert {path.read_text() for path in own} == {"mine"}
    own[0].unlink()
    assert bindsmith.generate("api.yaml", out="out").warnings == ()
    assert "fn main" in own[0].read_text()


def test_an_edit_to_a_folder_from_0_1_0_is_kept(stored):
    append(Path("out/rust/src/lib.rs"), "pub fn mine() {}\n")
    with pytest.raises(bindsmith.BindsmithError) as caught:
        bindsmith.generate("api.yaml", lang="c,rust", out="out")
    assert [Path(each.file).name for each in caught.value.diagnostics] == ["lib.rs"]


@pytest.mark.parametrize("name", ["imported.yaml", "imported.json"])
def test_an_import_from_0_1_0_is_updated_and_its_old_text_kept(stored, name):
    old = Path(name).read_bytes()
    assert not bindsmith.import_api("api.yaml", out=name).changed
    for value, warnings in ((22, 1), (33, 0)):
        source = write_api(
            Path(), f"constants: {{LIMIT: {{type: u8, value: {value}}}}}"
        )
        result = bindsmith.import_api(source, name="tiny", out=name)
        assert (len(result.warnings), Path(f"{name}.orig").read_bytes()) == (
            warnings,
            old,
        )
        assert f"value: {value}" in bindsmith.show(name, "LIMIT")


def test_an_imported_json_file_is_plain_json(tmp_path):
    bindsmith.import_api(SHAPES, out=tmp_path / "api.json")
    document = json.loads((tmp_path / "api.json").read_text())
    assert list(document)[:3] == ["format", "$comment", "api"]
