# One of each thing that the native format can say.
format: 1
api: everything
version: "2.0.1"
doc: Every kind of item.
library: everything

constants:
  LIMIT: {type: u32, value: 0x1000, doc: The most there can be.}
  LOWEST: {type: i64, value: -9223372036854775808}
  ALL_BITS: {type: u64, value: 0xFFFFFFFFFFFFFFFF}
  TENTH: {type: f32, value: 0.1}
  ENDLESS: {type: f64, value: .inf}
  ENABLED: {type: bool, value: true}
  GREETING: {type: string, value: "grün \"quoted\" back\\slash\n"}
  NOT_UTF8: {type: string, value: [0xff, 0, 0xfe]}
  WIDE: {type: const wchar*, value: wide}
  UTF16: {type: const char16*, value: "a😀"}
  CLASS_ID: {type: guid, value: 0c2f6e8d-7d3a-4f60-9a41-5b1e0c527b13}
  E_TOO_BIG: {type: hresult, value: 0x80040201}
  NO_WINDOW: {type: void*, value: -1}
  NO_FILE: {type: File, value: -1}
  USUAL_GEAR: {type: Gear, value: 1}
  TITLE_KEY: {type: Key, value: [5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13, 2]}
  OLD_LIMIT: {type: Count, value: 10, deprecated: Use LIMIT.}

enums:
  Gear:
    doc: Which way the power goes.
    values:
      GEAR_REVERSE: -1
      GEAR_PARK: 0
      GEAR_DRIVE: {value: 1, doc: Forwards.}
      GEAR_FORWARD: {value: 1, deprecated: true}
  Switch:
    type: u8
    values: {OFF: {value: 0, scoped: true}, ON: {value: 1, scoped: true}}

flags:
  Access:
    type: u32
    values: {ACCESS_NONE: 0, ACCESS_READ: 1, ACCESS_WRITE: 2, ACCESS_TOP: 0x80000000}

aliases:
  Count: u32
  Digest: u8[20]
  Text: const char*
  PairAlias: Pair

handles:
  Object: void*
  File: {type: isize, free: close_file, invalid: [0, -1]}
  Pen: {type: void*, usable_as: Object}

opaque:
  Engine: {doc: Only ever pointed at.}

structs:
  Pair:
    fields: [x: f32, y: f32]
  Key:
    fields: [set: guid, id: u32]
  Event:
    fields:
      - source: u8
      - payload:
          anonymous: true
          union:
            - motion: {anonymous: true, struct: [dx: i16, dy: i16]}
            - raw: u64
      - pressed: {struct: [ms: u16]}
  Lamp:
    fields:
      - mode: {type: u8, bits: 3}
      - level: {type: i32, bits: 17}
      - gap: {type: u32, bits: 2, anonymous: true}
      - lit: {type: bool, bits: 1}
      - stop: {type: u32, bits: 0, anonymous: true}
      - gear: {type: Gear, bits: 2}
      - room: u8
  Wire:
    pack: 2
    fields: [lead: u8, stamp: u64, where: void*]
  Slot:
    packed: true
    align: 8
    fields: [op: u8, address: u32, size: u16]
  Lane:
    fields:
      - lead: u8
      - word: {type: u32, align: 32}
  Portable:
    fields: [letter: char, wide: wchar, number: long, size: usize, grid: "i16[2][5]"]
  Wide:
    targets: [x86_64, aarch64]
    fields:
      - lead: char
      - precise: longdouble
      - huge: i128
      - wave: complex_f64
      - lanes: vector<f32, 4>
      - rest: va_list
  Message:
    fields:
      - size: u32
      - text: {type: "char[]", length: size}
  Node:
    fields:
      - next: {type: Node*, optional: true}
      - visit: Visitor
      - engine: Engine*
      - names: const char* const*
      - row: f32[4]*
      - owner: IShape*
  Context:
    - targets: [i686]
      pack: 1
      fields: [kind: u8, pc: u32]
    - targets: [x86_64, aarch64]
      fields: [kind: u8, pc: u64, sp: u64]

unions:
  Number:
    fields: [whole: i64, real: f64, bytes: "u8[8]"]

callbacks:
  Visitor:
    params: [node: Node*, depth: i32]
    returns: bool
  Timer:
    convention: system
    params: [ticks: u64]

interfaces:
  IShape:
    base: IUnknown
    iid: 11111111-2222-3333-4444-555555555555
    methods:
      - GetCentre: {returns: Pair}
      - GetKey: {params: [salt: u32], returns: Key}
      - Scale: {params: [by: f32], returns: hresult}
      - Scale: {params: [x: f32, y: f32], returns: hresult}
      - GetSize:
          params:
            - width: {type: u32*, dir: out}
            - height: {type: u32*, dir: out}
          returns: hresult
      - Next:
          multiple_success: true
          params:
            - shape: {type: IShape**, dir: out, optional: true}
          returns: hresult
  ICircle:
    base: IShape
    iid: 11111111-2222-3333-4444-666666666666
    methods:
      - Touches: {params: [other: IShape*], returns: bool}
      - GetOwner:
          params:
            - iid: const guid*
            - owner: {type: void**, dir: out}
          returns: hresult
  IListener:
    doc: Has no base, no IID and no references.
    methods:
      - Notify: {params: [code: i32]}

variables:
  hit_count: i32
  gravity: {type: f64, const: true}
  banner: {type: "char[]", const: true, symbol: banner_v2}

functions:
  open_file:
    params:
      - path: {type: Text, string: true}
      - access: Access
    returns: File
  close_file: {params: [file: File]}
  make_circle:
    params:
      - radius: f32
      - circle: {type: ICircle**, dir: out}
    returns: hresult
  sum:
    params:
      - count: usize
      - values: {type: const i32*, length: count}
    returns: i64
  sum_all: {params: [count: i32], variadic: true, returns: i32}
  swap: {params: [pair: PairAlias], returns: Pair, symbol: swap_v2}
  walk: {params: [root: Node*, visit: Visitor], deprecated: Walk it yourself.}
  give_up: {params: [code: i32], noreturn: true}
