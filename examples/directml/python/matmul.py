"""Multiplies a 2x3 matrix by a 3x2 matrix with DirectML, and prints a row a line."""

import ctypes
import sys
import time

import directml as d

ROWS, INNER, COLUMNS = 2, 3, 2
FLOAT = ctypes.sizeof(ctypes.c_float)
DIRECT = d.D3D12_COMMAND_LIST_TYPE_DIRECT
WRITABLE = d.D3D12_RESOURCE_STATE_UNORDERED_ACCESS
COPY_DEST = d.D3D12_RESOURCE_STATE_COPY_DEST
UNBOUND = d.DML_BINDING_DESC(Type=d.DML_BINDING_TYPE_NONE)


def address(interface: d.IUnknown) -> ctypes.c_void_p:
    """What a parameter that takes an array of one interface is given."""
    return ctypes.c_void_p(interface.as_raw())


class Gpu:
    """A Direct3D 12 device, and one command list that is recorded again and again."""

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
        # A command list holds no references, so its buffers are kept here.
        self.buffers: list[d.ID3D12Resource] = []

    def execute(self) -> None:
        ticket = self.fence.GetCompletedValue() + 1
        self.commands.Close()
        self.queue.ExecuteCommandLists(1, address(self.commands))
        self.queue.Signal(self.fence, ticket)
        while self.fence.GetCompletedValue() < ticket:
            time.sleep(0.001)
        self.allocator.Reset()
        self.commands.Reset(self.allocator, None)

    def buffer(
        self,
        size: int,
        state: d.D3D12_RESOURCE_STATES = WRITABLE,
        heap: d.D3D12_HEAP_TYPE = d.D3D12_HEAP_TYPE_DEFAULT,
    ) -> d.ID3D12Resource:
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
        buffer: d.ID3D12Resource,
        before: d.D3D12_RESOURCE_STATES,
        after: d.D3D12_RESOURCE_STATES,
    ) -> None:
        barrier = d.D3D12_RESOURCE_BARRIER(
            Type=d.D3D12_RESOURCE_BARRIER_TYPE_TRANSITION,
            Transition=d.D3D12_RESOURCE_TRANSITION_BARRIER(
                pResource=buffer, StateBefore=before, StateAfter=after
            ),
        )
        self.commands.ResourceBarrier(1, barrier)

    def upload(self, numbers: list[float]) -> d.ID3D12Resource:
        size = len(numbers) * FLOAT
        staging = self.buffer(
            size, d.D3D12_RESOURCE_STATE_GENERIC_READ, d.D3D12_HEAP_TYPE_UPLOAD
        )
        mapped(staging, len(numbers))[:] = numbers
        staging.Unmap(0, None)
        buffer = self.buffer(size, COPY_DEST)
        self.commands.CopyResource(buffer, staging)
        self.transition(buffer, COPY_DEST, WRITABLE)
        return buffer

    def download(self, buffer: d.ID3D12Resource) -> list[float]:
        size = buffer.GetDesc().Width
        staging = self.buffer(size, COPY_DEST, d.D3D12_HEAP_TYPE_READBACK)
        self.transition(buffer, WRITABLE, d.D3D12_RESOURCE_STATE_COPY_SOURCE)
        self.commands.CopyResource(staging, buffer)
        self.execute()
        numbers = list(mapped(staging, size // FLOAT))
        staging.Unmap(0, None)
        return numbers


def mapped(buffer: d.ID3D12Resource, count: int) -> "ctypes.Array[ctypes.c_float]":
    memory = buffer.Map(0, None)
    assert memory
    return (ctypes.c_float * count).from_address(memory)


def tensor(rows: int, columns: int) -> d.DML_TENSOR_DESC:
    description = d.DML_BUFFER_TENSOR_DESC(
        DataType=d.DML_TENSOR_DATA_TYPE_FLOAT32,
        DimensionCount=4,
        Sizes=(ctypes.c_uint32 * 4)(1, 1, rows, columns),
        TotalTensorSizeInBytes=rows * columns * FLOAT,
    )
    return d.DML_TENSOR_DESC(Type=d.DML_TENSOR_TYPE_BUFFER, Desc=description)


def binding(buffer: d.ID3D12Resource) -> d.DML_BINDING_DESC:
    whole = d.DML_BUFFER_BINDING(Buffer=buffer, SizeInBytes=buffer.GetDesc().Width)
    return d.DML_BINDING_DESC(Type=d.DML_BINDING_TYPE_BUFFER, Desc=whole)


def multiply(a: list[float], b: list[float]) -> list[float]:
    gpu = Gpu()
    dml = d.DMLCreateDevice(gpu.device, d.DML_CREATE_DEVICE_FLAG_NONE, d.IDMLDevice)
    recorder = dml.CreateCommandRecorder(d.IDMLCommandRecorder)
    description = d.DML_GEMM_OPERATOR_DESC(
        ATensor=tensor(ROWS, INNER),
        BTensor=tensor(INNER, COLUMNS),
        OutputTensor=tensor(ROWS, COLUMNS),
        Alpha=1,
    )
    operator = dml.CreateOperator(
        d.DML_OPERATOR_DESC(Type=d.DML_OPERATOR_GEMM, Desc=description), d.IDMLOperator
    )
    gemm = dml.CompileOperator(
        operator, d.DML_EXECUTION_FLAG_NONE, d.IDMLCompiledOperator
    )
    initializer = dml.CreateOperatorInitializer(
        1, address(gemm), d.IDMLOperatorInitializer
    )
    needs = gemm.GetBindingProperties()
    descriptors = needs.RequiredDescriptorCount
    descriptors += initializer.GetBindingProperties().RequiredDescriptorCount
    heap = gpu.device.CreateDescriptorHeap(
        d.D3D12_DESCRIPTOR_HEAP_DESC(
            Type=d.D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
            NumDescriptors=descriptors,
            Flags=d.D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE,
        ),
        d.ID3D12DescriptorHeap,
    )

    def table_for(work: d.IDMLDispatchable) -> d.IDMLBindingTable:
        description = d.DML_BINDING_TABLE_DESC(
            Dispatchable=work,
            CPUDescriptorHandle=heap.GetCPUDescriptorHandleForHeapStart(),
            GPUDescriptorHandle=heap.GetGPUDescriptorHandleForHeapStart(),
            SizeInDescriptors=descriptors,
        )
        table = dml.CreateBindingTable(description, d.IDMLBindingTable)
        if size := work.GetBindingProperties().TemporaryResourceSize:
            table.BindTemporaryResource(binding(gpu.buffer(size)))
        return table

    def dispatch(work: d.IDMLDispatchable, table: d.IDMLBindingTable) -> None:
        gpu.commands.SetDescriptorHeaps(1, address(heap))
        recorder.RecordDispatch(gpu.commands, work, table)
        gpu.execute()

    size = needs.PersistentResourceSize
    persistent = binding(gpu.buffer(size)) if size else UNBOUND
    table = table_for(initializer)
    table.BindOutputs(1, persistent)
    dispatch(initializer, table)

    product = gpu.buffer(ROWS * COLUMNS * FLOAT)
    inputs = binding(gpu.upload(a)), binding(gpu.upload(b)), UNBOUND
    table = table_for(gemm)
    table.BindPersistentResource(persistent)
    table.BindInputs(3, (d.DML_BINDING_DESC * 3)(*inputs))
    table.BindOutputs(1, binding(product))
    dispatch(gemm, table)
    return gpu.download(product)


def main(words: list[str]) -> int:
    try:
        numbers = [float(word) for word in words or range(1, 13)]
    except ValueError:
        numbers = []
    if len(numbers) != 12:
        usage = "[the 6 numbers of a 2x3 matrix, then the 6 of a 3x2 matrix]"
        print(f"usage: matmul.py {usage}", file=sys.stderr)
        return 2
    product = multiply(numbers[:6], numbers[6:])
    for start in range(0, len(product), COLUMNS):
        print(*(f"{number:g}" for number in product[start : start + COLUMNS]))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
