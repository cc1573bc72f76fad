format: 1
api: engines
library: engines
handles:
  Engine: {type: void*, dispatchable: true}
  Lane: {type: void*, dispatchable: true, parent: Engine}
  Meter: {type: i32, invalid: -1}
functions:
  engine_open: {params: [{kind: {type: i32}}], returns: Engine}
  engine_find:
    params: [{engine: {type: Engine}}, {name: {type: const char*, string: true}}]
    returns: void*
  engine_close: {loader: engine_find, unloads: true, params: [{engine: {type: Engine, optional: true}}]}
  engine_lane: {loader: engine_find, params: [{engine: {type: Engine}}], returns: Lane}
  engine_apply: {loader: engine_find, params: [{engine: {type: Engine}}, {x: {type: i32}}], returns: i32}
  engine_extra: {loader: engine_find, params: [{engine: {type: Engine}}], returns: i32}
  lane_fold:
    loader: engine_find
    params:
      - {lane: {type: Lane}}
      - {values: {type: const i32*, length: count}}
      - {count: {type: u32}}
    returns: i32
  meter_find:
    params: [{meter: {type: Meter}}, {name: {type: const char*, string: true}}]
    returns: void*
  meter_read: {loader: meter_find, params: [{meter: {type: Meter}}], returns: i32}
