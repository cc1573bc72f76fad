//! Compresses its argument with zlib, and gets it back.

use libz::{compress2, compressBound, crc32, uncompress, Z_BEST_COMPRESSION, Z_OK};

fn main() {
    let text = std::env::args().nth(1).expect("usage: round_trip TEXT");

    let room = compressBound(text.len() as _);
    let mut packed = vec![0; room as usize];
    let (status, size) = compress2(&mut packed, text.as_bytes(), Z_BEST_COMPRESSION);
    assert_eq!(status, Z_OK);
    packed.truncate(size as usize);

    let mut unpacked = vec![0; text.len()];
    let (status, _) = uncompress(&mut unpacked, &packed);
    assert_eq!(status, Z_OK);

    println!("{size} bytes, CRC {:08x}", crc32(0, &unpacked));
    println!("{}", String::from_utf8_lossy(&unpacked));
}
