# Calls that give several things to free, and then fail or give no object.
format: 1
library: leaks
safe: inferred
handles:
  Block: {type: void*, free: block_free, invalid: [0]}
interfaces:
  IThing: {base: IUnknown, iid: 22222222-0000-0000-0000-000000000001}
functions:
  live: {returns: i32}
  block_free: {params: [block: Block]}
  text_free: {params: [text: char*]}
  give:
    params:
      - code: i32
      - thing: {type: IThing**, dir: out}
      - block: {type: Block*, dir: out}
      - text: {type: char**, dir: out, string: true, free: text_free}
    returns: hresult
  give_or_errno:
    params:
      - status: i32
      - block: {type: Block*, dir: out}
      - junk: {type: Block*, dir: out, undefined_if_returns: [-1]}
    returns: i32
    last_error: true
    fails_with: [-1]
  keep:
    params:
      - code: i32
      - old: Block
      - new: {type: Block*, dir: out, borrowed_if_equal: old}
    returns: hresult
