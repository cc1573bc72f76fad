use spirv::*;

/// Builds `values[i] = values[i] * values[i] + i`, and gives the module's words.
pub fn square() -> Result<Vec<u32>, Error> {
    let header = Header {
        version: 0x10300,
        ..Header::default()
    };
    let mut b = Builder::with_header(header, ByteOrder::Little);
    // These are used before they are defined.
    let [main, position, array, block, buffer] = [(); 5].map(|()| b.id());

    b.capability(Capability::SHADER);
    b.memory_model(AddressingModel::LOGICAL, MemoryModel::GLSL450);
    b.entry_point(ExecutionModel::GL_COMPUTE, main, "main", &[position]);
    b.execution_mode(main, ExecutionMode::LOCAL_SIZE.with(&[1.into(); 3]));
    let invocation = [BuiltIn::GLOBAL_INVOCATION_ID.into()];
    b.decorate(position, Decoration::BUILT_IN.with(&invocation));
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
    let zero = b.constant(uint, 0u32);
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
    b.store(element, total, None);
    b.r#return();
    b.function_end();

    let word = |bytes: &[u8]| u32::from_le_bytes(bytes.try_into().unwrap());
    Ok(b.finish()?.chunks_exact(4).map(word).collect())
}
