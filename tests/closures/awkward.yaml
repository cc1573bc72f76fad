format: 1
api: awkward
library: awkward
safe: inferred

enums:
  Verdict: {type: u8, values: {GO_ON: 0, HALT: 2}}
structs:
  F: {fields: [x: f64, n: i16]}
opaque: {Thing: {}}
handles:
  Socket: {type: i32, free: socket_close, invalid: -1}
aliases: {Payload: void*}

errors:
  Refusal: {type: i32, fails: negative}

callbacks:
  ByValue:
    params: [closure: F, type: Verdict, self: Socket, received: {type: Payload, user_data: true}]
    returns: F
  Judge:
    convention: system
    params:
      - trampoline: {type: const u32*, byte_length: returned, optional: true}
      - returned: u16
      - spare: {type: u32, reserved: true}
      - thing: Thing*
      - data: {type: const void*, user_data: true}
    returns: Verdict
    on_error: HALT
  Truth:
    params:
      - name: {type: const char*, length: size, string: true}
      - size: i32
      - limit: {type: const i32*, optional: true}
      - label: {type: const wchar*, string: true}
      - first: {type: F*, dir: out}
      - second: {type: Verdict*, dir: out, optional: true}
      - data: {type: void*, user_data: true}
    returns: bool
    on_error: true
  Asked:
    params: [thing: const Thing*, sockets: {type: Socket*, length: count}, count: u8]
    user_data: thing_data
    on_error: thing_failed
  Notify: {params: [why: i32, data: {type: void*, user_data: true}]}

functions:
  socket_close: {params: [socket: Socket]}
  thing_data: {params: [thing: Thing*], returns: void*}
  thing_failed: {params: [thing: Thing*], returns: i32}
  by_value:
    params: [outcome: Payload, fn: {type: ByValue, user_data: outcome, scope: call}]
  several:
    params:
      - judge: {type: Judge, user_data: data, scope: call, threads: shared, optional: true}
      - truth: {type: Truth, user_data: data, scope: call, threads: movable, optional: true}
      - notify: {type: Notify, user_data: data, scope: call}
      - data: void*
      - socket: {type: Socket*, dir: out}
    returns: i32
    error: Refusal
  kept:
    params:
      - data: void*
      - asked: {type: Asked, user_data: data, scope: notify, threads: shared}
      - judge: {type: Judge, user_data: data, scope: notify, threads: one}
      - notify: Notify
    returns: i32
    last_error: true
    fails_with: -1
  by_socket:
    params:
      - socket: Socket
      - notify: {type: Notify, user_data: data, scope: socket, optional: true}
      - data: void*
    returns: i32
    error: Refusal
  later:
    params: [notify: {type: Notify, user_data: data, scope: once, optional: true}, data: void*]
