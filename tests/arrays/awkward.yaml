# Functions of kernels.c, under names that generated code would like for itself.
format: 1
library: kernels
structs:
  Array: {fields: [x: i32]}
  ArrayError: {fields: [x: i32]}
modules:
  Memory:
    functions:
      free: {symbol: release, params: [block: const void*]}
      live_blocks: i32
  Math:
    enums:
      Count: {values: {CPU: 0, block: 1, None: 2}}
    functions:
      Ok:
        symbol: grids
        extensions: [sse2]
        params:
          - raw: Count
          - self: {type: f32**, dir: out, size: CPU * _0, free: free}
          - None: {type: u8**, dir: out, shape: [CPU], free: free}
          - CPU: {type: i32*, dir: out}
          - _0: {type: i32*, dir: out}
      int:
        symbol: dot
        params:
          - _r: u8
          - float: {type: const f32*, size: _r}
          - type: {type: const f32*, shape: [_r]}
        returns: f64
      a_function_whose_name_and_sizes_are_too_long_for_one_line_of_generated_code:
        symbol: crash
        params:
          - the_number_of_rows_in_all: {type: const ulong*, dir: in}
          - flag: {type: const bool*, shape: []}
          - extra: {type: void*, optional: true}
          - longs:
              type: long*
              shape: [the_number_of_rows_in_all, (the_number_of_rows_in_all + 1) * (the_number_of_rows_in_all + 2) / 2]
          - half: {type: u16*, dir: out, shape: [], element: bf16}
          - one: {type: f64**, dir: out, shape: []}
        returns: Array
