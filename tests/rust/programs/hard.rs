use api::*;

fn main() {
    unsafe {
        let mut nine = Nine::default();
        nine.set_kind(3);
        nine.set_serial(5);
        nine = bump_nine(nine);
        assert_eq!((nine.kind(), nine.serial()), (4, (1 << 62) - 1));
        let mut two = Two { trail: 8, ..Default::default() };
        two.set_span(0x0fff_ffff);
        two = bump_two(two);
        assert_eq!((two.lead, two.span(), two.trail), (0, 0x1000_0000, 9));
        assert_eq!(bump_dma(DMA).address.get(), 3);
        let holder = bump_holder(Holder::default());
        assert_eq!((holder.inner.get().word, { holder.tail }), (1, 2));
        let looser = bump_looser(Looser::default());
        assert_eq!((looser.inner.get()[1].word, looser.tail), (1, 2));
        let mixed = bump_mixed(Mixed { real: 1.5, ..Default::default() });
        assert_eq!((mixed.real, mixed.low(), mixed.letter()), (2.5, -1, -2));
        let mut either = Either::default();
        either.set_low(6);
        assert_eq!(bump_either(either).low(), 7);
        assert_eq!(negate(1 << 100), -(1 << 100));
        assert_eq!(twice(Complex { re: 1.0, im: 2.0 }), Complex { re: 2.0, im: 4.0 });
        assert_eq!(first_of(&mut [4, 3, 2, 1]), 4);
        assert_eq!((ms_subtract(3, 0.5), divide(7, 2)), (2.5, (3, 1)));
        let gap = get_gap().unwrap();
        assert_eq!(gap.After(), 77);
        assert!(is_null(None) && !is_null(Some(&gap)));
    }
    assert_eq!((IGNORE().unwrap() as usize, NO_HANDLER.is_none(), LARGEST), (1, true, f32::MAX));
    println!("agreed");
}
