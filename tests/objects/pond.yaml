format: 1
api: pond
library: pond
opaque: {Allocator: {}}
handles:
  Pond: {type: u32, invalid: 0, free: pond_destroy}
  Fish: {type: u64, invalid: 0, parent: Pond, free: fish_destroy}
  Net: {type: u64, invalid: 0, parent: Pond, free: net_destroy}
functions:
  pond_find: {params: [pond: Pond, name: const char*], returns: void*}
  net_destroy: {loader: pond_find, params: [pond: Pond, net: Net]}
  pond_create: {returns: Pond}
  pond_destroy: {params: [pond: Pond, allocator: {type: const Allocator*, optional: true}]}
  fish_create: {params: [pond: Pond], returns: Fish}
  fish_destroy:
    params: [pond: Pond, fish: Fish, allocator: {type: const Allocator*, optional: true}]
  take_log: {returns: const char*, string: true}
