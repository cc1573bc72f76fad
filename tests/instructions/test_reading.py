"""Khronos's grammars, old and new, and the rules for instruction sets."""

import json
import sys

import pytest

import bindsmith
from bindsmith.backends.cases import pascal, snake
from tests.support import ROOT, errors_of, load_api, meaning, tree, write_api
from tests.toolchains import run, shared_data
from tests.toolchains.data import old_spirv_grammars, spirv_grammars

CORE = "spirv.core.grammar.json"


def named(entries, name):
    (entry,) = (entry for entry in entries if name in (entry.name, *entry.aliases))
    return entry


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(each, marks=pytest.mark.slow)
        for each in (old_spirv_grammars, spirv_grammars)
    ],
)
def grammar(request):
    path = request.param() / CORE
    return json.loads(path.read_text()), load_api(path).items[0]


def test_every_name_and_value_of_a_grammar_is_read(grammar):
    raw, core = grammar

    def given(entries, name, value):
        return {
            (spelling, int(str(entry[value]), 0))
            for entry in entries
            for spelling in (entry[name], *entry.get("aliases", ()))
        }

    def read(entries):
        return {(name, e.value) for e in entries for name in (e.name, *e.aliases)}

    assert read(core.instructions) == given(raw["instructions"], "opname", "opcode")
    assert {kind.name: read(kind.enumerants) for kind in core.kinds} == {
        kind["kind"]: given(kind.get("enumerants", ()), "enumerant", "value")
        for kind in raw["operand_kinds"]
    }


def test_old_and_new_grammars_give_the_same_aliases_and_facts(grammar):
    core = grammar[1]
    report = named(core.instructions, "OpReportIntersectionNV")
    assert (report.name, report.aliases) == (
        "OpReportIntersectionKHR",
        ("OpReportIntersectionNV",),
    )
    assert {"RayTracingNV", "RayTracingKHR"} <= set(report.capabilities)
    assert (report.since, "SPV_KHR_ray_tracing" in report.extensions) == ("", True)
    assert named(core.instructions, "OpNop").since == "1.0"
    assert named(core.instructions, "OpAtomicCompareExchangeWeak").until == "1.3"
    kinds = {kind.name: kind.enumerants for kind in core.kinds}
    assert named(kinds["ImageOperands"], "MinLod").value == 0x80
    assert [o.kind for o in named(kinds["ImageOperands"], "Grad").operands] == [
        "IdRef"
    ] * 2
    assert named(kinds["Decoration"], "BankBitsINTEL").operands[0].quantifier == "many"


def test_the_committed_metadata_is_what_the_recipe_makes(tmp_path):
    recipe = [
        "sh",
        ROOT / "metadata/import-spirv.sh",
        shared_data("spirv-1.4.357"),
        tmp_path / "out.yaml",
    ]
    run(recipe, env={"PYTHON": sys.executable, "PYTHONPATH": ROOT / "codegen"})
    assert (tmp_path / "out.yaml").read_bytes() == (
        ROOT / "metadata/spirv.yaml"
    ).read_bytes()


@pytest.mark.slow
def test_old_grammars_generate_the_same_through_an_import(tmp_path):
    grammars = sorted(old_spirv_grammars().glob("*.grammar.json"))
    bindsmith.generate(grammars, out=tmp_path / "direct", strict=True)
    bindsmith.import_api(grammars, out=tmp_path / "old.json")
    bindsmith.generate(tmp_path / "old.json", out=tmp_path / "imported")
    assert tree(tmp_path / "direct") == tree(tmp_path / "imported")
    script = "import spirv; print(spirv.Code.DECORATE_STRING_GOOGLE)"
    printed = run([sys.executable, "-c", script], cwd=tmp_path / "direct/python").stdout
    assert printed == "OpDecorateString\n"


