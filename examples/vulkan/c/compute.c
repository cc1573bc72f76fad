/* Runs a SPIR-V compute shader once for each number, and prints what it leaves there. */

#include <stdio.h>
#include <stdlib.h>
#include <vulkan.h>

#define CHECK(call) require((call) >= VK_SUCCESS, #call " failed")

typedef struct {
    VkInstance instance;
    VkPhysicalDevice adapter;
    uint32_t family;
    VkDevice device;
    /* The device's own functions, found when it is opened. */
    VkDeviceTable vk;
} Gpu;

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    uint32_t *values;
} Buffer;

typedef struct {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline handle;
} Pipeline;

static void require(int holds, const char *message)
{
    if (!holds) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

static void open_gpu(Gpu *gpu)
{
    VkApplicationInfo application = VkApplicationInfo_INIT;
    application.apiVersion = VK_API_VERSION_1_3;
    VkInstanceCreateInfo about = VkInstanceCreateInfo_INIT;
    about.pApplicationInfo = &application;
    CHECK(vkCreateInstance(&about, NULL, &gpu->instance));
    uint32_t count = 1;
    CHECK(vkEnumeratePhysicalDevices(gpu->instance, &count, &gpu->adapter));
    require(count > 0, "there is no device");

    VkQueueFamilyProperties families[16];
    count = sizeof families / sizeof *families;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->adapter, &count, families);
    gpu->family = 0;
    while (gpu->family < count && !(families[gpu->family].queueFlags & VK_QUEUE_COMPUTE_BIT))
        gpu->family++;
    require(gpu->family < count, "no queue can compute");

    VkDeviceQueueCreateInfo queue = VkDeviceQueueCreateInfo_INIT;
    queue.queueFamilyIndex = gpu->family;
    queue.queueCount = 1;
    queue.pQueuePriorities = (const float[]){1};
    VkPhysicalDeviceVulkan13Features features = VkPhysicalDeviceVulkan13Features_INIT;
    features.synchronization2 = VK_TRUE;
    VkDeviceCreateInfo info = VkDeviceCreateInfo_INIT;
    info.pNext = &features;
    info.queueCreateInfoCount = 1;
    info.pQueueCreateInfos = &queue;
    info.enabledExtensionCount = 1;
    info.ppEnabledExtensionNames = (const char *[]){VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME};
    CHECK(vkCreateDevice(gpu->adapter, &info, NULL, &gpu->device));
    VkDeviceTable_load(&gpu->vk, gpu->device);
}

static uint32_t shared_memory_type(const Gpu *gpu, uint32_t allowed)
{
    const VkMemoryPropertyFlags shared = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(gpu->adapter, &offered);
    uint32_t index = 0;
    while (index < offered.memoryTypeCount &&
           !(allowed >> index & 1 && (offered.memoryTypes[index].propertyFlags & shared) == shared))
        index++;
    require(index < offered.memoryTypeCount, "no memory is shared with the host");
    return index;
}

/* Makes a storage buffer whose numbers the host sees too. */
static Buffer make_buffer(const Gpu *gpu, uint32_t count)
{
    Buffer buffer;
    VkBufferCreateInfo info = VkBufferCreateInfo_INIT;
    info.size = count * sizeof *buffer.values;
    info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    CHECK(gpu->vk.vkCreateBuffer(gpu->device, &info, NULL, &buffer.handle));

    VkMemoryRequirements needs;
    gpu->vk.vkGetBufferMemoryRequirements(gpu->device, buffer.handle, &needs);
    VkMemoryAllocateInfo allocation = VkMemoryAllocateInfo_INIT;
    allocation.allocationSize = needs.size;
    allocation.memoryTypeIndex = shared_memory_type(gpu, needs.memoryTypeBits);
    CHECK(gpu->vk.vkAllocateMemory(gpu->device, &allocation, NULL, &buffer.memory));
    CHECK(gpu->vk.vkBindBufferMemory(gpu->device, buffer.handle, buffer.memory, 0));
    void *mapped;
    CHECK(gpu->vk.vkMapMemory(gpu->device, buffer.memory, 0, info.size, 0, &mapped));
    buffer.values = mapped;
    return buffer;
}

static VkShaderModule load_shader(const Gpu *gpu, const char *path)
{
    static uint32_t code[1 << 16];
    FILE *file = fopen(path, "rb");
    require(file != NULL, "cannot open the shader");
    VkShaderModuleCreateInfo info = VkShaderModuleCreateInfo_INIT;
    info.codeSize = fread(code, 1, sizeof code, file);
    info.pCode = code;
    require(feof(file), "cannot read the whole shader");
    fclose(file);
    VkShaderModule module;
    CHECK(gpu->vk.vkCreateShaderModule(gpu->device, &info, NULL, &module));
    return module;
}

