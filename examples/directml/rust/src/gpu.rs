//! The little of Direct3D 12 that DirectML needs: buffers, and a command list to run.

use directml::*;

pub struct Gpu {
    pub device: ID3D12Device,
    pub commands: ID3D12GraphicsCommandList,
    allocator: ID3D12CommandAllocator,
    queue: ID3D12CommandQueue,
}

impl Gpu {
    pub unsafe fn new() -> Result<Self> {
        let device: ID3D12Device = D3D12CreateDevice(None, D3D_FEATURE_LEVEL_11_0)?;
        let kind = D3D12_COMMAND_LIST_TYPE_DIRECT;
        let allocator = device.CreateCommandAllocator(kind)?;
        Ok(Self {
            queue: device.CreateCommandQueue(&D3D12_COMMAND_QUEUE_DESC {
                Type: kind,
                ..Default::default()
            })?,
            commands: device.CreateCommandList(0, kind, &allocator, None)?,
            allocator,
            device,
        })
    }

    /// Runs what has been recorded, waits for it, and starts recording again.
    pub unsafe fn run(&self) -> Result<()> {
        self.commands.Close()?;
        self.queue.ExecuteCommandLists(&[&self.commands]);
        let fence: ID3D12Fence = self.device.CreateFence(0, D3D12_FENCE_FLAG_NONE)?;
        self.queue.Signal(&fence, 1)?;
        while fence.GetCompletedValue() < 1 {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        self.commands.Reset(&self.allocator, None)?;
        Ok(())
    }

    /// A buffer that operators can read and write.
    pub unsafe fn storage(&self, size: u64) -> Result<ID3D12Resource> {
        self.buffer(
            size,
            D3D12_HEAP_TYPE_DEFAULT,
            D3D12_RESOURCE_STATE_UNORDERED_ACCESS,
        )
    }

    pub unsafe fn upload(&self, numbers: &[f32]) -> Result<ID3D12Resource> {
        let size = size_of_val(numbers) as u64;
        let staging = self.buffer(
            size,
            D3D12_HEAP_TYPE_UPLOAD,
            D3D12_RESOURCE_STATE_GENERIC_READ,
        )?;
        slice_at(staging.Map(0, None)?, numbers.len()).copy_from_slice(numbers);
        staging.Unmap(0, None);

        let (copying, computing) = (
            D3D12_RESOURCE_STATE_COPY_DEST,
            D3D12_RESOURCE_STATE_UNORDERED_ACCESS,
        );
        let buffer = self.buffer(size, D3D12_HEAP_TYPE_DEFAULT, copying)?;
        self.commands
            .CopyBufferRegion(&buffer, 0, &staging, 0, size);
        self.transition(&buffer, copying, computing);
        self.run()?;
        Ok(buffer)
    }

    pub unsafe fn download(&self, buffer: &ID3D12Resource, numbers: &mut [f32]) -> Result<()> {
        let size = size_of_val(numbers) as u64;
        let staging = self.buffer(
            size,
            D3D12_HEAP_TYPE_READBACK,
            D3D12_RESOURCE_STATE_COPY_DEST,
        )?;
        self.transition(
            buffer,
            D3D12_RESOURCE_STATE_UNORDERED_ACCESS,
            D3D12_RESOURCE_STATE_COPY_SOURCE,
        );
        self.commands.CopyBufferRegion(&staging, 0, buffer, 0, size);
        self.run()?;
        numbers.copy_from_slice(slice_at(staging.Map(0, None)?, numbers.len()));
        staging.Unmap(0, None);
        Ok(())
    }

    unsafe fn buffer(
        &self,
        size: u64,
        heap: D3D12_HEAP_TYPE,
        state: D3D12_RESOURCE_STATES,
    ) -> Result<ID3D12Resource> {
        let properties = D3D12_HEAP_PROPERTIES {
            Type: heap,
            ..Default::default()
        };
        let description = D3D12_RESOURCE_DESC {
            Dimension: D3D12_RESOURCE_DIMENSION_BUFFER,
            Width: size,
            Height: 1,
            DepthOrArraySize: 1,
            MipLevels: 1,
            SampleDesc: DXGI_SAMPLE_DESC {
                Count: 1,
                Quality: 0,
            },
            Layout: D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
            Flags: match heap {
                D3D12_HEAP_TYPE_DEFAULT => D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS,
                _ => D3D12_RESOURCE_FLAG_NONE,
            },
            ..Default::default()
        };
        self.device.CreateCommittedResource(
            &properties,
            D3D12_HEAP_FLAG_NONE,
            &description,
            state,
            None,
        )
    }

    unsafe fn transition(
        &self,
        buffer: &ID3D12Resource,
        from: D3D12_RESOURCE_STATES,
        to: D3D12_RESOURCE_STATES,
    ) {
        let transition = D3D12_RESOURCE_TRANSITION_BARRIER_Ref::new()
            .pResource(buffer)
            .Subresource(D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES)
            .StateBefore(from)
            .StateAfter(to);
        let details = D3D12_RESOURCE_BARRIER_Anonymous_Ref::new().Transition(transition);
        let barrier =
            D3D12_RESOURCE_BARRIER_Ref::new(details).Type(D3D12_RESOURCE_BARRIER_TYPE_TRANSITION);
        self.commands
            .ResourceBarrier(std::slice::from_ref(&barrier));
    }
}
