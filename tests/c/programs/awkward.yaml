# Names, text and declarations that C makes hard.
format: 1
api: awkward
doc: "Ends */ early, opens /* again, /*/ and {{ 1 + 1 }} ??/\nback\\\n/ \u202e \0"

constants:
  "NULL": {type: i32, value: 1, doc: "ends in a backslash \\"}
  linux: {type: i32, value: 2}
  INT32_MAX: {type: i32, value: 3}
  width: {type: i32, value: 4}
  height: {type: u64, value: 5}
  label: {type: string, value: six}
  Draw: {type: f32, value: -0.0}
  self: {type: u8, value: 7}
  lpVtbl: {type: i32, value: 8}
  BINDSMITH_PACKED: {type: i32, value: 9}
  count: {type: i16, value: -10}
  tagged: {type: u32, value: 11}
  LOWEST_INT: {type: i32, value: -2147483648}
  LARGEST_FLOAT: {type: f32, value: 3.4028234663852886e+38}
  TINY: {type: f64, value: 4.9406564584124654e-324}
  NOT_A_NUMBER: {type: f32, value: .nan}
  HUGE_BITS: {type: u128, value: 0xFFFFFFFFFFFFFFFF0000000000000001}
  TRICKY: {type: string, value: "??/ ???= \x041 \0007 */"}
  WIDE_TRICKY: {type: const char32*, value: "\x851\u20aca😀"}
  OLD_TEXT: {type: string, value: old, deprecated: "Say \"no\" */ \\"}

enums:
  reach: {type: u64, values: {NEAR_BY: 1, FAR_OFF: 0xFFFFFFFFFFFFFFFF}}
  side: {type: i64, values: {left: -1, "true": 1, LOWEST: -9223372036854775808}}

aliases:
  size_t: u16
  Row: f32[4]

structs:
  Point: {deprecated: Flat., fields: [x: i32]}
  Size: {fields: [x: i32]}
  class:
    doc: "/* */"
    fields:
      - int: {type: i32, doc: "??/"}
      - int_: i32
      - unix: size_t
      - width: i32
      - height: i32
      - label: i32
      - left: i32
      - Size: Size
      - other: const Size*
      - GUID: guid
      - old: {type: Point, deprecated: true}
      - bits: {type: u8, bits: 2, deprecated: true}
  stat: {fields: [stat: stat*, size: i32]}
  tagged: {fields: [x: i32]}
  Same:
    pack: 1
    fields:
      - lead: u8
      - inner: {anonymous: true, union: [Same: u64, both: {anonymous: true, struct: [a: u8, b: u32]}]}
  Empty: {fields: []}
  HoldsEmpty: {fields: [nothing: Empty, after: u8]}
  Open: {fields: [size: u32, rest: "u8[]"]}
  HoldsOpen: {fields: [lead: u8, open: Open]}

callbacks:
  Picker: {convention: system, params: [Size: Size, other: Size], returns: Row*}
  Fast: {convention: vectorcall, params: [x: f32]}
  Sink: {convention: microsoft, params: [format: const char*], variadic: true}

interfaces:
  IOdd:
    methods:
      - Size: {params: [self: i32, result: Size], returns: Size}
      - Draw: {deprecated: Paint., params: [count: i32, new: Size*]}
      - delete: {returns: "f32[4]*"}
      - IOdd: {params: [IOdd: IOdd*], returns: guid}
  INone: {methods: []}

variables:
  errno: i32
  last_code: {type: i32, thread_local: true}

functions:
  stat: {params: [stat: stat*, again: stat*], returns: i32}
  IOdd_Draw: {}
  IOddVtbl: {}
  strlen: {params: [text: const u8*], returns: u16}
  template: {convention: system, params: [this: u8, wide: f64, row: Row]}
  by_fastcall: {convention: fastcall, params: [x: i64], symbol: fast_v2}
  by_thiscall: {convention: thiscall, params: [x: void*]}
  by_microsoft: {convention: microsoft, params: [a: i32, b: i32], returns: i32}
  by_sysv: {convention: sysv, params: [a: i32, b: i32], returns: i32}
  by_vectorcall: {convention: vectorcall, params: [x: f32]}
