"""What the native format means, however it is saved."""

import json

import jsonschema
import pytest
import yaml

import bindsmith
from bindsmith.commands.schema import FORMS
from bindsmith.model.types import PRIMITIVES, Array, Named, Pointer
from bindsmith.readers.native.type_syntax import parse_type
from tests.support import EVERYTHING, ROOT, SHAPES, load_api, meaning, tree, write_api

U8, CHAR = PRIMITIVES["u8"], PRIMITIVES["char"]


@pytest.mark.parametrize(
    ("text", "type_"),
    [
        ("const Point*", Pointer(Named("Point"), const=True)),
        ("u8[2][3]", Array(Array(U8, 3), 2)),
        ("u8*[2]", Array(Pointer(U8), 2)),
        ("u8[2]*", Pointer(Array(U8, 2))),
        ("const u8[2]*", Pointer(Array(U8, 2), const=True)),
        ("u8[]", Array(U8, None)),
        ("const char**", Pointer(Pointer(CHAR, const=True))),
        ("char* const*", Pointer(Pointer(CHAR), const=True)),
        ("u8*[2] const*", Pointer(Array(Pointer(U8), 2), const=True)),
    ],
)
def test_type_syntax(text, type_):
    assert parse_type(text)[0] == type_
    assert str(type_) == text
    assert parse_type(text.replace("*", " * "))[0] == type_


def test_scalars_are_typed_by_their_key(tmp_path):
    text = """
    version: 1.10
    enums: {E: {values: {ON: "1", NO: 0x_10, NULL: -0b11, null: 0o17}}}
    constants:
      A: {type: string, value: 007}
      B: {type: f64, value: 0x1.8p3}
      C: {type: guid, value: {5B1E0C52-7D3A-4F60-9A41-0C2F6E8D7B13}}
      D: {type: hresult, value: 0x80004005}
      F: {type: E, value: NO}
    """
    document = meaning(write_api(tmp_path, text))
    assert document["version"] == "1.10"
    assert document["enums"]["E"]["values"] == {
        "ON": 1,
        "NO": 16,
        "NULL": -3,
        "null": 15,
    }
    assert [c["value"] for c in document["constants"].values()] == [
        "007",
        12.0,
        "5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13",
        -2147467259,
        16,
    ]


def test_anchors_and_merge_keys(tmp_path):
    text = """
    structs:
      A: &a {pack: 2, doc: first, fields: [x: u32]}
      B: {doc: second, <<: *a}
      C: {<<: [*a], pack: 1}
    """
    structs = meaning(write_api(tmp_path, text))["structs"]
    assert structs["B"] == structs["A"] | {"doc": "second"}
    assert structs["C"] == structs["A"] | {"pack": 1}


@pytest.mark.parametrize("as_json", [False, True])
def test_byte_order_mark_crlf_and_capital_extension(tmp_path, as_json):
    text = SHAPES.read_text()
    if as_json:
        text = json.dumps(yaml.safe_load(text), indent=2, sort_keys=True)
    path = tmp_path / ("my shapes.JSON" if as_json else "my shapes.YML")
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert meaning(path) == meaning(SHAPES)


def test_sorted_keys_change_only_the_order_of_declarations(tmp_path):
    text = "enums: {E: {values: {Z_KHR: 1, Z: 1, Y: {value: 1, deprecated: true}, A: 2.0}}}"
    path = write_api(tmp_path, text)
    assert list(meaning(path)["enums"]["E"]["values"]) == ["Z", "Z_KHR", "Y", "A"]
    document = yaml.load(EVERYTHING.read_text(), yaml.BaseLoader)
    (tmp_path / "sorted.yaml").write_text(yaml.safe_dump(document, sort_keys=True))
    bindsmith.generate(EVERYTHING, out=tmp_path / "a")
    bindsmith.generate(tmp_path / "sorted.yaml", out=tmp_path / "b")
    written, shuffled = tree(tmp_path / "a"), tree(tmp_path / "b")
    assert written.keys() == shuffled.keys()
    for path, text in written.items():
        if path.startswith("c/include/") or "/export-library/" in path:
            # These keep the author's order of items.
            assert set(text.splitlines()) == set(shuffled[path].splitlines())
        elif not path.endswith(".bindsmith-files.json"):
            assert text == shuffled[path]


