format: 1
api: documented
doc: |
  [A manual](https://example.org/a_(b)) comes first.

  ```
  -- not cabal's comment
  ```
constants:
  # It differs by target, so the module goes through CPP.
  WORD:
    - {targets: [i686], type: u32, value: 4}
    - {targets: [x86_64, aarch64], type: u32, value: 8}
structs:
  Pair:
    fields:
      - left: {type: i32, doc: "The *left*\nhalf."}
callbacks:
  Visitor:
    params: [depth: {type: i32, doc: "How **deep** it is."}]
interfaces:
  IWalker:
    iid: 12345678-1234-1234-1234-123456789abc
    methods:
      - Walk:
          doc: Walks.
          params: [int: {type: i32, doc: How far.}]
functions:
  run:
    doc: |
      See [the `guide`](https://example.org/guide/*/x) or <https://example.org/auto>.
      It's *soft*, **FILE**, and `a/*b*/` is no comment; nor is -} or {-.

      # Use

      ```c
      /* opens
      if (a) {
          run("@", '\n', __LINE__); \
      }
      >>> 1 + 1
      prop> False
      $ make
      ```

      - first
        line

        1. inner

      - second

      | Key | Value |
      |---|---|
      | `a\|b` | c/*d |

      The end.
    params:
      - count: {type: i32, doc: "The `count`.\n\n    indented(code);"}
      - result: {type: i32*, dir: out, doc: "Gets the [sum](https://example.org/sum)."}
      - silent: i32
