format: 1
api: idioms
constants:
  E_SULKING: {type: hresult, value: 0x80040201}
handles:
  Ticket: {type: isize, free: ticket_close, invalid: [0, -1]}
  Box: {type: Inside*, free: box_close}
  Descriptor: {type: i32, free: descriptor_close, invalid: -1}
opaque:
  Inside: {}
callbacks:
  Judge: {params: [n: i32], returns: hresult}
  Maker: {params: [x: f64], returns: Span}
structs:
  Span: {fields: [low: f64, high: i32]}
  Label:
    fields:
      - size: u8
      - text: {type: const char16*, byte_length: size}
      - name: const char*
      - ticket: Ticket
  Shelf: {fields: [count: u32, labels: {type: const Label*, length: count}]}
functions:
  dot:
    params:
      - count: u8
      - a: {type: const f32*, length: count}
      - b: {type: const f32*, length: count, optional: true}
    returns: f32
  size_of:
    params: [values: {type: const i32*, byte_length: size}, size: u32]
    returns: u32
  trio: {params: [values: {type: const i32*, length: 3}], returns: i32}
  squares:
    last_error: true
    status: true
    params:
      - values: {type: i32*, dir: out, length: count, optional: true}
      - count: {type: u32*, dir: inout}
    returns: i32
  first_byte: {params: [data: const u8*], returns: i32}
  scribble: {params: [data: u8*]}
  doubled: {params: [n: {type: const i64*, dir: in}, gap: {type: void*, reserved: true}], returns: i64}
  narrow: {symbol: echo, params: [text: {type: const char*, string: true, optional: true}], returns: const char*, string: true}
  utf16: {symbol: echo, params: [text: {type: const char16*, string: true}], returns: const char16*, string: true}
  wide: {symbol: echo, params: [text: {type: const wchar*, string: true}], returns: const wchar*, string: true}
  second_unit: {params: [text: {type: const char16*, string: true}], returns: u32}
  greet: {params: [text: {type: char**, dir: out, string: true, free: give_back}]}
  give_back: {params: [memory: void*]}
  ticket_open: {last_error: true, params: [number: isize], returns: Ticket}
  ticket_peek: {symbol: ticket_open, borrowed: true, params: [number: isize], returns: Ticket}
  ticket_try: {symbol: ticket_open, params: [number: isize], returns: Ticket}
  ticket_close: {params: [ticket: Ticket]}
  box_open: {params: [box: {type: Box*, dir: out}]}
  box_read: {params: [box: Box], returns: i32}
  box_close: {params: [box: Box]}
  descriptor_try: {symbol: ticket_open, params: [unset: {type: Descriptor*, dir: out}]}
  descriptor_close: {symbol: ticket_close, params: [it: Descriptor]}
  closings: {returns: i32}
  code: {symbol: echo, params: [code: isize], returns: hresult}
  ask: {params: [judge: Judge], returns: i32}
  make: {params: [maker: Maker], returns: f64}
