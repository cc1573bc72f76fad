format: 1
api: depot
library: depot
safe: inferred
handles:
  Job: {type: void*, invalid: 0, free: job_free}
  Shelf: {type: void*, invalid: 0, free: shelf_free}
  Bin: {type: u64, invalid: 0, parent: Shelf, free: bin_free}
structs:
  Visit: {fields: [bin: Bin]}
  Code: {fields: [size: u32, words: {type: const u32*, byte_length: size}]}
  Mask:
    fields:
      - bits: u32
      - words: {type: const u32*, optional: true, computed_length: (bits + 31) / 32}
  Order: {fields: [kind: {type: u32, default: 1}, next: {type: void*, chain: true}]}
  Note:
    extends: [Order]
    fields: [kind: {type: u32, default: 2}, next: {type: void*, chain: true}]
  Extras:
    extends: [Order, Note]
    fields:
      - kind: {type: u32, default: 3}
      - next: {type: void*, chain: true}
      - count: u32
      - prices: {type: const u32*, length: count}
  Window: {fields: [size: u64]}
functions:
  count_ones: {params: [mask: {type: const Mask*, dir: in}], returns: u32}
  total: {params: [order: {type: const Order*, dir: in}], returns: u32}
  list_codes:
    params:
      - order: {type: Order*, dir: inout, optional: true}
      - count: {type: u32*, dir: inout}
      - codes: {type: i16*, dir: out, length: count, ask_twice: true}
  stamp: {params: [room: {type: void*, dir: out, unsized: true}]}
  map: {params: [size: u64, start: {type: void**, dir: out, mapped: size}]}
  map_window:
    params:
      - window: {type: const Window*, dir: in}
      - start: {type: void**, dir: out, mapped: window.size}
  mapped_byte: {params: [at: u32], returns: u8}
  job_new: {returns: Job}
  job_free: {params: [job: Job]}
  job_finish: {params: [job: Job]}
  double_all:
    params:
      - job: {type: Job, optional: true}
      - count: u32
      - numbers: {type: const u32*, length: count, retained_by: job}
      - doubled: {type: u32*, dir: out, length: count, retained_by: job}
  shelf_new: {returns: Shelf}
  shelf_free: {params: [shelf: Shelf]}
  shelf_map:
    params: [shelf: Shelf, start: {type: void**, dir: out, mapped: 16, mapped_from: shelf}]
  bin_new: {params: [shelf: Shelf], returns: Bin}
  bin_free: {params: [shelf: Shelf, bin: Bin]}
  bin_map:
    params:
      - shelf: Shelf
      - bin: Bin
      - start: {type: void**, dir: out, mapped: 16, mapped_from: bin}
  bin_unmap: {params: [shelf: Shelf, bin: {type: Bin, unmaps: true}]}
  bin_leave: {params: [visit: {type: const Visit*, dir: in, unmaps: true}]}
  bins_new:
    params:
      - count: u32
      - sizes: {type: const u32*, length: count}
      - bins: {type: Bin*, dir: out, computed_length: count, as_result: true}
    returns: i32
    error: DepotError
  sum_rows:
    params:
      - count: u32
      - windows: {type: const Window*, length: count}
      - rows: {type: const u32* const*, length: count, inner_length: windows.size}
    returns: u32
  sum_pairs:
    params: [count: u32, rows: {type: const u32* const*, length: count, inner_length: 2}]
    returns: u32
  last_word: {params: [code: {type: const Code*, dir: in}], returns: u32}
errors:
  DepotError: {fails: nonzero}
