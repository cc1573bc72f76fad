"""A zstd stream that is no zstd fails by name, from the library's own header."""

from pathlib import Path

import pytest

from tests import toolchains
from tests.rust.crates import Crate

pytestmark = pytest.mark.slow

OVERLAY = """
format: 1
errors:
  ZstdError:
    type: ZSTD_ErrorCode
    fails: ZSTD_isError
    code: ZSTD_getErrorCode
    message: ZSTD_getErrorName
edit:
  ZSTD_*Stream: {where: {returns: usize}, error: ZstdError}
  ZSTD_createDCtx: {free: ZSTD_freeDCtx}
"""
RUST = """
use api::*;

fn main() {
    let (data, mut room) = (b"this is no zstd frame", [0_u8; 64]);
    let mut input = ZSTD_inBuffer { src: data.as_ptr().cast(), size: data.len(), pos: 0 };
    let mut output = ZSTD_outBuffer { dst: room.as_mut_ptr().cast(), size: 64, pos: 0 };
    unsafe {
        let stream = ZSTD_createDCtx();
        assert!(ZSTD_initDStream(*stream).unwrap() > 0);
        let error = ZSTD_decompressStream(*stream, &mut output, &mut input).unwrap_err();
        assert_eq!(error.code(), ZSTD_error_prefix_unknown);
        print!("{error}");
    }
}
"""
EXPECTED = "ZSTD_error_prefix_unknown (10): Unknown frame descriptor"


@pytest.fixture
def source(tmp_path):
    toolchains.apt("libzstd-dev")
    (tmp_path / "overlay.yaml").write_text(OVERLAY)
    headers = [Path("/usr/include", name) for name in ("zstd.h", "zstd_errors.h")]
    (tmp_path / "both.h").write_text("".join(map(Path.read_text, headers)))
    return tmp_path / "both.h", {
        "overlay": tmp_path / "overlay.yaml",
        "library": "zstd",
    }


def test_in_rust(tmp_path, source):
    assert Crate(tmp_path, source[0], **source[1]).run(RUST) == EXPECTED


def test_in_python(workshop, source):
    zstd = workshop.load(
        source[0], "zstd", "libzstd.so.1", overlay=source[1]["overlay"]
    )
    data = b"this is no zstd frame"
    given = zstd.ZSTD_inBuffer(src=data, size=len(data))
    room = zstd.ZSTD_outBuffer(dst=bytearray(64), size=64)
    with zstd.ZSTD_createDCtx() as stream, pytest.raises(zstd.ZstdError) as caught:
        zstd.ZSTD_decompressStream(stream, room, given)
    assert caught.value.name == "ZSTD_error_prefix_unknown"
    assert str(caught.value) == f"ZSTD_decompressStream failed with {EXPECTED}"
