format: 1
api: linking
version: 1.2-rc.1
license: MIT OR Zlib
doc: Tries each way to link.
library: linking
headers: [linking.h]
defines: [CEILING=255]
variables:
  counter: i32
functions:
  version: {returns: i32, symbol: version_v2}
  sum_all: {params: [count: i32], variadic: true, returns: i32}
  clamp_byte: {params: [value: i32], returns: i32, inline: true}
  stop: {params: [sum_all: i32], noreturn: true, symbol: exit}
  absent: {params: [value: i32]}
  absent_too: {params: [value: i32], variadic: true}
