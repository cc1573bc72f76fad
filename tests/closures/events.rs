#![forbid(unsafe_code)]

use api::*;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::sync::Arc;

fn panic_of<R>(run: impl FnOnce() -> R) -> String {
    let thrown = catch_unwind(AssertUnwindSafe(run)).err().expect("no panic");
    let literal = thrown.downcast_ref::<&str>().map(|text| text.to_string());
    literal.unwrap_or_else(|| *thrown.downcast().unwrap())
}

/// A closure that adds to a counter, and holds a reference to it for as long as it lives.
fn adder(counter: &Arc<AtomicI32>) -> impl FnMut(i32) -> i32 + Send + 'static {
    let counter = counter.clone();
    move |n| counter.fetch_add(n, SeqCst) + n
}

fn borrowing() {
    let mut seen = Vec::new();
    assert_eq!(count_to(3, |n| { seen.push(n); n * 10 }), 60);
    assert_eq!(seen, [1, 2, 3]);
    assert_eq!((maybe(None), maybe(Some(&mut |n| n + 1))), (-100, 2));
    assert_eq!(both(|n| n + 1, |n| n * 7), 14);
    assert_eq!(count_to(2, |n| count_to(n, |m| m)), 4);
}

fn conversions() {
    let result = mix(|name, wide, data, point, words, numbers| {
        assert_eq!((name, wide.unwrap().to_string().as_str()), (c"naïve", "wïde"));
        assert_eq!((data, point.x, point.y, numbers), (&b"a\0b"[..], 3, 4, &[10, 20][..]));
        let words: Vec<_> = words.iter().map(Option::as_deref).collect();
        assert_eq!(words, [Some(c"one"), None, Some(c"three")]);
        (0.25, 1 << 40)
    });
    assert_eq!(result, 0.25 + (1_i64 << 40) as f64);
    let sum = fill(|buffer, point| {
        assert_eq!(buffer, [0; 8]);
        buffer[..3].copy_from_slice(&[5, 6, 7]);
        point.x += point.y;
        2
    });
    assert_eq!(sum, 3011);
    assert!(panic_of(|| nameless(|_| ())).contains("`name`, and it is null"));
}

fn panics() {
    let mut calls = 0;
    assert_eq!(panic_of(|| count_to(3, |_| { calls += 1; panic!("stop") })), "stop");
    assert_eq!((calls, last_answer()), (1, STOPPED));
    assert!(panic_of(|| count_to(1, |n| again(n))).contains("still running"));
    assert_eq!(recurse(|n| if n > 1 { n * again(n - 1) } else { 1 }), 120);
}

fn threads() {
    let mut sum = 0;
    in_threads(|n| { let seen = sum; std::thread::yield_now(); sum = seen + n; 0 });
    assert_eq!(sum, 2000);
    assert_eq!(panic_of(|| in_threads(|_| panic!("elsewhere"))), "elsewhere");

    let (counter, text) = (Arc::new(AtomicI32::new(0)), String::from("moved"));
    let held = counter.clone();
    start(move || { held.store(text.into_bytes().len() as i32, SeqCst); std::ptr::null_mut() });
    join();
    assert_eq!((counter.load(SeqCst), Arc::strong_count(&counter)), (5, 1));
}

fn destructors() {
    let counter = Arc::new(AtomicI32::new(0));
    for how in [1, 2] {
        subscribe(how, Some(Box::new(adder(&counter))), None).unwrap_err();
        assert_eq!(Arc::strong_count(&counter), 1);
    }
    subscribe(0, Some(Box::new(adder(&counter))), Some(Box::new(|n| n * 100))).unwrap();
    assert_eq!((fire(2), fire(1), Arc::strong_count(&counter)), (202, 103, 2));

    // This one makes the library destroy it while it runs.
    let held = counter.clone();
    let leaving = move |_| { subscribe(0, None, None).unwrap(); Arc::strong_count(&held) as i32 };
    subscribe(0, None, Some(Box::new(leaving))).unwrap();
    assert_eq!((fire(0), Arc::strong_count(&counter)), (2, 1));

    // The second closure's own calls do not get the panic of the first.
    let held = counter.clone();
    let second = move |_| { held.store(last_answer(), SeqCst); 1 };
    subscribe(0, Some(Box::new(|n| panic!("later {n}"))), Some(Box::new(second))).unwrap();
    assert_eq!((panic_of(|| fire(4)), counter.load(SeqCst)), ("later 4".into(), STOPPED));
    subscribe(0, Some(Box::new(|n| fire(n))), None).unwrap();
    assert!(panic_of(|| fire(1)).contains("still running"));
    subscribe(0, None, None).unwrap();
    assert_eq!(fire(1), 0);
}

fn handles() {
    let counter = Arc::new(AtomicI32::new(0));
    let (hub, other) = (Hub::open().unwrap(), Hub::open().unwrap());
    hub.watch(adder(&counter));
    other.watch(adder(&counter));
    assert_eq!((hub.fire(10), Arc::strong_count(&counter)), (10, 3));
    assert_eq!(hub.visit(|lent, all| lent.fire(10) + all[1].fire(10)), 50);
    // Each hears of its own close.
    drop(hub);
    assert_eq!((counter.load(SeqCst), Arc::strong_count(&counter)), (29, 2));
    other.close();
    assert_eq!((counter.load(SeqCst), Arc::strong_count(&counter)), (28, 1));

    let made = Hub::watched(adder(&counter)).unwrap();
    assert_eq!((made.fire(2), Arc::strong_count(&counter)), (30, 2));
    drop(made);
    assert_eq!(Arc::strong_count(&counter), 1);
}

