format: 1
api: word
origin: word.h

constants:
  WIDTH:
  - type: i32
    value: 8
    targets: [x86_64, aarch64]
  - type: i32
    value: 4
    targets: [i686]

structs:
  word:
    fields:
    - value: long
    - tag: {type: i32, bits: 3}

functions:
  weigh:
    params:
    - word: word*
    returns: i32
