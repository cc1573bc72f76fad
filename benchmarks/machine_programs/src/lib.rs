//! The checksum that every decoder computes, and the timing of decoders in turn.

use std::time::{Duration, Instant};

/// A number for an instruction, from the letters and digits of its name in any case.
pub const fn number_of(name: &str) -> u64 {
    let (mut hash, mut at) = (0_u64, 0);
    while at < name.len() {
        hash = (hash * 131 + name.as_bytes()[at].to_ascii_lowercase() as u64) % 0x7fff_ffff;
        at += 1;
    }
    hash
}

/// An operand's share of the checksum.
pub trait Digest {
    fn digest(self) -> u64;
}

macro_rules! digest_integers {
    ($($integer:ty),*) => {$(
        impl Digest for $integer {
            #[inline(always)]
            fn digest(self) -> u64 {
                self as u64
            }
        }
    )*};
}
digest_integers!(u8, u32, i32, u64, i64);

/// Mixes an instruction and its operands into `sum`. Each use is different code, as the arms
/// of an interpreter are.
#[macro_export]
macro_rules! mix {
    ($sum:expr, $name:ident $(, $operand:expr)*) => {
        ($sum.rotate_left(5) ^ const { $crate::number_of(stringify!($name)) })
            $(.wrapping_add($operand))*
    };
}

/// Prints each decoder's quickest pass, in seconds. All must give the same checksum.
pub fn race(decoders: &[&dyn Fn() -> u64]) {
    let expected = decoders[0]();
    let mut quickest = vec![Duration::MAX; decoders.len()];
    for _ in 0..200 {
        for (decoder, best) in decoders.iter().zip(&mut quickest) {
            let start = Instant::now();
            let checksum = decoder();
            *best = start.elapsed().min(*best);
            assert_eq!(checksum, expected);
        }
    }
    for best in quickest {
        println!("{}", best.as_secs_f64());
    }
}
