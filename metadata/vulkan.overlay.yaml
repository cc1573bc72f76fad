# What vulkan_core.h leaves to the specification, for instances and physical devices.
format: 1
api: vulkan
library: vulkan

# C has no enums of 64 bits, so the header makes these constants.
group:
  VkAccessFlagBits2: {constants: VK_ACCESS_2_*, flags: true}
  VkFormatFeatureFlagBits2: {constants: VK_FORMAT_FEATURE_2_*, flags: true}
  VkPipelineStageFlagBits2: {constants: VK_PIPELINE_STAGE_2_*, flags: true}

edit:
  Vk*FlagBits*: {flags: true}
  VkQueueFlags: {type: VkQueueFlagBits}
  VkAccessFlags2: {type: VkAccessFlagBits2}
  VkFormatFeatureFlags2: {type: VkFormatFeatureFlagBits2}
  VkPipelineStageFlags2: {type: VkPipelineStageFlagBits2}

  vk*.pAllocator: {dir: in, optional: true}
  vk*.pCreateInfo: {dir: in}
  vk*.pName: {string: true}
  vkCreateInstance.pInstance: {dir: out}
  vkCreateDevice.pDevice: {dir: out}
  vkEnumerateInstanceVersion: {safe: inferred}
  vkEnumerateInstanceVersion.pApiVersion: {dir: out}

  vkEnumeratePhysicalDevices.pPhysicalDeviceCount: {dir: inout}
  vkEnumeratePhysicalDevices.pPhysicalDevices:
    {dir: out, length: pPhysicalDeviceCount, optional: true}
  vkGetPhysicalDeviceProperties.pProperties: {dir: out}
  vkGetPhysicalDeviceFeatures.pFeatures: {dir: out}
  vkGetPhysicalDeviceQueueFamilyProperties.pQueueFamilyPropertyCount: {dir: inout}
  vkGetPhysicalDeviceQueueFamilyProperties.pQueueFamilyProperties:
    {dir: out, length: pQueueFamilyPropertyCount, optional: true}
