/* Multiplies a 2x3 matrix by a 3x2 matrix with DirectML, and prints a row a line. */
#include <directml.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 2, INNER = 3, COLUMNS = 2 };
/* A, B and the product share one buffer, each at an offset that DirectML accepts. */
enum { A_AT = 0, B_AT = 256, PRODUCT_AT = 512, BUFFER_BYTES = 768 };

#define CHECK(call) check(call, #call)
#define RECEIVE(interface, pointer) &IID_##interface, (void **)&(pointer)

static ID3D12Device *device;
static ID3D12CommandQueue *queue;
static ID3D12CommandAllocator *allocator;
static ID3D12GraphicsCommandList *list;
static ID3D12Fence *fence;
static IDMLDevice *dml;
static IDMLCommandRecorder *recorder;

static void check(HRESULT code, const char *call) {
    if (code < 0) {
        fprintf(stderr, "%s failed with 0x%08lx\n", call, (unsigned long)code);
        exit(1);
    }
}

/* Everything is released at the end, last first. */
static IUnknown *owned[32];
static int owned_count;

static void own(void *object) { owned[owned_count++] = object; }

static void open_devices(void) {
    D3D12_COMMAND_QUEUE_DESC description = {.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
    CHECK(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, RECEIVE(ID3D12Device, device)));
    own(device);
    CHECK(ID3D12Device_CreateCommandQueue(device, &description, RECEIVE(ID3D12CommandQueue, queue)));
    own(queue);
    CHECK(ID3D12Device_CreateCommandAllocator(
        device, description.Type, RECEIVE(ID3D12CommandAllocator, allocator)));
    own(allocator);
    CHECK(ID3D12Device_CreateCommandList(
        device, 0, description.Type, allocator, NULL, RECEIVE(ID3D12GraphicsCommandList, list)));
    own(list);
    CHECK(ID3D12Device_CreateFence(device, 0, D3D12_FENCE_FLAG_NONE, RECEIVE(ID3D12Fence, fence)));
    own(fence);
    CHECK(DMLCreateDevice(device, DML_CREATE_DEVICE_FLAG_NONE, RECEIVE(IDMLDevice, dml)));
    own(dml);
    CHECK(IDMLDevice_CreateCommandRecorder(dml, RECEIVE(IDMLCommandRecorder, recorder)));
    own(recorder);
}

/* Runs the recorded commands, waits for them, and starts a new recording. */
static void execute(void) {
    static uint64_t ticket;
    CHECK(ID3D12GraphicsCommandList_Close(list));
    ID3D12CommandList *lists[] = {(ID3D12CommandList *)list};
    ID3D12CommandQueue_ExecuteCommandLists(queue, 1, lists);
    CHECK(ID3D12CommandQueue_Signal(queue, fence, ++ticket));
    while (ID3D12Fence_GetCompletedValue(fence) < ticket) {
    }
    CHECK(ID3D12CommandAllocator_Reset(allocator));
    CHECK(ID3D12GraphicsCommandList_Reset(list, allocator, NULL));
}

static ID3D12Resource *create_buffer(uint64_t bytes, D3D12_HEAP_TYPE heap, D3D12_RESOURCE_STATES state) {
    D3D12_HEAP_PROPERTIES properties = {.Type = heap};
    D3D12_RESOURCE_DESC description = {
        .Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
        .Width = bytes,
        .Height = 1,
        .DepthOrArraySize = 1,
        .MipLevels = 1,
        .SampleDesc = {.Count = 1},
        .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
        .Flags = heap == D3D12_HEAP_TYPE_DEFAULT ? D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS
                                                 : D3D12_RESOURCE_FLAG_NONE,
    };
    ID3D12Resource *buffer;
    CHECK(ID3D12Device_CreateCommittedResource(device, &properties, D3D12_HEAP_FLAG_NONE,
        &description, state, NULL, RECEIVE(ID3D12Resource, buffer)));
    own(buffer);
    return buffer;
}

static void transition(ID3D12Resource *buffer, D3D12_RESOURCE_STATES from, D3D12_RESOURCE_STATES to) {
    D3D12_RESOURCE_BARRIER barrier = {
        .Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION,
        .Transition = {.pResource = buffer, .StateBefore = from, .StateAfter = to},
    };
    ID3D12GraphicsCommandList_ResourceBarrier(list, 1, &barrier);
}

