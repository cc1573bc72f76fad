use vulkan::*;

fn main() {
    let (priority, name) = (1.0, c"VK_KHR_maintenance3".as_ptr());
    let application = VkApplicationInfo { apiVersion: VK_API_VERSION_1_1, ..Default::default() };
    let about = VkInstanceCreateInfo { pApplicationInfo: &application, ..Default::default() };
    let queue = VkDeviceQueueCreateInfo { queueCount: 1, pQueuePriorities: &priority, ..Default::default() };
    unsafe {
        let mut instance = std::mem::zeroed();
        assert_eq!(raw::vkCreateInstance(&about, std::ptr::null(), &mut instance), VK_SUCCESS);
        let vk = VkInstanceTable::load(instance);
        let adapter = vk.vkEnumeratePhysicalDevices(instance).unwrap()[0];
        let [(plain, first), (extended, second)] = [0, 1].map(|extensions| {
            let info = VkDeviceCreateInfo {
                queueCreateInfoCount: 1,
                pQueueCreateInfos: &queue,
                enabledExtensionCount: extensions,
                ppEnabledExtensionNames: &name,
                ..Default::default()
            };
            let device = vk.vkCreateDevice(adapter, &info, None).unwrap();
            (device, VkDeviceTable::load(device))
        });
        let mut support = VkDescriptorSetLayoutSupport::default();
        second.vkGetDescriptorSetLayoutSupportKHR(extended, &Default::default(), &mut support);
        first.vkQueueWaitIdle(first.vkGetDeviceQueue(plain, 0, 0)).unwrap();
        println!("{} {}", first.vkGetDescriptorSetLayoutSupportKHR.is_some() as u8, support.supported);
        first.vkDestroyDevice(plain, None);
        second.vkDestroyDevice(extended, None);
        vk.vkDestroyInstance(instance, None);
    }
}
