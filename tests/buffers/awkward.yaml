# The keys for buffers and defaults, on names and types that get in their way.
format: 1
api: awkward
library: awkward
safe: inferred
constants:
  text: {type: u8, value: 1}
  position: {type: u8, value: 2}
  count: {type: u8, value: 3}
  ORIGIN: {type: Point, value: [1, 2]}
  Deep_INIT: {type: u8, value: 4}
enums:
  Mode: {type: u8, values: {OFF: 0, FAST: 2}}
handles:
  Fd: {type: i32, invalid: -1}
aliases:
  Size: u32
  Name: "wchar[4]"
callbacks:
  Hook: {}
unions:
  Either: {fields: [small: u8, large: {type: u64, default: 7}, name: {type: "char[3]", string: true}]}
structs:
  Point: {fields: [x: i16, y: i16]}
  Header: {fields: [size: {type: u16, default: sizeof}, mode: {type: Mode, default: FAST}]}
  Deep:
    fields:
      - header: {type: Header, default: sizeof}
      - other: Header
      - either: Either
      - inner: {struct: [type: {type: char, default: 65}], anonymous: true}
      - at: {type: Point, default: ORIGIN}
      - id: {type: guid, default: 00000001-0002-0003-0405-060708090a0b}
      - fd: {type: Fd, default: -1}
      - address: {type: void*, default: -1}
      - hook: {type: Hook, default: 0}
      - wide: {type: const wchar*, default: é}
      - huge: {type: f64, default: inf}
      - zero: {type: long, default: 0}
      - result: {type: hresult, default: 0x80004005}
  Tight:
    packed: true
    fields:
      - flag: {type: u8, default: count}
      - type: {type: Name, string: true}
      - type_text: {type: u32, default: 9}
  Run_Ref: {fields: [taken: u8]}
  Run:
    fields:
      - new: {type: u16*, byte_length: count, cursor: self}
      - count: Size
      - self: i8
      - type: {type: const Point*, length: 2}
      - raw: {type: const char*, string: true, optional: true}
      - next: {type: const Run*, length: 1, optional: true}
      - bytes: {type: void*, length: size, optional: true}
      - size: usize
      - bits: {type: u8, bits: 3}
  Holder: {fields: [run: Run, mode: Mode]}
  Words:
    fields:
      - words: {type: const char**, length: count, cursor: at}
      - count: u8
      - at: u8
functions:
  release: {params: [block: void**]}
  hold: {params: [holder: {type: const Holder*, optional: true}], safe: true}
  hold_all: {params: [runs: {type: Run*, length: n, optional: true}, n: u8]}
  say: {params: [words: {type: Words*, dir: inout}]}
  both:
    params:
      - result: u32*
      - type: {type: Fd*, length: result, ask_twice: true, incomplete: FAST}
      - list: {type: "f32**", length: result, ask_twice: true}
      - extra: {type: i32*, dir: out}
    returns: Mode
  ask:
    params:
      - name: {type: const wchar*, string: true}
      - str: {type: wchar*, length: count, string: true, ask_twice: true}
      - count: Size*
    returns: hresult
  blob: {params: [data: {type: void*, byte_length: n, ask_twice: true}, n: long], returns: long}
  units: {params: [data: {type: char16*, length: 3, as_result: true}]}
  take:
    params:
      - bytes: {type: Point**, dir: out, byte_length: len, free: release, optional: true}
      - len: {type: u64*, dir: out}
    returns: hresult
  take_text:
    params:
      - text: {type: char16**, dir: out, length: len, free: release, string: true}
      - len: i32*
    returns: hresult
  view: {params: [data: {type: const u8*, length: n}, n: usize], returns: const Mode*, length: n}
  map: {params: [n: u32], returns: void*, length: n}
