use engines::*;

fn main() {
    unsafe {
        for (multiplies, applied, folded) in [(0, 13, 9), (1, 30, 24)] {
            let (engine, other) = (engine_open(multiplies), engine_open(1 - multiplies));
            let (table, others) = (EngineTable::load(engine), EngineTable::load(other));
            assert_eq!(table.engine_apply(engine, 3), applied);
            assert_eq!(others.engine_apply(other, 3), 43 - applied);
            assert_eq!(table.lane_fold(table.engine_lane(engine), &[2, 3, 4]), folded);
            assert_eq!(table.engine_extra.is_some(), multiplies == 1);
            table.engine_close(engine);
            others.engine_close(other);
        }
        assert_eq!(MeterTable::load(Meter(1)).meter_read(Meter(1)), 201);
        println!("ok");
        let adder = engine_open(0);
        EngineTable::load(adder).engine_extra(adder);
    }
}
