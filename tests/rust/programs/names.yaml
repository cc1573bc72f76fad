# Names that mean something to Rust or to the generated code, and docs that look like markup.
format: 1
api: names
version: "v2.1-beta\""
doc: &doc "Quote \" slash \\ [link] <b> */ {{ x }} http://example.com/a_b. \u202e\r\tTab `[x]` ` tick\n- item\nlazy\n1. one\n> quote\nlazy\n\n    indented();\n\n```\npanic!()\n```\n\n~~~\nnot rust\n\n[^1] # ftp://x/y\n==="
constants:
  value: {type: i32, value: 1, doc: *doc, deprecated: *doc}
  result: {type: i32, value: 2}
  handle: {type: i32, value: 3}
  __value: {type: i32, value: 4}
  f: {type: i32, value: 5}
  other: {type: guid, value: 00000000-0000-0000-0000-000000000001}
  self: {type: i32, value: 6}
  match: {type: i32, value: 7}
enums:
  Option:
    doc: *doc
    values: {None: {value: 0, doc: *doc}, Some: 1, Ok: 2, Err: 3, type: 4, Self: 5}
  Empty: {values: {}}
flags:
  From: {type: u8, values: {contains: 1, from: 2, bitor: 4}}
aliases: {u8_: u16, str: i32, core: i32, raw: i32, runtime: i32, T: i32, Default: i32}
handles:
  Send: {type: void*, invalid: [0, -1], usable_as: Clone}
  Clone: isize
structs:
  Result: {fields: [type: i32, self: i32, Self: i32, _: i32, self_: i32, gen: {type: i32, doc: *doc}]}
  GUID: {fields: [real: guid, code: hresult]}
  Error: {fields: [call: Copy]}
  Interface: {fields: [x: i32]}
  IThing_Vtbl: {fields: [x: i32]}
  Bits:
    fields:
      - _bits0: u8
      - fn: {type: u32, bits: 2, doc: *doc}
      - set_fn: {type: u32, bits: 2}
      - clone: {type: Option, bits: 4}
      - default: {type: u32, bits: 2}
callbacks:
  Copy: {params: [self: i32, None: i32], doc: *doc}
interfaces:
  IThing:
    doc: *doc
    base: IUnknown
    iid: 11111111-2222-3333-4444-555555555555
    methods:
      - base: {doc: *doc, returns: Result, params: [result: i32, this: i32, self: i32]}
      - cast: {params: [iid: const guid*, Ok: {type: void**, dir: out}, T: T], returns: hresult}
      - as_raw: {params: [value: {type: i32*, dir: out}, Send: {type: IThing*, optional: true}], returns: i32}
      - type: {params: [Option: {type: IThing**, dir: out, borrowed: true}], returns: hresult}
      - clone: {}
      - new: {}
      - drop: {}
variables:
  count: {type: i32, doc: *doc}
functions:
  yield: {doc: *doc, params: [count: {type: i32*, dir: out}, crate: i32, fn: i32], returns: hresult}
  super: {params: [_: i32], symbol: abs, returns: i32}
  main: {symbol: other_main}
