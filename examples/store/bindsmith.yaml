format: 1
jobs:
  - input: store.yaml
    out: bindings
