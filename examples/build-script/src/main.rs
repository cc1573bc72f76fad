//! Prints the CRC-32 of its argument.

fn main() {
    #[cfg(feature = "dynamic")]
    {
        if let Err(error) = zlib_sys::runtime::LIBRARY.load() {
            return eprintln!("zlib is not installed: {error}");
        }
        // zlib has had this function since 1.2.9.
        let is_recent = zlib_sys::raw::optional::crc32_z().is_some();
        println!("loaded at run time, with crc32_z: {is_recent}");
    }
    let text = std::env::args().nth(1).unwrap_or_default();
    let sum = unsafe { zlib_sys::raw::crc32(0, text.as_ptr(), text.len() as _) };
    println!("{sum:08x}");
}
