//! Copies the words of its argument through the GPU's queue, and prints what comes back.
#![deny(warnings)]
use api::*;

unsafe fn buffer(device: &ID3D12Device, size: usize, heap: D3D12_HEAP_TYPE, state: D3D12_RESOURCE_STATES) -> Result<ID3D12Resource> {
    let description = D3D12_RESOURCE_DESC {
        Dimension: D3D12_RESOURCE_DIMENSION_BUFFER,
        Width: size as u64,
        Height: 1,
        DepthOrArraySize: 1,
        MipLevels: 1,
        SampleDesc: DXGI_SAMPLE_DESC { Count: 1, Quality: 0 },
        Layout: D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
        ..Default::default()
    };
    let properties = D3D12_HEAP_PROPERTIES { Type: heap, ..Default::default() };
    let buffer: ID3D12Resource = device.CreateCommittedResource(&properties, D3D12_HEAP_FLAG_NONE, &description, state, None)?;
    assert_eq!(buffer.GetDesc().Width, description.Width);
    Ok(buffer)
}

fn main() -> Result<()> {
    unsafe { copy() }
}

unsafe fn copy() -> Result<()> {
    let text = std::env::args().nth(1).unwrap();
    let device: ID3D12Device = D3D12CreateDevice(None, D3D_FEATURE_LEVEL_11_0)?;
    let source = buffer(&device, text.len(), D3D12_HEAP_TYPE_UPLOAD, D3D12_RESOURCE_STATE_GENERIC_READ)?;
    let target = buffer(&device, text.len(), D3D12_HEAP_TYPE_READBACK, D3D12_RESOURCE_STATE_COPY_DEST)?;
    let kind = D3D12_COMMAND_LIST_TYPE_DIRECT;
    let queue: ID3D12CommandQueue = device.CreateCommandQueue(&D3D12_COMMAND_QUEUE_DESC { Type: kind, ..Default::default() })?;
    let allocator = device.CreateCommandAllocator(kind)?;
    let commands: ID3D12GraphicsCommandList = device.CreateCommandList(0, kind, &allocator, None)?;
    let fence: ID3D12Fence = device.CreateFence(0, D3D12_FENCE_FLAG_NONE)?;
    assert_eq!(source.GetDevice::<ID3D12Device>()?, device);
    slice_at(source.Map(0, None)?, text.len()).copy_from_slice(text.as_bytes());
    source.Unmap(0, None);
    commands.CopyBufferRegion(&target, 0, &source, 0, text.len() as u64);
    commands.Close()?;
    queue.ExecuteCommandLists(&[&commands]);
    queue.Signal(&fence, 1)?;
    while fence.GetCompletedValue() < 1 {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    println!("{}", String::from_utf8_lossy(slice_at(target.Map(0, None)?, text.len())));
    target.Unmap(0, None);
    drop((source, target, queue, commands, allocator, fence));
    let left = (device.vtable().Release)(device.clone().into_raw());
    println!("{left} reference");
    Ok(())
}
