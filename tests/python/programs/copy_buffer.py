"""Copies argv[1] from one Direct3D 12 buffer to another, and prints what it reads back."""

import ctypes
import sys
import time

import vkd3d as d

DIRECT = d.D3D12_COMMAND_LIST_TYPE_DIRECT
data = sys.argv[1].encode()
device = d.D3D12CreateDevice(None, d.D3D_FEATURE_LEVEL_11_0, d.ID3D12Device)


def buffer(heap, state):
    description = d.D3D12_RESOURCE_DESC(
        Dimension=d.D3D12_RESOURCE_DIMENSION_BUFFER,
        Width=len(data),
        Height=1,
        DepthOrArraySize=1,
        MipLevels=1,
        SampleDesc=d.DXGI_SAMPLE_DESC(Count=1),
        Layout=d.D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
    )
    properties = d.D3D12_HEAP_PROPERTIES(Type=heap)
    return device.CreateCommittedResource(
        properties, d.D3D12_HEAP_FLAG_NONE, description, state, None, d.ID3D12Resource
    )


source = buffer(d.D3D12_HEAP_TYPE_UPLOAD, d.D3D12_RESOURCE_STATE_GENERIC_READ)
target = buffer(d.D3D12_HEAP_TYPE_READBACK, d.D3D12_RESOURCE_STATE_COPY_DEST)
ctypes.memmove(source.Map(0), data, len(data))
source.Unmap(0)

queue = device.CreateCommandQueue(d.D3D12_COMMAND_QUEUE_DESC(), d.ID3D12CommandQueue)
allocator = device.CreateCommandAllocator(DIRECT, d.ID3D12CommandAllocator)
commands = device.CreateCommandList(
    0, DIRECT, allocator, None, d.ID3D12GraphicsCommandList
)
fence = device.CreateFence(0, d.D3D12_FENCE_FLAG_NONE, d.ID3D12Fence)
commands.CopyBufferRegion(target, 0, source, 0, len(data))
commands.Close()
queue.ExecuteCommandLists([commands])
queue.Signal(fence, 1)
while fence.GetCompletedValue() < 1:
    time.sleep(0.001)
print(ctypes.string_at(target.Map(0), target.GetDesc().Width).decode())
target.Unmap(0)
print(
    *(
        each.release()
        for each in (commands, allocator, fence, queue, source, target, device)
    )
)
