format: 1
api: engines
library: engines
handles:
  Engine: {type: void*, dispatchable: true}
  Lane: {type: void*, dispatchable: true, parent: Engine}
  Meter: {type: i32, invalid: -1}
functions:
  engine_open: {params: [{name: kind, type: i32}], returns: Engine}
  engine_find:
    params: [{name: engine, type: Engine}, {name: name, type: const char*, string: true}]
    returns: void*
  engine_close: {loader: engine_find, unloads: true, params: [{name: engine, type: Engine, optional: true}]}
  engine_lane: {loader: engine_find, params: [{name: engine, type: Engine}], returns: Lane}
  engine_apply: {loader: engine_find, params: [{name: engine, type: Engine}, {name: x, type: i32}], returns: i32}
  engine_extra: {loader: engine_find, params: [{name: engine, type: Engine}], returns: i32}
  lane_fold:
    loader: engine_find
    params:
      - {name: lane, type: Lane}
      - {name: values, type: const i32*, length: count}
      - {name: count, type: u32}
    returns: i32
  meter_find:
    params: [{name: meter, type: Meter}, {name: name, type: const char*, string: true}]
    returns: void*
  meter_read: {loader: meter_find, params: [{name: meter, type: Meter}], returns: i32}
