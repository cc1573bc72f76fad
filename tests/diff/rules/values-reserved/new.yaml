format: 1
machines:
  Tiny:
    instructions:
      push: {bits: 0x1., syntax: "{value}", operands: [value: {bits: 3..0, reserved: 15}]}
