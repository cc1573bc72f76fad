"""Has the device fill a buffer, through the generated package alone."""

import ctypes

import vulkan as vk

application = vk.VkApplicationInfo(
    pApplicationName="fill", apiVersion=vk.VK_API_VERSION_1_2
)
instance = vk.vkCreateInstance(vk.VkInstanceCreateInfo(pApplicationInfo=application))
adapters = vk.vkEnumeratePhysicalDevices(instance)
assert type(instance) is vk.VkInstance and type(adapters) is list
(adapter,) = adapters
assert vk.vkGetPhysicalDeviceProperties(adapter).deviceName_text.startswith("llvmpipe")
extensions = vk.vkEnumerateDeviceExtensionProperties(adapter)
assert "VK_KHR_maintenance1" in [each.extensionName_text for each in extensions]

newer = vk.VkPhysicalDeviceVulkan12Features()
vk.vkGetPhysicalDeviceFeatures2(adapter, vk.VkPhysicalDeviceFeatures2(pNext=newer))
assert newer.timelineSemaphore == vk.VK_TRUE

try:
    vk.VkInstanceCreateInfo(pNext=newer)
except TypeError as error:
    assert "does not extend VkInstanceCreateInfo" in str(error)
else:
    raise AssertionError("a chain of the wrong type was accepted")

try:
    vk.vkCreateInstance(vk.VkInstanceCreateInfo(ppEnabledExtensionNames=["VK_no_such"]))
except vk.VkError as error:
    assert error.name == "VK_ERROR_EXTENSION_NOT_PRESENT"
else:
    raise AssertionError("an unknown extension was accepted")

queues = [vk.VkDeviceQueueCreateInfo(pQueuePriorities=[1.0])]
device = vk.vkCreateDevice(adapter, vk.VkDeviceCreateInfo(pQueueCreateInfos=queues))
usage = vk.VK_BUFFER_USAGE_TRANSFER_DST_BIT
buffer = vk.vkCreateBuffer(device, vk.VkBufferCreateInfo(size=16, usage=usage))
size = vk.vkGetBufferMemoryRequirements(device, buffer).size
memory = vk.vkAllocateMemory(device, vk.VkMemoryAllocateInfo(allocationSize=size))
vk.vkBindBufferMemory(device, buffer, memory, 0)

pool = vk.vkCreateCommandPool(device, vk.VkCommandPoolCreateInfo())
wanted = vk.VkCommandBufferAllocateInfo(commandPool=pool, commandBufferCount=3)
three = vk.vkAllocateCommandBuffers(device, wanted)
assert len(set(three)) == 3 and type(three[2]) is vk.VkCommandBuffer
commands = three[2:]
vk.vkBeginCommandBuffer(commands[0], vk.VkCommandBufferBeginInfo())
vk.vkCmdUpdateBuffer(commands[0], buffer, 0, b"sixteen bytes ok")
vk.vkEndCommandBuffer(commands[0])

fence = vk.vkCreateFence(device, vk.VkFenceCreateInfo())
assert vk.vkWaitForFences(device, [fence], vk.VK_TRUE, 0) == vk.VK_TIMEOUT
queue = vk.vkGetDeviceQueue(device, 0, 0)
vk.vkQueueSubmit(queue, [vk.VkSubmitInfo(pCommandBuffers=commands)], fence)
assert vk.vkWaitForFences(device, [fence], vk.VK_TRUE, 60 * 10**9) == vk.VK_SUCCESS
print(ctypes.string_at(vk.vkMapMemory(device, memory, 0, 16, 0), 16).decode())

# The validation layer would report a handle that is destroyed twice, or never.
with fence.scoped(device), pool.scoped(device) as owner:
    vk.vkDestroyCommandPool(device, owner)
vk.vkDestroyBuffer(device, buffer)
vk.vkFreeMemory(device, memory)
device.scoped().close()
vk.vkDestroyInstance(instance)
