"""What pointers point at, and the signatures of callbacks, agree with the header."""

import pytest

import bindsmith
from tests.support import write_api

HEADER = """
    struct pen; struct brush;
    struct point { int x, y; }; struct size { int width, height; };
    typedef void (*on_real)(double);
    typedef void (*on_whole)(int);
    typedef int (*on_asked)(double);
    typedef void (*on_two)(double, double);
    typedef void (*on_point)(struct point *);
    typedef void (*on_size)(struct size *);
    typedef long long *counter;
    struct holder { long long *total; on_real notify; short *rows[2]; };
    extern double *weights;
    typedef struct IPad IPad;
    typedef struct IPadVtbl { int (*Count)(IPad *self, long long *count); } IPadVtbl;
    struct IPad { const IPadVtbl *lpVtbl; };
    void narrow(long long *out); void sign(unsigned *out); void real(float *out);
    void deep(long long **out); void shallow(char **out);
    void opaque(struct pen *pen, struct brush *brush); void record(struct point *at);
    void four(int out[4]); void row(int (*out)[4]); void bytes(int *values, int count);
    long long *result(void);
    void argument(on_real call); void answer(on_real call); void more(on_real call);
    void inner(on_point call); void in_place(void (*call)(long long *value));
    struct frame { struct point corners[2]; }; struct point moved(struct point from);
    void data(on_real call); void text(unsigned char *text); void any(void *state);
"""
WRONG = {
    "narrow.out": "{type: i32*, dir: out}",
    "sign.out": "{type: i32*}",
    "real.out": "{type: i32*}",
    "deep.out": "{type: i32**}",
    "shallow.out": "{type: char*}",
    "opaque.pen": "{type: brush*}",
    "record.at": "{type: size*}",
    "moved": "{returns: size}",
    "moved.from": "{type: size}",
    "frame.corners": '{type: "size[2]"}',
    "four.out": "{length: 2}",
    "row.out": "{type: i32*, dir: out}",
    "bytes.values": "{type: void*, length: count}",
    "result": "{returns: i32*}",
    "argument.call": "{type: on_whole}",
    "answer.call": "{type: on_asked}",
    "more.call": "{type: on_two}",
    "inner.call": "{type: on_size}",
    "data.call": "{type: i32*}",
    "in_place_call.value": "{type: i32*}",
    "counter": "{type: i32*}",
    "holder.total": "{type: i32*}",
    "holder.notify": "{type: on_whole}",
    "holder.rows": '{type: "i8*[2]"}',
    "weights": "{type: f32*}",
    "IPad.Count.count": "{type: i32*}",
}
#: These say more than `void*` does, or less than the header, or the same.
HARMLESS = {
    "narrow.out": "{type: void*}",
    "sign.out": "{type: const u32*}",
    "any.state": "{type: point*}",
    "text.text": "{type: char*}",
    "bytes.values": "{type: u8*, byte_length: count}",
    "four.out": "{dir: out}",
    "data.call": "{type: void*}",
}


def edited(tmp_path, edits):
    (header := tmp_path / "pad.h").write_text(HEADER)
    lines = "".join(f"\n  {path}: {edit}" for path, edit in edits.items())
    return header, write_api(tmp_path, f"edit:{lines}")


@pytest.mark.parametrize(
    "target", ["x86_64-linux", pytest.param("aarch64-windows", marks=pytest.mark.slow)]
)
def test_an_overlay_that_contradicts_the_header(target, tmp_path):
    header, overlay = edited(tmp_path, WRONG)
    found = bindsmith.verify(header, overlay=overlay, lang="c", target=target)
    said = {m.name: m.message for m in found.mismatches if m.topic == "pointers"}
    # A callback that is written in place is also wrong where it is passed.
    assert said.keys() == WRONG.keys() - {"in_place_call.value"} | {"in_place.call"}
    assert said["narrow.out"] == "it points at `i32`, and in C `long long`"
    assert said["argument.call"] == (
        "it is `on_whole`, whose `arg1` is `i32`, and in C `double`"
    )


def test_an_overlay_that_agrees_with_the_header(tmp_path):
    header, overlay = edited(tmp_path, HARMLESS)
    found = bindsmith.verify(header, overlay=overlay, lang="c", strict=True)
    assert found.mismatches == ()
    assert found.tallies[0].checked["pointers"] > len(WRONG)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["c", "rust", "python", "haskell"])
@pytest.mark.parametrize("was_untyped", [False, True])
def test_bindings_whose_pointers_are_out_of_date(language, was_untyped, tmp_path):
    stale = ["narrow.out", "result", "argument.call", "weights", "IPad.Count.count"]
    stale += ["holder.total", "holder.notify", "holder.rows", "in_place_call.value"]
    edits = {name: WRONG[name].replace(", dir: out", "") for name in stale}
    if was_untyped:
        edits = dict.fromkeys(stale, "{type: void*}") | {"result": "{returns: void*}"}
        edits["holder.rows"] = '{type: "void*[2]"}'
    header, overlay = edited(tmp_path, edits)
    bindsmith.generate(header, overlay=overlay, lang=language, out=tmp_path)
    found = bindsmith.verify(header, lang=language, out=tmp_path)
    wrong = {"narrow", "result", "argument", "weights", "holder.total", "holder.notify"}
    wrong |= {"holder.rows", "in_place_call"}
    # Haskell has no interfaces.
    wrong |= set() if language == "haskell" else {"IPad.Count"}
    if language == "c" and was_untyped:
        # C converts any argument to a `void*`.
        wrong -= {"narrow", "argument", "in_place_call", "IPad.Count"}
    # A function that takes an outdated callback may be reported with it.
    assert {m.name for m in found.mismatches} - {"in_place"} == wrong


@pytest.mark.parametrize(
    "target", ["x86_64-linux", pytest.param("aarch64-linux", marks=pytest.mark.slow)]
)
def test_a_va_list_however_it_is_spelled(target, tmp_path):
    (header := tmp_path / "lists.h").write_text("""
        #include <stdarg.h>
        struct plain { va_list f[2], *p, (*rows)[2]; };
        struct copied { __typeof__(va_list[2]) f; __typeof__(va_list) g, *p; };
        int print(const char *format, va_list list);
        __typeof__(print) print_again;
    """)
    found = bindsmith.verify(header, lang="c", target=target)
    assert found.mismatches == ()
    assert not [each for each in found.unchecked if "va_list" in each.name]
    assert found.tallies[-1].checked["offsets"] == 6
