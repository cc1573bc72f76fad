"""Runs a compute shader once for each number given, and prints what it leaves there."""

import ctypes
import sys
from contextlib import ExitStack
from pathlib import Path

import vulkan as vk
from vulkan import VkStructureType as Type

STORAGE = vk.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
COMPUTE = vk.VK_PIPELINE_BIND_POINT_COMPUTE


def check(result):
    if result < 0:
        sys.exit(f"Vulkan failed: {result!r}")


def made(kind, function, *arguments):
    """Calls a function whose last parameter receives a handle."""
    handle = kind()
    check(function(*arguments, ctypes.byref(handle)))
    return handle


class Device(ExitStack):
    """The first device and its first queue. What it creates goes when it does."""

    def __enter__(self):
        application = vk.VkApplicationInfo(
            Type.VK_STRUCTURE_TYPE_APPLICATION_INFO, apiVersion=vk.VK_API_VERSION_1_1
        )
        info = vk.VkInstanceCreateInfo(
            Type.VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
            pApplicationInfo=ctypes.pointer(application),
        )
        instance = made(vk.VkInstance, vk.vkCreateInstance, info, None)
        self.callback(vk.vkDestroyInstance, instance, None)
        one = ctypes.byref(ctypes.c_uint32(1))
        self.physical = made(
            vk.VkPhysicalDevice, vk.vkEnumeratePhysicalDevices, instance, one
        )
        queues = vk.VkDeviceQueueCreateInfo(
            Type.VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
            queueCount=1,
            pQueuePriorities=ctypes.pointer(ctypes.c_float(1)),
        )
        info = vk.VkDeviceCreateInfo(
            Type.VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
            queueCreateInfoCount=1,
            pQueueCreateInfos=ctypes.pointer(queues),
        )
        self.handle = made(vk.VkDevice, vk.vkCreateDevice, self.physical, info, None)
        self.callback(vk.vkDestroyDevice, self.handle, None)
        self.queue = vk.VkQueue()
        vk.vkGetDeviceQueue(self.handle, 0, 0, ctypes.byref(self.queue))
        return self

    def create(self, name, structure_type, **fields):
        info = getattr(vk, f"Vk{name}CreateInfo")(structure_type, **fields)
        create = getattr(vk, f"vkCreate{name}")
        handle = made(getattr(vk, f"Vk{name}"), create, self.handle, info, None)
        self.callback(getattr(vk, f"vkDestroy{name}"), self.handle, handle, None)
        return handle


def shared_buffer(device, count):
    """A storage buffer, and its numbers as the host sees them."""
    buffer = device.create(
        "Buffer",
        Type.VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        size=4 * count,
        usage=vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
    )
    needs, offers = vk.VkMemoryRequirements(), vk.VkPhysicalDeviceMemoryProperties()
    vk.vkGetBufferMemoryRequirements(device.handle, buffer, needs)
    vk.vkGetPhysicalDeviceMemoryProperties(device.physical, offers)
    shared = (
        vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
    )
    index = next(
        index
        for index, kind in enumerate(offers.memoryTypes)
        if needs.memoryTypeBits >> index & 1 and kind.propertyFlags & shared == shared
    )
    info = vk.VkMemoryAllocateInfo(
        Type.VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        allocationSize=needs.size,
        memoryTypeIndex=index,
    )
    memory = made(vk.VkDeviceMemory, vk.vkAllocateMemory, device.handle, info, None)
    device.callback(vk.vkFreeMemory, device.handle, memory, None)
    check(vk.vkBindBufferMemory(device.handle, buffer, memory, 0))
    address = made(
        ctypes.c_void_p, vk.vkMapMemory, device.handle, memory, 0, vk.VK_WHOLE_SIZE, 0
    )
    return buffer, (ctypes.c_uint32 * count).from_address(address.value)


