format: 1
api: meanings
library: meanings
aliases:
  TCHAR:
    - {targets: linux, type: char}
    - {targets: windows, type: char16}
  LPTSTR: TCHAR*
  Status:
    - {targets: linux, type: u32}
    - {targets: windows, type: hresult}
  Slot:
    - {targets: linux, type: i32*}
    - {targets: windows, type: i64*}
  Block:
    - {targets: linux, type: "u8[2]"}
    - {targets: windows, type: "u8[5]"}
  Word:
    - {targets: linux, type: i32}
    - {targets: windows, type: i64}
  Token:
    - {targets: linux, type: i16}
    - {targets: windows, type: Pair}
enums:
  Mode: {type: Word, values: {MODE_ONE: 1}}
constants:
  GREETING: {type: const TCHAR*, value: hé}
structs:
  Pair: {fields: [low: i32, high: i32]}
  Entry: {fields: [name: "TCHAR[3]", mode: Mode, token: Token]}
interfaces:
  INamed:
    methods:
      - Length: {params: [text: {type: const TCHAR*, string: true}], returns: i32}
functions:
  length: {params: [text: {type: const TCHAR*, string: true}], returns: i32}
  fill: {params: [units: {type: TCHAR*, length: count, dir: out}, count: u32]}
  title: {returns: LPTSTR, string: true, free: release}
  release: {params: [block: void*]}
  released: {returns: i32}
  fetch: {params: [slot: {type: Slot, dir: out}]}
  word: {params: [word: {type: Word*, dir: out}]}
  mark: {params: [block: {type: Block, dir: out}]}
  fail: {returns: Status}
  entry_size: {returns: usize}
