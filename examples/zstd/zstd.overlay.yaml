# Streaming compression, for zstd.h and zstd_errors.h.
format: 1
library: zstd

errors:
  ZstdError:
    type: ZSTD_ErrorCode
    fails: ZSTD_isError
    code: ZSTD_getErrorCode
    message: ZSTD_getErrorName

handles:
  Compressor:
    type: ZSTD_CCtx*
    free: ZSTD_freeCCtx
    methods: [ZSTD_createCCtx, ZSTD_compressStream2]
  Decompressor:
    type: ZSTD_DCtx*
    free: ZSTD_freeDCtx
    methods: [ZSTD_createDCtx, ZSTD_decompressStream]

edit:
  ZSTD_inBuffer_s.src: {type: const u8*, length: size, cursor: pos}
  ZSTD_outBuffer_s.dst: {type: u8*, length: size, cursor: pos}

  ZSTD_create?Ctx: {safe: inferred}
  ZSTD_compressStream2: {error: ZstdError, safe: inferred}
  ZSTD_decompressStream: {error: ZstdError, safe: inferred}
  ZSTD_compressStream2.*put: {dir: inout}
  ZSTD_decompressStream.*put: {dir: inout}
