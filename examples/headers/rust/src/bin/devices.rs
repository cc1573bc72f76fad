//! Lists the Vulkan devices.

use std::ffi::CStr;

use vulkan::*;

fn main() {
    let info = VkInstanceCreateInfo {
        sType: VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        ..Default::default()
    };
    unsafe {
        let (result, instance) = vkCreateInstance(&info, None);
        assert_eq!(result, VK_SUCCESS);

        let (_, count) = vkEnumeratePhysicalDevices(instance, None);
        let mut devices = vec![std::ptr::null_mut(); count as usize];
        let (result, count) = vkEnumeratePhysicalDevices(instance, Some(&mut devices));
        assert_eq!(result, VK_SUCCESS);

        for &device in &devices[..count as usize] {
            let properties = vkGetPhysicalDeviceProperties(device);
            println!(
                "{}: type {}, images up to {} pixels wide",
                CStr::from_ptr(properties.deviceName.as_ptr()).to_string_lossy(),
                properties.deviceType.0,
                properties.limits.maxImageDimension2D,
            );
        }
        vkDestroyInstance(instance, None);
    }
}
