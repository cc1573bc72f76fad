# A call for each kind of argument and result that the extension takes by itself.
format: 1
api: kinds
enums:
  Gear: {values: {LOW: 1, HIGH: 2}}
  Status: {values: {FINE: 0, BROKEN: 1}}
errors:
  KindsError: {type: Status, success: FINE, message: describe}
handles:
  Box: {type: void*, free: box_free, methods: box_*}
  Crate: {type: void*, free: box_free, usable_as: Box, methods: crate_*}
  Slot: {type: i32, invalid: [-1]}
opaque:
  Secret: {}
structs:
  Point: {fields: [x: f32, y: f32]}
  Sized: {fields: [size: {type: u32, default: sizeof}, n: i32]}
  Run: {fields: [items: {type: const i32*, length: count}, count: i32]}
  Tight: {packed: true, fields: [c: char, i: i32]}
  Wide: {align: 32, fields: [m: "f64[2]", inner: Tight, bits: {type: u32, bits: 5}]}
  Split: {fields: [n: i64, d: f64]}
callbacks:
  Hook: {returns: i32}
interfaces:
  IAdder:
    base: IUnknown
    iid: 6f1e8a52-0b53-4c2e-9d55-3f0c5d1f7a01
    methods:
      - Add: {params: [a: i32, total: {type: i32*, dir: out}], returns: hresult}
      - Origin: {returns: Point}
      - Same: {params: [other: IAdder*], returns: bool}
      - Clone: {params: [iid: const guid*, made: {type: void**, dir: out}], returns: hresult}
  ITight:
    methods:
      - Bump: {params: [t: Tight], returns: Tight}
functions:
  same_i8: {params: [n: i8], returns: i8}
  same_u16: {params: [n: u16], returns: u16}
  same_i64: {params: [n: i64], returns: i64}
  same_u64: {params: [n: u64], returns: u64}
  same_char: {params: [c: char], returns: char}
  same_bool: {params: [b: bool], returns: bool}
  same_f32: {params: [x: f32], returns: f32}
  same_gear: {params: [gear: Gear], returns: Gear}
  same_slot: {params: [slot: Slot], returns: Slot}
  code_bits: {params: [code: hresult], returns: u32}
  subtract:
    doc: The first less the second.
    keep_gil: true
    params: [a: i32, b: i32, unused: {type: u32, reserved: true}]
    returns: i32
  is_null: {params: [address: const void*], returns: bool}
  text_sum: {params: [text: {type: const char*, string: true, optional: true}], returns: u32}
  chars_sum: {params: [text: const char*], returns: u32}
  utf16_sum: {params: [text: {type: const char16*, string: true}], returns: u32}
  utf32_sum: {params: [text: {type: const char32*, string: true}], returns: u32}
  greeting: {params: [is_given: bool], returns: const char*, string: true}
  wide_greeting: {returns: const char16*, string: true}
  byte_sum: {params: [data: {type: const u8*, length: n}, n: u8], returns: u32}
  blob_size: {params: [data: {type: const void*, length: n}, n: usize], returns: usize}
  dot:
    params:
      - a: {type: const f64*, length: n}
      - b: {type: const f64*, length: n, optional: true}
      - n: i32
    returns: f64
  bytes_in: {params: [data: {type: const i32*, byte_length: n}, n: u32], returns: u32}
  pair_sum: {params: [pair: {type: const i32*, length: 2}], returns: i32}
  copy:
    params:
      - to: {type: u8*, length: room, dir: out}
      - room: {type: usize*, dir: inout}
      - source: {type: const u8*, length: n}
      - n: usize
  increment: {params: [n: {type: i32*, dir: inout}]}
  point_sum: {params: [point: {type: const Point*, dir: in}], returns: f32}
  swapped: {params: [point: Point], returns: Point}
  run_sum: {params: [run: {type: const Run*, dir: in}], returns: i32}
  runs_sum: {params: [runs: {type: const Run*, length: n}, n: u32], returns: i32}
  slots_sum: {params: [slots: {type: const Slot*, length: n}, n: u32], returns: i32}
  count_boxes: {symbol: blob_size, params: [boxes: {type: const Box*, length: n}, n: usize], returns: usize}
  runs_sum_after_hook: {params: [runs: {type: const Run*, length: n}, n: u32], returns: i32}
  outputs:
    params:
      - n: {type: i64*, dir: out}
      - gear: {type: Gear*, dir: out}
      - sized: {type: Sized*, dir: out}
    returns: f64
  describe: {params: [status: Status], returns: const char*, string: true}
  halve: {params: [n: i32, half: {type: i32*, dir: out}], returns: Status}
  fail_with: {params: [code: i32], returns: i32, last_error: true, fails_with: [-1]}
  next_error: {last_error: true}
  secret_new: {returns: Secret*, free: secret_free}
  secret_free: {params: [secret: Secret*]}
  secret_shared: {returns: Secret*}
  no_point: {symbol: nothing, returns: Point*}
  no_number: {symbol: nothing, returns: i32*}
  point_is_null: {symbol: is_null, params: [point: {type: const Point*, optional: true}], returns: bool}
  secret_is_null: {params: [secret: Secret*], returns: bool}
  box_new: {params: [n: i32], returns: Box}
  crate_new: {symbol: box_new, params: [n: i32], returns: Crate}
  box_free: {params: [box: Box]}
  box_get: {params: [box: Box, plus: i32], returns: i32}
  box_hook: {params: [box: Box], returns: i32}
  boxes_alive: {returns: i32}
  set_hook: {params: [hook: {type: Hook, scope: forever}]}
  run_hook: {returns: i32}
  run_hook_for_box: {returns: Box}
  new_adder: {params: [adder: {type: IAdder**, dir: out}], returns: hresult}
  tight_object: {returns: void*}
  missing: {params: [n: i32]}

  # ctypes cannot make these.
  tight_bump: {params: [t: Tight, by: i32], returns: Tight}
  wide_sum: {params: [by: i32, w: Wide], returns: f64}
  doubled: {params: [n: i128], returns: i128}
  conjugate: {params: [z: complex_f64], returns: complex_f64}
  lane_sum: {params: [v: "vector<f32, 4>"], returns: f32}
  crowded: {params: [x: f64, a: i32, b: i32, c: i32, d: i32, e: i32, s: Split], returns: f64}
  tight_hook: {params: [t: Tight, hook: {type: Hook, scope: call}], returns: i32}

  ratio: {params: [a: i32, b: i32], returns: i32, body: a / b}
  first_of: {params: [run: const Run*], returns: i32, body: "*run->items"}
  count_down: {params: [run: Run*], returns: i32, body: "run->count = subtract(run->count, 1, 0)"}
  hook_once: {returns: i32, body: "run_hook() + 1"}
  hook_twice: {returns: i32, body: "hook_once() + hook_once()"}
  half_ratio: {params: [a: i32, b: i32], returns: i32, body: "ratio(a, b) >> 1"}
