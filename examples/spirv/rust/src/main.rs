//! Builds a compute shader: `values[i] = max(values[i] * values[i] + i, 10)`.

use isa::*;

/// Declares an array of 4-byte elements at binding 0, and returns its variable.
fn storage_buffer(b: &mut Builder, element: Id) -> Id {
    let array = b.type_runtime_array(element);
    b.decorate(array, Decoration::ARRAY_STRIDE.with(&[4.into()]));
    let block = b.type_struct(&[array]);
    b.decorate(block, Decoration::BLOCK);
    b.member_decorate(block, 0, Decoration::OFFSET.with(&[0.into()]));
    let pointer = b.type_pointer(StorageClass::STORAGE_BUFFER, block);
    let buffer = b.variable(pointer, StorageClass::STORAGE_BUFFER, None);
    b.decorate(buffer, Decoration::DESCRIPTOR_SET.with(&[0.into()]));
    b.decorate(buffer, Decoration::BINDING.with(&[0.into()]));
    buffer
}

fn build() -> Result<Vec<u8>, Error> {
    let header = Header {
        version: 0x10300,
        ..Header::default()
    };
    let mut b = Builder::with_header(header, ByteOrder::Little);
    b.capability(Capability::SHADER);
    b.memory_model(AddressingModel::LOGICAL, MemoryModel::GLSL450);
    let void = b.type_void();
    let signature = b.type_function(void, &[]);
    let main = b.function(void, FunctionControl::NONE, signature);
    b.label();

    // Types, constants, globals and decorations are asked for where they are needed.
    let uint = b.type_int(32, 0);
    let uvec3 = b.type_vector(uint, 3);
    let pointer = b.type_pointer(StorageClass::INPUT, uvec3);
    let position = b.variable(pointer, StorageClass::INPUT, None);
    let built_in = [BuiltIn::GLOBAL_INVOCATION_ID.into()];
    b.decorate(position, Decoration::BUILT_IN.with(&built_in));
    let coordinates = b.load(uvec3, position, None);
    let index = b.composite_extract(uint, coordinates, &[0]);

    let buffer = storage_buffer(&mut b, uint);
    let pointer = b.type_pointer(StorageClass::STORAGE_BUFFER, uint);
    let zero = b.constant(uint, 0);
    let element = b.access_chain(pointer, buffer, &[zero, index]);
    let value = b.load(uint, element, None);
    let square = b.i_mul(uint, value, value);
    let total = b.i_add(uint, square, index);
    let (glsl, ten) = (b.ext_inst_import("GLSL.std.450"), b.constant(uint, 10));
    let larger = b.ext_inst(uint, glsl, glsl_std_450::Code::U_MAX, &[total, ten]);
    b.store(
        element,
        larger,
        Some(MemoryAccess::ALIGNED.with(&[4.into()])),
    );
    b.r#return();
    b.function_end();

    b.entry_point(ExecutionModel::GL_COMPUTE, main, "main", &[position]);
    b.execution_mode(main, ExecutionMode::LOCAL_SIZE.with(&[1.into(); 3]));
    b.finish()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = build()?;
    std::fs::write(
        std::env::args().nth(1).ok_or("name the file to write")?,
        &bytes,
    )?;
    print!("{}", Module::from_bytes(&bytes)?.disassemble()?);
    Ok(())
}
