/* Calls the shop's macros through the generated header, as C and as C++. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "shop.h"

int main(void) {
    Shop place = shop_open_usual();
    int items[4] = {0};
    shop_basket basket = {items, 0, 255};
    ShopOptions options = SHOP_OPTIONS_INIT;
    assert(SHOP_VERSION(1025, 3) == (1u << 22 | 3u << 12) && SHOP_TIMES_LOOSE(5) == 7);
    shop_set_name(place, "dairy");
    assert(!strcmp(shop_name(place), "dairy") && shop_is_empty(place));
    assert(shop_restock(place) == 1 && shop_stock(place) == 9);
    shop_free(place);
    assert(shop_put(&basket, 5) == 5 && shop_visit(&basket) == 255 && !basket.visits);
    assert(shop_total(&basket, 1) == 6 && shop_quadruple(3) == 12);
    assert(options.version == 7 && options.corner.y == -4);
    puts("done");
    return 0;
}
