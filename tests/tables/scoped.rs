//! The validation layer would report a handle that is destroyed twice, never, or out of order.
use vulkan::*;

fn main() -> std::result::Result<(), VkError> {
    let queue = VkDeviceQueueCreateInfo { queueCount: 1, pQueuePriorities: &1.0, ..Default::default() };
    let info = VkDeviceCreateInfo { queueCreateInfoCount: 1, pQueueCreateInfos: &queue, ..Default::default() };
    unsafe {
        let instance = vkCreateInstance(&Default::default(), None)?.scoped();
        let adapter = vkEnumeratePhysicalDevices(*instance)?[0];
        let device = vkCreateDevice(adapter, &info, None)?.scoped();
        let pool = vkCreateCommandPool(*device, &Default::default(), None)?.scoped(&device);
        let wanted = VkCommandBufferAllocateInfo { commandPool: *pool, commandBufferCount: 3, ..Default::default() };
        let commands = vkAllocateCommandBuffers(*device, &wanted)?;
        vkBeginCommandBuffer(commands[2], &Default::default())?;
        let fence = vkCreateFence(*device, &Default::default(), None)?.scoped(&device);
        vkDestroyFence(*device, fence, None);
        println!("{}", commands.len());
    }
    Ok(())
}
