format: 1
api: checks
opaque: {Db: {}, Stmt: {}}
handles:
  Database: {type: Db*, free: db_close, invalid: 0}
  Statement: {type: Stmt*, free: stmt_free, invalid: 0}
  Thing: {type: isize}
  Ticket: {type: isize, free: ticket_free, invalid: -1}
  Brush: {type: isize, usable_as: Thing}
  Pen: Brush
enums:
  Mode: {type: u8, values: {MODE_A: 0, MODE_B: 1}}
callbacks:
  Step: {params: [x: i32], returns: i32}
  Namer: {params: [x: i32], returns: const char*}
  Lister: {params: [x: i32], returns: const i32*}
structs:
  Point: {fields: [x: i32, y: i32]}
  List:
    fields:
      - count: u32
      - items: {type: const i32*, length: count}
      - name: {type: const char*, string: true}
  Tree:
    fields:
      - list: List
      - rows: List[2]
      - size: u8
      - branches: {type: const List*, length: size}
      - next: Tree*
      - data: const void*
  Hooks: {fields: [step: Step, db: Database]}
  Mixed:
    fields:
      - tag: u8
      - name: {type: "char[4]", string: true}
      - mode: Mode
      - small: u8[2]
      - low: {type: i8, bits: 3}
      - ratio: f64
  Blob: {fields: [size: u32, text: {type: const char*, length: size}, pair: {type: i32*, length: 2}]}
  Lanes: {align: 64, fields: [v: "f32[8]"]}
  Frame: {fields: [width: i32, label: const char*]}
  Holder: {fields: [ticket: Ticket]}
  Chunk: {fields: [size: usize, data: {type: u8*, length: size}]}
variables:
  level: {type: u8}
  limit: {type: i32, const: true}
  title: {type: const char*}
  fallback: {type: Step}
  current: {type: const List*}
functions:
  use_variables: {returns: i64}
  total_length: {params: [n: usize, texts: {type: const char* const*, length: n}], returns: usize}
  ticket_new: {symbol: frame_new, returns: Ticket}
  ticket_free: {symbol: release, params: [ticket: Ticket]}
  chunk_new: {returns: Chunk*, free: release}
  label_new: {symbol: frame_new, returns: Frame*, free: label_free}
  label_free: {params: [frame: Frame*]}
  last_label_length: {returns: usize}
  id_u8: {symbol: echo, params: [x: u8], returns: u8}
  id_i32: {symbol: echo, params: [x: i32], returns: i32}
  id_u32: {symbol: echo, params: [x: u32], returns: u32}
  id_size: {symbol: echo, params: [x: usize], returns: usize}
  id_mode: {symbol: echo, params: [x: Mode], returns: Mode}
  id_address: {symbol: echo, params: [x: void*], returns: void*}
  id_thing: {symbol: echo, params: [x: Thing], returns: Thing}
  id_brush: {symbol: echo, params: [x: Brush], returns: Brush}
  id_ints: {symbol: echo, params: [x: const i32*], returns: const i32*}
  address_of_lanes: {symbol: echo, params: [x: Lanes*], returns: usize}
  make_lanes: {params: [lanes: {type: Lanes*, dir: out}]}
  sum: {params: [n: usize, v: {type: const i32*, length: n}], returns: i64}
  sum_u8: {params: [n: usize, v: {type: const u8*, length: n}], returns: i64}
  twice: {params: [n: usize, v: {type: i32*, length: n, dir: inout}]}
  twice_bare: {symbol: twice, params: [n: usize, v: i32*]}
  twice_rows: {params: [rows: i32**]}
  reverse:
    params: [n: usize, into: {type: i32*, length: n, dir: out}, source: {type: const i32*, length: n}]
  transpose:
    params: [A: {type: const f64*, shape: [M, M]}, C: {type: f64*, dir: out, shape: [M, M]}, M: i64]
  bump: {params: [p: {type: i32*, dir: inout}]}
  move: {symbol: bump, params: [p: Point*]}
  scribble: {params: [p: void*, n: usize]}
  scribble_chars: {symbol: scribble, params: [p: char*, n: usize]}
  length_of: {params: [p: {type: const char*, string: true}], returns: usize}
  length_of_chars: {symbol: length_of, params: [p: const char*], returns: usize}
  length_of_any: {symbol: length_of, params: [p: const void*], returns: usize}
  format:
    params: [into: {type: char*, length: n, dir: out}, n: usize, text: {type: const char*, string: true}]
    returns: i32
    variadic: true
  scan: {params: [text: {type: const char*, string: true}], variadic: true}
  list_sum: {params: [list: const List*], returns: i64}
  list_copy: {params: [list: const List*], returns: List}
  list_assign: {params: [into: List*, list: const List*]}
  tree_sum: {params: [tree: const Tree*], returns: i64}
  apply: {params: [step: Step, x: i32], returns: i32}
  apply_now: {symbol: apply, params: [step: {type: Step, scope: call}, x: i32], returns: i32}
  apply_on_thread: {params: [step: {type: Step, scope: call}], returns: i32}
  hook: {params: [step: {type: Step, optional: true}]}
  hook_for_good: {symbol: hook, params: [step: {type: Step, scope: forever}]}
  hook_from: {params: [hooks: const Hooks*]}
  hook_at: {symbol: hook_from, params: [step: const Step*]}
  fire: {params: [x: i32], returns: i32}
  hooks_run: {params: [hooks: const Hooks*], returns: i32}
  names_differ: {params: [namer: {type: Namer, scope: call}], returns: bool}
  lists_sum: {params: [lister: Lister], returns: i32}
  db_open: {returns: Database}
  db_open_with: {params: [step: {type: Step, scope: call}], returns: Database}
  db_close: {params: [db: Database]}
  db_close_too: {symbol: db_close, params: [db: Db*]}
  db_get: {params: [db: Database], returns: i32}
  db_peek: {symbol: db_get, params: [db: Db*], returns: i32}
  stmt_new: {params: [db: Database], returns: Statement}
  stmt_get: {params: [statement: Statement], returns: i32}
  stmt_free: {params: [statement: Statement]}
  frame_new: {returns: Frame*, free: release}
  frame_width: {params: [frame: const Frame*], returns: i32}
  block_new: {symbol: frame_new, returns: void*, free: release}
  release: {params: [block: void*]}
  live: {returns: i32}
