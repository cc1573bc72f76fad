"""What both programs need: a device, memory, shader stages and a way to run commands."""

from contextlib import ExitStack, contextmanager

import vulkan as vk

SHARED = (
    vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
)


@contextmanager
def open_gpu():
    """Opens the first device. At the end it destroys all that was made on it."""
    with ExitStack() as owners:
        yield Gpu(owners)


class Gpu:
    def __init__(self, owners):
        self._owners = owners
        application = vk.VkApplicationInfo(apiVersion=vk.VK_API_VERSION_1_3)
        info = vk.VkInstanceCreateInfo(pApplicationInfo=application)
        instance = owners.enter_context(vk.vkCreateInstance(info).scoped())
        self.adapter = vk.vkEnumeratePhysicalDevices(instance)[0]

        families = vk.vkGetPhysicalDeviceQueueFamilyProperties(self.adapter)
        wanted = vk.VK_QUEUE_GRAPHICS_BIT | vk.VK_QUEUE_COMPUTE_BIT
        self.family = next(
            index
            for index, family in enumerate(families)
            if wanted in family.queueFlags
        )
        queues = vk.VkDeviceQueueCreateInfo(
            queueFamilyIndex=self.family, pQueuePriorities=[1.0]
        )
        features = vk.VkPhysicalDeviceVulkan13Features(
            synchronization2=True, dynamicRendering=True
        )
        info = vk.VkDeviceCreateInfo(
            pNext=features,
            pQueueCreateInfos=[queues],
            ppEnabledExtensionNames=[vk.VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME],
        )
        device = vk.vkCreateDevice(self.adapter, info)
        self.device = owners.enter_context(device.scoped())

    def own(self, handle):
        """Has the handle destroyed before the device is, and returns it."""
        self._owners.enter_context(handle.scoped(self.device))
        return handle

    def allocate(self, needs, properties=0):
        offered = vk.vkGetPhysicalDeviceMemoryProperties(self.adapter)
        index = next(
            index
            for index, kind in enumerate(offered.memoryTypes)
            if needs.memoryTypeBits >> index & 1
            and kind.propertyFlags & properties == properties
        )
        info = vk.VkMemoryAllocateInfo(allocationSize=needs.size, memoryTypeIndex=index)
        return self.own(vk.vkAllocateMemory(self.device, info))

    def shared_buffer(self, size, usage):
        """A buffer, and a mapping of its bytes that lasts while the device is open."""
        info = vk.VkBufferCreateInfo(size=size, usage=usage)
        buffer = self.own(vk.vkCreateBuffer(self.device, info))
        needs = vk.vkGetBufferMemoryRequirements(self.device, buffer)
        memory = self.allocate(needs, SHARED)
        vk.vkBindBufferMemory(self.device, buffer, memory, 0)
        return buffer, vk.vkMapMemory(self.device, memory, 0, size, 0)

    def stage(self, stage, code):
        info = vk.VkShaderModuleCreateInfo(pCode=code)
        module = self.own(vk.vkCreateShaderModule(self.device, info))
        return vk.VkPipelineShaderStageCreateInfo(
            stage=stage, module=module, pName="main"
        )

    @contextmanager
    def commands(self):
        """Gives a command buffer. At the end it runs that, and waits until the host can read what it wrote."""
        info = vk.VkCommandPoolCreateInfo(queueFamilyIndex=self.family)
        with vk.vkCreateCommandPool(self.device, info).scoped(self.device) as pool:
            info = vk.VkCommandBufferAllocateInfo(
                commandPool=pool, commandBufferCount=1
            )
            (commands,) = vk.vkAllocateCommandBuffers(self.device, info)
            vk.vkBeginCommandBuffer(commands, vk.VkCommandBufferBeginInfo())
            yield commands
            to_host = vk.VkMemoryBarrier2(
                srcStageMask=vk.VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                srcAccessMask=vk.VK_ACCESS_2_MEMORY_WRITE_BIT,
                dstStageMask=vk.VK_PIPELINE_STAGE_2_HOST_BIT,
                dstAccessMask=vk.VK_ACCESS_2_HOST_READ_BIT,
            )
            dependency = vk.VkDependencyInfo(pMemoryBarriers=[to_host])
            vk.vkCmdPipelineBarrier2(commands, dependency)
            vk.vkEndCommandBuffer(commands)

            queue = vk.vkGetDeviceQueue(self.device, self.family, 0)
            vk.vkQueueSubmit(queue, [vk.VkSubmitInfo(pCommandBuffers=[commands])], None)
            vk.vkQueueWaitIdle(queue)