/// The library keeps the closures of a call that it says has failed.
fn kept_after_failure() {
    let counter = Arc::new(AtomicI32::new(0));
    subscribe(3, Some(Box::new(adder(&counter))), None).unwrap_err();
    assert_eq!(Arc::strong_count(&counter), 1);
    // Later closures take its place in the table, and neither run nor go in its stead.
    let hubs = [(); 4].map(|_| Hub::watched(|n| n).unwrap());
    assert!(panic_of(|| fire(1)).contains("a call that failed"));
    assert_eq!(last_answer(), STOPPED);
    subscribe(0, None, None).unwrap();
    assert_eq!(hubs.map(|hub| hub.fire(2)), [2; 4]);

    let before = allocated_bytes();
    for _ in 0..10_000 {
        subscribe(2, Some(Box::new(adder(&counter))), None).unwrap_err();
    }
    assert_eq!(allocated_bytes(), before);

    let hub = Hub::open().unwrap();
    hub.try_watch(adder(&counter)).unwrap_err();
    assert_eq!(hub.fire(5), 5);
    drop(hub);
    assert_eq!((counter.load(SeqCst), Arc::strong_count(&counter)), (4, 1));
}

/// A closure that is not `Send` is neither run nor dropped on another thread.
fn staying_home() {
    thread_local!(static DROPS: std::cell::Cell<i32> = const { std::cell::Cell::new(0) });
    struct Local(std::marker::PhantomData<*const ()>);
    impl Drop for Local {
        fn drop(&mut self) { DROPS.set(DROPS.get() + 1) }
    }
    for _ in 0..2 {
        let local = Local(std::marker::PhantomData);
        set_local_hook(move |n| { let _ = &local; n + 1 });
    }
    assert_eq!((fire(1), DROPS.get()), (2, 1));
    let elsewhere = std::thread::spawn(|| {
        assert!(panic_of(|| fire(1)).contains("on another thread"));
        subscribe(0, None, None).unwrap();
        DROPS.get()
    });
    assert_eq!((elsewhere.join().unwrap(), DROPS.get()), (0, 1));
    // Its own thread drops it when that next gives C such a closure, or ends.
    set_local_hook(|n| n);
    assert_eq!(DROPS.get(), 2);
    let counter = Arc::new(AtomicI32::new(0));
    let hook = adder(&counter);
    std::thread::spawn(|| set_local_hook(hook)).join().unwrap();
    assert_eq!(Arc::strong_count(&counter), 1);
    let elsewhere = std::thread::spawn(|| panic_of(|| fire(1))).join().unwrap();
    assert!(elsewhere.contains("on another thread"));
    subscribe(0, None, None).unwrap();
}

/// A handle that the bindings did not see close may still run its closures.
fn left_to_the_library() {
    let counter = Arc::new(AtomicI32::new(0));
    let refused = Hub::watched(adder(&counter)).unwrap();
    refused.keep().unwrap_err();
    assert_eq!((counter.swap(0, SeqCst), Arc::strong_count(&counter)), (-1, 1));

    let moved = Hub::watched(adder(&counter)).unwrap().r#move().unwrap();
    drop(Hub::reuse());
    assert_eq!(moved.fire(3), 3);

    Latch::open(adder(&counter)).unwrap().close().unwrap_err();
    assert_eq!(again(1), 4);
    drop(Latch::open(adder(&counter)));
    assert_eq!(again(1), 5);

    // Only the derived type says that the object counts its references.
    let gear = Gear::new().unwrap();
    gear.watch(adder(&counter));
    drop(gear.clone());
    assert_eq!(again(1), 6);
}

const _: () = assert!(twice(21) == 42);

fn forever() {
    #[repr(align(256))]
    struct Aligned(Arc<AtomicI32>);
    let counter = Arc::new(AtomicI32::new(0));
    set_hook(true, adder(&counter)).unwrap_err();
    assert_eq!(Arc::strong_count(&counter), 1);
    let held = Aligned(counter.clone());
    set_hook(false, move |n| {
        assert_eq!(std::ptr::from_ref(std::hint::black_box(&held)) as usize % 256, 0);
        held.0.fetch_add(n, SeqCst)
    })
    .unwrap();
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| fire(1)))));
    set_hook(true, |_| 0).unwrap_err();
    assert_eq!(fire(0), 4);
    set_hook(false, |_| 9).unwrap();
    assert_eq!((fire(0), Arc::strong_count(&counter)), (9, 1));
}

fn replacing() {
    let counter = Arc::new(AtomicI32::new(0));
    let (hub, other) = (Hub::open().unwrap(), Hub::watched(adder(&counter)).unwrap());
    for each in [&other, &hub, &hub, &hub] {
        each.set(false, Some(Box::new(adder(&counter)))).unwrap();
    }
    hub.set(true, None).unwrap_err();
    assert_eq!((hub.fire(1), other.fire(1), Arc::strong_count(&counter)), (1, 2, 4));
    hub.set(false, None).unwrap();
    assert_eq!(Arc::strong_count(&counter), 3);
    drop(other);
    assert_eq!(Arc::strong_count(&counter), 1);
}

fn main() {
    std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
    borrowing();
    conversions();
    panics();
    threads();
    destructors();
    handles();
    kept_after_failure();
    staying_home();
    left_to_the_library();
    forever();
    replacing();
    println!("ok");
}
