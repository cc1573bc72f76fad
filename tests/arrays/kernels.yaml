# The library of kernels.c. hatlib can call each of these.
format: 1
api: kernels
version: "1.0"
doc: Range and GEMM.
library: kernels
functions:
  range:
    doc: The numbers from `start` up to `limit`.
    params:
      - start: {type: const i32*, shape: []}
      - limit: {type: const i32*, shape: []}
      - delta: {type: const i32*, shape: []}
      - output: {type: i32**, dir: out, size: count}
      - count: {type: u32*, dir: out}
  gemm:
    doc: C = alpha * A * B + beta * C
    extensions: [SSE2]
    params:
      - A: {type: const f32*, shape: [4, 3]}
      - B: {type: const f32*, shape: [3, 5], strides: [1, 3]}
      - C: {type: f32*, dir: inout, shape: [4, 5]}
      - alpha: f32
      - beta: f32
  sgemm:
    params:
      - M: i32
      - N: i32
      - K: i32
      - alpha: f32
      - A: {type: const f32*, size: M * lda}
      - lda: i32
      - B: {type: const f32*, size: K * ldb}
      - ldb: i32
      - beta: f32
      - C: {type: f32*, size: M * ldc}
      - ldc: i32
  matmul:
    params:
      - A: {type: const f64*, shape: [M, K]}
      - B: {type: const f64*, shape: [K, N]}
      - C: {type: f64*, dir: out, shape: [M, N]}
      - M: i64
      - N: i64
      - K: i64
