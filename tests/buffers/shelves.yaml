format: 1
api: shelves
library: shelves
safe: inferred
enums:
  Width: {type: u32, values: {NARROW: 1, WIDE: 64}}
structs:
  Order: {fields: [first: u8, in: i16, width: Width]}
  Span: {fields: [start: u32, count: u16]}
functions:
  make:
    params:
      - made: {type: u32*, computed_length: order.in, as_result: true}
      - order: {type: const Order*, dir: in}
  spell:
    params:
      - count: usize
      - text: {type: char*, computed_length: count + 1, string: true, as_result: true}
  fill:
    params:
      - order: {type: const Order*, dir: in}
      - room: {type: u8*, dir: out, computed_length: order.width * 2}
  ones:
    params:
      - width: Width
      - mask: {type: const u32*, optional: true, computed_length: (width + 31) / 32}
    returns: i32
  weigh:
    params:
      - pairs: {type: const u8*, computed_length: 2 * count}
      - weights: {type: const u8*, length: count}
      - count: u32
    returns: i32
  reach:
    params: [count: u32, spans: {type: const Span*, length: count, stride: step}, step: u32]
    returns: u32
