"""Builds a compute shader: `values[i] = max(values[i] * values[i] + i, 10)`."""

import sys
from pathlib import Path

import spirv
from spirv import Decoration, StorageClass


def storage_buffer(b: spirv.Builder, element: int) -> int:
    """Declares an array of 4-byte elements at binding 0, and returns its variable."""
    array = b.type_runtime_array(element)
    b.decorate(array, Decoration.ARRAY_STRIDE(4))
    block = b.type_struct([array])
    b.decorate(block, Decoration.BLOCK)
    b.member_decorate(block, 0, Decoration.OFFSET(0))
    pointer = b.type_pointer(StorageClass.STORAGE_BUFFER, block)
    buffer = b.variable(pointer, StorageClass.STORAGE_BUFFER)
    b.decorate(buffer, Decoration.DESCRIPTOR_SET(0))
    b.decorate(buffer, Decoration.BINDING(0))
    return buffer


def build() -> spirv.Module:
    b = spirv.Builder(spirv.Module(header=spirv.Header(version=0x10300)))
    b.capability(spirv.Capability.SHADER)
    b.memory_model(spirv.AddressingModel.LOGICAL, spirv.MemoryModel.GLSL450)
    void = b.type_void()
    main = b.function(void, spirv.FunctionControl.NONE, b.type_function(void))
    b.label()

    # Types, constants, globals and decorations are asked for where they are needed.
    uint = b.type_int(32, 0)
    uvec3 = b.type_vector(uint, 3)
    position = b.variable(b.type_pointer(StorageClass.INPUT, uvec3), StorageClass.INPUT)
    b.decorate(position, Decoration.BUILT_IN(spirv.BuiltIn.GLOBAL_INVOCATION_ID))
    index = b.composite_extract(uint, b.load(uvec3, position), [0])

    buffer = storage_buffer(b, uint)
    pointer = b.type_pointer(StorageClass.STORAGE_BUFFER, uint)
    element = b.access_chain(pointer, buffer, [b.constant(uint, 0), index])
    value = b.load(uint, element)
    total = b.i_add(uint, b.i_mul(uint, value, value), index)
    glsl, ten = b.ext_inst_import("GLSL.std.450"), b.constant(uint, 10)
    larger = b.ext_inst(uint, glsl, spirv.glsl_std_450.Code.U_MAX, [total, ten])
    b.store(element, larger, spirv.MemoryAccess.ALIGNED(4))
    b.return_()
    b.function_end()

    b.entry_point(spirv.ExecutionModel.GL_COMPUTE, main, "main", [position])
    b.execution_mode(main, spirv.ExecutionMode.LOCAL_SIZE(1, 1, 1))
    return b.finish()


if __name__ == "__main__":
    module = build()
    Path(sys.argv[1]).write_bytes(module.to_bytes())
    print(module.disassemble(), end="")
