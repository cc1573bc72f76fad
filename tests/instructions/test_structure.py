"""Structured SPIR-V modules in Python and Rust, against `spirv-val` and `spirv-opt`."""

from collections import Counter

import pytest

from tests.instructions.modules import HEADER, swapped
from tests.instructions.toolkit import PROGRAMS
from tests.toolchains import run, spirv_tool

pytestmark = pytest.mark.slow


def validate(data, folder):
    (folder / "checked.spv").write_bytes(data)
    run([spirv_tool("spirv-val"), "--target-env", "vulkan1.3", folder / "checked.spv"])


@pytest.fixture(scope="module")
def shaders(corpus):
    """The modules that glslang compiled, which are valid."""
    return {
        name: data
        for name, data in corpus.items()
        if not name.endswith((".spvasm", "grammar"))
    }


def any_order(spirv):
    """Asks for everything as late as it can, as programs/structured.rs does."""
    b, storage, decoration = spirv.Builder(), spirv.StorageClass, spirv.Decoration
    void, uint = b.type_void(), b.type_int(32, 0)
    main = b.function(void, spirv.FunctionControl.NONE, b.type_function(void))
    entry = b.label()
    four = b.constant(uint, 4)
    plain, equal, packed, padded = (b.type_array(uint, four) for _ in range(4))
    b.decorate(packed, decoration.ARRAY_STRIDE(4))
    b.decorate(padded, decoration.ARRAY_STRIDE(16))
    for block in [b.type_struct([packed]) for _ in range(2)]:
        b.decorate(block, decoration.BLOCK)
        b.member_decorate(block, 0, decoration.OFFSET(0))
    total = b.i_add(uint, b.spec_constant(uint, 4), b.spec_constant(uint, 4))

    twice = b.function(uint, spirv.FunctionControl.NONE, b.type_function(uint, [uint]))
    b.label()
    given = b.function_parameter(b.type_int(32, 0))
    b.return_value(b.i_add(uint, given, given))
    b.function_end()

    called = b.function_call(uint, twice, [total])
    then, merge = b.id(), b.id()
    is_less = b.u_less_than(b.type_bool(), called, b.constant(uint, 4))
    b.selection_merge(merge, spirv.SelectionControl.NONE)
    b.branch_conditional(is_less, then, merge)
    b.label(result=then)
    local = b.variable(b.type_pointer(storage.FUNCTION, plain), storage.FUNCTION)
    b.store(local, b.constant_null(equal))
    b.branch(merge)
    b.select_block(entry)
    late = b.i_mul(uint, total, total)
    b.select_block(None)
    b.label(result=merge)
    one = b.constant(b.type_float(32), 1)
    assert one == b.constant(b.type_float(32), 1.0)
    glsl = b.ext_inst_import("GLSL.std.450")
    b.ext_inst(b.type_float(32), glsl, spirv.glsl_std_450.Code.SQRT, [one])
    chosen = b.phi(uint, [(late, entry), (called, then)])
    shared = b.variable(b.type_pointer(storage.PRIVATE, uint), storage.PRIVATE)
    b.store(shared, chosen)
    b.return_()
    b.function_end()

    b.name(main, "main")
    b.execution_mode(main, spirv.ExecutionMode.LOCAL_SIZE(1, 1, 1))
    b.entry_point(spirv.ExecutionModel.GL_COMPUTE, main, "main", [shared])
    b.memory_model(spirv.AddressingModel.LOGICAL, spirv.MemoryModel.GLSL450)
    b.capability(spirv.Capability.SHADER)
    b.capability(spirv.Capability.SHADER)
    assert b.finish().to_bytes() == b.finish().to_bytes()
    return b.finish()


def long_composites(spirv):
    """Composites that start alike and go on differently, as in programs/structured.rs."""
    b = spirv.Builder()
    uint = b.type_int(32, 0)
    b.type_struct([uint])
    pair = b.type_struct([uint])
    b.type_struct_continued_intel([b.type_vector(b.type_float(32), 2)])
    b.type_struct_continued_intel([b.type_bool()])
    for last in (1, 2):
        b.constant_composite(pair, [b.constant(uint, 1)])
        b.constant_composite_continued_intel([b.constant(uint, last)])
    return b.finish()


def test_a_continued_composite_stays_whole(kit):
    module = kit.python.StructuredModule(long_composites(kit.python))
    assert module.merge_duplicates() == {}
    assert list(map(str, module)) == [
        *("%1 = OpTypeInt 32 0", "%2 = OpTypeStruct %1", "%4 = OpTypeFloat 32"),
        *("%5 = OpTypeVector %4 2", "%6 = OpTypeBool", "%3 = OpTypeStruct %1"),
        *("OpTypeStructContinuedINTEL %5", "OpTypeStructContinuedINTEL %6"),
        *("%7 = OpConstant %1 1", "%8 = OpConstantComposite %3 %7"),
        *("OpConstantCompositeContinuedINTEL %7", "%10 = OpConstant %1 2"),
        *("%9 = OpConstantComposite %3 %7", "OpConstantCompositeContinuedINTEL %10"),
    ]


