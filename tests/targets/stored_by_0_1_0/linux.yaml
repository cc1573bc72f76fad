format: 1
api: word
origin: word.h
targets: [linux]

constants:
  WIDTH:
  - type: i32
    value: 8
    targets: [x86_64-linux, aarch64-linux]
  - type: i32
    value: 4
    targets: [i686-linux]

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
