//! Calls the shop's macros as a user would.

use ::shop::*;

const VERSION: u32 = SHOP_VERSION(1, 3);
const TABLE: [u8; SHOP_LEAST(9, 4) as usize] = [SHOP_LOW_BYTE(0x1234); 4];

unsafe extern "C" fn square(item: i32) -> i32 {
    item * item
}

fn main() {
    assert_eq!((VERSION, TABLE[3]), (1 << 22 | 3 << 12, 0x34));
    assert_eq!(SHOP_VERSION(1025, 0), 1 << 22);
    assert_eq!(SHOP_HIGH_HALF(1 << 63), 1 << 31);
    assert_eq!((SHOP_SHARE(-7, 2), SHOP_TIMES_LOOSE(5)), (-3, 7));
    assert_eq!(shop_dozens(30), (361 % 256) as u8);
    {
        let place = Shop::open(c"bakery").unwrap();
        assert!(place.is_empty());
        place.set_stock(-4);
        unsafe {
            place.set_name(c"dairy");
            assert_eq!(place.name().unwrap().to_str(), Ok("dairy"));
            assert_eq!(place.sell(&[1, 2, 4]).unwrap(), 7);
            place.reset();
            assert!(place.sell(&[1]).is_err());
        }
        assert_eq!(place.stock(), 0);
    }
    unsafe {
        assert_eq!(shop_open_count(), 0);
        assert_eq!(shop_each_of_three(Some(square)), 14);
        assert_eq!(shop_half(3.0), 1.5);
        assert_eq!(shop_step(SHOP_POINT_INIT).y, -3);
        let mut room = [0_u8; 32];
        let length = shop_print_sum(room.as_mut_ptr().cast(), 0x10001, 2);
        assert_eq!(&room[..length as usize], b"3 and 1.5");
        assert_eq!(shop_quadruple(3), 12);

        let mut items = [0; 4];
        let mut basket = shop_basket { items: items.as_mut_ptr(), filled: 0, visits: 255 };
        assert_eq!([5, 6, 8].map(|item| shop_put(&mut basket, item)), [5, 6, 8]);
        assert_eq!((shop_filled(&basket), shop_visit(&mut basket), basket.visits), (3, 255, 0));
        assert_eq!(shop_total(&mut basket, 1), 20);
        shop_swap_ends(&mut basket);
        assert_eq!(items, [8, 6, 5, 0]);
    }
    let options = ShopOptions { rate: 1.0, ..SHOP_OPTIONS_INIT };
    assert_eq!((options.version, options.corner.y, options.visit.is_none()), (7, -4, true));
    assert_eq!((SHOP_BUSY.rate, SHOP_BUSY.shelves, SHOP_FAR.y), (2.5, [0, 0, 5], 200));
    println!("done");
}
