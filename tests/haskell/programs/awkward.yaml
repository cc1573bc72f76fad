# Names, text and shapes that Haskell, CPP, Haddock or cabal could take amiss.
format: 1
api: awkward_2_api
version: 01.2.3-beta
license: Ours-1.0 OR MIT
origin: <b>nowhere</b>
doc: &text |
  {- a brace first, /* an opener, a splice \
  -- a comment -} and #-} {-# LANGUAGE Nonsense #-}
  #error MIN_VERSION_base( __has_include( it's "grün"

  build-depends: nonsense
  >>> 1 + 1
  | a bar
headers: [awkward.h]

modules:
  first.part:
    constants:
      lower: {type: i32, value: 1, doc: *text, deprecated: *text}
      Lower: {type: i32, value: 2}
      _hidden: {type: i8, value: -128}
      CArray: {type: u128, value: 0x80000000000000000000000000000001}
      Shaded: {type: i32, value: 3}
      TEXT: {type: string, value: "it's /* ??/ \x011 \\"}
      MINUS_ZERO: {type: f64, value: -0.0}
      TINY: {type: f64, value: 4.9406564584124654e-324}
      LARGEST: {type: f32, value: 3.4028234663852886e38}
      NOT_A_NUMBER: {type: f32, value: .nan}
      IGNORE: {type: Again, value: 1}
      WORDS: {type: "const char*[2]", value: [one, zwö]}
      PRECISE: {type: longdouble, value: 1.5}
      WIDTH:
        - {targets: i686, type: u32, value: 4}
        - {targets: [x86_64, aarch64], type: u64, value: 8}
    enums:
      truth:
        doc: *text
        deprecated: *text
        values: {False: 0, True: {value: 1, doc: *text}, Truth: 2, _3: 3, Shaded: {value: 4, scoped: true}}
      Types: {type: i16, values: {Word32: -1}}
      TYPES: {values: {}}
      Sign:
        - {targets: windows, type: i32, values: {SIGN_ANY: -1}}
        - {targets: linux, type: ulong, values: {SIGN_ANY: 7, Own: {value: 1, scoped: true}}}
      Elsewhere: {targets: windows, values: {ELSEWHERE: 1}}
    flags:
      Finite: {type: i8, values: {FINITE_TOP: -128, FINITE_BOTH: 3}}
      Nothing: {type: long, values: {}}
    aliases:
      Bool: i32
      Word8: u16
      Row: i32[3]
    structs:
      Point: {fields: [peer: second.Point*]}
      data:
        doc: *text
        fields:
          - where: {type: i32, doc: *text, deprecated: *text}
          - _: i32
          - kind: Bool
      Empty: {fields: []}
      stat: {fields: [size: i32]}
    unions:
      Overlap:
        fields:
          - low: {type: i8, bits: 3, doc: *text, deprecated: true}
          - all: u8
    callbacks:
      Again: {doc: *text, params: [sign: {type: Sign, doc: *text}, via: Owner], returns: Finite}
      Log: {params: [format: const char*], variadic: true}
      Plain: {}
    functions:
      import: {doc: *text, params: [of: {type: i32, doc: *text}], returns: i32}
      import_: {returns: i32}
      Import: {returns: i32}
      wrapper: {returns: i32}
      zeroed: {returns: i32}
      stat: {params: [out: stat*]}
      stat_size: {returns: i32}
      last_of: {params: [row: Row], returns: i32}
      narrow: {params: [a: i8, b: u16, c: bool, d: f32], returns: i8}
      clamp: {inline: true, params: [value: i32], returns: i32}
      mangled: {symbol: "?mangled@@YAXXZ"}
      foreign_abi: {convention: microsoft}
  second:
    handles:
      Owner: {type: u32}
    structs:
      Point: {fields: [peer: first.part.Point*, log: Log]}
    variables:
      per_thread: {type: i32, thread_local: true}
