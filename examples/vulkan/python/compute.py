"""Runs a compute shader once for each number, and prints what it leaves there."""

import argparse
from array import array
from pathlib import Path

import shaders
import vulkan as vk
from gpu import open_gpu

COMPUTE = vk.VK_PIPELINE_BIND_POINT_COMPUTE
STORAGE = vk.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER


def make_pipeline(gpu, code):
    """A pipeline with one storage buffer, whose descriptor is pushed, and its layout."""
    binding = vk.VkDescriptorSetLayoutBinding(
        descriptorType=STORAGE,
        descriptorCount=1,
        stageFlags=vk.VK_SHADER_STAGE_COMPUTE_BIT,
    )
    info = vk.VkDescriptorSetLayoutCreateInfo(
        flags=vk.VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
        pBindings=[binding],
    )
    set_layout = gpu.own(vk.vkCreateDescriptorSetLayout(gpu.device, info))
    info = vk.VkPipelineLayoutCreateInfo(pSetLayouts=[set_layout])
    layout = gpu.own(vk.vkCreatePipelineLayout(gpu.device, info))

    stage = gpu.stage(vk.VK_SHADER_STAGE_COMPUTE_BIT, code)
    info = vk.VkComputePipelineCreateInfo(stage=stage, layout=layout)
    _, (pipeline,) = vk.vkCreateComputePipelines(gpu.device, None, [info])
    return gpu.own(pipeline), layout


def compute(gpu, code, numbers):
    usage = vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
    buffer, memory = gpu.shared_buffer(4 * len(numbers), usage)
    memory.write(array("I", numbers))

    pipeline, layout = make_pipeline(gpu, code)
    whole = vk.VkDescriptorBufferInfo(buffer=buffer, range=vk.VK_WHOLE_SIZE)
    write = vk.VkWriteDescriptorSet(descriptorType=STORAGE, pBufferInfo=[whole])
    with gpu.commands() as commands:
        vk.vkCmdBindPipeline(commands, COMPUTE, pipeline)
        # The loader does not export this one. The package finds it through the device.
        vk.vkCmdPushDescriptorSetKHR(commands, COMPUTE, layout, 0, [write])
        vk.vkCmdDispatch(commands, len(numbers), 1, 1)
    return array("I", memory.read()).tolist()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shader", type=Path, help="a SPIR-V module to run instead")
    parser.add_argument("numbers", type=int, nargs="+")
    args = parser.parse_args()
    code = args.shader.read_bytes() if args.shader else shaders.square()
    with open_gpu() as gpu:
        print(*compute(gpu, code, args.numbers))
