//! Multiplies a 2x3 matrix by a 3x2 matrix with DirectML, and prints a row a line.
//!
//! The matrices are 1 to 6 and 7 to 12, or twelve numbers from the command line.

mod gpu;

use std::process::ExitCode;

use directml::*;
use gpu::Gpu;

type Binding<'a> = DML_BINDING_DESC_Ref<'a>;

fn main() -> ExitCode {
    let given: Result<Vec<f32>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let numbers = match given {
        Ok(numbers) if numbers.is_empty() => (1..=12u8).map(f32::from).collect(),
        Ok(numbers) if numbers.len() == 12 => numbers,
        _ => {
            eprintln!("usage: multiply [12 numbers: a 2x3 matrix, then a 3x2 matrix]");
            return ExitCode::from(2);
        }
    };
    match unsafe { multiply(&numbers[..6], &numbers[6..]) } {
        Ok([a, b, c, d]) => {
            println!("{a} {b}\n{c} {d}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("multiply: {error}");
            ExitCode::FAILURE
        }
    }
}

unsafe fn multiply(a: &[f32], b: &[f32]) -> Result<[f32; 4]> {
    let gpu = Gpu::new()?;
    let dml: IDMLDevice = DMLCreateDevice(&gpu.device, DML_CREATE_DEVICE_FLAG_NONE)?;
    let gemm = compile_gemm(&dml)?;
    let initializer: IDMLOperatorInitializer = dml.CreateOperatorInitializer(Some(&[&gemm]))?;

    let needs = [
        initializer.GetBindingProperties(),
        gemm.GetBindingProperties(),
    ];
    let descriptors = needs[0]
        .RequiredDescriptorCount
        .max(needs[1].RequiredDescriptorCount)
        .max(1);
    let heap: ID3D12DescriptorHeap =
        gpu.device
            .CreateDescriptorHeap(&D3D12_DESCRIPTOR_HEAP_DESC {
                Type: D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
                NumDescriptors: descriptors,
                Flags: D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE,
                NodeMask: 0,
            })?;
    let recorder: IDMLCommandRecorder = dml.CreateCommandRecorder()?;

    // Runs the initializer or the operator, once `bind` has named its buffers.
    let dispatch = |what: &IDMLDispatchable, bind: &dyn Fn(&IDMLBindingTable)| -> Result<()> {
        let description = DML_BINDING_TABLE_DESC_Ref::new()
            .Dispatchable(what)
            .CPUDescriptorHandle(heap.GetCPUDescriptorHandleForHeapStart())
            .GPUDescriptorHandle(heap.GetGPUDescriptorHandleForHeapStart())
            .SizeInDescriptors(descriptors);
        let table: IDMLBindingTable = dml.CreateBindingTable(Some(&description))?;
        let temporary = scratch(&gpu, what.GetBindingProperties().TemporaryResourceSize)?;
        if let Some(temporary) = &temporary {
            table.BindTemporaryResource(Some(&Binding::from(&whole(temporary))));
        }
        bind(&table);
        gpu.commands.SetDescriptorHeaps(&[&heap]);
        recorder.RecordDispatch(&gpu.commands, what, &table);
        gpu.run()
    };

    let persistent = scratch(&gpu, needs[1].PersistentResourceSize)?;
    let persistent = persistent.as_ref().map(|buffer| whole(buffer));
    dispatch(&initializer, &|table| {
        if let Some(persistent) = &persistent {
            table.BindOutputs(Some(Binding::raw_slice(&[persistent.into()])));
        }
    })?;

    let mut product = [0.0; 4];
    let (a, b) = (gpu.upload(a)?, gpu.upload(b)?);
    let output = gpu.storage(size_of_val(&product) as u64)?;
    dispatch(&gemm, &|table| {
        if let Some(persistent) = &persistent {
            table.BindPersistentResource(Some(&Binding::from(persistent)));
        }
        let (a, b, output) = (&whole(&a), &whole(&b), &whole(&output));
        let no_addend = Binding::new();
        table.BindInputs(Some(Binding::raw_slice(&[a.into(), b.into(), no_addend])));
        table.BindOutputs(Some(Binding::raw_slice(&[output.into()])));
    })?;
    gpu.download(&output, &mut product)?;
    Ok(product)
}

unsafe fn compile_gemm(dml: &IDMLDevice) -> Result<IDMLCompiledOperator> {
    let shapes = [[1, 1, 2, 3], [1, 1, 3, 2], [1, 1, 2, 2]];
    let buffers = shapes.each_ref().map(|shape| {
        DML_BUFFER_TENSOR_DESC_Ref::new(shape, None)
            .DataType(DML_TENSOR_DATA_TYPE_FLOAT32)
            .TotalTensorSizeInBytes(4 * u64::from(shape[2] * shape[3]))
    });
    let [a, b, output] = buffers.each_ref().map(DML_TENSOR_DESC_Ref::from);
    let gemm = DML_GEMM_OPERATOR_DESC_Ref::new()
        .ATensor(&a)
        .BTensor(&b)
        .OutputTensor(&output)
        .Alpha(1.0);
    let operator: IDMLOperator = dml.CreateOperator(&DML_OPERATOR_DESC_Ref::from(&gemm))?;
    dml.CompileOperator(&operator, DML_EXECUTION_FLAG_NONE)
}

/// The binding that covers all of a buffer.
unsafe fn whole(buffer: &ID3D12Resource) -> DML_BUFFER_BINDING_Ref<'_> {
    DML_BUFFER_BINDING_Ref::new()
        .Buffer(buffer)
        .SizeInBytes(buffer.GetDesc().Width)
}

/// Working memory, if the operator wants any.
unsafe fn scratch(gpu: &Gpu, size: u64) -> Result<Option<ID3D12Resource>> {
    (size > 0).then(|| gpu.storage(size)).transpose()
}
