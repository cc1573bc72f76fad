# Names that edition 2024 reserves, and each part of a build script.
format: 1
library: z
libraries: {z: {pkg_config: zlib, soname: libz.so.1}, m: }
headers: [linking.h]
include_dirs: .
defines: [CEILING=255]
variables:
  counter: i32
structs:
  Gen: {fields: [gen: i32]}
functions:
  gen: {params: [gen: i32]}
  clamp_byte: {params: [value: i32], returns: i32, inline: true}
