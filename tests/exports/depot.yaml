# One of each thing that a library written in Rust can export.
format: 1
api: depot
library: depot
safe: inferred

enums:
  Code:
    values: {DEPOT_OK: 0, DEPOT_NO: -1, DEPOT_REFUSED: -2, DEPOT_PANICKED: -3}
errors:
  DepotError: {type: Code, success: [DEPOT_OK]}
  CountError: {fails: negative}
structs:
  Point: {fields: [x: f64, y: f64]}
  Label: {fields: [text: const char*]}
opaque: {ShedData: {}, ShelfData: {}, BoxData: {}}
handles:
  Shed: {type: ShedData*, free: shed_close, methods: shed_*}
  Shelf: {type: ShelfData*, free: shelf_close, methods: shelf_*, parent: Shed}
  Box: {type: BoxData*, free: box_close, methods: box_*, parent: Shelf}
  Tally: {type: i32, invalid: -1, free: tally_release, add_ref: tally_retain, threads: shared}
  Cart: {type: u8, invalid: 0, free: cart_close, methods: cart_*, threads: movable}
callbacks:
  Listener:
    params:
      - value: i32
      - context: {type: void*, user_data: true}
    returns: i32
    on_error: -7
  Reader:
    params:
      - context: {type: void*, user_data: true}
      - room: {type: u8*, length: size, dir: out}
      - size: usize
      - written: {type: u32*, dir: out}
  Release: {params: [context: {type: void*, user_data: true}]}
variables:
  depot_version: {type: u32, const: true}

functions:
  depot_alive: i32
  depot_panic: {params: [how: i32], returns: Code}
  depot_panic_quietly: f64
  depot_mirror: {params: [point: Point], returns: Point, symbol: depot_mirror_v2}
  depot_move:
    params:
      - point: {type: Point*, dir: inout}
      - by: {type: const Point*, optional: true}
    returns: Code
  depot_double:
    params:
      - input: {type: const i32*, length: count}
      - output: {type: i32*, length: count, dir: out}
      - count: i64
    returns: i32
    error: CountError
  depot_divide:
    params: [a: u32, b: u32, quotient: {type: u32*, dir: out}, rest: {type: u32*, dir: out, optional: true}]
    returns: hresult
  depot_errno: {params: [number: i32], returns: i32, last_error: true, fails_with: [-1]}
  depot_shout: {params: [text: {type: const char*, string: true}], returns: char*, string: true, free: depot_free}
  depot_widen: {params: [text: {type: const char16*, string: true}], returns: const char16*, string: true}
  depot_squares:
    params:
      - most: u32
      - squares: {type: u32**, dir: out, length: count, free: depot_free}
      - count: {type: u8*, dir: out}
    returns: Code
  depot_primes:
    params:
      - primes: {type: u16*, length: count, ask_twice: true}
      - count: u32*
    returns: Code
  depot_free: {params: [memory: void*]}
  depot_label_length: {params: [label: {type: const Label*, dir: in}], returns: usize}
  depot_log: {params: [format: {type: const char*, string: true}], variadic: true}
  depot_read:
    params:
      - read: {type: Reader, user_data: context, scope: call}
      - context: void*
    returns: u32
  depot_subscribe:
    params:
      - accept: bool
      - listener: {type: Listener, user_data: context, scope: release}
      - context: void*
      - release: {type: Release, optional: true}
    returns: Code
  depot_later:
    params:
      - listener: {type: Listener, user_data: context, scope: once}
      - context: void*
  depot_spread:
    params:
      - listener: {type: Listener, user_data: context, scope: call, threads: shared}
      - context: void*
    returns: i32
  depot_fire: {params: [value: i32], returns: i32}
  depot_forget: {}

  shed_open: {params: [name: {type: const char*, string: true}], returns: Shed}
  shed_open_listening:
    params:
      - listener: {type: Listener, user_data: context, scope: shed, optional: true}
      - context: void*
      - shed: {type: Shed*, dir: out}
    returns: Code
  shed_name: {params: [shed: Shed], returns: const char*, string: true}
  shed_listen:
    params:
      - shed: Shed
      - listener: {type: Listener, user_data: context, scope: shed}
      - context: void*
  shed_visit:
    params:
      - shed: Shed
      - listener: {type: Listener, user_data: context, scope: call}
      - context: void*
    returns: const char*
    string: true
  shed_shelf: {params: [shed: Shed, shelf: {type: Shelf*, dir: out}], returns: Code}
  shed_close: {params: [shed: Shed], returns: Code}
  shelf_copy: {params: [shelf: Shelf], returns: Shelf}
  shelf_shed: {params: [shelf: Shelf], returns: Shed, borrowed: true}
  shelf_box: {params: [shelf: Shelf], returns: Box}
  shelf_close: {params: [shelf: Shelf]}
  box_address: {params: [box: Box], returns: const char*, string: true}
  box_close: {params: [box: Box*]}

  tally_new: Tally
  tally_add: {params: [tally: Tally, amount: u32], returns: u32}
  tally_sum: {params: [tallies: {type: const Tally*, length: count}, count: usize], returns: u32}
  tally_retain: {params: [tally: Tally], returns: Tally}
  tally_release: {params: [tally: Tally]}

  cart_new: {params: [cart: {type: Cart*, dir: out}], returns: Code}
  cart_push: {params: [cart: Cart], returns: u32}
  cart_sell: {params: [cart: {type: Cart, consumed: on_success}], returns: Code}
  cart_close: {params: [cart: Cart]}
