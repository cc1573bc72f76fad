"""Buffers on a Direct3D 12 device, and DirectML operators that run on them."""

import ctypes
import math
import time
from collections.abc import Sequence

import directml as d

FLOAT = ctypes.sizeof(ctypes.c_float)
DIRECT = d.D3D12_COMMAND_LIST_TYPE_DIRECT
WRITABLE = d.D3D12_RESOURCE_STATE_UNORDERED_ACCESS
COPY_DEST = d.D3D12_RESOURCE_STATE_COPY_DEST

Buffer = d.ID3D12Resource


def tensor(*sizes: int) -> d.DML_BUFFER_TENSOR_DESC:
    """Of floats, with the four dimensions that every operator accepts."""
    return d.DML_BUFFER_TENSOR_DESC(
        DataType=d.DML_TENSOR_DATA_TYPE_FLOAT32,
        Sizes=[1] * (4 - len(sizes)) + list(sizes),
        TotalTensorSizeInBytes=math.prod(sizes) * FLOAT,
    )


def binding(buffer: Buffer | None) -> d.DML_BUFFER_BINDING | None:
    if buffer is None:
        return None
    return d.DML_BUFFER_BINDING(Buffer=buffer, SizeInBytes=buffer.GetDesc().Width)


class Gpu:
    """A device, and one command list that is recorded again and again."""

    def __init__(self) -> None:
        device = d.D3D12CreateDevice(None, d.D3D_FEATURE_LEVEL_11_0, d.ID3D12Device)
        self.device = device
        self.queue = device.CreateCommandQueue(
            d.D3D12_COMMAND_QUEUE_DESC(Type=DIRECT), d.ID3D12CommandQueue
        )
        self.allocator = device.CreateCommandAllocator(DIRECT, d.ID3D12CommandAllocator)
        self.commands = device.CreateCommandList(
            0, DIRECT, self.allocator, None, d.ID3D12GraphicsCommandList
        )
        self.fence = device.CreateFence(0, d.D3D12_FENCE_FLAG_NONE, d.ID3D12Fence)
        self.dml = d.DMLCreateDevice(
            device, d.DML_CREATE_DEVICE_FLAG_NONE, d.IDMLDevice
        )
        self.recorder = self.dml.CreateCommandRecorder(d.IDMLCommandRecorder)
        self.heap = device.CreateDescriptorHeap(
            d.D3D12_DESCRIPTOR_HEAP_DESC(
                Type=d.D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
                NumDescriptors=256,
                Flags=d.D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE,
            ),
            d.ID3D12DescriptorHeap,
        )
        # A command list holds no references, so its buffers are kept here.
        self.buffers: list[Buffer] = []

    def execute(self) -> None:
        ticket = self.fence.GetCompletedValue() + 1
        self.commands.Close()
        self.queue.ExecuteCommandLists([self.commands])
        self.queue.Signal(self.fence, ticket)
        while self.fence.GetCompletedValue() < ticket:
            time.sleep(0.001)
        self.allocator.Reset()
        self.commands.Reset(self.allocator)

    def buffer(
        self,
        size: int,
        state: d.D3D12_RESOURCE_STATES = WRITABLE,
        heap: d.D3D12_HEAP_TYPE = d.D3D12_HEAP_TYPE_DEFAULT,
    ) -> Buffer:
        description = d.D3D12_RESOURCE_DESC(
            Dimension=d.D3D12_RESOURCE_DIMENSION_BUFFER,
            Width=size,
            Height=1,
            DepthOrArraySize=1,
            MipLevels=1,
            SampleDesc=d.DXGI_SAMPLE_DESC(Count=1),
            Layout=d.D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
        )
        if heap == d.D3D12_HEAP_TYPE_DEFAULT:
            description.Flags = d.D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS
        buffer = self.device.CreateCommittedResource(
            d.D3D12_HEAP_PROPERTIES(Type=heap),
            d.D3D12_HEAP_FLAG_NONE,
            description,
            state,
            None,
            d.ID3D12Resource,
        )
        self.buffers.append(buffer)
        return buffer

    def transition(
        self,
        buffer: Buffer,
        before: d.D3D12_RESOURCE_STATES,
        after: d.D3D12_RESOURCE_STATES,
    ) -> None:
        barrier = d.D3D12_RESOURCE_BARRIER(
            Type=d.D3D12_RESOURCE_BARRIER_TYPE_TRANSITION,
            Transition=d.D3D12_RESOURCE_TRANSITION_BARRIER(
                pResource=buffer, StateBefore=before, StateAfter=after
            ),
        )
        self.commands.ResourceBarrier([barrier])

    def upload(self, data: bytes) -> Buffer:
        staging = self.buffer(
            len(data), d.D3D12_RESOURCE_STATE_GENERIC_READ, d.D3D12_HEAP_TYPE_UPLOAD
        )
        ctypes.memmove(mapped(staging), data, len(data))
        staging.Unmap(0)
        buffer = self.buffer(len(data), COPY_DEST)
        self.commands.CopyResource(buffer, staging)
        self.transition(buffer, COPY_DEST, WRITABLE)
        return buffer

    def download(self, buffer: Buffer) -> bytes:
        size = buffer.GetDesc().Width
        staging = self.buffer(size, COPY_DEST, d.D3D12_HEAP_TYPE_READBACK)
        self.transition(buffer, WRITABLE, d.D3D12_RESOURCE_STATE_COPY_SOURCE)
        self.commands.CopyResource(staging, buffer)
        self.execute()
        data = ctypes.string_at(mapped(staging), size)
        staging.Unmap(0)
        return data

    def run(
        self, operator: d.IDMLOperator, inputs: Sequence[Buffer | None], floats: int
    ) -> Buffer:
        """Initialises an operator, runs it once, and gives its output."""
        compiled = self.dml.CompileOperator(
            operator, d.DML_EXECUTION_FLAG_NONE, d.IDMLCompiledOperator
        )
        initializer = self.dml.CreateOperatorInitializer(
            [compiled], d.IDMLOperatorInitializer
        )
        size = compiled.GetBindingProperties().PersistentResourceSize
        persistent = binding(self.buffer(size) if size else None)
        table = self.table_for(initializer)
        table.BindOutputs([persistent])
        self.dispatch(initializer, table)

        output = self.buffer(floats * FLOAT)
        table = self.table_for(compiled)
        if persistent:
            table.BindPersistentResource(persistent)
        table.BindInputs([binding(buffer) for buffer in inputs])
        table.BindOutputs([binding(output)])
        self.dispatch(compiled, table)
        return output

    def table_for(self, work: d.IDMLDispatchable) -> d.IDMLBindingTable:
        description = d.DML_BINDING_TABLE_DESC(
            Dispatchable=work,
            CPUDescriptorHandle=self.heap.GetCPUDescriptorHandleForHeapStart(),
            GPUDescriptorHandle=self.heap.GetGPUDescriptorHandleForHeapStart(),
            SizeInDescriptors=self.heap.GetDesc().NumDescriptors,
        )
        table = self.dml.CreateBindingTable(description, d.IDMLBindingTable)
        if size := work.GetBindingProperties().TemporaryResourceSize:
            table.BindTemporaryResource(binding(self.buffer(size)))
        return table

    def dispatch(self, work: d.IDMLDispatchable, table: d.IDMLBindingTable) -> None:
        self.commands.SetDescriptorHeaps([self.heap])
        self.recorder.RecordDispatch(self.commands, work, table)
        self.execute()


def mapped(buffer: Buffer) -> int:
    address = buffer.Map(0)
    assert address
    return address
