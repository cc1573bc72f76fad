include!(concat!(env!("OUT_DIR"), "/bindings.rs"));

// The bindings name their own items from the crate's root.
pub use bindings::*;
