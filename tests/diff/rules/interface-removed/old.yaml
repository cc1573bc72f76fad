format: 1
interfaces:
  IBase:
    base: IUnknown
    iid: 11111111-2222-3333-4444-666666666666
    methods: [Flush: {}]
  ICanvas:
    base: IUnknown
    iid: 11111111-2222-3333-4444-555555555555
    methods: [Draw: {}, Clear: {}]
