format: 1
jobs:
  - input: /usr/include/zlib.h
    overlay: ../../metadata/zlib.overlay.yaml
    out: bindings/libz
    lang: [rust, python]
  - input: /usr/include/sqlite3.h
    overlay: ../../metadata/sqlite.overlay.yaml
    out: bindings/sqlite
    lang: [rust, python]
  - input: /usr/include/vulkan/vulkan_core.h
    overlay: ../../metadata/vulkan.overlay.yaml
    out: bindings/vulkan
    lang: [rust, python]
