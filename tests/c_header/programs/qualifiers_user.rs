use api::*;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

fn main() {
    unsafe {
        start();
        while ready.read() == 0 {}
        assert_eq!((clock_ticks.read(), ring[2].read(), (*cursor.read()).read()), (7, 3, 1));
        assert_eq!((*port.as_ptr()).control.read(), control_of((&raw const port).cast_mut()));

        let mut counts = shared::default();
        let address = &raw mut counts as usize;
        let other = std::thread::spawn(move || hit(address as _, 100_000));
        for _ in 0..100_000 {
            (*(address as *const shared)).total.fetch_add(1, SeqCst);
        }
        other.join().unwrap();
        assert_eq!((counts.total.load(SeqCst), counts.hits.load(SeqCst)), (200_000, 100_000));
        assert_eq!((hits.load(SeqCst), bump(&mut AtomicI32::new(4))), (100_000, 5));
        counts.ratios[1].store(0.5, SeqCst);
        assert_eq!(counts.ratios[1].load(SeqCst), 0.5);

        let mut cell = Volatile::new(1);
        poke(&raw mut cell, 8);
        assert_eq!((cell.read(), peek(&cell), echo(1, 2)), (8, 8, 3));
        let mut bytes = window::default();
        fill(3, bytes.as_mut_ptr());
        assert_eq!(bytes.each_ref().map(Volatile::read), [9, 9, 9, 0]);
        assert_eq!(doubled(sample { value: Volatile::new(2), weight: 1.0 }).value.read(), 4);
        let both = word::default();
        both.low_struct.high.store(1, SeqCst);
        assert_eq!(both.all.load(SeqCst), 1 << 32);
    }
    print!("ok");
}
