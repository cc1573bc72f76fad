# Each module leaves something that another, or the root, must know of.
format: 1
api: parts
constants:
  Text: {type: i32, value: 1}
variables:
  of_root: {type: i32, thread_local: true}
functions:
  label: {returns: char*, string: true, free: forget}
modules:
  Ahead:
    constants:
      E_AHEAD: {type: hresult, value: 0x80040001}
    interfaces:
      IHeir: {base: IFace, iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b14}
    functions:
      first: {library: a-b.dll, params: [file: {type: File*, dir: out}], returns: hresult}
      wide: {library: unused, returns: "vector<f32, 4>"}
  Closing:
    functions:
      close_file: {library: a_b.dll, params: [file: File]}
  Draw:
    structs:
      Colour: {fields: [red: {type: u8, bits: 3}]}
  Files:
    handles:
      File: {type: isize, free: close_file}
  Home:
    constants:
      E_HOME: {type: hresult, value: 0x80040002}
    interfaces:
      IFace:
        base: IUnknown
        iid: 5b1e0c52-7d3a-4f60-9a41-0c2f6e8d7b13
        methods:
          - Paint: {params: [colour: Colour]}
          - Open: {params: [file: {type: File*, dir: out}], returns: hresult}
  Home.Inner:
    variables:
      of_thread: {type: i32, thread_local: true, library: unused}
      counter: {type: i32, library: counters}
  Memory:
    functions:
      forget: {params: [block: void*]}
