#include <stdio.h>
#include <vulkan.h>

int main(void)
{
    const char *name = "VK_KHR_maintenance3";
    const float priority = 1;
    VkApplicationInfo application = {.apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo about = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    VkInstance instance;
    VkInstanceTable vk;
    VkPhysicalDevice adapter;
    VkDeviceTable tables[2];
    uint32_t count = 1;
    if (vkCreateInstance(&about, NULL, &instance))
        return 1;
    VkInstanceTable_load(&vk, instance);
    vk.vkEnumeratePhysicalDevices(instance, &count, &adapter);
    for (uint32_t i = 0; i < 2; i++) {
        VkDeviceQueueCreateInfo queue = {
            .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
        VkDeviceCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
            .enabledExtensionCount = i, .ppEnabledExtensionNames = &name};
        VkDevice device;
        if (vk.vkCreateDevice(adapter, &info, NULL, &device))
            return 1;
        VkDeviceTable_load(&tables[i], device);
    }
    VkDescriptorSetLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    VkDescriptorSetLayoutSupport support = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_SUPPORT};
    tables[1].vkGetDescriptorSetLayoutSupportKHR(tables[1].handle, &layout, &support);
    printf("%d %u\n", tables[0].vkGetDescriptorSetLayoutSupportKHR != NULL, support.supported);
    for (int i = 0; i < 2; i++)
        tables[i].vkDestroyDevice(tables[i].handle, NULL);
    vk.vkDestroyInstance(instance, NULL);
    return 0;
}