@pytest.mark.slow
def test_a_grammar_as_windows_saves_it(tmp_path):
    clean = spirv_grammars() / "extinst.glsl.std.450.grammar.json"
    saved = tmp_path / clean.name.upper()
    saved.write_text(clean.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert meaning(saved) == meaning(clean)


def test_a_wrong_grammar_is_told_where(tmp_path):
    path = tmp_path / "extinst.mine.grammar.json"
    path.write_text('{"instructions": [\n  {"opname": "A", "opcode": [1]}]}')
    (error,) = errors_of(path)
    assert (error.line, error.column) == (2, 29)
    assert "not a SPIR-V grammar" in error.message


@pytest.mark.parametrize(
    ("name", "words", "type_name"),
    [
        ("ConvertFToU", "convert_f_to_u", "ConvertFToU"),
        (
            "Subgroup2DBlockLoadINTEL",
            "subgroup_2d_block_load_intel",
            "Subgroup2DBlockLoadINTEL",
        ),
        ("ForcePow2DepthALTERA", "force_pow2_depth_altera", "ForcePow2DepthALTERA"),
        ("GLSL450", "glsl450", "Glsl450"),
        ("fmax_common", "fmax_common", "FmaxCommon"),
    ],
)
def test_the_cases_of_a_name(name, words, type_name):
    assert (snake(name), pascal(name)) == (words, type_name)


SIZED = "{word: 2, opcode_bits: 8, length_bits: 8}"
KINDS = "Id: id, Result: result, Number: typed_number, Code: opcode"


@pytest.mark.parametrize(
    ("encoding", "kinds", "operands", "message"),
    [
        ("{word: 3}", "", "", "a word has 1, 2 or 4 bytes"),
        ("{opcode_bits: 7}", "", "", "take 7 bits"),
        ("{either_order: true, magic: 0x01000001}", "", "", "nothing tells"),
        ("{magic: 256, magic_type: u8}", "", "", "256 does not fit"),
        ("{}", "", "{a: u8*}", "needs an instruction with a length"),
        (SIZED, "", "{a: u8}", "less than a word"),
        (SIZED, "", "{a: Numbre}", "there is no kind `Numbre`"),
        (SIZED, "", "{a: ''}", "there is no kind ``"),
        (SIZED, "", "{a: '*'}", "there is no kind ``"),
        (SIZED, "", "{a: Id*}, {b: Id}", "out of order"),
        (SIZED, "", "{a: Id}, {a: Id}", "`a`"),
        (SIZED, "", "{a: Id}, {b: Result}", "misplaced"),
        (SIZED, "", "{a: Number}", "no type to take its width from"),
        (SIZED, "", "{a: Code}, {b: Id}", "followed by the operands"),
        (SIZED, "Wide: {category: id, type: u32}", "", "differ in size"),
        (SIZED, "T: {category: tuple, parts: [{a: Id}]}", "", "2 to 8 parts"),
        (SIZED, "T: {category: tuple, parts: [{a: Id}, {b: T}]}", "", "holds itself"),
        (SIZED, "E: {category: enum, values: {A: 1, B: 1}}", "", "the same value"),
        (SIZED, "E: {category: enum, values: {A: 65536}}", "", "does not fit 16 bits"),
        (
            SIZED,
            "M: {category: mask, values: {A: {value: 3, params: [{a: Id}]}}}",
            "",
            "single bit",
        ),
    ],
)
def test_a_set_that_cannot_be_decoded_is_refused(
    tmp_path, encoding, kinds, operands, message
):
    path = write_api(
        tmp_path,
        f"""
        api: wrong
        instruction_sets:
          Wrong:
            encoding: {encoding}
            kinds: {{{KINDS}, {kinds}}}
            instructions:
              First: {{opcode: 1, operands: [{operands}]}}
        """,
    )
    (error,) = errors_of(path)
    assert message in error.message
    assert error.line == (8 if operands else 6 if kinds else 5)


FUNCTIONS = """
              Open: {opcode: 2, section: code, role: opens_function, operands: [{id: Result}]}
              Close: {opcode: 3, role: closes_function}
              Label: {opcode: 4, role: opens_block, operands: [{id: Result}]}
              Stop: {opcode: 5, role: closes_block}
"""
VARIABLE = "section: data, role: variable, operands: [{home: Home}]"


@pytest.mark.parametrize(
    ("sections", "keys", "message"),
    [
        ("data, code", "section: date", "there is no section `date`"),
        ("data, code, data", "", "`data` cannot name a section"),
        ("data, code", "role: decoration", "needs a section"),
        ("data, code", "role: phi, section: data", "is inside a function"),
        ("data, code", "merge: at_once", "always stands in a section"),
        ("data, code", "section: data, merge: at_finish", "needs a result"),
        ("data, code", VARIABLE, "has `local_if`"),
        ("data, code", VARIABLE + ", local_if: {operand: a, equals: A}", "operand `a`"),
        ("data, code", VARIABLE + ", local_if: {operand: home, equals: B}", "no `B`"),
    ],
)
def test_a_layout_that_cannot_work_is_refused(tmp_path, sections, keys, message):
    text = f"""
        api: wrong
        instruction_sets:
          Wrong:
            encoding: {SIZED}
            sections: [{sections}]
            kinds: {{{KINDS}, Home: {{category: enum, values: {{A: 0}}}}}}
            instructions:
              First: {{opcode: 1, {keys}}}"""
    (error,) = errors_of(write_api(tmp_path, text + FUNCTIONS))
    assert message in error.message
    assert error.line == (9 if keys else 6)


def own_grammar(folder, name, *instructions):
    (folder / name).write_text(json.dumps({"instructions": instructions}))
    found = bindsmith.import_api(folder / name, out=folder / "out.json").warnings
    return load_api(folder / "out.json"), [f"{w.message}; {w.hint}" for w in found]


def test_a_grammar_of_ones_own(tmp_path):
    operands = [{"kind": "IdRef", "name": name} for name in ("Caf\xe9", "Cafe\u0301")]
    entry = {"opname": "A", "opcode": "0x10", "doc": "Prose.", "operands": operands}
    api, warnings = own_grammar(tmp_path, "extinst.mine.grammar.json", entry)
    assert (api.items[0].instructions[0].value, warnings) == (16, [])
    assert [o.name for o in api.items[0].instructions[0].operands] == ["cafe", "cafe_2"]
    assert (api.license, api.origin) == ("", "extinst.mine.grammar.json")


def test_slips_in_a_grammar_get_warnings(tmp_path):
    _, warnings = own_grammar(
        tmp_path,
        "extinst.glsl.std.450.grammar (1).json",
        {"opname": "A", "opcode": 1, "operand": [{"kind": "IdRef"}]},
        {"opname": "B", "opcode": 1, "operands": [{"kind": "IdRef"}]},
    )
    words = ("did you mean `operands`", "as `glsl.std.450.grammar (1)`", "same number")
    assert all(word in text for word, text in zip(words, warnings, strict=True))


def test_an_extended_opcode_is_as_wide_in_haskell_as_in_a_module(tmp_path):
    text = """
        instruction_sets:
          Base:
            encoding: {opcode_bits: 8, length_bits: 8}
            kinds: {Foreign: {category: extended_opcode, type: u32}}
            instructions: {Rest: 0}
          More: {extends: Base, imported_as: more, instructions: {Rest: 0}}
    """
    bindsmith.generate(write_api(tmp_path, text), lang="haskell", out=tmp_path)
    (path,) = tmp_path.rglob("More/Code.hs")
    assert "Word32" in path.read_text()
