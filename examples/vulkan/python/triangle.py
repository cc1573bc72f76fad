"""Draws a triangle off screen, and writes it to a PNG file."""

import struct
import sys
import zlib
from pathlib import Path

import shaders
import vulkan as vk
from gpu import open_gpu

WIDTH, HEIGHT = 320, 240
FORMAT = vk.VK_FORMAT_R8G8B8A8_UNORM
BACKGROUND = 0.08, 0.08, 0.12, 1.0
#: Each corner's x and y, and its red, green and blue.
CORNERS = (0, -0.75, 1, 0, 0), (0.75, 0.75, 0, 1, 0), (-0.75, 0.75, 0, 0, 1)
VERTEX = struct.Struct("5f")

AREA = vk.VkRect2D(extent=vk.VkExtent2D(WIDTH, HEIGHT))
EXTENT = vk.VkExtent3D(WIDTH, HEIGHT, 1)
COLOR = vk.VK_IMAGE_ASPECT_COLOR_BIT
WHOLE_IMAGE = vk.VkImageSubresourceRange(aspectMask=COLOR, levelCount=1, layerCount=1)


def make_target(gpu):
    """An image to draw on, and a view of it."""
    info = vk.VkImageCreateInfo(
        imageType=vk.VK_IMAGE_TYPE_2D,
        format=FORMAT,
        extent=EXTENT,
        mipLevels=1,
        arrayLayers=1,
        samples=vk.VK_SAMPLE_COUNT_1_BIT,
        usage=vk.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
        | vk.VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
    )
    image = gpu.own(vk.vkCreateImage(gpu.device, info))
    memory = gpu.allocate(vk.vkGetImageMemoryRequirements(gpu.device, image))
    vk.vkBindImageMemory(gpu.device, image, memory, 0)
    info = vk.VkImageViewCreateInfo(
        image=image,
        viewType=vk.VK_IMAGE_VIEW_TYPE_2D,
        format=FORMAT,
        subresourceRange=WHOLE_IMAGE,
    )
    return image, gpu.own(vk.vkCreateImageView(gpu.device, info))


def make_pipeline(gpu):
    layout = vk.vkCreatePipelineLayout(gpu.device, vk.VkPipelineLayoutCreateInfo())
    position = vk.VkVertexInputAttributeDescription(
        location=0, format=vk.VK_FORMAT_R32G32_SFLOAT
    )
    color = vk.VkVertexInputAttributeDescription(
        location=1, format=vk.VK_FORMAT_R32G32B32_SFLOAT, offset=8
    )
    rgba = (
        vk.VK_COLOR_COMPONENT_R_BIT
        | vk.VK_COLOR_COMPONENT_G_BIT
        | vk.VK_COLOR_COMPONENT_B_BIT
        | vk.VK_COLOR_COMPONENT_A_BIT
    )
    info = vk.VkGraphicsPipelineCreateInfo(
        pNext=vk.VkPipelineRenderingCreateInfo(pColorAttachmentFormats=[FORMAT]),
        pStages=[
            gpu.stage(vk.VK_SHADER_STAGE_VERTEX_BIT, shaders.vertex()),
            gpu.stage(vk.VK_SHADER_STAGE_FRAGMENT_BIT, shaders.fragment()),
        ],
        pVertexInputState=vk.VkPipelineVertexInputStateCreateInfo(
            pVertexBindingDescriptions=[
                vk.VkVertexInputBindingDescription(stride=VERTEX.size)
            ],
            pVertexAttributeDescriptions=[position, color],
        ),
        pInputAssemblyState=vk.VkPipelineInputAssemblyStateCreateInfo(
            topology=vk.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST
        ),
        pViewportState=vk.VkPipelineViewportStateCreateInfo(
            pViewports=[vk.VkViewport(width=WIDTH, height=HEIGHT, maxDepth=1)],
            pScissors=[AREA],
        ),
        pRasterizationState=vk.VkPipelineRasterizationStateCreateInfo(lineWidth=1),
        pMultisampleState=vk.VkPipelineMultisampleStateCreateInfo(
            rasterizationSamples=vk.VK_SAMPLE_COUNT_1_BIT
        ),
        pColorBlendState=vk.VkPipelineColorBlendStateCreateInfo(
            pAttachments=[vk.VkPipelineColorBlendAttachmentState(colorWriteMask=rgba)]
        ),
        layout=gpu.own(layout),
    )
    _, (pipeline,) = vk.vkCreateGraphicsPipelines(gpu.device, None, [info])
    return gpu.own(pipeline)


