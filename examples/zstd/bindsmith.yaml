format: 1
jobs:
  - input: [/usr/include/zstd.h, /usr/include/zstd_errors.h]
    name: zstd
    overlay: zstd.overlay.yaml
    out: bindings
    lang: [rust, python]
