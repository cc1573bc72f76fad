format: 1
api: orders
library: orders
enums:
  Kind: {values: {ORDER: 1, WRAP: 2, NOTE: 3, BOX: 4, STOCK: 5, PRICE: 6}}
  Shape: {values: {NOTHING: 0, LINE: 1}}
handles:
  Shelf: u64
unions:
  Either:
    fields: [line: Line, number: u32]
structs:
  Order:
    fields:
    - kind: {type: Kind, default: ORDER}
    - next: {type: const void*, chain: true, optional: true}
    - count: u32
    - names: {type: const char* const*, length: count, optional: true}
    - shelf: Shelf
    - first: {type: const Figure*, optional: true}
    - either: Either
  Wrap:
    extends: [Order, Box]
    fields:
    - kind: {type: Kind, default: WRAP}
    - next: {type: void*, chain: true}
    - value: u32
  Note:
    extends: Order
    fields:
    - kind: {type: Kind, default: NOTE}
    - next: {type: const void*, chain: true}
    - value: u32
  Box:
    extends: Order
    fields:
    - kind: {type: Kind, default: BOX}
    - next: {type: void*, chain: true}
    - value: u32
  Stock:
    fields:
    - kind: {type: Kind, default: STOCK}
    - next: {type: void*, chain: true}
    - value: u32
  Price:
    extends: Stock
    fields:
    - kind: {type: Kind, default: PRICE}
    - next: {type: void*, chain: true}
    - value: u32
  Line:
    fields:
    - count: u32
    - points: {type: const u32*, length: count}
  Blend:
    fields:
    - count: u32
    - weights: {type: const f32*, length: count, optional: true}
    - lines: {type: const Line*, length: count, optional: true}
  Figure:
    fields:
    - shape: Shape
    - data: {type: const void*, tag: shape, cases: {NOTHING: void, LINE: Line}}
functions:
  order_digits:
    doc: The kind and the value of each struct in the chain, as decimal digits.
    params: [order: {type: const Order*, dir: in}]
    returns: u64
  order_sum:
    doc: The sum of the names' lengths, the shelf and the first figure's points.
    params: [order: {type: const Order*, dir: in}]
    returns: u64
  figures_sum:
    params: [count: u32, figures: {type: const Figure*, length: count, dir: in}]
    returns: u64
  stock_fill:
    params: [stock: {type: Stock*, dir: inout}]
