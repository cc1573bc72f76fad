//! No `unsafe` here is unneeded, so this also pins which calls are safe.
#![deny(warnings)]
use api::*;
use std::panic::catch_unwind;

fn closed_since() -> i32 {
    unsafe { std::ptr::replace(&raw mut closed, 0) }
}

fn slices() {
    assert_eq!(add(2, 3), 5);
    assert_eq!((dot(&[1, 2], Some(&[10, 100])), dot(&[1, 2], None)), (Ok(210), Ok(3)));
    assert_eq!(dot(&[1, 2], Some(&[10])), Err(Error::INVALID_ARGUMENT));
    assert_eq!((dot(&[1; 255], None), dot(&[1; 256], None)), (Ok(255), Err(Error::INVALID_ARGUMENT)));
    assert_eq!(count_bytes(&[0, 0, 100]), 112);
    assert!(catch_unwind(|| count_bytes(&[0; 64])).is_err());
}

fn text() {
    assert_eq!((wide_length("a😀"), wide_length(&"é".repeat(5000))), (2, 5000));
    assert!(catch_unwind(|| wide_length("a\0b")).is_err());
    assert_eq!(open_file("a\0b").unwrap_err(), Error::INVALID_ARGUMENT);
    let greeting = greet(Some(c"w\xffrld")).unwrap();
    assert_eq!((&*greeting, &*greeting.to_string()), (c"hello w\xffrld", "hello w\u{fffd}rld"));
    assert_eq!((greet(None), closed_since()), (None, 1));
    assert_eq!(Text::<u32>::new("a😀").unwrap().to_string(), "a😀");
    assert_eq!(motto().unwrap(), "go 😀");
}

fn handles() {
    let file = open_file("a😀").unwrap();
    assert_eq!((*file, closed_since()), (File(3), 0));
    drop(file);
    assert_eq!(closed_since(), 3);
    let kept = open_file("four").unwrap().into_raw();
    assert_eq!(closed_since(), 0);
    unsafe { close_file(kept) };
    assert_eq!(closed_since(), 4);
    unsafe { close_file(open_file("once").unwrap()) };
    assert_eq!(closed_since(), 4);
    assert!(maybe_file(false).is_invalid() && allocate(false).0.is_null() && maybe_ticket(false).0 == 0);
    assert_eq!(closed_since(), 0);
    drop((maybe_file(true), allocate(true)));
    assert_eq!(closed_since(), 6);
}

fn errors() {
    assert_eq!(open_file("").unwrap_err().to_string(), "system error 2: No such file or directory");
    assert_eq!(open_file("a").unwrap_err().raw_os_error(), Some(13));
    assert_eq!((remove_file(true), remove_file(false).unwrap_err().raw_os_error()), (Ok(()), Some(2)));
    assert_eq!((fail(0), fail(1)), (Ok(HRESULT::S_OK), Ok(HRESULT::S_FALSE)));
    let message = |code| fail(code).unwrap_err().to_string();
    assert_eq!(message(0x80070057), "E_INVALIDARG (0x80070057): Invalid argument");
    assert_eq!(message(0x80040201), "E_FULL (0x80040201): The \"drawer\" is full.");
    assert_eq!(message(0x80040202), "HRESULT (0x80040202)");
}

fn descriptors() {
    let (square, round) = (Square { side: 4 }, Round { radius: 5 });
    let ring = Shape::KIND_RING(&round);
    unsafe {
        assert_eq!((measure(&square), measure(&ring), measure(Shape::KIND_NONE())), (104, 305, -1));
        assert_eq!((ring.payload(), ring.payload::<Square>()), (Some(&round), None));
    }
}

fn main() {
    slices();
    text();
    handles();
    errors();
    descriptors();
    println!("agreed");
}
