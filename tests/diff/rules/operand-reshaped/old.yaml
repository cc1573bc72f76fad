format: 1
instruction_sets:
  Machine:
    encoding: {opcode_bits: 8}
    instructions:
      Push: {opcode: 1, operands: [value: u8]}
