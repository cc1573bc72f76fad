format: 1
api: shop
library: shop
initializers: {SHOP_FAR: shop_point}
handles:
  Shop: {type: shop*, free: shop_close, invalid: 0, methods: shop_*}
errors:
  ShopError: {type: shop_status, success: [SHOP_OK]}
functions:
  shop_total: {params: [basket: shop_basket*, extra: i32], returns: i32}
  shop_swap_ends: {params: [basket: shop_basket*]}
  shop_dozens: {params: [count: u8], returns: u8, body: "count * 12 + SHOP_LEAST(SHOP_BROKE, 1)"}
edit:
  shop_open_ex: {safe: inferred}
  shop_open_ex.name: {string: true}
  shop_control: {safe: inferred}
  shop_control.data: {optional: true}
  shop_name_ex: {string: true}
  shop_sell_ex.items: {length: count}
  shop_sell_ex.total: {dir: out}
  shop_set_name.name: {type: const char*, string: true}
  shop_is_empty: {returns: bool}
