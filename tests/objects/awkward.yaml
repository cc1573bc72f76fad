# Objects whose bindings are hard to spell. Nothing implements them.
format: 1
api: awkward
library: awkward
safe: inferred

errors:
  Failure: {fails: negative}
opaque: {FrameData: {}, Child: {}}
structs:
  K: {fields: [x: i32]}
handles:
  Frame: {type: FrameData*, free: frame_free, methods: frame_*, add_ref: frame_share}
  File: {type: i32, free: file_close, methods: file_*, threads: shared}
  Socket: {type: u32, free: file_close, invalid: 0, usable_as: File, methods: socket_*}
  Stream: {type: Socket, usable_as: Socket, parent: Frame, methods: stream_*}
  Node: {type: void*, free: node_free, parent: Node, add_ref: node_keep, methods: node_*}
  Window: {type: void*, free: window_close, usable_as: File, methods: window_*, targets: windows}
functions:
  frame_new: Frame
  frame_free: {params: [frame: Frame*]}
  frame_share: {params: [frame: Frame], returns: Frame}
  frame_type: {params: [self: Frame, K: {type: const K*, dir: in}], returns: i32}
  frame_int: {params: [frame: Frame, self: i32], returns: i32}
  frame_value: {params: [frame: Frame], returns: f32}
  frame_into_raw: {params: [frame: Frame]}
  frame_clone: {params: [frame: Frame], returns: Frame}
  frame_close: {params: [frame: Frame], deprecated: true}
  frame_2d: {params: [frame: Frame]}
  frame_log: {params: [frame: Frame], variadic: true}
  frame_abort: {params: [frame: Frame], noreturn: true}
  frame_sum: {params: [frame: Frame, values: {type: const f32*, shape: [4]}], returns: f32}
  frame_pair: {params: [frame: Frame, others: {type: const Frame*, length: 2, optional: true}]}
  frame_bits: {params: [frame: Frame], returns: u32, targets: linux}
  frame_stream: {params: [frame: Frame], returns: Stream, free: file_close}
  frame_split:
    params:
      - frame: Frame
      - first: {type: Frame*, dir: out, optional: true}
      - second: {type: Frame*, dir: out, borrowed: true}
      - stream: {type: Stream*, dir: out, free: file_close}
    returns: i32
    error: Failure
  file_open: File
  file_close: {params: [file: File], returns: hresult}
  file_size: {params: [file: File, other: {type: Socket, optional: true}], returns: u64}
  socket_wrap: {params: [file: {type: File, consumed: on_success}], returns: Socket, last_error: true}
  socket_size: {params: [socket: Socket]}
  stream_read: {params: [stream: Stream, buffer: {type: u8*, length: size}, size: u32]}
  node_root: Node
  node_free: {params: [node: Node]}
  node_keep: {params: [object: void*], returns: void*}
  node_add: {params: [node: Node, after: {type: Node, optional: true}], returns: Node}
  node_grow: {params: [node: {type: Node, consumed: true}], returns: Node}
  node_adopt: {params: [node: Node, other: {type: Node, consumed: on_success}], returns: hresult}
  window_close: {params: [window: Window], targets: windows}
  frame_name:
    params: [frame: Frame, text: {type: char*, length: room, string: true, ask_twice: true}, room: i32]
    returns: i32
  frame_size: {params: [frame: Frame], returns: i32}
  frame_data: {params: [frame: Frame], returns: const void*, byte_length: frame_size}
  frame_keys: {params: [frame: Frame], returns: const K*, length: frame_size, borrowed: true}
