# Results that only look like structs in Rust, in the convention where that matters.
format: 1
library: scalars
com: microsoft
aliases: {Status: hresult}
handles: {Window: void*}
enums: {Mood: {values: {MOOD_GLAD: 3}}}
structs: {Word: {fields: [value: i32]}}
interfaces:
  IScalars:
    methods:
      - GetWindow: {params: [id: i32], returns: Window}
      - GetMood: {params: [id: i32], returns: Mood}
      - GetWord: {params: [id: i32], returns: Word}
      - Peek: {params: [value: {type: i32*, dir: out}], returns: Status}
functions:
  scalars: {params: [object: {type: IScalars**, dir: out}]}