/* Makes a pipeline with one storage buffer, whose descriptor is pushed. */
static Pipeline make_pipeline(const Gpu *gpu, const char *shader)
{
    Pipeline pipeline;
    VkDescriptorSetLayoutCreateInfo set = VkDescriptorSetLayoutCreateInfo_INIT;
    set.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR;
    set.bindingCount = 1;
    set.pBindings = &(VkDescriptorSetLayoutBinding){
        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
    };
    CHECK(gpu->vk.vkCreateDescriptorSetLayout(gpu->device, &set, NULL, &pipeline.set_layout));
    VkPipelineLayoutCreateInfo layout = VkPipelineLayoutCreateInfo_INIT;
    layout.setLayoutCount = 1;
    layout.pSetLayouts = &pipeline.set_layout;
    CHECK(gpu->vk.vkCreatePipelineLayout(gpu->device, &layout, NULL, &pipeline.layout));

    VkComputePipelineCreateInfo info = VkComputePipelineCreateInfo_INIT;
    info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
    info.stage.module = load_shader(gpu, shader);
    info.stage.pName = "main";
    info.layout = pipeline.layout;
    CHECK(gpu->vk.vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline.handle));
    gpu->vk.vkDestroyShaderModule(gpu->device, info.stage.module, NULL);
    return pipeline;
}

static void record(const Gpu *gpu, VkCommandBuffer commands, Pipeline pipeline, Buffer buffer, uint32_t count)
{
    VkCommandBufferBeginInfo begin = VkCommandBufferBeginInfo_INIT;
    CHECK(gpu->vk.vkBeginCommandBuffer(commands, &begin));
    gpu->vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    VkWriteDescriptorSet write = VkWriteDescriptorSet_INIT;
    write.descriptorCount = 1;
    write.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    write.pBufferInfo = &(VkDescriptorBufferInfo){.buffer = buffer.handle, .range = VK_WHOLE_SIZE};
    /* The loader does not export this one, so only the table has it. */
    gpu->vk.vkCmdPushDescriptorSetKHR(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.layout, 0, 1, &write);
    gpu->vk.vkCmdDispatch(commands, count, 1, 1);

    VkMemoryBarrier2 to_host = VkMemoryBarrier2_INIT;
    to_host.srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
    to_host.srcAccessMask = VK_ACCESS_2_SHADER_WRITE_BIT;
    to_host.dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT;
    to_host.dstAccessMask = VK_ACCESS_2_HOST_READ_BIT;
    VkDependencyInfo dependency = VkDependencyInfo_INIT;
    dependency.memoryBarrierCount = 1;
    dependency.pMemoryBarriers = &to_host;
    gpu->vk.vkCmdPipelineBarrier2(commands, &dependency);
    CHECK(gpu->vk.vkEndCommandBuffer(commands));
}

/* Runs the pipeline, and waits until the host can read what it wrote. */
static void dispatch(const Gpu *gpu, Pipeline pipeline, Buffer buffer, uint32_t count)
{
    VkCommandPoolCreateInfo pool = VkCommandPoolCreateInfo_INIT;
    pool.queueFamilyIndex = gpu->family;
    VkCommandBufferAllocateInfo wanted = VkCommandBufferAllocateInfo_INIT;
    wanted.commandBufferCount = 1;
    CHECK(gpu->vk.vkCreateCommandPool(gpu->device, &pool, NULL, &wanted.commandPool));
    VkCommandBuffer commands;
    CHECK(gpu->vk.vkAllocateCommandBuffers(gpu->device, &wanted, &commands));
    record(gpu, commands, pipeline, buffer, count);

    VkQueue queue;
    gpu->vk.vkGetDeviceQueue(gpu->device, gpu->family, 0, &queue);
    VkSubmitInfo submit = VkSubmitInfo_INIT;
    submit.commandBufferCount = 1;
    submit.pCommandBuffers = &commands;
    CHECK(gpu->vk.vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(gpu->vk.vkQueueWaitIdle(queue));
    gpu->vk.vkDestroyCommandPool(gpu->device, wanted.commandPool, NULL);
}

int main(int argc, char **argv)
{
    require(argc > 2, "usage: compute SHADER NUMBER...");
    const uint32_t count = (uint32_t)argc - 2;
    Gpu gpu;
    open_gpu(&gpu);
    Pipeline pipeline = make_pipeline(&gpu, argv[1]);
    Buffer buffer = make_buffer(&gpu, count);
    for (uint32_t i = 0; i < count; i++)
        buffer.values[i] = (uint32_t)strtoul(argv[i + 2], NULL, 10);
    dispatch(&gpu, pipeline, buffer, count);
    for (uint32_t i = 0; i < count; i++)
        printf("%lu%c", (unsigned long)buffer.values[i], i + 1 < count ? ' ' : '\n');

    gpu.vk.vkDestroyBuffer(gpu.device, buffer.handle, NULL);
    gpu.vk.vkFreeMemory(gpu.device, buffer.memory, NULL);
    gpu.vk.vkDestroyPipeline(gpu.device, pipeline.handle, NULL);
    gpu.vk.vkDestroyPipelineLayout(gpu.device, pipeline.layout, NULL);
    gpu.vk.vkDestroyDescriptorSetLayout(gpu.device, pipeline.set_layout, NULL);
    gpu.vk.vkDestroyDevice(gpu.device, NULL);
    vkDestroyInstance(gpu.instance, NULL);
    return EXIT_SUCCESS;
}
