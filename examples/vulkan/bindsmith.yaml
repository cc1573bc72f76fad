format: 1
jobs:
  - input: /usr/share/vulkan/registry/vk.xml
    name: vulkan
    only: [VK_VERSION_1_3, VK_KHR_push_descriptor]
    out: bindings
    lang: [c, rust, python]
    python_extension: true
