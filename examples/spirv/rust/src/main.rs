//! Builds a compute shader: `values[i] = max(values[i] * values[i] + i, 10)`.

use isa::*;

fn build() -> Result<Vec<u8>, Error> {
    let header = Header {
        version: 0x10300,
        ..Header::default()
    };
    let mut b = Builder::with_header(header, ByteOrder::Little);
    // These are used before they are defined.
    let [main, position, array, block, buffer] = [(); 5].map(|()| b.id());

    b.capability(Capability::SHADER);
    let glsl = b.ext_inst_import("GLSL.std.450");
    b.memory_model(AddressingModel::LOGICAL, MemoryModel::GLSL450);
    b.entry_point(ExecutionModel::GL_COMPUTE, main, "main", &[position]);
    b.execution_mode(main, ExecutionMode::LOCAL_SIZE.with(&[1.into(); 3]));
    b.decorate(
        position,
        Decoration::BUILT_IN.with(&[BuiltIn::GLOBAL_INVOCATION_ID.into()]),
    );
    b.decorate(array, Decoration::ARRAY_STRIDE.with(&[4.into()]));
    b.decorate(block, Decoration::BLOCK);
    b.member_decorate(block, 0, Decoration::OFFSET.with(&[0.into()]));
    b.decorate(buffer, Decoration::DESCRIPTOR_SET.with(&[0.into()]));
    b.decorate(buffer, Decoration::BINDING.with(&[0.into()]));

    let void = b.type_void();
    let signature = b.type_function(void, &[]);
    let uint = b.type_int(32, 0);
    let uvec3 = b.type_vector(uint, 3);
    b.define(array).type_runtime_array(uint);
    b.define(block).type_struct(&[array]);
    let to_uvec3 = b.type_pointer(StorageClass::INPUT, uvec3);
    let to_block = b.type_pointer(StorageClass::STORAGE_BUFFER, block);
    let to_uint = b.type_pointer(StorageClass::STORAGE_BUFFER, uint);
    let [zero, ten] = [0u32, 10].map(|number| b.constant(uint, number));
    b.define(position)
        .variable(to_uvec3, StorageClass::INPUT, None);
    b.define(buffer)
        .variable(to_block, StorageClass::STORAGE_BUFFER, None);

    b.define(main)
        .function(void, FunctionControl::NONE, signature);
    b.label();
    let coordinates = b.load(uvec3, position, None);
    let index = b.composite_extract(uint, coordinates, &[0]);
    let element = b.access_chain(to_uint, buffer, &[zero, index]);
    let value = b.load(uint, element, None);
    let square = b.i_mul(uint, value, value);
    let total = b.i_add(uint, square, index);
    let larger = b.ext_inst(uint, glsl, glsl_std_450::Code::U_MAX, &[total, ten]);
    b.store(
        element,
        larger,
        Some(MemoryAccess::ALIGNED.with(&[4.into()])),
    );
    b.r#return();
    b.function_end();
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
