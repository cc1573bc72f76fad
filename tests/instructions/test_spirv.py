"""The SPIR-V toolkit, against Khronos's tools and from language to language."""

import copy
import json
import os
import pickle
import re
import sys

import pytest

import bindsmith
from tests.c.compilers import HOSTED
from tests.instructions.modules import HEADER, assemble, mutants, swapped
from tests.instructions.toolkit import PROGRAMS, Toolkit
from tests.support import ROOT
from tests.toolchains import run, spirv_tool, validation_env, vulkan_registry

pytestmark = pytest.mark.slow

EXPECTED = json.loads((ROOT / "tests/data/expected/spirv.json").read_text())
EXAMPLE = ROOT / "examples/spirv"
GLSL = "b.ext_inst_import('GLSL.std.450')"
MUTANTS = int(os.environ.get("BINDSMITH_MUTANTS", 4000))


@pytest.fixture(scope="module", params=[bytes, swapped], ids=["little", "big"])
def pitfalls(request, corpus):
    return request.param(corpus["pitfalls.spvasm"])


@pytest.fixture
def every(kit, pitfalls):
    instructions = kit.python.Module.from_bytes(pitfalls).instructions
    return lambda kind: [inst for inst in instructions if isinstance(inst, kind)]


@pytest.mark.parametrize("language", ["rust", "c", "python"])
def test_published_opcodes_and_quantifiers(kit, language):
    if language == "python":
        rows = [
            [name, int(code), *(operand.quantifier for operand in code.info.operands)]
            for code in kit.python.Code
            for name in (str(code), *code.info.aliases)
        ]
    else:
        make = kit.rust_program if language == "rust" else kit.c_program
        program = make(PROGRAMS / ("facts.rs" if language == "rust" else "facts.c"))
        rows = map(str.split, run([program]).stdout.splitlines())
    found = {
        name: {"opcode": int(code), "operands": rest} for name, code, *rest in rows
    }
    assert len(EXPECTED) == 678
    assert {name: found.get(name) for name in EXPECTED} == EXPECTED


def test_modules_come_back_the_same_in_both_orders(kit, corpus):
    modules = list(corpus.values())
    assert len(set(modules)) >= 30
    assert kit.check_agreement([*modules, *map(swapped, modules)]) == 0
    for data, answer in zip(modules, kit.in_rust(modules), strict=True):
        module = kit.python.Module.from_bytes(data)
        module.byte_order = "big"
        assert module.to_bytes() == answer.big == swapped(data)


def test_spirv_as_gives_the_instructions_back(kit, corpus, tmp_path):
    answers = kit.in_rust(list(corpus.values()))
    for (name, data), answer in zip(corpus.items(), answers, strict=True):
        assert assemble(answer.text, tmp_path)[HEADER:] == data[HEADER:], name
        # Raw words always assemble, so they would hide a fault.
        assert (" !" in answer.text) == name.startswith(("unknown", "unspelled")), name


def test_every_instruction_has_a_typed_form(kit, corpus):
    spirv = kit.python
    instructions = spirv.Module.from_bytes(corpus["whole grammar"]).instructions
    assert not any(isinstance(inst, spirv.InstUnknown) for inst in instructions)
    unseen = set(spirv.Code) - {inst.code for inst in instructions}
    assert unseen == {spirv.Code.EXT_INST_WITH_FORWARD_REFS_KHR}
    assert len({type(inst.extended()) for inst in instructions}) == 1 + 81 + 162


