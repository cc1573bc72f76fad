format: 1
api: word
origin: word.h
targets: [x86_64-linux]

constants:
  WIDTH: {type: i32, value: 8}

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
