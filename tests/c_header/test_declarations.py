"""Records, functions and names."""

import pytest

from bindsmith.model.index import Index
from bindsmith.passes.layout import Layouts
from tests.c_header.headers import Read, sample, write


def layout(read, name):
    found = Layouts(Index(read.api.items)).record(read.types[name], read.api.targets[0])
    return found.size, found.align, list(found.bit_offsets)


@pytest.mark.parametrize(
    ("header", "record", "size", "align", "bits"),
    [
        ("bits_mixed", "after_int", 16, 8, [0, 32, 64]),
        ("bits_packed", "nine_bytes", 9, 1, [0, 5]),
        ("bits_packed", "two_packed", 6, 2, [0, 8, 40]),
        ("packed_aligned", "dma_slot", 8, 8, [0, 8, 40]),
        ("packed_aligned", "lane_holder", 17, 1, [0, 8]),
        ("alignment", "four", 24, 4, [0, 32, 96]),
        ("alignment", "computed", 48, 16, [0, 64, 128, 256]),
        ("alignment", "quads", 48, 16, [0, 32, 160, 256]),
    ],
)
def test_bits_sit_where_the_compiler_puts_them(header, record, size, align, bits):
    assert layout(sample(header), record) == (size, align, bits)


def test_an_alignment_that_a_typedef_loses_is_reported():
    assert sample("alignment").skipped.keys() == {"raised", "lowered", "padded_name"}


def test_an_option_that_changes_layouts_is_followed(tmp_path):
    path = write(tmp_path, "struct pair { char a; int b; };")
    read = Read(path, clang_args=["-fpack-struct=2"])
    assert layout(read, "pair") == (6, 2, [0, 16])


def test_unnamed_types_are_named_by_use_and_not_by_position(tmp_path):
    text = """
        struct event {
            union { int key; float force; };
            struct { short x; } at;
            enum { UP, DOWN } state;
            void (*notify)(int (*filter)(char));
        };
    """
    names = set(Read(write(tmp_path, text)).types)
    assert names == {
        *("event", "event_key_union", "event_at", "event_state"),
        *("event_notify", "event_notify_filter"),
    }
    moved = "struct other { union { char c; }; };\n" + text.replace(
        "event {", "event { union { long first; };"
    )
    assert names < set(Read(write(tmp_path, moved, "moved/other.h")).types)


def test_microsofts_anonymous_members(tmp_path):
    text = "typedef struct { int x; } base; struct derived { base; char y; };"
    read = Read(write(tmp_path, text), target="x86_64-windows")
    assert read.members("derived") == ["x_struct", "y"]
    assert read["derived.x_struct"].anonymous


def test_name_spaces():
    read = sample("name_spaces")
    assert read.signature("status") == "i32 (status* out)"
    assert read.signature("db_open") == "db (size_ bytes, size extent)"
    assert read.type("db") == "struct_db*"
    assert read.type("pair.first") == "pair_first_"
    types = [str(field.type) for field in read["guid_"].fields]
    assert types == ["u8", "f32", "u32_", "ulong", "bool_"]
    symbols = [read[name].symbol for name in ("cost_u0024", "open_any", "errors")]
    assert symbols == ["cost$", "open_v2", "errors_v2"]


def test_array_parameters_decay_and_keep_their_lengths():
    def param(header, path):
        found = sample(header)[path]
        return str(found.type), found.length, found.array

    assert param("array_params", "digest_head.d") == ("const u8*", 20, False)
    assert param("array_params", "corner.m") == ("const i32[3]*", None, True)
    assert param("array_params", "vla_corner.m") == ("i32*", None, True)
    assert param("array_params", "whole_array.p") == ("i32[4]*", None, False)
    assert param("tails", "sum_of.values") == ("const i32*", "count", False)
    assert sample("tails").type("rows.cell") == "i16[][3]"


def test_function_pointers_keep_their_parameters_apart():
    read = sample("fnptr_nested")
    assert read.signature("picker") == "picker_result (const char* name)"
    assert read.signature("picker_result") == "i32 (f64 x, f64 y)"
    assert read.signature("each_tick") == "void (on_tick visit)"
    assert read.type("plugin.tick_slot") == "on_tick*"
    assert read.signature("plugin_row") == "f32[4]* ()"


def test_functions():
    read = sample("signatures")
    assert read.signature("later") == "i32 (i32 count, char* text)"
    assert read.members("named") == ["first", "second"]
    assert read.members("unnamed") == ["arg1_", "arg1"]
    assert read.signature("windows_callback") == "i32 (usize size, wchar unit)"
    assert read.signature("stream_of").endswith("isize step, long offset, char sign)")
    assert read["windows_sum"].convention == "microsoft"
    assert (read["stop"].noreturn, read["old"].deprecated) == (True, "use later")
    assert read.type("my_list") == "va_list"
    assert read.skipped.keys() == {
        "never_defined",
        "inline_sum",
        "by_value",
        "relabelled",
    }


def test_inline_and_variadic_functions():
    read = sample("variadic_inline")
    functions = [item for item in read.api.items if item.kind == "function"]
    assert [f.name for f in functions if f.inline] == ["clamp_byte", "plain_inline"]
    assert [f.name for f in functions if f.variadic] == ["sum_all"]
    assert [f.name for f in functions if f.noreturn] == ["give_up"]
    assert read.api.headers == ("variadic_inline.h",)


def test_a_body_that_is_only_for_inlining_leaves_the_function_to_the_library():
    read = sample("signatures")
    assert not read["only_inlined"].inline
    assert read["also_emitted"].inline


def test_globals_and_labels():
    read = sample("globals_asm")
    labelled = {name: i.symbol for name, i in read.items.items() if "HIGH" not in name}
    assert {name: symbol for name, symbol in labelled.items() if symbol} == {
        "tuning": "tuning_v2",
        "open_store": "open_store_v2",
        "late_label": "late_label_v2",
    }
    assert read["last_code"].thread_local
    assert (read.type("banner"), read["banner"].const) == ("char[]", True)


def test_a_type_with_no_counterpart_costs_only_its_users():
    read = sample("unusual_types")
    assert layout(read, "has_half") == (16, 4, [0, 16, 32, 96])
    assert read.signature("half_fill") == "void (void* values, has_half* record)"
    assert read.type("has_atomic.count") == "i32"
    assert read["has_atomic.count"].qualifiers == ("atomic",)
    assert {"half_twice", "pass_half", "has_half.value"} <= read.skipped.keys()
    assert not {"half_twice", "pass_half"} & read.items.keys()


def test_doc_comments():
    read = sample("doc_comments")
    assert read["match_logs"].doc.startswith(
        "Matches logs/*/today and a lone /* opener"
    )
    assert read["meter"].doc.startswith("Table of results:\n\n        zero means idle")
    assert read["meter.ticks"].doc == "trailing note with a backslash \\"


@pytest.mark.slow
def test_long_chains_need_no_recursion(tmp_path):
    lines = ["typedef int t0; struct s0 { t0 a; };\n#define M0 1"]
    lines += [
        f"typedef t{n - 1} t{n}; struct s{n} {{ struct s{n + 1} *next; t{n} a; }};\n"
        f"#define M{n} M{n - 1}"
        for n in range(1, 1100)
    ]
    read = Read(write(tmp_path, "\n".join(lines)))
    assert (read.type("t1099"), read["M1099"].value) == ("t1098", 1)
