use probe::{raw, Flags, Load, Lone, Point};

extern "C" fn shift(point: Point, step: Lone, load: Load) -> Point {
    Point { x: point.x + step.only, y: point.y + (load.weight * load.count as f64) as f32 }
}

#[no_mangle]
extern "C" fn run() {
    let mut flags = Flags::default();
    flags.set_low(5);
    flags.set_wide(-65000);
    flags.set_large(-(1 << 38));
    unsafe {
        raw::bump(&mut flags);
        let point = raw::swap(Point { x: 1.5, y: 2.5 });
        println!("{} {} {} {}", flags.low(), flags.wide(), flags.flag(), flags.large());
        println!("{} {} {}", point.x, point.y, raw::relay(Some(shift)));
        println!("{} {}", raw::total(2.5, 0), raw::total(2.0, 2, 1, 0.5, -4, 0.25));
    }
}
