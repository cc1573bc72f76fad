//! Generates bindings for the machine's own zlib.h, each time that it changes.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

fn main() {
    let header = env::var("ZLIB_HEADER").unwrap_or("/usr/include/zlib.h".into());
    println!("cargo:rerun-if-env-changed=ZLIB_HEADER");
    println!("cargo:rerun-if-changed={header}");

    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let status = Command::new("bindsmith")
        .args(["generate", &header, "--lang", "rust", "--library", "z"])
        .args(["--target", &env::var("TARGET").unwrap(), "--out"])
        .arg(&out)
        .status()
        .expect("bindsmith is not on PATH");
    assert!(status.success(), "bindsmith failed");

    // The generated crate's root becomes a module, where its `no_std` means nothing.
    let root = out.join("rust/src/lib.rs");
    let module = format!("#[allow(unused_attributes)] #[path = {root:?}] mod bindings;");
    fs::write(out.join("bindings.rs"), module).unwrap();
}
