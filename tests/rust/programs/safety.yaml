# A library that calls objects from its own threads, and trusts what they give.
format: 1
library: safety
safe: inferred
structs:
  Named: {fields: [name: {type: "char[8]", string: true}]}
interfaces:
  IJob:
    base: IUnknown
    iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13
    methods: [Run: hresult]
  IBlob:
    base: IUnknown
    iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b14
    methods: [Start: const u8*]
  IType:
    base: IUnknown
    iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b15
    methods: [Size: u32]
  ISignature:
    base: IUnknown
    iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b15
    methods: [Hash: {params: [hash: {type: u64*, dir: out}], returns: hresult}]
  ILongerJob:
    base: IJob
    iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13
    methods: [Stop: hresult]
  IAnything:
    base: IUnknown
    iid: 00000000-0000-0000-c000-000000000046
    methods: [Crash: hresult]
  IListener:
    methods: [Notify: void]
functions:
  run_on_four_threads: {params: [job: IJob*]}
  listener: {params: [found: {type: IListener**, dir: out}], returns: hresult}
  name_length: {params: [named: Named], returns: u32}
  first:
    params: [n: i32, values: {type: const f32*, shape: [n]}]
    returns: f32
    safe: true