def test_a_builder_keeps_the_operands_that_it_was_given(kit):
    spirv, b, members = kit.python, kit.python.Builder(), [7]
    b.type_struct(members)
    members.append(8)
    b.type_struct(id for id in members)
    b.append(spirv.InstTypeStruct(9, reversed(members)))
    found = spirv.Module.from_bytes(b.finish().to_bytes()).instructions
    assert [inst.member_types for inst in found] == [(7,), (7, 8), (8, 7)]


def test_two_definitions_cannot_get_one_id(kit):
    data = kit.python.assemble("%1 = OpTypeVoid %2 = OpTypeBool")
    module = kit.python.StructuredModule.from_bytes(data)
    with pytest.raises(ValueError, match="%1 and %2 would both become %2"):
        module.map_ids({1: 2})
    assert module.to_bytes() == data
    with pytest.raises(TypeError, match="expected a Module, not bytes"):
        kit.python.Builder(data)


def test_any_order_gives_a_valid_module(kit, tmp_path):
    module = any_order(kit.python)
    validate(module.to_bytes(), tmp_path)
    counts = Counter(str(inst.code) for inst in module.instructions)
    wanted = {"OpTypeArray": 3, "OpTypeStruct": 2, "OpSpecConstant": 2, "OpConstant": 2}
    assert {name: counts[name] for name in wanted} == wanted
    assert counts["OpCapability"] == counts["OpTypeInt"] == 1


def test_rust_builds_and_rewrites_as_python_does(kit, shaders):
    modules = [*shaders.values(), swapped(shaders["wide.comp"])]
    program = kit.rust_program(PROGRAMS / "structured.rs")
    built, continued, *rewritten = run([program, kit.bundle(modules)]).stdout.split()
    assert built == any_order(kit.python).to_bytes().hex()
    assert continued == long_composites(kit.python).to_bytes().hex()
    for data, in_rust in zip(modules, rewritten, strict=True):
        module = kit.python.StructuredModule.from_bytes(data)
        module.map_ids(lambda id: id * 3)
        module.merge_duplicates()
        module.compact_ids()
        assert module.to_bytes().hex() == in_rust


def test_a_valid_module_loads_unchanged(kit, shaders):
    spirv = kit.python
    for name, data in shaders.items():
        module = spirv.StructuredModule.from_bytes(data)
        assert (
            module.to_bytes() == spirv.Builder(module).finish().to_bytes() == data
        ), name
    module = spirv.StructuredModule.from_bytes(shaders["branches.comp"])
    (entry,) = module.sections["entry_points"]
    assert module.functions[0].id == entry.entry_point
    labels = [i.result for i in module if isinstance(i, spirv.InstLabel)]
    assert [block.id for f in module.functions for block in f.blocks] == labels


def test_sections_may_come_in_any_order(kit, shaders, tmp_path):
    spirv = kit.python
    for name, data in shaders.items():
        module, b = spirv.StructuredModule.from_bytes(data), spirv.Builder()
        # Literals need their types, and extended instructions their sets.
        first = [*module.sections.pop("imports"), *module.sections.pop("globals")]
        inside = spirv.StructuredModule()
        inside.functions = module.functions
        rest = [inst for some in reversed(module.sections.values()) for inst in some]
        for inst in (*first, *inside, *rest):
            b.append(inst)
        validate(b.finish().to_bytes(), tmp_path)
        assert len(b.finish().to_bytes()) == len(data), name


def test_ids_are_compacted_as_spirv_opt_does(kit, corpus, tmp_path):
    for name in ("kernel.spvasm", "branches.comp", "textures.frag", "specialised.comp"):
        module = kit.python.StructuredModule.from_bytes(corpus[name])
        module.map_ids(lambda id: 5000 - id)
        (tmp_path / "far.spv").write_bytes(module.to_bytes())
        command = [
            spirv_tool("spirv-opt"),
            "--compact-ids",
            "far.spv",
            "-o",
            "near.spv",
        ]
        run([*command, "--skip-validation"], cwd=tmp_path)
        module.compact_ids()
        assert module.to_bytes() == (tmp_path / "near.spv").read_bytes(), name


def test_uses_are_replaced_and_duplicates_merged(kit):
    spirv = kit.python
    module = spirv.StructuredModule.from_bytes(spirv.assemble("""
        %1 = OpTypeInt 32 0
        %2 = OpTypeInt 32 0
        %3 = OpConstant %1 4
        %4 = OpConstant %2 4
        %5 = OpConstant %2 5
        %6 = OpTypeArray %2 %4
        OpName %3 "four"
    """))
    assert module.merge_duplicates() == {2: 1, 4: 3}
    module.replace_uses(3, 5)
    assert list(map(str, module)) == [
        *('OpName %3 "four"', "%1 = OpTypeInt 32 0", "%3 = OpConstant %1 4"),
        *("%5 = OpConstant %1 5", "%6 = OpTypeArray %1 %5"),
    ]