def change_layout(commands, image, old, new):
    barrier = vk.VkImageMemoryBarrier2(
        srcStageMask=vk.VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        srcAccessMask=vk.VK_ACCESS_2_MEMORY_WRITE_BIT,
        dstStageMask=vk.VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        dstAccessMask=vk.VK_ACCESS_2_MEMORY_READ_BIT | vk.VK_ACCESS_2_MEMORY_WRITE_BIT,
        oldLayout=old,
        newLayout=new,
        image=image,
        subresourceRange=WHOLE_IMAGE,
    )
    dependency = vk.VkDependencyInfo(pImageMemoryBarriers=[barrier])
    vk.vkCmdPipelineBarrier2(commands, dependency)


def draw(gpu):
    """The picture, as rows of RGBA bytes from the top."""
    data = b"".join(VERTEX.pack(*corner) for corner in CORNERS)
    usage = vk.VK_BUFFER_USAGE_VERTEX_BUFFER_BIT
    vertices, memory = gpu.shared_buffer(len(data), usage)
    memory.write(data)
    usage = vk.VK_BUFFER_USAGE_TRANSFER_DST_BIT
    readback, pixels = gpu.shared_buffer(4 * WIDTH * HEIGHT, usage)
    image, view = make_target(gpu)
    pipeline = make_pipeline(gpu)

    drawing = vk.VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
    copying = vk.VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
    attachment = vk.VkRenderingAttachmentInfo(
        imageView=view,
        imageLayout=drawing,
        loadOp=vk.VK_ATTACHMENT_LOAD_OP_CLEAR,
        storeOp=vk.VK_ATTACHMENT_STORE_OP_STORE,
        clearValue=vk.VkClearValue(color=vk.VkClearColorValue(float32=BACKGROUND)),
    )
    rendering = vk.VkRenderingInfo(
        renderArea=AREA, layerCount=1, pColorAttachments=[attachment]
    )
    region = vk.VkBufferImageCopy(
        imageSubresource=vk.VkImageSubresourceLayers(aspectMask=COLOR, layerCount=1),
        imageExtent=EXTENT,
    )
    with gpu.commands() as commands:
        change_layout(commands, image, vk.VK_IMAGE_LAYOUT_UNDEFINED, drawing)
        vk.vkCmdBeginRendering(commands, rendering)
        vk.vkCmdBindPipeline(commands, vk.VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline)
        vk.vkCmdBindVertexBuffers(commands, 0, [vertices], [0])
        vk.vkCmdDraw(commands, len(CORNERS), 1, 0, 0)
        vk.vkCmdEndRendering(commands)
        change_layout(commands, image, drawing, copying)
        vk.vkCmdCopyImageToBuffer(commands, image, copying, readback, [region])
    return pixels.read()


def png(pixels):
    def chunk(kind, data):
        checksum = zlib.crc32(kind + data)
        return struct.pack(f">I4s{len(data)}sI", len(data), kind, data, checksum)

    # The header says 8 bits of RGBA. A zero before each row says that it is not filtered.
    header = struct.pack(">IIBB3x", WIDTH, HEIGHT, 8, 6)
    stride = 4 * WIDTH
    rows = (b"\0" + pixels[at : at + stride] for at in range(0, len(pixels), stride))
    chunks = (b"IHDR", header), (b"IDAT", zlib.compress(b"".join(rows))), (b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks)


if __name__ == "__main__":
    with open_gpu() as gpu:
        Path(sys.argv[1]).write_bytes(png(draw(gpu)))
