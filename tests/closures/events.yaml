format: 1
api: events
library: events
safe: inferred

constants:
  STOPPED: {type: i32, value: -7}

structs:
  Point: {fields: [x: i32, y: i32]}

opaque: {HubData: {}, VanData: {}}

handles:
  Hub: {type: HubData*, free: hub_close, invalid: 0, methods: hub_*}
  Latch: {type: i32, free: latch_close, invalid: 0, methods: latch_*}
  Part: {type: void*, free: part_unref, methods: part_*}
  Gear: {type: void*, free: part_unref, usable_as: Part, add_ref: gear_ref, methods: gear_*}
  Van: {type: VanData*, free: van_close, invalid: 0, methods: van_*, threads: movable}

callbacks:
  Step:
    params: [n: i32, context: {type: void*, user_data: true}]
    returns: i32
    on_error: STOPPED
  Mixed:
    params:
      - context: {type: void*, user_data: true}
      - name: {type: const char*, string: true}
      - wide: {type: const char16*, string: true, optional: true}
      - data: {type: const void*, byte_length: size}
      - size: usize
      - point: {type: const Point*, dir: in}
      - words: {type: char**, string: true, length: count}
      - count: i32
      - numbers: {type: const i32*, length: 2}
      - total: {type: i64*, dir: out}
    returns: f64
    on_error: -0.5
  Fill:
    params:
      - buffer: {type: u8*, length: room, dir: out}
      - room: {type: usize*, dir: inout}
      - point: {type: Point*, dir: inout}
      - context: {type: void*, user_data: true}
  Named:
    params: [name: {type: const char*, string: true}, context: {type: void*, user_data: true}]
  Start:
    params: [context: {type: void*, user_data: true}]
    returns: void*
  Guest:
    params:
      - hub: Hub
      - hubs: {type: Hub*, length: count}
      - count: i32
      - context: {type: void*, user_data: true}
    returns: i32
  Destroy: {params: [context: void*]}

functions:
  count_to:
    params: [last: i32, step: {type: Step, user_data: context, scope: call}, context: void*]
    returns: i32
  maybe:
    params:
      - step: {type: Step, user_data: context, scope: call, optional: true}
      - context: void*
    returns: i32
  both:
    params:
      - first: {type: Step, user_data: one, scope: call}
      - one: void*
      - second: {type: Step, user_data: other, scope: call}
      - other: void*
    returns: i32
  again: {params: [n: i32], returns: i32}
  recurse:
    params:
      - step: {type: Step, user_data: context, scope: call, threads: shared}
      - context: void*
    returns: i32
  in_threads:
    params:
      - step: {type: Step, user_data: context, scope: call, threads: movable}
      - context: void*
    returns: i32
  mix:
    params: [mixed: {type: Mixed, user_data: context, scope: call}, context: void*]
    returns: f64
  fill:
    params: [filler: {type: Fill, user_data: context, scope: call}, context: void*]
    returns: i32
    safe: true
  nameless:
    params: [named: {type: Named, user_data: context, scope: call}, context: void*]
  allocated_bytes: {returns: usize}
  last_answer: {returns: i32}

  set_hook:
    params:
      - refuses: bool
      - hook: {type: Step, user_data: context, scope: forever, replaces: true}
      - context: void*
    returns: hresult
  subscribe:
    params:
      - how: i32
      - first: {type: Step, user_data: context, scope: destroy, optional: true}
      - second: {type: Step, user_data: context, scope: destroy, optional: true}
      - context: void*
      - destroy: Destroy
    returns: hresult
  fire: {params: [n: i32], returns: i32}
  start:
    params: [run: {type: Start, user_data: context, scope: once}, context: void*]
    safe: true
  join: {}

  set_local_hook:
    params:
      - hook: {type: Step, user_data: context, scope: destroy, threads: one}
      - context: void*
      - destroy: Destroy

  gear_new: {returns: Gear}
  gear_ref: {params: [gear: Gear]}
  part_unref: {params: [part: Part]}
  part_watch:
    params:
      - part: Part
      - watcher: {type: Step, user_data: context, scope: part}
      - context: void*
  van_open: {returns: Van}
  van_close: {params: [van: Van]}
  van_watch:
    params:
      - van: Van
      - watcher: {type: Step, user_data: context, scope: forever, threads: one}
      - context: void*

  hub_try_watch:
    params:
      - hub: Hub
      - watcher: {type: Step, user_data: context, scope: hub}
      - context: void*
    returns: hresult
  twice: {params: [n: i32], returns: i32, body: "n * 2"}
  hub_move: {params: [hub: {type: Hub, consumed: true}], returns: Hub}
  hub_reuse: {returns: Hub}
  hub_keep: {params: [hub: {type: Hub, consumed: on_success}], returns: hresult}
  latch_open:
    params:
      - latch: {type: Latch*, dir: out}
      - watcher: {type: Step, user_data: context, scope: latch}
      - context: void*
  latch_close: {params: [latch: Latch], returns: hresult}
  hub_open: {returns: Hub}
  hub_close: {params: [hub: Hub]}
  hub_watch:
    params:
      - hub: Hub
      - watcher: {type: Step, user_data: context, scope: hub}
      - context: void*
  hub_set:
    params:
      - hub: Hub
      - refuses: bool
      - watcher: {type: Step, user_data: context, scope: hub, optional: true, replaces: true}
      - context: void*
    returns: hresult
  hub_subscribe:
    params:
      - hub: Hub
      - watcher: {type: Step, user_data: context, scope: destroy}
      - context: void*
      - destroy: Destroy
  hub_announce:
    params:
      - hub: Hub
      - listener: {type: Step, user_data: context, scope: destroy}
      - context: void*
      - destroy: Destroy
  hub_fire: {params: [hub: Hub, n: i32], returns: i32}
  hub_visit:
    params: [hub: Hub, guest: {type: Guest, user_data: context, scope: call}, context: void*]
    returns: i32
  hub_watched:
    params:
      - hub: {type: Hub*, dir: out}
      - watcher: {type: Step, user_data: context, scope: hub}
      - context: void*
