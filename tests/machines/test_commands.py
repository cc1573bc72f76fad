"""Machines in the commands other than `generate` and `diff`."""

import json

import jsonschema
import pytest
import yaml

import bindsmith
from bindsmith.backends.package import Package
from bindsmith.backends.plain_view import plain_view
from bindsmith.passes.resolve import Resolved
from tests.machines.toolkit import DESCRIPTIONS, generated
from tests.support import cli, load_api, write_api

TWO = """
    api: vm
    functions: {run: {returns: i32}}
    machines:
      A:
        enums: {Reg: [{sp: 1}, {r0..1: 0}]}
        instructions:
          nop: 00000001
          inc: {bits: 1000000., operands: [r: {bits: 0, enum: Reg}]}
      B: {instructions: {halt: 0x0A}}
"""


def names_after(folder, **options):
    bindsmith.import_api(write_api(folder, TWO), out=folder / "out.json", **options)
    document = json.loads((folder / "out.json").read_text())
    return [*document.get("functions", ()), *document.get("machines", ())]


def headers(folder):
    return {path.name: path.read_text() for path in folder.rglob("*.h")}


@pytest.mark.parametrize("suffix", ["yaml", "json"])
@pytest.mark.parametrize(
    "name",
    [
        "oddball",
        "chip8",
        *(pytest.param(n, marks=pytest.mark.slow) for n in ("riscv", "wasm")),
    ],
)
def test_an_import_generates_the_same(tmp_path, name, suffix):
    imported = tmp_path / f"imported.{suffix}"
    bindsmith.import_api(DESCRIPTIONS[name], out=imported)
    bindsmith.generate(imported, lang=["c"], out=tmp_path)
    assert headers(tmp_path) == headers(generated(name, "c")) != {}


def test_an_import_keeps_patterns_as_text_and_shared_values_in_order(tmp_path):
    bindsmith.import_api(write_api(tmp_path, TWO), out=tmp_path / "out.yaml")
    document = yaml.safe_load((tmp_path / "out.yaml").read_text())
    machines = document["machines"]
    assert machines["A"]["instructions"]["nop"] == "00000001"
    assert machines["B"]["instructions"]["halt"] == "0x0A"
    assert machines["A"]["enums"]["Reg"]["values"] == [{"sp": 1}, {"r0": 0}, {"r1": 1}]
    jsonschema.validate(document, json.loads(bindsmith.schema("metadata")))


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_the_schema_accepts_a_description_as_an_editor_reads_it(name):
    document = yaml.load(DESCRIPTIONS[name].read_text(), yaml.CSafeLoader)
    validator = jsonschema.Draft202012Validator(
        json.loads(bindsmith.schema("metadata"))
    )
    assert [error.message for error in validator.iter_errors(document)] == []
    next(iter(document["machines"].values()))["byte_order"] = "middle"
    assert not validator.is_valid(document)


def test_selection(tmp_path):
    assert names_after(tmp_path, only=["A"]) == ["A"]
    assert names_after(tmp_path, only=["run"]) == ["run"]
    assert names_after(tmp_path, exclude=["A"]) == ["run", "B"]


def test_an_overlay_renames_hides_and_adds(tmp_path):
    text = """
        edit: {A: {rename: Z, doc: Mine.}, B: {hide: true}}
        machines: {C: {instructions: {wait: 0xFF}}}
    """
    overlay = write_api(tmp_path, text, "overlay.yaml")
    assert names_after(tmp_path, overlay=[overlay]) == ["run", "Z", "C"]
    assert '"Mine."' in (tmp_path / "out.json").read_text()


def test_show():
    assert (
        "\n    byte_order: big\n" in cli("show", DESCRIPTIONS["chip8"], "Chip8").stdout
    )
    assert cli("show", DESCRIPTIONS["chip8"], "SNE").stdout.count("of Chip8 at ") == 2
    assert cli("show", DESCRIPTIONS["oddball"], "wide").stdout.splitlines()[2:] == [
        "text: `wide.wclass target, bytes`",
        "bits: `0xF..., 0x....1...`",
        "  class: bit 43; 0..1",
        "  target: signed bits 31..16; -131064..131076 in steps of 4",
        "  bytes: signed bits 11..0 42..32; -12582919..-10 or -4..17 or 53..12582902 in steps of 3",
    ]


def test_plug_ins_see_the_long_form(tmp_path):
    items = plain_view(Package(Resolved(load_api(write_api(tmp_path, TWO)))))["items"]
    (machine,) = (item for item in items if item["name"] == "A")
    assert machine["section"] == "machines"
    assert machine["instructions"]["nop"] == {"bits": ["00000001"]}
    assert machine["instructions"]["inc"]["operands"] == [
        {"name": "r", "bits": "0", "enum": "Reg"}
    ]
    assert next(iter(machine["enums"]["Reg"]["values"].items())) == ("sp", {"value": 1})


def test_haskell_says_what_it_leaves_out(tmp_path):
    result = cli("generate", DESCRIPTIONS["chip8"], "--lang=haskell", "--out", tmp_path)
    assert "Chip8 in haskell: Bindsmith does not generate machines in" in result.stderr


def test_check_sees_a_changed_bit(tmp_path):
    options = "--lang=c", "--out", tmp_path / "out"
    cli("generate", source := write_api(tmp_path, TWO), *options)
    assert cli("generate", source, *options, "--check").exit_code == 0
    write_api(tmp_path, TWO.replace("0x0A", "0x0B"))
    assert cli("generate", source, *options, "--check").exit_code == 1


@pytest.mark.slow
def test_verify_checks_the_rest_and_claims_nothing_of_a_machine(tmp_path):
    found = bindsmith.verify(write_api(tmp_path, TWO), lang=["c"])
    assert found.ok
    assert [one.name for one in found.unchecked if "machines" in one.message] == [
        "A",
        "B",
    ]
