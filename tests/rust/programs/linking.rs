use api::{clamp_byte, raw, sum_all};

#[cfg(not(feature = "dynamic"))]
unsafe fn counter() -> i32 {
    api::counter
}

#[cfg(feature = "dynamic")]
unsafe fn counter() -> i32 {
    use api::runtime::LIBRARY;
    println!("{}", LIBRARY.load_from("absent.so").unwrap_err());
    LIBRARY.load_from("other name.so").unwrap();
    println!("{}", LIBRARY.load_from("liblinking.so").unwrap_err());
    assert!(raw::optional::absent().is_none() && raw::optional::sum_all().is_some());
    assert_eq!(raw::optional::version().unwrap()(), 2);
    *raw::optional::counter().unwrap()
}

fn main() {
    let version: unsafe extern "C" fn() -> i32 = raw::version;
    unsafe {
        let counter = counter();
        let (high, low) = (clamp_byte(300), clamp_byte(-4));
        println!("{} {high} {low} {} {counter}", version(), sum_all(2, 40, 2));
    }
    #[cfg(feature = "dynamic")]
    {
        let panic = std::panic::catch_unwind(|| unsafe { api::absent_too(1, 2) }).unwrap_err();
        println!("{}", panic.downcast_ref::<String>().unwrap());
    }
}