static IDMLCompiledOperator *compile_gemm(void) {
    uint32_t sizes[3][4] = {{1, 1, ROWS, INNER}, {1, 1, INNER, COLUMNS}, {1, 1, ROWS, COLUMNS}};
    DML_BUFFER_TENSOR_DESC buffers[3];
    DML_TENSOR_DESC tensors[3];
    for (int i = 0; i < 3; i++) {
        buffers[i] = (DML_BUFFER_TENSOR_DESC){
            .DataType = DML_TENSOR_DATA_TYPE_FLOAT32,
            .DimensionCount = 4,
            .Sizes = sizes[i],
            .TotalTensorSizeInBytes = sizes[i][2] * sizes[i][3] * sizeof(float),
        };
        tensors[i] = (DML_TENSOR_DESC){DML_TENSOR_TYPE_BUFFER, &buffers[i]};
    }
    DML_GEMM_OPERATOR_DESC gemm = {
        .ATensor = &tensors[0], .BTensor = &tensors[1], .OutputTensor = &tensors[2], .Alpha = 1};
    DML_OPERATOR_DESC description = {DML_OPERATOR_GEMM, &gemm};
    IDMLOperator *operator;
    IDMLCompiledOperator *compiled;
    CHECK(IDMLDevice_CreateOperator(dml, &description, RECEIVE(IDMLOperator, operator)));
    own(operator);
    CHECK(IDMLDevice_CompileOperator(
        dml, operator, DML_EXECUTION_FLAG_NONE, RECEIVE(IDMLCompiledOperator, compiled)));
    own(compiled);
    return compiled;
}

/* Memory that DirectML asks for, if it does. */
static DML_BINDING_DESC scratch(uint64_t bytes, DML_BUFFER_BINDING *binding) {
    if (!bytes) return (DML_BINDING_DESC){DML_BINDING_TYPE_NONE, NULL};
    ID3D12Resource *buffer =
        create_buffer(bytes, D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_UNORDERED_ACCESS);
    *binding = (DML_BUFFER_BINDING){buffer, 0, bytes};
    return (DML_BINDING_DESC){DML_BINDING_TYPE_BUFFER, binding};
}

static IDMLBindingTable *create_table(IDMLDispatchable *work, ID3D12DescriptorHeap *heap) {
    DML_BINDING_TABLE_DESC description = {
        .Dispatchable = work,
        .CPUDescriptorHandle = ID3D12DescriptorHeap_GetCPUDescriptorHandleForHeapStart(heap),
        .GPUDescriptorHandle = ID3D12DescriptorHeap_GetGPUDescriptorHandleForHeapStart(heap),
        .SizeInDescriptors = ID3D12DescriptorHeap_GetDesc(heap).NumDescriptors,
    };
    IDMLBindingTable *table;
    CHECK(IDMLDevice_CreateBindingTable(dml, &description, RECEIVE(IDMLBindingTable, table)));
    own(table);
    DML_BUFFER_BINDING binding;
    DML_BINDING_DESC temporary =
        scratch(IDMLDispatchable_GetBindingProperties(work).TemporaryResourceSize, &binding);
    if (temporary.Desc) IDMLBindingTable_BindTemporaryResource(table, &temporary);
    return table;
}

static void dispatch(IDMLDispatchable *work, IDMLBindingTable *table, ID3D12DescriptorHeap *heap) {
    ID3D12GraphicsCommandList_SetDescriptorHeaps(list, 1, &heap);
    IDMLCommandRecorder_RecordDispatch(recorder, (ID3D12CommandList *)list, work, table);
    execute();
}

