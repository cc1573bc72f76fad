format: 1
api: meanings
library: meanings
safe: inferred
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
  Words: Word*
  Flag:
    - {targets: linux, type: bool}
    - {targets: windows, type: i32}
  Amount:
    - {targets: linux, type: f32}
    - {targets: windows, type: i32}
handles:
  Door: {type: void*, free: door_close}
  Gate: {type: void*, free: gate_close}
enums:
  Signal:
    - {targets: linux, values: {SIGNAL_ABORT: 6}}
    - {targets: windows, values: {SIGNAL_STOP: 1, SIGNAL_ABORT: 22}}
  Mode: {type: Word, values: {MODE_ONE: 1}}
constants:
  GREETING: {type: const TCHAR*, value: hé}
  FATAL: {type: Signal, value: SIGNAL_ABORT}
  YES: {type: Flag, value: 1}
  ONE: {type: Amount, value: 1}
  START: {type: Trip, value: [[3], 4]}
structs:
  Spot:
    - {targets: linux, fields: [x: i32]}
    - {targets: windows, fields: [across: f64]}
  Trip: {fields: [origin: Spot, steps: Word]}
  ABORT_NEWS: {fields: [code: i32]}
  STOP_NEWS: {fields: [delay: f32]}
  News:
    fields:
      - id: Word
      - signal: Signal
      - more: {type: const void*, tag: signal, cases: {SIGNAL_*: "*_NEWS"}}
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
  release: {params: [block: void*], returns: Status}
  label: {returns: char*, string: true, free: release}
  door_open: {returns: Door}
  door_close: {params: [door: Door], returns: Status}
  gate_open: {returns: Gate, symbol: door_open}
  gate_close:
    - {targets: linux, params: [gate: Gate], returns: u32, symbol: door_close}
    - {targets: windows, params: [gate: Gate], returns: u32, symbol: release}
  count_up: {params: [n: Word, out: {type: Words, shape: [n], dir: out}]}
  trip_length: {params: [trip: Trip], returns: i32}
  released: {returns: i32}
  fetch: {params: [slot: {type: Slot, dir: out}]}
  word: {params: [word: {type: Word*, dir: out}]}
  mark: {params: [block: {type: Block, dir: out}]}
  fail: {returns: Status}
  entry_size: {returns: usize}
