"""Has the device fill a buffer, through the generated package alone."""

from array import array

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

(family,) = vk.vkGetPhysicalDeviceQueueFamilyProperties2(adapter)[:1]
assert family.sType == vk.VK_STRUCTURE_TYPE_QUEUE_FAMILY_PROPERTIES_2
assert family.queueFamilyProperties.queueCount > 0
assert vk.VkXlibSurfaceCreateInfoKHR(dpy=0x1000).dpy == vk.Display_ptr(0x1000)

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
stamps = vk.VkQueryPoolCreateInfo(queryType=vk.VK_QUERY_TYPE_TIMESTAMP, queryCount=2)
queries = vk.vkCreateQueryPool(device, stamps)
vk.vkCmdResetQueryPool(commands[0], queries, 0, 2)
for query in (0, 1):
    vk.vkCmdWriteTimestamp(
        commands[0], vk.VK_PIPELINE_STAGE_TRANSFER_BIT, queries, query
    )
vk.vkEndCommandBuffer(commands[0])

fence = vk.vkCreateFence(device, vk.VkFenceCreateInfo())
assert vk.vkWaitForFences(device, [fence], vk.VK_TRUE, 0) == vk.VK_TIMEOUT
queue = vk.vkGetDeviceQueue(device, 0, 0)
vk.vkQueueSubmit(queue, [vk.VkSubmitInfo(pCommandBuffers=commands)], fence)
assert vk.vkWaitForFences(device, [fence], vk.VK_TRUE, 60 * 10**9) == vk.VK_SUCCESS
mapping = vk.vkMapMemory(device, memory, 0, 16, 0)
print(mapping.read().decode())
vk.vkUnmapMemory(device, memory)
whole = vk.vkMapMemory(device, memory, 0, vk.VK_WHOLE_SIZE, 0)
assert whole.size is None and whole.read(7) == b"sixteen"

times = array("Q", [0, 0])
flags = vk.VK_QUERY_RESULT_64_BIT | vk.VK_QUERY_RESULT_WAIT_BIT
assert vk.vkGetQueryPoolResults(device, queries, 0, 2, times, 8, flags) == vk.VK_SUCCESS
assert 0 < times[0] <= times[1]
vk.vkDestroyQueryPool(device, queries)

# None of these reaches the driver.
states = vk.VkPipelineMultisampleStateCreateInfo(
    rasterizationSamples=vk.VK_SAMPLE_COUNT_64_BIT, pSampleMask=[1]
)
values = vk.VkTimelineSemaphoreSubmitInfo(pWaitSemaphoreValues=[1])
values.waitSemaphoreValueCount = 2
pipeline = vk.VkGraphicsPipelineCreateInfo(pMultisampleState=states)
geometries = [vk.VkAccelerationStructureGeometryKHR()]
build = vk.VkAccelerationStructureBuildGeometryInfoKHR(pGeometries=geometries)
for call, message in [
    (
        lambda: vk.vkCreateGraphicsPipelines(device, None, [pipeline]),
        "pSampleMask needs 2 elements, not 1",
    ),
    (mapping.read, "has been unmapped"),
    (
        lambda: vk.vkCmdBuildAccelerationStructuresKHR(commands[0], [build], [[]]),
        "ppBuildRangeInfos[0] needs 1 elements, not 0",
    ),
    (
        lambda: vk.vkQueueSubmit(queue, vk.VkSubmitInfo(pNext=values)),
        "waitSemaphoreValueCount is 2",
    ),
]:
    try:
        call()
    except ValueError as error:
        assert message in str(error), error
    else:
        raise AssertionError(message)

# The validation layer would report a handle that is destroyed twice, or never.
with fence.scoped(device), pool.scoped(device) as owner:
    vk.vkDestroyCommandPool(device, owner)
vk.vkDestroyBuffer(device, buffer)
vk.vkFreeMemory(device, memory)
device.scoped().close()
vk.vkDestroyInstance(instance)

for call, message in [
    (lambda: whole.read(1), "has been unmapped or freed"),
    (lambda: vk.vkDeviceWaitIdle(device), "device has been destroyed"),
    (lambda: vk.vkDestroyInstance(instance), "instance has been destroyed"),
]:
    try:
        call()
    except ValueError as error:
        assert message in str(error), error
    else:
        raise AssertionError(message)
