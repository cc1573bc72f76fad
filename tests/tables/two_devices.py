"""Makes two Vulkan devices, of which one has extensions that the loader does not export."""

import ctypes

import pytest
import vulkan as vk

assert not hasattr(ctypes.CDLL("libvulkan.so.1"), "vkGetSemaphoreCounterValueKHR")
application = vk.VkApplicationInfo(apiVersion=vk.VK_API_VERSION_1_2)
instance = vk.vkCreateInstance(vk.VkInstanceCreateInfo(pApplicationInfo=application))
(adapter,) = vk.vkEnumeratePhysicalDevices(instance)


def make_device(has_extensions):
    names = ["VK_KHR_timeline_semaphore", "VK_KHR_device_group"] * has_extensions
    info = vk.VkDeviceCreateInfo(
        pNext=vk.VkPhysicalDeviceTimelineSemaphoreFeatures(timelineSemaphore=1),
        pQueueCreateInfos=[vk.VkDeviceQueueCreateInfo(pQueuePriorities=[1.0])],
        ppEnabledExtensionNames=names,
    )
    return vk.vkCreateDevice(adapter, info)


def use(device, has_extensions):
    kind = vk.VkSemaphoreTypeCreateInfo(
        semaphoreType=vk.VK_SEMAPHORE_TYPE_TIMELINE, initialValue=42
    )
    semaphore = vk.vkCreateSemaphore(device, vk.VkSemaphoreCreateInfo(pNext=kind))
    pool = vk.vkCreateCommandPool(device, vk.VkCommandPoolCreateInfo())
    commands = (vk.VkCommandBuffer * 1)()
    wanted = vk.VkCommandBufferAllocateInfo(commandPool=pool, commandBufferCount=1)
    vk.raw.vkAllocateCommandBuffers(device, wanted, commands)
    vk.vkBeginCommandBuffer(commands[0], vk.VkCommandBufferBeginInfo())
    if has_extensions:
        assert vk.vkGetSemaphoreCounterValueKHR(device, semaphore) == 42
        vk.vkCmdSetDeviceMaskKHR(commands[0], 1)
    else:
        with pytest.raises(vk.LoadError, match="no vkGetSemaphoreCounterValueKHR"):
            vk.vkGetSemaphoreCounterValueKHR(device, semaphore)
        with pytest.raises(vk.LoadError, match="no vkCmdSetDeviceMaskKHR"):
            vk.vkCmdSetDeviceMaskKHR(commands[0], 1)
    vk.vkEndCommandBuffer(commands[0])
    vk.vkQueueWaitIdle(vk.vkGetDeviceQueue(device, 0, 0))
    vk.vkDestroyCommandPool(device, pool)
    vk.vkDestroySemaphore(device, semaphore)


# Later devices are likely to get the addresses of earlier ones.
for kinds in [(True, False), (False, True)] * 2:
    devices = [(make_device(kind), kind) for kind in kinds]
    for each in devices * 2:
        use(*each)
    for device, _ in reversed(devices):
        vk.vkDestroyDevice(device)
for kind in (True, False) * 2:
    with make_device(kind).scoped() as device:
        use(device, kind)
vk.vkDestroyDevice(None)
vk.vkDestroyInstance(instance)
print("ok")
