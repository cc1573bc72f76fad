# What zlib.h says only in its comments.
format: 1
# Python has a zlib of its own.
api: libz
library: z

group:
  Status: [Z_OK, Z_STREAM_END, Z_NEED_DICT, Z_ERRNO, Z_*_ERROR]
  Flush: [Z_*_FLUSH, Z_FINISH, Z_BLOCK, Z_TREES]
  Strategy: [Z_DEFAULT_STRATEGY, Z_FILTERED, Z_HUFFMAN_ONLY, Z_RLE, Z_FIXED]

# `safe` is given one function at a time, as it does not hold for all: `zError` reads past its
# table for a number that is no status.
edit:
  zlibVersion: {string: true, safe: true}
  "*flate.flush": {type: Flush}
  "*flate*.strategy": {type: Strategy}
  "*flate": {returns: Status}
  "*flateEnd": {returns: Status}
  "*flateInit*_": {returns: Status}
  "*flateInit*_.version": {string: true}

  compress: {returns: Status, safe: inferred}
  compress2: {returns: Status, safe: inferred}
  uncompress*: {returns: Status, safe: inferred}
  "*compress*.dest": {length: destLen, dir: out}
  "*compress*.destLen": {dir: inout}
  "*compress*.source": {length: sourceLen}

  adler32*.buf: {length: len}
  crc32*.buf: {length: len}

  zlibCompileFlags: {safe: true}
  compressBound: {safe: true}
  adler32: {safe: inferred}
  adler32_z: {safe: inferred}
  crc32: {safe: inferred}
  crc32_z: {safe: inferred}

  gzopen.*: {string: true}
  gzread.buf: {byte_length: len, dir: out}
  gzwrite.buf: {byte_length: len}
