# The least set that has sections and functions.
format: 1
api: tiny
instruction_sets:
  Tiny:
    encoding: {opcode_bits: 8, byte_order: big}
    sections: [data, code]
    kinds: {Id: {category: id, type: u16}, Made: {category: result, type: u16}}
    instructions:
      Open: {opcode: 1, section: code, role: opens_function, operands: [{id: Made}]}
      Close: {opcode: 2, role: closes_function}
      Label: {opcode: 3, role: opens_block, operands: [{id: Made}]}
      Return: {opcode: 4, role: closes_block, operands: [{value: Id}]}
      Text: {opcode: 5, section: data, merge: at_once, operands: [{id: Made}, {text: string}]}
