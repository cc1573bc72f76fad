format: 1
jobs:
  - input: metadata/directml.yaml
    out: generated/directml
