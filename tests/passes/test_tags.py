import pytest

import bindsmith
from tests.c.compilers import compile_with
from tests.support import errors_of, meaning, tree, write_api
from tests.toolchains import run

API = """
api: tags
enums:
  Kind: {values: {K_NONE: 0, K_DISC: 1, K_BOX: 2, K_CUBE: 3}}
structs:
  DISC_DESC: {fields: [radius: f32]}
  BOX_DESC: {fields: [side: f32]}
  Shape: {fields: [kind: Kind, size: u32, desc: {type: const void*, %s}]}
"""
ALL = "tag: kind, cases: {'K_*': '*_DESC', K_NONE: void, K_CUBE: BOX_DESC}"


def test_a_pattern_covers_what_no_case_names(tmp_path):
    document = meaning(write_api(tmp_path, API % ALL), only="Shape")
    assert document["structs"]["Shape"]["fields"][2]["desc"]["cases"] == {
        "K_NONE": "void",
        "K_DISC": "DISC_DESC",
        "K_BOX": "BOX_DESC",
        "K_CUBE": "BOX_DESC",
    }
    assert list(document["structs"]) == ["BOX_DESC", "DISC_DESC", "Shape"]


def test_an_enumerator_with_no_record_is_reported(tmp_path):
    path = write_api(tmp_path, API % "tag: kind, cases: {'K_*': '*_DESC'}")
    result = bindsmith.import_api(path, out=tmp_path / "out.json")
    assert [w.message.split("`")[1] for w in result.warnings] == ["K_NONE", "K_CUBE"]
    bindsmith.generate(path, out=tmp_path / "a")
    bindsmith.generate(tmp_path / "out.json", out=tmp_path / "b")
    assert tree(tmp_path / "a") == tree(tmp_path / "b")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("tag: knid, cases: {K_BOX: BOX_DESC}", "names no enum"),
        ("tag: size, cases: {K_BOX: BOX_DESC}", "names no enum"),
        ("cases: {K_BOX: BOX_DESC}", "names no enum"),
        ("tag: kind", "no cases"),
        ("tag: kind, cases: {K_BOXES: BOX_DESC}", "not a value"),
        ("tag: kind, cases: {K_BOX: Kind}", "not a record"),
        ("tag: kind, cases: {K_BOX: BOXES}", "unknown type"),
        ("tag: kind, cases: {'Q_*': '*_DESC'}", "matches nothing"),
    ],
)
def test_faults(tmp_path, keys, words):
    (error,) = errors_of(write_api(tmp_path, API % keys))
    assert words in error.message
    assert error.line == 8


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
def test_c_sets_the_tag(tmp_path, compiler):
    bindsmith.generate(write_api(tmp_path, API % ALL), lang="c", out=tmp_path)
    (tmp_path / "main.c").write_text("""
        #include <stdio.h>
        #include <tags.h>
        int main(void) {
            DISC_DESC disc = {2};
            BOX_DESC box = {3};
            Shape a = Shape_from_DISC_DESC(&disc), b = Shape_with_K_CUBE(&box);
            Shape c = Shape_with_K_NONE();
            printf("%d %d %d %d", a.kind, b.kind, c.kind,
                   a.desc == &disc && b.desc == &box && !c.desc && !a.size);
        }
        """)
    include = f"-I{tmp_path}/c/include"
    compile_with(compiler, include, tmp_path / "main.c", "-o", tmp_path / "main")
    assert run([tmp_path / "main"]).stdout == "1 3 0 1"
