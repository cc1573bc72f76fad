"""Lists the Vulkan devices."""

import vulkan as vk

info = vk.VkInstanceCreateInfo(sType=vk.VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO)
result, instance = vk.vkCreateInstance(info)
assert result == vk.VK_SUCCESS, result

_, count = vk.vkEnumeratePhysicalDevices(instance)
devices = (vk.VkPhysicalDevice * count)()
result, count = vk.vkEnumeratePhysicalDevices(instance, devices)
assert result == vk.VK_SUCCESS, result

for device in devices[:count]:
    properties = vk.vkGetPhysicalDeviceProperties(device)
    print(
        f"{properties.deviceName.decode()}: type {int(properties.deviceType)},",
        f"images up to {properties.limits.maxImageDimension2D} pixels wide",
    )
vk.vkDestroyInstance(instance)
