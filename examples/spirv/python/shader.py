"""Builds a compute shader: `values[i] = max(values[i] * values[i] + i, 10)`."""

import sys
from pathlib import Path

import spirv
from spirv import Decoration, StorageClass


def build() -> spirv.Module:
    b = spirv.Builder(spirv.Module(header=spirv.Header(version=0x10300)))
    # These are used before they are defined.
    main, position, array, block, buffer = (b.id() for _ in range(5))

    b.capability(spirv.Capability.SHADER)
    glsl = b.ext_inst_import("GLSL.std.450")
    b.memory_model(spirv.AddressingModel.LOGICAL, spirv.MemoryModel.GLSL450)
    b.entry_point(spirv.ExecutionModel.GL_COMPUTE, main, "main", [position])
    b.execution_mode(main, spirv.ExecutionMode.LOCAL_SIZE(1, 1, 1))
    b.decorate(position, Decoration.BUILT_IN(spirv.BuiltIn.GLOBAL_INVOCATION_ID))
    b.decorate(array, Decoration.ARRAY_STRIDE(4))
    b.decorate(block, Decoration.BLOCK)
    b.member_decorate(block, 0, Decoration.OFFSET(0))
    b.decorate(buffer, Decoration.DESCRIPTOR_SET(0))
    b.decorate(buffer, Decoration.BINDING(0))

    void = b.type_void()
    signature = b.type_function(void)
    uint = b.type_int(32, 0)
    uvec3 = b.type_vector(uint, 3)
    b.type_runtime_array(uint, result=array)
    b.type_struct([array], result=block)
    to_uvec3 = b.type_pointer(StorageClass.INPUT, uvec3)
    to_block = b.type_pointer(StorageClass.STORAGE_BUFFER, block)
    to_uint = b.type_pointer(StorageClass.STORAGE_BUFFER, uint)
    zero, ten = b.constant(uint, 0), b.constant(uint, 10)
    b.variable(to_uvec3, StorageClass.INPUT, result=position)
    b.variable(to_block, StorageClass.STORAGE_BUFFER, result=buffer)

    b.function(void, spirv.FunctionControl.NONE, signature, result=main)
    b.label()
    index = b.composite_extract(uint, b.load(uvec3, position), [0])
    element = b.access_chain(to_uint, buffer, [zero, index])
    value = b.load(uint, element)
    total = b.i_add(uint, b.i_mul(uint, value, value), index)
    larger = b.ext_inst(uint, glsl, spirv.glsl_std_450.Code.U_MAX, [total, ten])
    b.store(element, larger, spirv.MemoryAccess.ALIGNED(4))
    b.return_()
    b.function_end()
    return b.finish()


if __name__ == "__main__":
    module = build()
    Path(sys.argv[1]).write_bytes(module.to_bytes())
    print(module.disassemble(), end="")
