# Records and calls that Rust has no direct way to say.
format: 1
api: hard
library: libhard.so.1
constants:
  IGNORE: {type: Handler, value: 1}
  NO_HANDLER: {type: Handler, value: 0}
  LARGEST: {type: f32, value: 3.4028234663852886e+38}
  DMA: {type: Dma, value: [1, 2]}
callbacks:
  Handler: {params: [signal: i32]}
  Halver: {params: [x: longdouble]}
structs:
  Nine:
    packed: true
    fields: [kind: {type: u64, bits: 5}, serial: {type: u64, bits: 62}]
  Two:
    pack: 2
    fields: [lead: u8, span: {type: u32, bits: 29}, trail: u8]
  Dma: {packed: true, align: 8, fields: [op: u8, address: u32]}
  Lane: {fields: [word: {type: u32, align: 16}]}
  Holder: {pack: 1, fields: [mark: u8, inner: Lane, tail: u32]}
  Looser: {pack: 4, fields: [mark: u8, inner: "Lane[2]", tail: u16]}
  Mixed: {fields: [real: f64, low: {type: i32, bits: 5}, letter: {type: char, bits: 4}]}
  Spaced: {fields: [a: f32, b: {type: f32, align: 8}]}
  Straddle: {fields: [a: f32, b: {type: u64, bits: 60}]}
  Trailing: {packed: true, fields: [a: u64, b: i32, z: "void*[0]"]}
  Empty: {fields: []}
  Precise: {fields: [x: longdouble]}
  Hooks: {fields: [halve: Halver, after: u8]}
unions:
  Either: {fields: [real: f32, low: {type: u32, bits: 3}]}
interfaces:
  IGap:
    methods:
      - Halve: {params: [x: longdouble]}
      - After: {returns: i32}
variables:
  last_code: {type: i32, thread_local: true}
functions:
  bump_nine: {params: [v: Nine], returns: Nine}
  bump_two: {params: [v: Two], returns: Two}
  bump_dma: {params: [v: Dma], returns: Dma}
  bump_holder: {params: [v: Holder], returns: Holder}
  bump_looser: {params: [v: Looser], returns: Looser}
  bump_mixed: {params: [v: Mixed], returns: Mixed}
  bump_either: {params: [v: Either], returns: Either}
  negate: {params: [x: i128], returns: i128}
  twice: {params: [z: complex_f64], returns: complex_f64}
  first_of: {params: [values: "i32[4]"], returns: i32}
  ms_subtract: {convention: microsoft, params: [a: i32, b: f64], returns: f64}
  divide: {params: [a: i32, b: i32, rest: {type: i32*, dir: out}], returns: i32}
  get_gap: {params: [gap: {type: IGap**, dir: out}]}
  is_null: {params: [gap: {type: IGap*, optional: true}], returns: bool}
  take_spaced: {params: [v: Spaced]}
  take_straddle: {params: [v: Straddle]}
  take_trailing: {params: [v: Trailing]}
  take_empty: {convention: microsoft, params: [v: Empty]}
  take_precise: {params: [v: Precise]}
  take_vector: {params: [v: "vector<f32, 4>"]}
  halve: {params: [x: longdouble], returns: longdouble}
