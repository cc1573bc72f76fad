/* A loader and driver whose commands only count their arguments, so that a call is all overhead. */

#include <string.h>
#include <vulkan/vulkan_core.h>

/* A dispatchable handle points at a pointer, which a device shares with its descendants. */
static void *dispatch = &dispatch;
static uint64_t total;

/* Gives the sum of what the commands were passed, and starts it again. */
uint64_t take_total(void)
{
    uint64_t taken = total;
    total = 0;
    return taken;
}

VkResult vkCreateInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                          VkInstance *instance)
{
    *instance = (VkInstance)&dispatch;
    return VK_SUCCESS;
}

void vkCmdDraw(VkCommandBuffer commands, uint32_t vertices, uint32_t instances, uint32_t first_vertex,
               uint32_t first_instance)
{
    total += vertices;
}

void vkCmdBindVertexBuffers(VkCommandBuffer commands, uint32_t first, uint32_t count, const VkBuffer *buffers,
                            const VkDeviceSize *offsets)
{
    total += offsets[count - 1];
}

VkResult vkCreateBuffer(VkDevice device, const VkBufferCreateInfo *info, const VkAllocationCallbacks *allocator,
                        VkBuffer *buffer)
{
    total += info->size;
    *buffer = (VkBuffer)1;
    return info->sType == VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO ? VK_SUCCESS : VK_ERROR_UNKNOWN;
}

PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice device, const char *name)
{
#define FIND(command)                                                                                                  \
    if (!strcmp(name, #command))                                                                                       \
        return (PFN_vkVoidFunction)command;
    FIND(vkCmdDraw)
    FIND(vkCmdBindVertexBuffers)
    FIND(vkCreateBuffer)
    return NULL;
}
