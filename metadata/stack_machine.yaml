format: 1
api: stack_machine
version: 1.0.0
doc: A small stack machine of 64-bit integers, with a byte encoding.

instruction_sets:
  StackMachine:
    haskell_prefix: Data.StackMachine
    # An opcode is one byte, and its operands tell where the instruction ends.
    encoding:
      word: 1
      byte_order: big
      magic: 0x53544B4D
      opcode_bits: 8
      header:
      - version: {type: u8, default: 1}
      - locals: {type: u8, doc: How many local variables the program has.}
    kinds:
      Label: {category: result, type: u16}
      Target: {category: id, type: u16}
      Comparison:
        category: enum
        values: {Equal: 0, NotEqual: 1, Less: 2, Greater: 3}
      Style:
        category: mask
        doc: How a number is printed.
        values:
          Plain: 0x0
          Hex: 0x1
          Padded:
            value: 0x2
            params:
            - width: u8
          Newline: 0x4
    instructions:
      Halt: {opcode: 0x00, group: Control, aliases: [Stop], doc: Ends the program.}
      Mark:
        opcode: 0x01
        group: Control
        doc: A place to jump to.
        operands:
        - label: Label
      Jump:
        opcode: 0x02
        group: Control
        operands:
        - target: Target
      JumpIf:
        opcode: 0x03
        group: Control
        doc: Pops b and then a, and jumps if a compares so with b.
        operands:
        - comparison: Comparison
        - target: Target
      Push:
        opcode: 0x10
        group: Stack
        operands:
        - value: i64
      PushSmall:
        opcode: 0x11
        group: Stack
        operands:
        - value: i8
      Drop: {opcode: 0x12, group: Stack, aliases: [Pop]}
      Duplicate: {opcode: 0x13, group: Stack}
      Swap: {opcode: 0x14, group: Stack}
      Load:
        opcode: 0x18
        group: Stack
        doc: Pushes a local variable.
        operands:
        - local: u8
      Store:
        opcode: 0x19
        group: Stack
        doc: Pops into a local variable.
        operands:
        - local: u8
      Add: {opcode: 0x20, group: Arithmetic}
      Subtract: {opcode: 0x21, group: Arithmetic}
      Multiply: {opcode: 0x22, group: Arithmetic}
      Divide: {opcode: 0x23, group: Arithmetic, doc: Rounds towards zero.}
      Print:
        opcode: 0x30
        group: Output
        doc: Pops a number and prints it.
        operands:
        - style: Style
      Say:
        opcode: 0x31
        group: Output
        operands:
        - text: string
