format: 1
interfaces:
  ICanvas:
    base: IUnknown
    iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13
    methods: [Lock: {returns: void*}]
functions:
  flush: {}
  wait: {safe: true}
