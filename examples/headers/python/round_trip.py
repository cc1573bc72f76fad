"""Compresses its argument with zlib, and gets it back."""

import sys

import libz

text = sys.argv[1].encode()

packed = bytearray(libz.compressBound(len(text)))
status, size = libz.compress2(packed, text, libz.Z_BEST_COMPRESSION)
assert status == libz.Z_OK, status

unpacked = bytearray(len(text))
status, _ = libz.uncompress(unpacked, packed[:size])
assert status == libz.Z_OK, status

print(f"{size} bytes, CRC {libz.crc32(0, unpacked):08x}")
print(unpacked.decode())
