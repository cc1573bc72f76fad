format: 1
doc: |
  See [the guide](https://example.org/guide), which is *short*.

  ```
  not rust
  ```
functions:
  f:
    doc: |
      Does **much** with `Vec<T>`, <b>no HTML</b>, a[0], [nothing], [a page](page), [a note][note],
      <https://example.org/auto>, [mail](mailto:someone@example.org) and https://example.org/bare.

      [note]: https://example.org/note "A title"

      - one,
      lazily continued
      - two
            and indented too far

        1. nested

      > quoted
      lazily

      | Left | Right |
      |:--|--:|
      | `a\|b` | A cell that is far too long for one line of a comment, and "cannot" be broken like \\ prose either |

      ```c
      f(1);
      if (a) { and_a_line_of_code_that_is_too_long_for_a_comment(first_argument,    second_argument); }
      ```

      ```rust
      fn main() { this does not compile }
      ```

      ```should_panic
      neither does this
      ```

          indented code

      A paragraph that is long enough to be filled again, and in which a sign would come first - as
      here, or in `a_rather_long_piece_of_code_in_which_the_line_has_to_break_somewhere_around_here - 1`. More words follow.
    params:
      - x: {type: i32, doc: "The *first* parameter, whose text is so long that it needs a second line in the list."}
      - data: {type: const u8*, length: size, doc: "Bytes.\n\n    more code\n"}
      - size: {type: u32, doc: How many.}
      - sum: {type: u32*, dir: out, doc: What they add up to.}
  scale:
    params: [n: i32, values: {type: f32*, shape: [n], doc: Scaled in place.}]
callbacks:
  Visit: {params: [depth: {type: i32, doc: How deep it is.}]}
interfaces:
  IWalker:
    base: IUnknown
    methods:
      - Walk: {params: [steps: {type: i32, doc: How far to go.}], returns: hresult}
