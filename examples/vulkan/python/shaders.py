"""The shaders, built as SPIR-V. As a program, it writes the compute shader to a file."""

import sys
from pathlib import Path

import spirv
from spirv import BuiltIn, Decoration, ExecutionMode, ExecutionModel, StorageClass


def square():
    """values[i] = values[i] * values[i] + i"""
    b, main, (position,) = begin_module(ExecutionModel.GL_COMPUTE, variables=1)
    array, block, buffer = b.id(), b.id(), b.id()
    b.execution_mode(main, ExecutionMode.LOCAL_SIZE(1, 1, 1))
    b.decorate(position, Decoration.BUILT_IN(BuiltIn.GLOBAL_INVOCATION_ID))
    b.decorate(array, Decoration.ARRAY_STRIDE(4))
    b.decorate(block, Decoration.BLOCK)
    b.member_decorate(block, 0, Decoration.OFFSET(0))
    b.decorate(buffer, Decoration.DESCRIPTOR_SET(0))
    b.decorate(buffer, Decoration.BINDING(0))

    uint = b.type_int(32, 0)
    uvec3 = b.type_vector(uint, 3)
    b.type_runtime_array(uint, result=array)
    b.type_struct([array], result=block)
    to_uint = b.type_pointer(StorageClass.STORAGE_BUFFER, uint)
    zero = b.constant(uint, 0)
    declare(b, position, StorageClass.INPUT, uvec3)
    declare(b, buffer, StorageClass.STORAGE_BUFFER, block)

    begin_function(b, main)
    index = b.composite_extract(uint, b.load(uvec3, position), [0])
    element = b.access_chain(to_uint, buffer, [zero, index])
    value = b.load(uint, element)
    b.store(element, b.i_add(uint, b.i_mul(uint, value, value), index))
    return finish(b)


def vertex():
    """Passes a position and a colour on. Vulkan pads each attribute to a vec4 with 0 and 1."""
    b, main, variables = begin_module(ExecutionModel.VERTEX, variables=4)
    position_in, color_in, position_out, color_out = variables
    b.decorate(position_in, Decoration.LOCATION(0))
    b.decorate(color_in, Decoration.LOCATION(1))
    b.decorate(position_out, Decoration.BUILT_IN(BuiltIn.POSITION))
    b.decorate(color_out, Decoration.LOCATION(0))
    return pass_on(b, main, {position_in: position_out, color_in: color_out})


def fragment():
    """Writes the interpolated colour."""
    b, main, (color_in, color_out) = begin_module(ExecutionModel.FRAGMENT, variables=2)
    b.execution_mode(main, ExecutionMode.ORIGIN_UPPER_LEFT)
    b.decorate(color_in, Decoration.LOCATION(0))
    b.decorate(color_out, Decoration.LOCATION(0))
    return pass_on(b, main, {color_in: color_out})


def pass_on(b, main, outputs):
    """Finishes a shader that copies each input, a vec4, to its output."""
    vec4 = b.type_vector(b.type_float(32), 4)
    for source, target in outputs.items():
        declare(b, source, StorageClass.INPUT, vec4)
        declare(b, target, StorageClass.OUTPUT, vec4)
    begin_function(b, main)
    for source, target in outputs.items():
        b.store(target, b.load(vec4, source))
    return finish(b)


def begin_module(model, variables):
    """A builder, and the ids of its entry point and of that one's inputs and outputs."""
    b = spirv.Builder(spirv.Module(header=spirv.Header(version=0x10300)))
    main, interface = b.id(), [b.id() for _ in range(variables)]
    b.capability(spirv.Capability.SHADER)
    b.memory_model(spirv.AddressingModel.LOGICAL, spirv.MemoryModel.GLSL450)
    b.entry_point(model, main, "main", interface)
    return b, main, interface


def declare(b, variable, storage, type):
    b.variable(b.type_pointer(storage, type), storage, result=variable)


def begin_function(b, main):
    void = b.type_void()
    b.function(void, spirv.FunctionControl.NONE, b.type_function(void), result=main)
    b.label()


def finish(b):
    b.return_()
    b.function_end()
    return b.finish().to_bytes()


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(square())
