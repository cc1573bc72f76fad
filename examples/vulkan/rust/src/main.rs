//! Runs a compute shader once for each number, and prints what it leaves there.

mod shader;

use std::error::Error;
use std::slice;

use vulkan::runtime::{Owned, Scoped};
use vulkan::*;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let args = std::env::args().skip(1);
    let mut numbers: Vec<u32> = args
        .map(|arg| arg.parse())
        .collect::<std::result::Result<_, _>>()?;
    if numbers.is_empty() {
        return Err("give some numbers".into());
    }
    let code = shader::square()?;
    // Vulkan's rules are the program's to keep. The validation layer checks them.
    unsafe { compute(&Gpu::open()?, &code, &mut numbers)? };
    let words: Vec<_> = numbers.iter().map(u32::to_string).collect();
    println!("{}", words.join(" "));
    Ok(())
}

unsafe fn compute(gpu: &Gpu, code: &[u32], numbers: &mut [u32]) -> Result<()> {
    let device = &*gpu.device;
    let size = size_of_val(numbers) as VkDeviceSize;
    let info = VkBufferCreateInfo_Ref::new()
        .size(size)
        .usage(VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    let buffer = vkCreateBuffer(*device, &info, None)?.scoped(device);
    let memory = gpu.shared_memory(vkGetBufferMemoryRequirements(*device, *buffer))?;
    vkBindBufferMemory(*device, *buffer, *memory, 0)?;
    let mapped = vkMapMemory(*device, *memory, 0, size, Default::default())?.cast::<u32>();
    slice::from_raw_parts_mut(mapped, numbers.len()).copy_from_slice(numbers);

    let bindings = [VkDescriptorSetLayoutBinding_Ref::new()
        .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
        .descriptorCount(1)
        .stageFlags(VK_SHADER_STAGE_COMPUTE_BIT)];
    let info = VkDescriptorSetLayoutCreateInfo_Ref::new(&bindings)
        .flags(VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR);
    let set_layout = vkCreateDescriptorSetLayout(*device, &info, None)?.scoped(device);
    let set_layouts = [*set_layout];
    let info = VkPipelineLayoutCreateInfo_Ref::new(&[]).pSetLayouts(&set_layouts);
    let layout = vkCreatePipelineLayout(*device, &info, None)?.scoped(device);
    let pipeline = gpu.compute_pipeline(code, *layout)?;

    let whole = [VkDescriptorBufferInfo {
        buffer: *buffer,
        offset: 0,
        range: VK_WHOLE_SIZE,
    }];
    let writes = [VkWriteDescriptorSet_Ref::new()
        .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
        .pBufferInfo(&whole)];
    let writes = VkWriteDescriptorSet_Ref::raw_slice(&writes);
    let groups = numbers.len().try_into()?;
    gpu.run(|vk, commands| {
        let point = VK_PIPELINE_BIND_POINT_COMPUTE;
        vk.vkCmdBindPipeline(commands, point, *pipeline);
        // The loader does not export this one, so only the table has it.
        vk.vkCmdPushDescriptorSetKHR(commands, point, *layout, 0, writes);
        vk.vkCmdDispatch(commands, groups, 1, 1);
    })?;
    numbers.copy_from_slice(slice::from_raw_parts(mapped, numbers.len()));
    Ok(())
}

/// The first device. Fields are dropped in order, so the instance outlives it.
struct Gpu {
    device: Owned<VkDevice>,
    table: VkDeviceTable,
    adapter: VkPhysicalDevice,
    family: u32,
    _instance: Owned<VkInstance>,
}

impl Gpu {
    unsafe fn open() -> Result<Self> {
        let application = VkApplicationInfo_Ref::new().apiVersion(VK_API_VERSION_1_3);
        let info = VkInstanceCreateInfo_Ref::new().pApplicationInfo(&application);
        let instance = vkCreateInstance(&info, None)?.scoped();
        let adapters = vkEnumeratePhysicalDevices(*instance)?;
        let adapter = *adapters.first().ok_or("there is no device")?;
        let family = vkGetPhysicalDeviceQueueFamilyProperties(adapter)
            .iter()
            .position(|family| family.queueFlags.contains(VK_QUEUE_COMPUTE_BIT))
            .ok_or("no queue can compute")? as u32;

        let queues = [VkDeviceQueueCreateInfo_Ref::new(&[1.0]).queueFamilyIndex(family)];
        let extensions = [VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME.into()];
        let mut features = VkPhysicalDeviceVulkan13Features_Ref::new().synchronization2(VK_TRUE);
        let info = VkDeviceCreateInfo_Ref::new(&queues)
            .pNext(&mut features)
            .ppEnabledExtensionNames(&extensions);
        let device = vkCreateDevice(adapter, &info, None)?.scoped();
        let table = VkDeviceTable::load(*device);
        Ok(Self {
            device,
            table,
            adapter,
            family,
            _instance: instance,
        })
    }

    /// Allocates memory that the host and the device both see.
    unsafe fn shared_memory(
        &self,
        needs: VkMemoryRequirements,
    ) -> Result<Scoped<'_, VkDeviceMemory, VkDevice>> {
        let shared = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        let offered = vkGetPhysicalDeviceMemoryProperties(self.adapter);
        let index = (0..offered.memoryTypeCount)
            .filter(|index| needs.memoryTypeBits & (1 << index) != 0)
            .find(|&index| {
                offered.memoryTypes[index as usize]
                    .propertyFlags
                    .contains(shared)
            })
            .ok_or("no memory is shared with the host")?;
        let info = VkMemoryAllocateInfo_Ref::new()
            .allocationSize(needs.size)
            .memoryTypeIndex(index);
        Ok(vkAllocateMemory(*self.device, &info, None)?.scoped(&self.device))
    }

    unsafe fn compute_pipeline(
        &self,
        code: &[u32],
        layout: VkPipelineLayout,
    ) -> Result<Scoped<'_, VkPipeline, VkDevice>> {
        let device = &*self.device;
        let info = VkShaderModuleCreateInfo_Ref::new(code);
        let module = vkCreateShaderModule(*device, &info, None)?.scoped(device);
        let stage = VkPipelineShaderStageCreateInfo_Ref::new(c"main")
            .stage(VK_SHADER_STAGE_COMPUTE_BIT)
            .module(*module);
        let infos = [VkComputePipelineCreateInfo_Ref::new(stage).layout(layout)];
        let infos = VkComputePipelineCreateInfo_Ref::raw_slice(&infos);
        let (_, pipelines) = vkCreateComputePipelines(*device, VkPipelineCache::NULL, infos, None)?;
        Ok(pipelines[0].scoped(device))
    }

    /// Runs the commands that `record` gives, and waits until the host can read what they wrote.
    unsafe fn run(&self, record: impl FnOnce(&VkDeviceTable, VkCommandBuffer)) -> Result<()> {
        let (vk, device) = (&self.table, &*self.device);
        let info = VkCommandPoolCreateInfo_Ref::new().queueFamilyIndex(self.family);
        let pool = vk.vkCreateCommandPool(*device, &info, None)?.scoped(device);
        let info = VkCommandBufferAllocateInfo_Ref::new()
            .commandPool(*pool)
            .commandBufferCount(1);
        let buffers = vk.vkAllocateCommandBuffers(*device, &info)?;
        let commands = buffers[0];

        vk.vkBeginCommandBuffer(commands, &Default::default())?;
        record(vk, commands);
        let to_host = [VkMemoryBarrier2_Ref::new()
            .srcStageMask(VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT)
            .srcAccessMask(VK_ACCESS_2_SHADER_WRITE_BIT)
            .dstStageMask(VK_PIPELINE_STAGE_2_HOST_BIT)
            .dstAccessMask(VK_ACCESS_2_HOST_READ_BIT)];
        vk.vkCmdPipelineBarrier2(commands, &VkDependencyInfo_Ref::new(&to_host, &[], &[]));
        vk.vkEndCommandBuffer(commands)?;

        let queue = vk.vkGetDeviceQueue(*device, self.family, 0);
        let submits = [VkSubmitInfo_Ref::new().pCommandBuffers(&buffers)];
        let submits = VkSubmitInfo_Ref::raw_slice(&submits);
        vk.vkQueueSubmit(queue, submits, VkFence::default())?;
        Ok(vk.vkQueueWaitIdle(queue)?)
    }
}
