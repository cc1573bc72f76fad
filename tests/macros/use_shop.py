"""Calls the shop's macros as a user would."""

import ctypes

import shop


def refuses(error, call, *arguments):
    try:
        call(*arguments)
    except error:
        return True
    return False


assert shop.SHOP_VERSION(1, 3) == 1 << 22 | 3 << 12
assert shop.SHOP_VERSION(1025, 0) == 1 << 22
assert shop.SHOP_LOW_BYTE(0x1234) == 0x34
assert shop.SHOP_HIGH_HALF(2**63) == 2**31
assert shop.SHOP_ON_SALE(0x80000001) == 1
assert shop.SHOP_SHARE(-7, 2) == -3
assert shop.SHOP_TIMES_LOOSE(5) == 7
assert shop.SHOP_BELOW_MOST(1) == 2**31 - 2
assert shop.SHOP_STATUS_OF(2) in (None, shop.SHOP_OK)
assert shop.shop_dozens(30) == 361 % 256
assert refuses(ZeroDivisionError, shop.SHOP_SHARE, 1, 0)
assert refuses(OverflowError, shop.SHOP_LEAST, 2**31, 0)
assert refuses(TypeError, shop.SHOP_LEAST, 1.5, 0)

with shop.shop_open("bakery") as place:
    assert shop.shop_name(place) == "bakery"
    shop.shop_set_name(place, "dairy")
    assert shop.shop_name(place) == "dairy"
    assert shop.shop_is_empty(place) is True
    assert refuses(shop.ShopError, shop.shop_sell, place, [1])
    assert (shop.shop_restock(place), shop.shop_stock(place)) == (1, 9)
    assert shop.shop_sell(place, [1, 2, 4]) == 7
    shop.shop_reset(place)
    assert shop.raw.shop_stock(place) == 0
assert refuses(ValueError, shop.shop_stock, place)

place = shop.shop_open_usual()
assert shop.shop_name(place) == "corner shop"
shop.shop_free(place)
del place
assert shop.shop_open_count() == 0

assert shop.shop_each_of_three(lambda item: item * item) == 14
assert shop.shop_visit_nobody() == 0
assert shop.shop_half(3.0) == 1.5
assert shop.shop_upper(b"a") == b"B"
assert shop.shop_step(shop.SHOP_POINT_INIT).y == -3
room = bytearray(32)
assert room[: shop.shop_print_sum(room, 0x10001, 2)] == b"3 and 1.5"
room.clear()  # Nothing still holds its buffer.
assert shop.shop_count("b\u20acn\u20acn\u20ac" * 100, "\u20ac") == 300
assert shop.shop_quadruple(3) == 12

items = (ctypes.c_int32 * 4)()
basket = shop.shop_basket(items=items, visits=255)
assert [shop.shop_put(basket, item) for item in (5, 6, 8)] == [5, 6, 8]
assert (shop.shop_filled(basket), list(items)) == (3, [5, 6, 8, 0])
assert (shop.shop_visit(basket), basket.visits) == (255, 0)
assert refuses(ValueError, shop.shop_filled, None)
assert shop.shop_total(basket, 1) == 20
shop.shop_swap_ends(basket)
assert list(items) == [8, 6, 5, 0]

options = shop.SHOP_OPTIONS_INIT
assert (options.version, options.corner.y, options.rate) == (7, -4, 0)
options.version = 8
assert shop.SHOP_OPTIONS_INIT.version == 7
busy = shop.SHOP_BUSY
assert (busy.rate, busy.corner.y, list(busy.shelves)) == (2.5, 9, [0, 0, 5])
assert shop.SHOP_FAR.y == 200
print("done")