def test_includes_are_read_once_and_keep_their_library(tmp_path):
    write_api(tmp_path, "include: ../api.yaml\naliases: {Id: u32}", "sub/base.yaml")
    write_api(
        tmp_path, "include: base.yaml\nlibrary: two\nfunctions: {g: Id}", "sub/b.yaml"
    )
    path = write_api(
        tmp_path,
        "include: [sub/b.yaml, sub/base.yaml]\nlibrary: one\nfunctions: {f: Id}",
    )
    document = meaning(path)
    assert document["library"] == "one"
    assert document["functions"] == {
        "f": "Id",
        "g": {"library": "two", "returns": "Id"},
    }


def test_inner_records_are_named_after_their_use(tmp_path):
    text = """
    aliases: {A_in: u8}
    structs: {A: {fields: [in: {count: 2, pack: 1, struct: [deep: {union: [x: u8]}]}]}}
    """
    document = meaning(write_api(tmp_path, text))
    assert document["structs"]["A"]["fields"] == [{"in": "A_in_[2]"}]
    assert document["structs"]["A_in_"]["pack"] == 1
    assert list(document["unions"]) == ["A_in__deep"]


def test_array_parameters_are_pointers(tmp_path):
    text = "aliases: {D: 'u8[20]'}\nfunctions: {f: {params: [d: D, e: 'const f32[2]']}}"
    assert meaning(write_api(tmp_path, text))["functions"]["f"]["params"] == [
        {"d": {"type": "u8*", "length": 20}},
        {"e": {"type": "const f32*", "length": 2, "dir": "in"}},
    ]


def test_a_long_chain_of_types(tmp_path):
    structs = {f"S{n}": {"fields": [{"inner": f"S{n + 1}"}]} for n in range(3000)}
    path = tmp_path / "chain.json"
    path.write_text(
        json.dumps({"format": 1, "structs": structs, "aliases": {"S3000": "u16"}})
    )
    assert len(load_api(path, only="S0").items) == 3001
    assert "size 2, alignment 2" in bindsmith.show(path, "S0")


@pytest.mark.parametrize("suffix", [".yaml", ".json"])
def test_import_then_generate_gives_the_same_bytes(tmp_path, suffix):
    imported = tmp_path / f"imported{suffix}"
    bindsmith.import_api(EVERYTHING, out=imported)
    bindsmith.generate(EVERYTHING, out=tmp_path / "a")
    bindsmith.generate(imported, out=tmp_path / "b")
    assert "c/include/everything.h" in tree(tmp_path / "a")
    assert tree(tmp_path / "a") == tree(tmp_path / "b")


@pytest.mark.parametrize("kind", FORMS)
def test_shipped_schema_is_current(kind):
    assert (ROOT / f"schemas/{kind}.schema.json").read_text() == bindsmith.schema(kind)


def test_an_unknown_kind_of_schema_is_refused():
    with pytest.raises(bindsmith.BindsmithError, match="use one of metadata, overlay"):
        bindsmith.schema("job")


def test_schema_accepts_good_files_and_refuses_bad_ones():
    validator = jsonschema.Draft202012Validator(
        json.loads(bindsmith.schema("metadata"))
    )
    validator.check_schema(validator.schema)
    for path in (SHAPES, EVERYTHING):
        validator.validate(json.loads(json.dumps(yaml.safe_load(path.read_text()))))
        validator.validate(meaning(path))
    for bad in ({"strucks": {}}, {"structs": {"A": {"fields": [{"x": {"bits": 1}}]}}}):
        assert not validator.is_valid({"format": 1, **bad})


def test_an_address_is_not_taken_for_text(tmp_path):
    text = """
        structs: {S: {fields: [name: const char*]}}
        constants:
          NONE: {type: string, value: {address: 0}}
          ZERO: {type: string, value: 0}
          IN_STRUCT: {type: S, value: [{address: 7}]}
        """
    bindsmith.import_api(write_api(tmp_path, text), out=tmp_path / "again.yaml")
    constants = meaning(tmp_path / "again.yaml")["constants"]
    values = [constant["value"] for constant in constants.values()]
    assert values == [[{"address": 7}], {"address": 0}, "0"]
