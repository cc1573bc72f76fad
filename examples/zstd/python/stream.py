"""Compresses standard input to standard output, or with `-d` decompresses it."""

import sys

import zstd

CHUNK = 16 * 1024
read, write = sys.stdin.buffer.read, sys.stdout.buffer.write


def compress() -> None:
    room = bytearray(CHUNK)
    with zstd.Compressor.createCCtx() as context:
        while chunk := read(CHUNK):
            source = zstd.ZSTD_inBuffer(src=chunk)
            while source.pos < source.size:
                output = zstd.ZSTD_outBuffer(dst=room)
                context.compressStream2(output, source, zstd.ZSTD_e_continue)
                write(output.dst_done)
        source, pending = zstd.ZSTD_inBuffer(), 1
        while pending:
            output = zstd.ZSTD_outBuffer(dst=room)
            pending = context.compressStream2(output, source, zstd.ZSTD_e_end)
            write(output.dst_done)


def decompress() -> None:
    room, pending = bytearray(CHUNK), 0
    with zstd.Decompressor.createDCtx() as context:
        while chunk := read(CHUNK):
            source = zstd.ZSTD_inBuffer(src=chunk)
            # zstd takes a frame's last byte only once it has given all of the frame.
            while source.pos < source.size:
                output = zstd.ZSTD_outBuffer(dst=room)
                pending = context.decompressStream(output, source)
                write(output.dst_done)
    if pending:
        sys.exit("the input ends within a frame")


try:
    decompress() if "-d" in sys.argv else compress()
except zstd.ZstdError as error:
    sys.exit(str(error))
