# The rest of kernels.c.
format: 1
include: kernels.yaml
api: api
library: kernels
enums:
  Fill: {values: {FILL_NULL: 0, FILL_ONES: 1, FILL_NEGATIVE: 2}}
aliases:
  Real: f32
functions:
  dot:
    params:
      - n: u8
      - x: {type: const Real*, size: n}
      - y: {type: Real*, dir: in, length: n}
    returns: f64
  address_of:
    params:
      - x: {type: const f32*, shape: [2, 2], strides: [ld, 1]}
      - ld: usize
    returns: u64
  reversed:
    params:
      - x: {type: const i16*, shape: [3], strides: [-2], offset: 5}
      - y: {type: i16*, dir: out, shape: [3], strides: [2], offset: 1}
  halve:
    params:
      - in: {type: i32*, dir: in}
      - lambda: i32
      - Count: {type: u16*, element: f16, size: (in - 1) / lambda + 1}
      - calls: {type: i64*, dir: inout}
      - result: {type: bool*, dir: out}
    returns: i32
  grids:
    params:
      - fill: Fill
      - first: {type: f32**, dir: out, size: rows * columns, free: release}
      - second: {type: u8**, dir: out, shape: [rows], free: release}
      - rows: {type: i32*, dir: out}
      - columns: {type: i32*, dir: out}
  primes:
    deprecated: It has only three.
    params:
      - table: {type: const i32**, dir: out, shape: [3], borrowed: true}
  release: {params: [block: void*]}
  live_blocks: {returns: i32, safe: true}
  scribble:
    params:
      - anywhere: void*
      - x: {type: f32*, size: 1}
  needs_old_cpu: {symbol: crash, extensions: [SSE2, 3DNow], safe: inferred}
  needs_other_cpu: {symbol: crash, extensions: [NEON], safe: inferred}
  two_pass:
    symbol: crash
    params:
      - x: {type: f32*, dir: inout, size: n}
      - n: {type: i32*, dir: out}
