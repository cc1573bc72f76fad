#![deny(unsafe_code)]
use api::*;
use std::panic::{catch_unwind, AssertUnwindSafe};

fn children_and_borrows() {
    let forest: Owned<Forest> = Forest::new(10).unwrap();
    assert!(Forest::new(-1).is_none());
    assert_eq!(forest.soil(), 10);
    assert_eq!(forest.centre().unwrap().y, 4.5);
    assert_eq!(forest.grow(-1).unwrap_err().raw_os_error(), Some(22));

    // A copy depends on the forest, and not on the tree that it was made from.
    let mut tree: Child<'_, Tree> = forest.grow(7).unwrap();
    for _ in 0..3 {
        tree = tree.copy().unwrap();
    }
    let home: Borrowed<'_, Forest> = tree.forest().unwrap();
    assert_eq!((home.soil(), *home), (10, *forest));
    drop(home);

    let elder = forest.elder().unwrap();
    assert_eq!(forest.total(&[&tree, &elder], None), 106);
    assert_eq!(forest.total(&[], Some(&tree)), 7000);
    assert_eq!(forest.visit(|visited| visited.height()), 109);

    let before = live_objects();
    let (twin, kept) = (tree.clone(), elder.to_owned());
    assert_eq!((*twin, live_objects()), (*tree, before));
    drop(tree);
    assert_eq!((twin.height(), kept.height()), (7, 99));
    drop((twin, kept, elder));
    assert_eq!(forest.close(), 10);
}

fn ownership_passes() {
    let forest = Forest::new(1).unwrap();
    let before = live_objects();
    forest.sow(Seed::new(3).unwrap());
    forest.try_sow(Seed::new(4).unwrap()).unwrap();
    assert_eq!(live_objects(), before + 2);
    // The call leaves this seed to its owner, which closes it.
    assert!(forest.try_sow(Seed::new(0).unwrap()).is_err());
    assert_eq!(live_objects(), before + 2);
}

fn a_handle_that_comes_back() {
    let forest = Forest::new(8).unwrap();
    assert_eq!(forest.part(0).unwrap().close(), 0);
    assert_eq!(forest.part(2).unwrap().close(), 2);
    assert_eq!(forest.part(0).unwrap().soil(), 8);
    assert_eq!(forest.soil(), 8);
}

fn upcasts() {
    let (old, young) = (Oak::new(200).unwrap(), Oak::new(3).unwrap());
    assert_eq!((old.acorns(), old.age()), (400, 200));
    assert_eq!((old.is_older(&young), young.is_older(&old)), (1, 0));
}

fn threads() {
    let seed = Seed::new(5).unwrap();
    assert_eq!(std::thread::spawn(move || seed.weight()).join().unwrap(), 5);
    let ledger = Ledger::new().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| ledger.add(2));
        }
    });
    assert_eq!(ledger.add(0), 8);
    // A handle that is no object goes wherever its number may.
    let taken = ticket_take();
    std::thread::scope(|scope| drop(scope.spawn(|| taken.0)));
    std::thread::spawn(move || drop(taken)).join().unwrap();
    assert_eq!(gate::open().unwrap().number(), 5);
}

fn an_invalid_owner_stops() {
    let nothing = forest_new(-1);
    assert!(nothing.is_invalid());
    assert!(catch_unwind(AssertUnwindSafe(|| nothing.soil())).is_err());
}

#[allow(unsafe_code)]
fn functions_take_bare_handles() {
    let forest = forest_new(6);
    unsafe {
        assert_eq!(forest_soil(*forest), 6);
        forest_sow(*forest, seed_new(1));
        forest_sow(*forest, seed_new(1).into_raw());
        let ledger = ledger_new();
        SPARE_RETIRE(spare_seed(), *ledger);
        CHART_RETIRE(forest_chart(*forest).into_raw(), *ledger, 1);
        assert_eq!(forest_close(forest_part(*forest, 0)), 0);
        assert_eq!(Borrowed::from_raw(Forest(forest.0)).soil(), 6);
        assert_eq!(forest_close(forest), 6);
    }
}

fn main() {
    for case in [
        children_and_borrows,
        ownership_passes,
        a_handle_that_comes_back,
        upcasts,
        threads,
        an_invalid_owner_stops,
        functions_take_bare_handles,
    ] {
        case();
        assert_eq!(live_objects(), 0);
    }
    println!("ok");
}
