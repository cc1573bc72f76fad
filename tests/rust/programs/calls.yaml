# Each role that a parameter can have, in functions that C defines and an interface that Rust does.
format: 1
api: calls
library: calls
safe: inferred
constants:
  E_FULL: {type: hresult, value: 0x80040201, doc: "The \"drawer\" is full."}
handles:
  File: {type: i32, free: close_file, invalid: [-1, -2]}
  Ticket: {type: i32, free: close_file}
  Block: {type: void*, free: release}
enums:
  Kind: {values: {KIND_NONE: 0, KIND_SQUARE: 1, KIND_DISC: 2, KIND_RING: 3}}
structs:
  Square: {fields: [side: i32]}
  Round: {fields: [radius: i32]}
  Shape:
    fields:
      - kind: Kind
      - details:
          type: const void*
          tag: kind
          cases: {KIND_NONE: void, KIND_SQUARE: Square, KIND_DISC: Round, KIND_RING: Round}
variables:
  closed: i32
interfaces:
  IItem:
    base: IUnknown
    iid: 11111111-0000-0000-0000-000000000001
    methods:
      - Number: {returns: i32}
  IDrawer:
    base: IItem
    iid: 11111111-0000-0000-0000-000000000002
    methods:
      - Number: {params: [plus: i32], returns: i32}
      - Label:
          params:
            - narrow: {type: const char*, string: true}
            - wide: {type: const char16*, string: true, optional: true}
            - nothing: {type: void*, reserved: true}
            - length: {type: u32*, dir: out}
          returns: hresult
      - Fill:
          params:
            - words: {type: u16*, dir: out, byte_length: size}
            - size: {type: i32*, dir: inout}
            - seed: {type: const u16*, length: 2}
          returns: hresult
      - Total:
          params:
            - count: u32
            - items: {type: IItem* const*, length: count, optional: true}
            - extra: {type: IItem*, optional: true}
            - total: {type: i32*, dir: inout}
      - Next:
          multiple_success: true
          params:
            - count: u32
            - items: {type: IItem**, dir: out, length: count}
            - fetched: {type: u32*, dir: out, optional: true}
          returns: hresult
      - Open: {params: [iid: const guid*, object: {type: void**, dir: out}], returns: hresult}
      - Jam: {params: [item: {type: IItem**, dir: out}], returns: hresult}
      - Unwritten: {returns: hresult}
      - Crash: {returns: Square}
      - Pick: {params: [a: i32, b: f64, c: Square, item: {type: IItem**, dir: out}], returns: hresult}
  IShared:
    base: IUnknown
    iid: 11111111-0000-0000-0000-000000000003
    agile: true
    methods:
      - Bump: {}
  IListener:
    doc: It has no base, IID or count.
    methods:
      - Notify: {params: [code: i32], returns: i32}
  ILender:
    base: IUnknown
    methods:
      - Lend: {params: [item: {type: IItem**, dir: out, borrowed: true}], returns: hresult}
  IRootless:
    iid: 11111111-0000-0000-0000-000000000004
    methods:
      - Release: {}
functions:
  check_drawer: {params: [drawer: IDrawer*], returns: i32}
  notify: {params: [listener: IListener*], returns: i32}
  add: {params: [a: i32, b: i32], returns: i32}
  dot:
    params:
      - count: u8
      - left: {type: const i32*, length: count}
      - right: {type: const i32*, length: count, optional: true}
      - sum: {type: i32*, dir: out}
    returns: hresult
  count_bytes: {params: [words: {type: const u32*, byte_length: size}, size: u8], returns: i32}
  wide_length: {params: [text: {type: const wchar*, string: true}], returns: i32}
  open_file:
    last_error: true
    params: [path: {type: const char16*, string: true}]
    returns: File
  close_file: {params: [file: File]}
  maybe_file: {params: [wanted: bool, file: {type: File*, dir: out}]}
  maybe_ticket: {symbol: maybe_file, params: [wanted: bool, ticket: {type: Ticket*, dir: out}]}
  remove_file: {last_error: true, status: true, params: [exists: bool], returns: i32}
  allocate: {params: [wanted: bool], returns: Block}
  release: {params: [block: void*]}
  greet: {params: [name: {type: const char*, string: true, optional: true}], returns: char*, string: true, free: release}
  motto: {params: [text: {type: char16**, dir: out, string: true, borrowed: true}]}
  measure: {params: [shape: {type: const Shape*, dir: in}], returns: i32}
  fail: {params: [code: u32], returns: hresult}