def test_mutants_crash_no_decoder_and_fool_none(kit, corpus):
    near = [data for name, data in corpus.items() if name != "far_ids.spvasm"]
    small = [data for data in near if len(data) < 1200]
    damaged = list(mutants([*small, *map(swapped, small)], MUTANTS, seed=1))
    damaged += mutants(near, MUTANTS // 40, seed=2)
    assert 0.3 < kit.check_agreement(damaged) / len(damaged) < 0.9


def test_mutants_crash_no_decoder_that_searches_for_ids(kit, corpus):
    """Verdicts may differ here: of an id's two definitions, a search may find either."""
    sources = [corpus["far_ids.spvasm"], corpus["pitfalls.spvasm"]]
    damaged = list(mutants([*sources, *map(swapped, sources)], MUTANTS // 2, seed=3))
    for decode in (kit.in_rust, kit.in_bare_rust, kit.in_c):
        assert len(decode(damaged)) == len(damaged)


def test_a_cut_module_tells_the_instruction_that_was_cut(kit, pitfalls):
    assert kit.check_agreement([pitfalls[:size] for size in range(len(pitfalls))])
    # The header, OpTypeInt, and three bytes of the next.
    with pytest.raises(
        kit.python.DecodeError, match="at byte 36: the module is cut short"
    ):
        kit.python.Module.from_bytes(pitfalls[:39])


def test_rust_without_alloc_agrees_whatever_its_table(kit, corpus):
    modules = list(corpus.values())
    expected = [";".join([answer.verdict] * 3) for answer in kit.in_rust(modules)]
    assert kit.in_bare_rust(modules) == expected


def test_pitfalls_in_rust_and_no_allocation_for_an_instruction(kit, corpus):
    data = corpus["pitfalls.spvasm"]
    bundle = kit.bundle([data, swapped(data), corpus["whole grammar"]])
    count, report = run([kit.rust_program(PROGRAMS / "typed.rs"), bundle]).stdout.split(
        " ", 1
    )
    assert int(count) > 1500
    assert report == "instructions twice, 2 allocations\n"


def test_pitfalls_in_c(kit, pitfalls, tmp_path):
    (tmp_path / "module").write_bytes(pitfalls)
    lines = run([kit.c_program(PROGRAMS / "pitfalls.c"), tmp_path / "module"]).stdout
    for ending in [
        "result=a value=fedcba9876543210",
        "selector=a default=14 first=100000002 second=15 first=ffffffffffffffff second=16",
        "first=2 second=15 first=1 second=16 first=9 second=17",
        "image_operands=8c id_ref=21 id_ref_2=22 id_ref=23 id_ref=24",
        "bank_bits=4 bank_bits=5 bank_bits=6",
        "OpCompositeExtract composite=29 indexes=1 indexes=2",
        "memory_access=a literal_integer=10 id_scope=b memory_access_2=3 literal_integer=4",
        "OpExtInstImport result=46 GLSL",
        "set=46 Pow x=c y=48",
    ]:
        assert f"{ending}\n" in lines


def test_a_literal_is_as_wide_as_its_type(kit, every):
    values = [constant.value for constant in every(kit.python.InstConstant)]
    assert values == [-0x0123456789ABCDF0, 7, 0.1, -2]
    wide, narrow = every(kit.python.InstSwitch)
    assert wide.target == ((0x100000002, 21), (-1, 22))
    assert narrow.target == ((2, 21), (1, 22), (9, 23))


def test_parameters_follow_masks_and_enumerants(kit, every):
    spirv = kit.python
    (sample,) = every(spirv.InstImageSampleExplicitLod)
    assert str(sample.image_operands) == "Grad|ConstOffset|MinLod"
    assert sample.image_operands.params == (33, 34, 35, 36)
    banks, linkage = (inst.decoration for inst in every(spirv.InstDecorate))
    assert (banks, banks.params) == (spirv.Decoration.BANK_BITS_INTEL, (4, 5, 6))
    assert linkage.params == ("name", spirv.LinkageType.IMPORT)


def test_operands_follow_an_embedded_or_extended_opcode(kit, every):
    spirv = kit.python
    extract = spirv.Code.COMPOSITE_EXTRACT
    assert every(spirv.InstSpecConstantOp) == [
        spirv.InstSpecConstantOp(2, 40, extract(41, 1, 2))
    ]
    assert every(spirv.InstSpecConstantOp) != [
        spirv.InstSpecConstantOp(2, 40, extract(41, 1))
    ]
    assert every(spirv.InstExtInst)[0].extended() == spirv.glsl_std_450.InstPow(
        x=12, y=72
    )


def test_two_masks_and_awkward_names(kit, every):
    spirv, access = kit.python, kit.python.MemoryAccess
    first, second = access.ALIGNED | access.MAKE_POINTER_AVAILABLE, access(3)
    expected = [spirv.InstCopyMemory(50, 51, first(16, 11), second(4))]
    assert every(spirv.InstCopyMemory) == expected
    assert copy.deepcopy(expected) == pickle.loads(pickle.dumps(expected)) == expected
    assert every(spirv.InstTypeImage)[0].dim is spirv.Dim.DIM_1D
    assert every(spirv.InstFunction)[0].function_control is spirv.FunctionControl.NONE
    assert every(spirv.InstEntryPoint)[0].name == "größe"
    assert spirv.InstReportIntersectionNV is spirv.InstReportIntersectionKHR


def test_unknown_opcodes_and_enumerants_are_kept(kit, corpus):
    spirv = kit.python
    found = spirv.Module.from_bytes(corpus["unknown.spvasm"]).instructions
    assert found[1] == spirv.InstCapability(spirv.Capability(77777))
    assert found[2] == spirv.InstDecorate(
        1, spirv.Decoration(88888)(spirv.Words([1, 2]))
    )
    assert found[4].memory_access.params == (16, (5,))
    assert (found[6].execution_model, found[6].name) == (4242, "main")
    assert found[7] == spirv.InstUnknown(spirv.Code(65000), [1, 2])
    assert found[-1] == spirv.InstUnknown(spirv.Code.SWITCH, [44, 3, 1, 0, 4])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("decorate(1, Decoration.LOCATION)", "`location` is missing"),
        ("decorate(1, Decoration.FLAT(1))", "too many parameters"),
        ("decorate(1, Dim.DIM_2D)", "is not a Decoration"),
        ("name(1, 'a\\0b')", "cannot hold NUL"),
        ("name(1, 'a' * 2**18)", "more than 65535 words"),
        ("name(-1, 'a')", "not unsigned with 32 bits"),
        ("source(SourceLanguage.GLSL, 1, None, '')", "follows one that was left out"),
        ("constant(9, 1)", "type is not declared"),
        ("constant(b.type_int(8, 1), 128)", "not signed with 8 bits"),
        ("constant(b.type_int(32, 1), 1.5)", "not signed with 32 bits"),
        ("constant(b.type_float(32), 2**24 + 1)", "cannot hold 16777217"),
        ("constant(b.type_float(16), 1e9)", "too large"),
        ("constant(b.type_float(32), '1')", "'1' is not a number"),
        ("name('a', 1)", "'a' is not an id"),
        ("name(1, 2)", "2 is not a string"),
        ("type_struct(1)", "`member_types` is a list, not 1"),
        ("phi(1, [2, 3])", "2 is not a tuple of 2"),
        ("memory_barrier(Scope.DEVICE, 1)", "DEVICE is not an id; give the id of a"),
        (f"ext_inst(1, {GLSL}, glsl_std_450.Code.POW, [1])", "in `Pow`, an operand is"),
        (f"ext_inst(1, {GLSL}, open_cl_std.Code.SIN, [1])", "another set than GLSL"),
        ("append(glsl_std_450.InstSin(1))", "not an instruction of SpirV"),
    ],
)
def test_what_has_no_encoding_is_refused(kit, call, message):
    builder = kit.python.Builder()
    eval(f"b.{call}", {**vars(kit.python.instructions), "b": builder})
    with pytest.raises(kit.python.EncodeError, match=message) as raised:
        builder.finish().to_bytes()
    assert str(raised.value).startswith("<string>:1: ") != call.startswith("append")


def test_a_built_shader_is_valid_and_computes_on_lavapipe(kit, tmp_path):
    only = "VK_VERSION_1_3", "VK_KHR_push_descriptor"
    bindsmith.generate(vulkan_registry(), lang="python", only=only, out=tmp_path)
    env = {"PYTHONPATH": f"{kit.folder}/python:{tmp_path}/python", **validation_env()}
    in_python, in_rust = tmp_path / "python.spv", tmp_path / "rust.spv"
    run([sys.executable, EXAMPLE / "python/shader.py", in_python], env=env)
    run([kit.rust_program(EXAMPLE / "rust/src/main.rs"), in_rust])
    assert in_rust.read_bytes() == in_python.read_bytes()
    run([spirv_tool("spirv-val"), "--target-env", "vulkan1.1", in_rust])
    given = [1, 2, 3, 4, 65535, 70000]
    compute = ROOT / "examples/vulkan/python/compute.py"
    command = [sys.executable, compute, "--shader", in_rust, *given]
    expected = [max((n * n + i) % 2**32, 10) for i, n in enumerate(given)]
    assert run(command, env=env).stdout.split() == list(map(str, expected))


def snippets_of(page):
    """The code of a page of the manual, joined by language."""
    manual, joined = (ROOT / "docs" / page).read_text(encoding="utf-8"), {}
    for language, code in re.findall(r"```(\w+)\n(.*?)```", manual, re.DOTALL):
        joined[language] = joined.get(language, "") + code
    return joined


def test_the_manual_builds_valid_modules(kit, tmp_path, monkeypatch):
    snippets, names = snippets_of("spirv.md"), {"spirv": kit.python}
    monkeypatch.chdir(tmp_path)
    exec(snippets["python"], names)
    main = 'fn main() { std::fs::write("rust.spv", build().unwrap()).unwrap() }'
    (tmp_path / "building.rs").write_text(f"{snippets['rust']}use isa as spirv; {main}")
    run([kit.rust_program(tmp_path / "building.rs")])
    assert (tmp_path / "rust.spv").read_bytes() == names["data"]
    for name in ("data", "edited", "assembled"):
        (tmp_path / "made.spv").write_bytes(names[name])
        run([spirv_tool("spirv-val"), "made.spv"])
    assert names["edited"] != names["data"]


def test_the_manual_s_snippets_run(kit, corpus, tmp_path, capsys):
    snippets = snippets_of("instruction-sets.md")
    data = corpus["wide.comp"]
    numbers = ", ".join(map(str, data))
    mains = {
        "rs": f"{snippets['rust']}use isa as spirv; fn main() {{ survey(&[{numbers}]).unwrap() }}",
        "c": f"{snippets['c']}uint8_t m[] = {{{numbers}}}; int main(void) {{ survey(m, sizeof m); }}",
        "yaml": snippets["yaml"],
    }
    for extension, text in mains.items():
        (tmp_path / f"manual.{extension}").write_text(text)
    assert run([kit.rust_program(tmp_path / "manual.rs")]).stdout.startswith(
        "GLCompute main\n"
    )
    assert run([kit.c_program(tmp_path / "manual.c")]).stdout == "main\n"
    assert kit.python
    exec(snippets["python"] + "survey(data)", {"data": data})
    assert capsys.readouterr().out == "GLCompute main\n"
    turtle = Toolkit(tmp_path / "manual.yaml", tmp_path / "out", "turtle_code").python
    drawing = turtle.assemble("Forward -2 Down 3")
    assert drawing == b"\x7e\1\xfe\xff\1\3"
    assert (str(turtle.decode(drawing, 1)), turtle.decode(drawing, 1).size) == (
        "Forward -2 Down 3",
        5,
    )


def test_the_code_is_clean(kit):
    kit.lint_c(HOSTED)
    kit.lint_rust(bare=False)
    # Some names are so long that black would break a line that has only one item.
    kit.lint_python(black=False)