def test_unknown_words_stop_a_rewrite(kit):
    data = kit.python.assemble("%1 = OpTypeVoid OpUnknown(65000, 2) 1")
    module = kit.python.StructuredModule.from_bytes(data)
    with pytest.raises(ValueError, match="cannot be told from literals"):
        module.map_ids({1: 2})
    assert module.to_bytes() == data


def test_what_differs_is_not_merged(kit):
    spirv, b = kit.python, kit.python.Builder()
    real = b.type_float(32)
    assert b.constant(real, 0.0) != b.constant(real, -0.0)
    strided = b.type_pointer(spirv.StorageClass.PHYSICAL_STORAGE_BUFFER, real)
    b.decorate(strided, spirv.Decoration.ARRAY_STRIDE(4))
    assert strided != b.type_pointer(spirv.StorageClass.PHYSICAL_STORAGE_BUFFER, real)
    chosen = [b.type_struct([real], result=b.id()) for _ in range(2)]
    assert [inst.result for inst in b.finish().instructions[-2:]] == chosen
    b = spirv.Builder(in_order=True)
    assert (b.type_void(), b.type_void(), b.capability(spirv.Capability(1))) == (
        1,
        2,
        None,
    )
    assert b.finish().to_bytes()[HEADER] == spirv.Code.TYPE_VOID


def test_debug_types_and_declarations_find_their_places(kit):
    spirv, b = kit.python, kit.python.Builder()
    void, control = b.type_void(), spirv.FunctionControl.NONE
    b.function(void, control, b.type_function(void))
    b.label()
    debug = b.ext_inst_import("NonSemantic.Shader.DebugInfo.100")
    codes = spirv.non_semantic_shader_debug_info_100.Code
    b.ext_inst(void, debug, codes.DEBUG_INFO_NONE)
    b.ext_inst(void, debug, codes.DEBUG_NO_SCOPE)
    b.function(void, control, b.type_function(void))
    b.function_end()
    b.return_()
    b.function_end()
    assert [str(inst).split(" = ")[-1] for inst in b.finish().instructions[3:]] == [
        *("OpExtInst %1 %5 DebugInfoNone", "OpFunction %1 None %2", "OpFunctionEnd"),
        *("OpFunction %1 None %2", "OpLabel", "OpExtInst %1 %5 DebugNoScope"),
        *("OpReturn", "OpFunctionEnd"),
    ]


@pytest.mark.parametrize(
    ("calls", "message"),
    [
        ("finish", "the function %1 is not closed"),
        ("nop", "`OpNop` comes before the function's first block"),
        ("function_end nop", "`OpNop` is outside any function"),
        ("label kill nop", "`OpNop` follows the end of the block %2"),
        ("label function_end", "the block %2 has no terminator"),
    ],
)
def test_a_mistake_stops_at_its_call(kit, calls, message):
    b = kit.python.Builder()
    b.function(90, kit.python.FunctionControl.NONE, 91)
    *before, last = calls.split()
    for call in before:
        getattr(b, call)()
    with pytest.raises(kit.python.EncodeError, match=message):
        getattr(b, last)()


def build_with(spirv, line):
    """Builds a function that has `line` as its line 4, and is otherwise whole."""
    source = f"""void = b.type_void()
b.function(void, 0, b.type_function(void))
entry = b.label()
{line}
b.return_()
b.function_end()
b.finish().to_bytes()"""
    exec(compile(source, "shader.py", "exec"), {"b": spirv.Builder(), "spirv": spirv})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("b.branch(b.id()); b.label()", "4: `OpBranch %5` uses %5, which is never"),
        ("b.load(void, entry, spirv.MemoryAccess(16)(77))", "4: .* uses %77"),
        ("b.undef(void, result=entry)", "4: %4 is defined twice"),
        ("b.label()", "3: the block %4 has no terminator"),
        ("b.function(void, 0, void); b.label()", "2: the function %3 is not closed"),
        ("b.constant(b.type_int(8, 0), 256)", "4: .* 256 is not unsigned"),
    ],
)
def test_an_error_names_the_call_to_blame(kit, line, message):
    with pytest.raises(kit.python.EncodeError, match=f"^shader.py:{message}"):
        build_with(kit.python, line)


@pytest.mark.parametrize(
    "line",
    [
        "b.ext_inst(void, b.ext_inst_import('Unknown'), 1, [77])",
        "b.append(spirv.InstUnknown(spirv.Code(65000), [77])); b.name(77, 'a')",
    ],
)
def test_an_unknown_instruction_may_explain_an_undefined_id(kit, line):
    build_with(kit.python, line)
    with pytest.raises(kit.python.EncodeError, match="never defined"):
        build_with(kit.python, "b.name(77, 'a')")
