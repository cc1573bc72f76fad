//! Makes a device with a chained feature, through twins alone.

use api::*;

fn main() {
    unsafe { run() }.unwrap()
}

unsafe fn run() -> Result<(), VkError> {
    let application = VkApplicationInfo_Ref::new()
        .pApplicationName(c"chains")
        .apiVersion(VK_API_VERSION_1_2);
    let info = VkInstanceCreateInfo_Ref::new().pApplicationInfo(&application);
    let instance = vkCreateInstance(&info, None)?;
    let adapter = vkEnumeratePhysicalDevices(instance)?[0];

    let mut newer = VkPhysicalDeviceVulkan12Features_Ref::new();
    let mut features = VkPhysicalDeviceFeatures2_Ref::new().pNext(&mut newer);
    vkGetPhysicalDeviceFeatures2(adapter, features.raw_mut());
    assert_eq!(newer.timelineSemaphore, VK_TRUE);

    let queues = [VkDeviceQueueCreateInfo_Ref::new(&[1.0])];
    let extensions = [c"VK_KHR_maintenance1".into()];
    let mut wanted = VkPhysicalDeviceVulkan12Features_Ref::new().timelineSemaphore(VK_TRUE);
    let info = VkDeviceCreateInfo_Ref::new(&queues)
        .ppEnabledExtensionNames(&extensions)
        .pNext(&mut wanted);
    let device = vkCreateDevice(adapter, &info, None)?;

    let mut timeline = VkSemaphoreTypeCreateInfo_Ref::new()
        .semaphoreType(VK_SEMAPHORE_TYPE_TIMELINE)
        .initialValue(42);
    let info = VkSemaphoreCreateInfo_Ref::new().pNext(&mut timeline);
    let semaphore = vkCreateSemaphore(device, &info, None)?;
    println!("{}", vkGetSemaphoreCounterValue(device, semaphore)?);

    vkDestroySemaphore(device, semaphore, None);
    vkDestroyDevice(device, None);
    vkDestroyInstance(instance, None);
    Ok(())
}