def descriptor_set(device, buffer):
    """A set with the buffer at binding 0, and the layout of a pipeline that takes it."""
    binding = vk.VkDescriptorSetLayoutBinding(
        0, STORAGE, 1, vk.VK_SHADER_STAGE_COMPUTE_BIT
    )
    layout = device.create(
        "DescriptorSetLayout",
        Type.VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        bindingCount=1,
        pBindings=ctypes.pointer(binding),
    )
    pool = device.create(
        "DescriptorPool",
        Type.VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        maxSets=1,
        poolSizeCount=1,
        pPoolSizes=ctypes.pointer(vk.VkDescriptorPoolSize(STORAGE, 1)),
    )
    info = vk.VkDescriptorSetAllocateInfo(
        Type.VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        descriptorPool=pool,
        descriptorSetCount=1,
        pSetLayouts=ctypes.pointer(layout),
    )
    descriptors = made(
        vk.VkDescriptorSet, vk.vkAllocateDescriptorSets, device.handle, info
    )
    write = vk.VkWriteDescriptorSet(
        Type.VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        dstSet=descriptors,
        descriptorCount=1,
        descriptorType=STORAGE,
        pBufferInfo=ctypes.pointer(
            vk.VkDescriptorBufferInfo(buffer, 0, vk.VK_WHOLE_SIZE)
        ),
    )
    vk.vkUpdateDescriptorSets(device.handle, 1, write, 0, None)
    return descriptors, device.create(
        "PipelineLayout",
        Type.VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        setLayoutCount=1,
        pSetLayouts=ctypes.pointer(layout),
    )


def compute_pipeline(device, code, layout):
    shader = device.create(
        "ShaderModule",
        Type.VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        codeSize=len(code),
        pCode=(ctypes.c_uint32 * (len(code) // 4)).from_buffer_copy(code),
    )
    stage = vk.VkPipelineShaderStageCreateInfo(
        Type.VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        stage=vk.VK_SHADER_STAGE_COMPUTE_BIT,
        module=shader,
        pName=b"main",
    )
    info = vk.VkComputePipelineCreateInfo(
        Type.VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, stage=stage, layout=layout
    )
    pipeline = made(
        vk.VkPipeline, vk.vkCreateComputePipelines, device.handle, None, 1, info, None
    )
    device.callback(vk.vkDestroyPipeline, device.handle, pipeline, None)
    return pipeline


def dispatch(device, code, buffer, count):
    descriptors, layout = descriptor_set(device, buffer)
    pipeline = compute_pipeline(device, code, layout)
    info = vk.VkCommandBufferAllocateInfo(
        Type.VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        commandPool=device.create(
            "CommandPool", Type.VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO
        ),
        commandBufferCount=1,
    )
    commands = made(
        vk.VkCommandBuffer, vk.vkAllocateCommandBuffers, device.handle, info
    )
    begin = vk.VkCommandBufferBeginInfo(
        Type.VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO
    )
    check(vk.vkBeginCommandBuffer(commands, begin))
    vk.vkCmdBindPipeline(commands, COMPUTE, pipeline)
    vk.vkCmdBindDescriptorSets(
        commands, COMPUTE, layout, 0, 1, ctypes.byref(descriptors), 0, None
    )
    vk.vkCmdDispatch(commands, count, 1, 1)
    barrier = vk.VkMemoryBarrier(
        Type.VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        srcAccessMask=vk.VK_ACCESS_SHADER_WRITE_BIT,
        dstAccessMask=vk.VK_ACCESS_HOST_READ_BIT,
    )
    stages = vk.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, vk.VK_PIPELINE_STAGE_HOST_BIT
    vk.vkCmdPipelineBarrier(commands, *stages, 0, 1, barrier, 0, None, 0, None)
    check(vk.vkEndCommandBuffer(commands))
    submit = vk.VkSubmitInfo(
        Type.VK_STRUCTURE_TYPE_SUBMIT_INFO,
        commandBufferCount=1,
        pCommandBuffers=ctypes.pointer(commands),
    )
    check(vk.vkQueueSubmit(device.queue, 1, submit, None))
    check(vk.vkQueueWaitIdle(device.queue))


if __name__ == "__main__":
    path, *given = sys.argv[1:]
    with Device() as device:
        buffer, numbers = shared_buffer(device, len(given))
        numbers[:] = [int(number) for number in given]
        dispatch(device, Path(path).read_bytes(), buffer, len(given))
        print(*numbers)
