# An array function for each thing that docs/arrays.md promises.
format: 1
api: arrays
structs:
  Options: {fields: [level: i32, scale: f64]}
functions:
  release: {params: [block: void*]}
  release_at: {params: [block: u16**]}
  tuned: {extensions: [SSE2], params: [level: i32], returns: f32}
  matmul:
    params:
      - A: {type: const f64*, shape: [M, K]}
      - B: {type: const f64*, shape: [K, N]}
      - C: {type: f64*, dir: out, shape: [M, N]}
      - M: i64
      - N: i64
      - K: i64
  fixed:
    params:
      - A: {type: const f32*, shape: [4, 3]}
      - B: {type: const f32*, shape: [3, 5], strides: [1, 3]}
      - C: {type: f32*, dir: inout, shape: [4, 5]}
      - alpha: f32
  padded:
    params:
      - rows: u8
      - columns: u8
      - step: i32
      - source: {type: const i16*, shape: [rows, columns], strides: [step, 1], offset: 3}
      - into: {type: i16*, dir: out, shape: [columns, rows], strides: [1, step], offset: 2}
  backwards: {params: [values: {type: i32*, shape: [4], strides: [-1], offset: 3}]}
  sized:
    params:
      - n: i32
      - step: i32
      - values: {type: const f32*, size: (n - 1) * step + 1}
      - halves: {type: u16*, dir: out, element: f16, size: n * (step / 2)}
  dot:
    params:
      - a: {type: const f32*, size: n}
      - b: {type: const f32*, shape: [n]}
      - mask: {type: const bool*, length: n}
      - n: {type: const usize*, shape: []}
      - options: Options
    returns: f64
  numbers:
    params:
      - start: {type: const i32*, shape: []}
      - total: {type: i64*, dir: inout, shape: []}
      - least: {type: f32*, dir: out, shape: []}
      - most: {type: f32*, dir: out, shape: []}
    returns: i32
  range:
    params:
      - limit: i32
      - output: {type: i32**, dir: out, size: count}
      - count: {type: u32*, dir: out}
  split:
    params:
      - first: {type: u8**, dir: out, size: rows * columns, free: release}
      - second: {type: u16**, dir: out, size: rows + 1, free: release_at}
      - third: {type: f64**, dir: out, shape: [columns]}
      - rows: {type: i32*, dir: out}
      - columns: {type: i32*, dir: out}
  table: {params: [n: i32, entries: {type: i64**, dir: out, size: n, borrowed: true}]}
  large: {params: [image: {type: f32*, shape: [512, 512]}]}
  reordered:
    params:
      - into: {type: u32*, dir: out, shape: [n]}
      - source: {type: const u32*, shape: [n]}
      - n: u16
