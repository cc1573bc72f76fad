#![allow(deprecated)]

use api::ArrayError::{Cpu, Length, Memory, Size};
use api::*;

fn resident_pages() -> usize {
    let pages = std::fs::read_to_string("/proc/self/statm").unwrap();
    pages.split(' ').nth(1).unwrap().parse().unwrap()
}

fn counting(count: usize) -> Vec<f32> {
    (0..count).map(|n| n as f32).collect()
}

fn main() {
    // The test holds these lines against hatlib.
    println!("{:?}", range(3, 20, 4).unwrap());
    let mut c = counting(20);
    gemm(&counting(12), &counting(15), &mut c, 2.0, 0.5).unwrap();
    println!("{c:?}");
    let mut c = counting(8);
    sgemm(2, 3, 4, 1.5, &counting(10), 5, &counting(12), 3, -1.0, &mut c, 4).unwrap();
    println!("{c:?}");

    assert_eq!(range(5, 0, -2).unwrap(), [5, 3, 1]);
    assert!(range(5, 0, 1).unwrap().is_empty());
    let product = matmul(&[1.0, 2.0, 3.0, 4.0], &[1.0, 10.0], 2, 1, 2).unwrap();
    assert_eq!((product.shape(), &product[..]), ([2, 1], &[21.0, 43.0][..]));

    let short = gemm(&counting(12), &counting(14), &mut counting(20), 1.0, 0.0).unwrap_err();
    assert_eq!(short.to_string(), "`B` needs 15 elements, and has 14");
    let long = gemm(&counting(13), &counting(15), &mut counting(20), 1.0, 0.0);
    assert_eq!(long, Err(Length { argument: "A", needed: 12, given: 13 }));
    let negative = sgemm(-1, 1, 1, 1.0, &[0.0], -1, &[0.0], 1, 0.0, &mut [0.0], -1);
    assert_eq!(negative, Err(Size { argument: "M" }));
    // In 64 bits this product would be 0.
    assert_eq!(matmul(&[], &[], 1 << 32, 0, 1 << 32).unwrap_err(), Size { argument: "A" });
    assert_eq!(matmul(&[], &[], 1 << 28, 1 << 28, 0).unwrap_err(), Memory { argument: "C" });

    assert_eq!(dot(&[1.0, 2.0], &[3.0, 4.0]), Ok(11.0));
    assert_eq!(dot(&[1.0], &[3.0, 4.0]), Err(Length { argument: "y", needed: 1, given: 2 }));
    assert_eq!(dot(&counting(256), &counting(256)), Err(Size { argument: "n" }));
    let rows = counting(7);
    assert_eq!(address_of(&rows, 5), Ok(rows.as_ptr() as u64));
    assert_eq!(address_of(&rows, 6), Err(Length { argument: "x", needed: 8, given: 7 }));
    assert_eq!(reversed(&[0, 1, 2, 3, 4, 5]).unwrap(), [0, 5, 0, 3, 0, 1]);
    assert!(reversed(&[0; 5]).is_err());

    let (mut halves, mut calls) = ([0x4000; 2], 7);
    assert_eq!(halve(0, 2, &mut halves, &mut calls), Ok((1, true)));
    assert_eq!((halves, calls), ([0x3c00, 0x4000], 8));
    assert!(matches!(halve(0, 2, &mut [], &mut calls), Err(Length { needed: 1, .. })));
    assert_eq!(halve(4, 0, &mut halves, &mut calls), Err(Size { argument: "Count" }));

    let (first, second) = grids(FILL_ONES).unwrap();
    assert_eq!((first.shape(), first[5], &second[..], live_blocks()), ([2, 3], 1.0, &[1, 1][..], 2));
    drop((first, second));
    assert_eq!(grids(FILL_NULL).unwrap_err(), Memory { argument: "first" });
    assert_eq!(grids(FILL_NEGATIVE).unwrap_err(), Size { argument: "columns" });
    assert_eq!(live_blocks(), 0);
    primes().unwrap()[0] = 4;
    assert_eq!(primes().unwrap(), [2, 3, 5]);

    assert_eq!(needs_old_cpu(), Err(Cpu { extension: "3DNow" }));
    assert_eq!(needs_other_cpu(), Err(Cpu { extension: "NEON" }));

    let before = resident_pages();
    for _ in 0..100_000 {
        assert_eq!(range(0, 256, 1).unwrap()[255], 255);
    }
    assert!(resident_pages() < before + 256);
}
