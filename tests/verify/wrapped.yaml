# One function or method for each thing that a wrapper can do.
format: 1
enums:
  Mode: {values: {MODE_IDLE: 0, MODE_BUSY: 1}}
handles:
  File: {type: i32, free: file_close, invalid: -1}
  Session: {type: void*, free: session_close}
  Stream: {type: u16, free: stream_close}
opaque:
  Node: {}
structs:
  Point: {fields: [x: f32, tag: u8, y: f64]}
  Header: {fields: [flags: u8, size: {type: u16, default: sizeof}]}
  Disc: {fields: [radius: f32]}
  Shape:
    fields:
      - mode: Mode
      - desc: {type: const void*, tag: mode, cases: {MODE_IDLE: void, MODE_BUSY: Disc}}
callbacks:
  Visitor: {params: [point: Point*], returns: i32}
functions:
  plain:
    params:
      [a: i8, b: u64, c: f32, d: bool, e: char, f: wchar, g: Mode, h: Point, i: File,
       j: Session, k: Node*, l: Visitor, m: const char*, n: char16*, o: guid, p: char32]
    returns: const char*
  fill:
    params: [values: {type: u32*, length: count, dir: out}, count: usize]
  fill_bytes:
    params: [words: {type: u16*, byte_length: size, dir: out}, size: u8]
  slices:
    params:
      - count: i32
      - points: {type: const Point*, length: count}
      - modes: {type: Mode*, length: count, optional: true}
      - data: {type: const void*, byte_length: size}
      - size: u32
      - label: {type: const char*, length: letters}
      - wide: {type: const char16*, length: letters, optional: true}
      - letters: usize
      - three: {type: f32*, length: 3}
      - files: {type: const File*, length: 2, optional: true}
  read_some:
    params:
      - buffer: {type: void*, byte_length: size, dir: out, optional: true}
      - size: {type: usize*, dir: inout}
    returns: hresult
  texts:
    params:
      - narrow: {type: const char*, string: true}
      - utf16: {type: const char16*, string: true, optional: true}
      - wide: {type: const wchar*, string: true}
      - unused: {type: void*, reserved: true}
  references:
    params:
      - given: {type: const Point*, dir: in}
      - changed: {type: i64*, dir: inout}
      - maybe: {type: Point*, optional: true}
      - shape: {type: const Shape*, dir: in}
      - cursor: {type: const char**, dir: inout}
      - visit: {type: Visitor, optional: true}
  measure:
    params: [width: {type: i32*, dir: out}, height: {type: i32*, dir: out}]
  results:
    params:
      - point: {type: Point*, dir: out}
      - mode: {type: Mode*, dir: out}
      - first: {type: bool*, dir: out}
      - second: {type: bool*, dir: out}
      - node: {type: Node**, dir: out}
      - row: {type: "f32[4]*", dir: out}
    returns: f64
  text_free: {params: [text: void*]}
  describe: {returns: char*, string: true, free: text_free}
  version: {returns: const char16*, string: true}
  explain:
    params:
      - owned: {type: wchar**, dir: out, string: true, free: text_free}
      - kept: {type: const char**, dir: out, string: true, borrowed: true}
    returns: hresult
  file_open: {returns: File, last_error: true}
  file_close: {params: [file: File], returns: i32, last_error: true, fails_with: -1}
  file_pair:
    params: [one: {type: File*, dir: out}, other: {type: File*, dir: out}]
    returns: bool
    last_error: true
    status: true
  session_open: {params: [session: {type: Session*, dir: out}], returns: hresult}
  session_current: {returns: Session, borrowed: true}
  session_close: {params: [session: Session]}
  node_new: {returns: Node*, free: node_free}
  node_free: {params: [node: Node*]}
  node_drop: {params: [node: Node**]}
  node_copy:
    params: [old: Node*]
    returns: Node*
    free: node_drop
    borrowed_if_equal: old
  stream_open: {returns: Stream}
  stream_close: {params: [stream: Stream*]}
  session_find:
    params: [session: {type: Session*, dir: out, undefined_if_returns: 1}]
    returns: hresult
  query: {params: [header: {type: Header*, dir: out}]}
  watch: {params: [point: {type: Point*, optional: true, retained: true}]}
  attach: {returns: const char*, last_error: true, fails_with: -1}
  log: {params: [pattern: {type: const char*, string: true}], variadic: true}
  quit: {params: [status: i32], noreturn: true}
  create:
    params: [iid: const guid*, object: {type: void**, dir: out}]
    returns: hresult
interfaces:
  IListener:
    methods:
      - Heard: {params: [other: IListener*, level: {type: u32*, dir: out}]}
  IStore:
    base: IUnknown
    iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13
    methods:
      - Origin: {returns: Point}
      - Read:
          params: [into: {type: u64*, length: room, dir: out}, room: u32]
          returns: hresult
      - Link: {params: [other: IStore*, maybe: {type: IUnknown*, optional: true}]}
      - Child: {params: [child: {type: IStore**, dir: out}], returns: hresult}
      - Parent:
          params: [parent: {type: IStore**, dir: out, borrowed: true}]
          returns: hresult
      - Next:
          params: [next: {type: IStore**, dir: out}]
          returns: hresult
          multiple_success: true
      - Adopt:
          params:
            - count: u32
            - stores: {type: IStore* const*, length: count}
            - pair: {type: IStore* const*, length: 2, optional: true}
      - Children:
          params: [count: u32, stores: {type: IStore**, length: count, dir: out}]
          returns: hresult
      - Shuffle: {params: [stores: {type: IStore**, length: 2, dir: inout}]}
