use api::*;
use std::mem::size_of;

unsafe fn destructors_get_the_address() {
    let held = (frame_new(), frame_get(), stream_open(), cells().unwrap());
    assert_eq!((live(), held.3[2]), (4, 7.0));
    drop(held);
    assert_eq!(name().unwrap(), "name");
    stream_close(stream_open());
    assert_eq!(live(), 0);
}

unsafe fn a_handle_has_one_owner() {
    let (root, frame) = (key_root(), frame_reuse(std::ptr::null()));
    assert_eq!((*key_open(*root, false), *frame_reuse(*frame)), (*root, *frame));
    assert_ne!(*key_open(*root, true), *root);
    assert_eq!(live(), 2);
    for works in [true, false] {
        assert_eq!(key_try(works).1 .0.is_null(), !works);
        assert_eq!(key_find(works).unwrap().0.is_null(), !works);
    }
    drop((root, frame));
    assert_eq!(live(), 0);
}

unsafe fn records_hold_their_sizes() {
    assert_eq!(Header::default(), Header { size: 4, flags: 0 });
    assert_eq!(Extended::default().header.size as usize, size_of::<Extended>());
    let pair = Pair::default();
    assert_eq!((pair.tag, pair.first.size, pair.second.header.size), (0, 4, 16));
    assert_eq!(size_of_extended().0, 16);
}

unsafe fn retained_pointers_are_the_callers() {
    let mut job = Job::default();
    job_start(Some(&raw mut job));
    job_finish();
    job_start(None);
    assert_eq!(job.done, 1);
    label_set(c"x".as_ptr());
    assert_eq!(label_first(), b'x');
}

unsafe fn text_may_be_an_id() {
    let (wide, narrow) = (String::from("B"), std::ffi::CString::new("B").unwrap());
    assert_eq!([find(c"A"), find(&narrow), find(6), find(ARROW)], [65, 66, -6, -32512]);
    assert_eq!([find_wide(Some("A")), find_wide(&wide), find_wide(None)], [65, 66, 0]);
    assert_eq!([find_wide(6), find_wide(ARROW)], [-6, -32512]);
    std::panic::set_hook(Box::new(|_| ()));
    assert!(std::panic::catch_unwind(|| find_wide([65u16, 0].as_ptr())).is_err());
    drop(std::panic::take_hook());
}

fn main() {
    unsafe {
        destructors_get_the_address();
        a_handle_has_one_owner();
        records_hold_their_sizes();
        retained_pointers_are_the_callers();
        text_may_be_an_id();
    }
    println!("agreed");
}
