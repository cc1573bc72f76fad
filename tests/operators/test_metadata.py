"""The `operators` section: its rule, its faults, and the commands that read it."""

import json

import jsonschema
import pytest
import yaml

import bindsmith
from bindsmith.passes.operators import matrix_of
from tests.operators.samples import EXAMPLE, FORMS, ODD, OPERATORS, PROMOTION, TYPES
from tests.support import ROOT, errors_of, load_api, tree, write_api


def matrix_in(path):
    return matrix_of(item for item in load_api(path).items if item.addon)


def test_the_rule_and_its_exceptions_give_the_tables():
    tables = {
        name: {a: {b: table.get((a, b)) for b in TYPES} for a in TYPES}
        for name, table in matrix_in(EXAMPLE).tables.items()
    }
    assert tables == PROMOTION


def test_the_forms_are_the_published_ones_that_have_a_pair_of_types():
    matrix, floats = matrix_in(EXAMPLE), {"f16", "f32", "f64"}
    assert [own.name for own in matrix.operators] == list(OPERATORS)
    for own in matrix.operators:
        trait, table, _ = OPERATORS[own.name]
        wanted = [
            form
            for form in FORMS[trait]
            if table != "BitWiseOut" or not floats & {x.lstrip("&") for x in form}
        ]
        forms = [[x.spelled("Tensor") for x in form] for form in matrix.forms(own)]
        assert sorted(forms) == sorted(wanted)


def test_other_ranks_and_a_kind_that_is_not_wide_enough():
    tables = matrix_in(ODD).tables
    assert tables["type"]["i8", "u64"] == "u64" and tables["type"]["u64", "i32"] == "i8"
    assert tables["type"]["i32", "f16"] == "f64" == tables["type"]["f64", "bool"]
    assert ("bool", "f64") not in tables["type"]
    assert set(tables["Element"].values()) == {"i32"} and len(tables["Element"]) == 4


def test_the_widest_of_a_kind_stands_in(tmp_path):
    text = "operators: {T: {types: [i64, f32], promotions: {P: }, binary: {add: P}}}"
    assert matrix_in(write_api(tmp_path, text)).tables["P"]["i64", "f32"] == "f32"


SOUND = """operators:
  T:
    types: [bool, i8, f32]
    promotions:
      P: {}
    binary:
      add: P
"""
EXCEPTION = "{exceptions: [{left: %s, right: %s, result: %s}]}"


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("i8,", "i128,", 4, "expected one of bool, i8"),
        ("i8,", "i8, i8,", 4, "`i8` is repeated"),
        ("[bool, i8, f32]", "[]", 3, "has no element types"),
        ("add: P", "", 3, "has no operators"),
        ("add: P", "bitand: P", 8, "there is no operator `bitand`"),
        ("add: P", "add: Q", 8, "there is no promotion `Q`"),
        ("add: P", "add: {}", 8, "needs `promotion`"),
        ("add: P", "shl: P", 8, "`shl` works on integers"),
        ("add: P", "add: {promotion: P, tensors: []}", 8, "no tensor can be"),
        ("{}", "{}\n      a-b: {}", 7, "not an identifier"),
        ("{}", "{at_least: f16}", 6, "`f16` is not a type of this set"),
        ("{}", "{ranks: unsigned}", 6, "defines no pair"),
        ("{}", "{ranks: [float, signed]}", 6, "`i8` with `f32` cannot give `i8`"),
        ("{}", "{exceptions: [3]}", 6, "expected a mapping"),
        ("{}", "{exceptions: [{left: i8, right: i8}]}", 6, "needs `result`"),
        ("{}", EXCEPTION % ("i8", "i8", "bool"), 6, "cannot give `bool`"),
        ("{}", EXCEPTION % ("u8", "i8", "i8"), 6, "`u8` is not a type"),
        ("{}", EXCEPTION % ("[i8, i8]", "i8", "f32"), 6, "already has an exception"),
        ("  T:", "  T:\n    python_class: Tensor", 4, "does not name a Python class"),
        ("  T:", "  T:\n    python_class: a;b.T", 4, "does not name a Python class"),
        ("P\n", "P\n" + SOUND[11:].replace("T:", "U:"), 9, "only one operator set"),
    ],
)
def test_faults(tmp_path, old, new, line, message):
    (error,) = errors_of(write_api(tmp_path, SOUND.replace(old, new)))
    assert message in error.message and error.line == line and error.hint


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["yaml", "json"])
def test_an_import_generates_the_same_bytes(tmp_path, suffix):
    for path in (EXAMPLE, ODD):
        imported, out = tmp_path / f"{path.stem}.{suffix}", tmp_path / path.stem
        bindsmith.import_api(path, out=imported)
        bindsmith.generate(path, out=out / "first")
        bindsmith.generate(imported, out=out / "second")
        assert tree(out / "first") == tree(out / "second")


def test_the_schema():
    schema = json.loads((ROOT / "schemas/metadata.schema.json").read_text())
    validator = jsonschema.validators.validator_for(schema)(schema)
    for path in (EXAMPLE, ODD):
        assert validator.is_valid(yaml.safe_load(path.read_text()))
        assert not validator.is_valid(
            yaml.safe_load(path.read_text().replace("i8", "i7"))
        )


def test_show_prints_the_tables():
    rows = [line.split() for line in bindsmith.show(EXAMPLE, "Tensor").splitlines()]
    assert ["i32", *PROMOTION["FloatOutBinary"]["i32"].values()] in rows
    assert ["f16", *"-" * 12] in rows


def test_haskell_reports_the_set(tmp_path):
    result = bindsmith.generate(EXAMPLE, out=tmp_path, lang=["haskell"])
    assert [skipped.name for skipped in result.skipped] == ["Tensor"]
