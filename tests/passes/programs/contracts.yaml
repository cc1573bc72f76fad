format: 1
api: contracts
library: contracts
opaque:
  Frame:
handles:
  Stream: {type: i32, free: stream_close, invalid: -1}
  Key: {type: void*, free: key_close}
structs:
  Header: {fields: [size: {type: u16, default: sizeof}, flags: u16]}
  Extended: {fields: [header: {type: Header, default: sizeof}, more: "u32[3]"]}
  Pair: {packed: true, fields: [tag: u8, first: Header, second: Extended]}
  Job: {fields: [done: i32]}
functions:
  live: i32

  frame_free: {params: [frame: Frame**]}
  frame_new: {returns: Frame*, free: frame_free}
  frame_get: {params: [frame: {type: Frame**, dir: out, free: frame_free}]}
  freep: {params: [block: void**]}
  name: {returns: char*, string: true, free: freep}
  cells: {params: [cells: {type: f32**, dir: out, size: 3, free: freep}]}
  stream_close: {params: [stream: Stream*]}
  stream_open: {returns: Stream}

  key_close: {params: [key: Key]}
  key_root: {returns: Key}
  key_open:
    params:
      - key: {type: Key*, dir: out, borrowed_if_equal: parent}
      - parent: Key
      - is_new: bool
  frame_reuse:
    params: [old: {type: const Frame*, optional: true}]
    returns: Frame*
    free: frame_free
    borrowed_if_equal: old
  key_try:
    params: [works: bool, key: {type: Key*, dir: out, undefined_if_returns: -1}]
    returns: i32
  key_find:
    params: [works: bool, key: {type: Key*, dir: out, undefined_if_returns: 1}]
    returns: hresult

  size_of_extended: {params: [value: {type: Extended*, dir: out}], returns: u32}

  job_start: {params: [job: {type: Job*, dir: out, optional: true, retained: true}]}
  job_finish:
  label_set: {params: [text: {type: const char*, string: true, retained: true}]}
  label_first: u8

  find:
    params: [name: {type: const char*, string: true, or_id: true}]
    returns: i32
  find_wide:
    params: [name: {type: const char16*, string: true, optional: true, or_id: true}]
    returns: i32
  visit: {params: [visitor: Visitor]}
callbacks:
  Visitor: {params: [name: {type: const char*, string: true, or_id: true}]}
constants:
  ARROW: {type: char16*, value: {address: 32512}}
