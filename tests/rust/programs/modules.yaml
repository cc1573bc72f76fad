# Two modules in a cycle, a nested one, and one that only a method needs.
format: 1
api: modules
library: Absent.dll
modules:
  Net:
    constants:
      LIMIT: {type: u32, value: 1}
    structs:
      Socket: {fields: [file: File*, id: guid]}
  Net.type:
    constants:
      LIMIT: {type: u32, value: 2}
  Disk.Files:
    structs:
      File: {fields: [socket: Socket, size: u64]}
    interfaces:
      IStore:
        base: IUnknown
        iid: 11111111-2222-3333-4444-555555555555
        methods:
          - Paint: {params: [colour: Colour], returns: Colour}
          - Count: {returns: u32}
    functions:
      open_store: {params: [store: {type: IStore**, dir: out}], returns: hresult}
  Draw:
    structs:
      Colour: {fields: [red: u8]}
