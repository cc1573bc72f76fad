format: 1
jobs:
  - input: metadata/directml.yaml
    out: generated/directml
  - input: metadata/spirv.yaml
    out: generated/spirv
    lang: [rust, c, python, haskell]
  - input: metadata/stack_machine.yaml
    out: generated/stack_machine
  - input: metadata/tensor.yaml
    out: generated/tensor_ops
  - input: metadata/riscv.yaml
    out: generated/riscv
    lang: [rust]
  - input: metadata/wasm.yaml
    out: generated/wasm
    lang: [rust]