static void multiply(ID3D12Resource *matrices) {
    IDMLCompiledOperator *gemm = compile_gemm();
    IDMLOperatorInitializer *initializer;
    CHECK(IDMLDevice_CreateOperatorInitializer(
        dml, 1, &gemm, RECEIVE(IDMLOperatorInitializer, initializer)));
    own(initializer);

    DML_BINDING_PROPERTIES needs = IDMLCompiledOperator_GetBindingProperties(gemm);
    D3D12_DESCRIPTOR_HEAP_DESC description = {
        .Type = D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
        .NumDescriptors = needs.RequiredDescriptorCount +
            IDMLOperatorInitializer_GetBindingProperties(initializer).RequiredDescriptorCount,
        .Flags = D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE,
    };
    ID3D12DescriptorHeap *heap;
    CHECK(ID3D12Device_CreateDescriptorHeap(device, &description, RECEIVE(ID3D12DescriptorHeap, heap)));
    own(heap);

    DML_BUFFER_BINDING binding;
    DML_BINDING_DESC persistent = scratch(needs.PersistentResourceSize, &binding);
    IDMLBindingTable *table = create_table((IDMLDispatchable *)initializer, heap);
    if (persistent.Desc) IDMLBindingTable_BindOutputs(table, 1, &persistent);
    dispatch((IDMLDispatchable *)initializer, table, heap);

    DML_BUFFER_BINDING a = {matrices, A_AT, ROWS * INNER * sizeof(float)};
    DML_BUFFER_BINDING b = {matrices, B_AT, INNER * COLUMNS * sizeof(float)};
    DML_BUFFER_BINDING product = {matrices, PRODUCT_AT, ROWS * COLUMNS * sizeof(float)};
    DML_BINDING_DESC inputs[] = {
        {DML_BINDING_TYPE_BUFFER, &a}, {DML_BINDING_TYPE_BUFFER, &b}, {DML_BINDING_TYPE_NONE, NULL}};
    DML_BINDING_DESC output = {DML_BINDING_TYPE_BUFFER, &product};
    table = create_table((IDMLDispatchable *)gemm, heap);
    if (persistent.Desc) IDMLBindingTable_BindPersistentResource(table, &persistent);
    IDMLBindingTable_BindInputs(table, 3, inputs);
    IDMLBindingTable_BindOutputs(table, 1, &output);
    dispatch((IDMLDispatchable *)gemm, table, heap);
}

static bool read_numbers(int count, char **words, float numbers[12]) {
    for (int i = 0; i < 12; i++) numbers[i] = i + 1;
    if (count != 12) return count == 0;
    for (int i = 0; i < 12; i++) {
        char *end;
        numbers[i] = strtof(words[i], &end);
        if (end == words[i] || *end) return false;
    }
    return true;
}

int main(int argc, char **argv) {
    float numbers[12];
    if (!read_numbers(argc - 1, argv + 1, numbers)) {
        fputs("usage: matmul [the 6 numbers of a 2x3 matrix, then the 6 of a 3x2 matrix]\n", stderr);
        return 2;
    }
    open_devices();
    ID3D12Resource *upload =
        create_buffer(BUFFER_BYTES, D3D12_HEAP_TYPE_UPLOAD, D3D12_RESOURCE_STATE_GENERIC_READ);
    ID3D12Resource *matrices =
        create_buffer(BUFFER_BYTES, D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_COPY_DEST);
    ID3D12Resource *readback =
        create_buffer(BUFFER_BYTES, D3D12_HEAP_TYPE_READBACK, D3D12_RESOURCE_STATE_COPY_DEST);

    void *bytes;
    CHECK(ID3D12Resource_Map(upload, 0, NULL, &bytes));
    memcpy((char *)bytes + A_AT, numbers, ROWS * INNER * sizeof(float));
    memcpy((char *)bytes + B_AT, numbers + ROWS * INNER, INNER * COLUMNS * sizeof(float));
    ID3D12Resource_Unmap(upload, 0, NULL);
    ID3D12GraphicsCommandList_CopyResource(list, matrices, upload);
    transition(matrices, D3D12_RESOURCE_STATE_COPY_DEST, D3D12_RESOURCE_STATE_UNORDERED_ACCESS);

    multiply(matrices);

    transition(matrices, D3D12_RESOURCE_STATE_UNORDERED_ACCESS, D3D12_RESOURCE_STATE_COPY_SOURCE);
    ID3D12GraphicsCommandList_CopyResource(list, readback, matrices);
    execute();
    CHECK(ID3D12Resource_Map(readback, 0, NULL, &bytes));
    const float *product = (const float *)((char *)bytes + PRODUCT_AT);
    for (int i = 0; i < ROWS * COLUMNS; i++)
        printf("%g%c", product[i], (i + 1) % COLUMNS ? ' ' : '\n');
    ID3D12Resource_Unmap(readback, 0, NULL);

    while (owned_count) IUnknown_Release(owned[--owned_count]);
    return 0;
}
