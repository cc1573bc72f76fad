#![allow(deprecated)]
use api::*;
use std::ffi::CStr;
use std::mem::{align_of, offset_of, size_of, transmute};

extern "C" {
    static c_layouts: [[usize; 3]; 9];
    fn c_fill_lamp(lamp: *mut Lamp, mode: i32, level: i32, lit: bool, gear: i32);
    fn c_lamp_level(lamp: *const Lamp) -> i32;
}

macro_rules! layouts {
    ($($record:ident.$member:ident),*) => {
        [$([size_of::<$record>(), align_of::<$record>(), offset_of!($record, $member)]),*]
    };
}

fn constants() {
    assert_eq!((LIMIT, LOWEST, ALL_BITS, OLD_LIMIT), (4096, i64::MIN, u64::MAX, 10));
    assert_eq!((TENTH, ENDLESS, ENABLED), (0.1f32, f64::INFINITY, true));
    assert_eq!(GREETING.to_str(), Ok("grün \"quoted\" back\\slash\n"));
    assert_eq!(NOT_UTF8, &[0xff, 0, 0xfe, 0]);
    assert_eq!(WIDE, &[119, 105, 100, 101, 0]);
    assert_eq!(UTF16, &[97, 0xd83d, 0xde00, 0]);
    assert_eq!(CLASS_ID.to_string(), "0c2f6e8d-7d3a-4f60-9a41-5b1e0c527b13");
    assert_eq!(E_TOO_BIG.0 as u32, 0x80040201);
    assert_eq!((NO_WINDOW as isize, NO_FILE, USUAL_GEAR), (-1, File(-1), GEAR_DRIVE));
    assert_eq!((TITLE_KEY.set.data1, TITLE_KEY.set.data4[7], TITLE_KEY.id), (0x5b1e0c52, 0x13, 2));
}

fn enums() {
    assert_eq!(format!("{:?}", [Gear(-1), Gear::GEAR_FORWARD, 9.into()]), "[GEAR_REVERSE, GEAR_DRIVE, Gear(9)]");
    assert_eq!((u8::from(Switch::ON), size_of::<Switch>()), (1, 1));
    let mut access = ACCESS_READ | ACCESS_TOP | Access(8);
    assert_eq!(format!("{access:?}"), "ACCESS_READ | ACCESS_TOP | 0x8");
    access &= !ACCESS_TOP;
    access ^= ACCESS_WRITE;
    assert_eq!(access.0, 11);
    assert!(access.contains(ACCESS_READ | ACCESS_WRITE) && !access.contains(ACCESS_READ | ACCESS_TOP));
    assert_eq!(format!("{:?}", Access::default()), "ACCESS_NONE");
}

unsafe fn records() {
    let ours = layouts!(
        Lamp.room, Wire.r#where, Slot.size, Lane.word, Portable.grid, Wide.huge, Wide.lanes,
        Wide.rest, Message.text
    );
    assert_eq!(ours, c_layouts);
    for background in [0u8, 0xff] {
        for (mode, level, lit, gear) in [(5, -1234, true, -1), (9, 0x1_0001, false, 2)] {
            let mut ours: Lamp = transmute([background; 8]);
            let mut theirs = ours;
            c_fill_lamp(&mut theirs, mode, level, lit, gear);
            ours.set_mode(mode as u8);
            ours.set_level(level);
            ours.set_lit(lit);
            ours.set_gear(Gear(gear));
            assert_eq!(transmute::<Lamp, [u8; 8]>(ours)[..6], transmute::<Lamp, [u8; 8]>(theirs)[..6]);
            assert_eq!((ours.level(), ours.lit()), (c_lamp_level(&theirs), lit));
        }
    }
    let (mut a, mut b): (Lamp, Lamp) = (Lamp::default(), transmute([0xffu8; 8]));
    c_fill_lamp(&mut a, 1, -2, true, 3);
    c_fill_lamp(&mut b, 1, -2, true, 3);
    assert_ne!(a, b);
    b.room = 0;
    assert_eq!(a, b, "padding bits are not compared");
    assert_eq!(format!("{a:?}"), "Lamp { mode: 1, level: -2, lit: true, gear: GEAR_REVERSE, room: 0 }");
    let mut slot = Slot::default();
    slot.address.set(0x04030201);
    assert_eq!(transmute::<Slot, [u8; 8]>(slot)[..5], [0, 1, 2, 3, 4]);
    assert_eq!(format!("{:?}", Number { whole: 1 }), "Number { .. }");
}

unsafe extern "C" fn visit(_: *mut Node, depth: i32) -> bool {
    hit_count += 10 + depth;
    true
}

unsafe fn functions() {
    assert_eq!((gravity, CStr::from_ptr(banner.as_ptr())), (9.81, c"hello"));
    let file = open_file(c"abc", ACCESS_READ);
    assert!(!file.is_invalid() && open_file(c"abc", ACCESS_WRITE).is_invalid());
    drop(file);
    assert_eq!({ hit_count }, 8);
    assert_eq!(Object::from(Pen(8 as _)).0 as usize, 8);
    assert_eq!((sum(&[1, 2, 4]), raw::sum_all(2, 40, 2)), (7, 42));
    assert_eq!(swap(Pair { x: 1.0, y: 2.0 }), Pair { x: 2.0, y: 1.0 });
    let mut last = Node::default();
    walk(&mut Node { next: &mut last, ..Default::default() }, Some(visit));
    assert_eq!({ hit_count }, 29);
}

fn main() {
    constants();
    enums();
    unsafe {
        records();
        functions();
    }
    println!("agreed");
}
