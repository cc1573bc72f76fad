format: 1
variables:
  hits: {type: i32, thread_local: true}
