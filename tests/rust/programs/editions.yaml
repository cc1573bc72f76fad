# Names that edition 2024 reserves, each part of a build script, and the runtime that the
# other inputs of test_editions.py leave out.
format: 1
com: microsoft
library: z
libraries: {z: {pkg_config: zlib, soname: libz.so.1}, m: }
headers: [linking.h]
include_dirs: .
defines: [CEILING=255]
handles:
  Str: {type: char*, free: str_free, from_text: str_new, text_length: str_size}
variables:
  counter: i32
structs:
  Gen: {fields: [gen: i32, low: {type: u8, bits: 3}], rust_derives: [Ord, Hash]}
  Shared: {fields: [level: atomic f32, port: volatile u32]}
  Cell:
    clear: cell_reset
    fields:
      - kind: {type: u8, empty: 0}
      - held:
          anonymous: true
          union: [whole: {type: i64, case: 1}, words: {type: Str, case: 2}]
interfaces:
  IGen:
    iid: 0c2f6e8d-7d3a-4f60-9a41-5b1e0c527b13
    base: IUnknown
    methods: [gen: {returns: hresult}]
functions:
  gen: {params: [gen: i32]}
  map: {params: [address: {type: void**, dir: out}], returns: hresult}
  clamp_byte: {params: [value: i32], returns: i32, inline: true}
  str_new: {params: [units: const char*, count: usize], returns: Str}
  str_size: {params: [text: Str], returns: usize}
  str_free: {params: [text: Str]}
  cell_reset: {params: [cell: Cell*]}
  cell_echo: {params: [cell: {type: const Cell*, dir: in}, echo: {type: Cell*, dir: out}]}
