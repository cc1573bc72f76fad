"""Lengths inside structs and chains, and memory that outlasts a call, against a C library."""

import copy
import weakref
from array import array

import pytest

import bindsmith
from tests.buffers.conftest import HERE
from tests.passes.test_idle_keys import warnings_of
from tests.python.conftest import litter
from tests.rust.crates import Crate
from tests.support import errors_of, load_api, write_api

API = HERE / "depot.yaml"


@pytest.fixture(scope="module")
def depot(workshop):
    return workshop.load(API, "depot", workshop.compile(HERE / "depot.c"), strict=True)


def test_a_fields_computed_length_is_checked(depot):
    mask = depot.Mask(bits=33, words=[7, 3])
    assert (depot.count_ones(mask), depot.count_ones(depot.Mask(bits=99))) == (4, 0)
    mask.bits = 65
    with pytest.raises(ValueError, match="in Mask, words needs 3 elements, not 2"):
        depot.count_ones(mask)


def test_the_lengths_of_chained_structs_are_checked(depot):
    for chain in (
        lambda e: e,
        lambda e: [depot.Note(), e],
        lambda e: depot.Note(next=e),
    ):
        extras = depot.Extras(prices=[1, 20])
        order = depot.Order(next=chain(extras))
        assert depot.total(order) == 21
        extras.count = 3
        with pytest.raises(ValueError, match="in Extras, prices has a length of 2"):
            depot.total(order)


def test_a_struct_with_a_chain_may_be_passed_twice(depot):
    assert depot.list_codes(depot.Order()) == [-1, 0]


def test_an_unsized_buffer_must_be_one(depot):
    depot.stamp(room := bytearray(5))
    assert room == b"seal\0"
    for wrong in (None, bytearray(), b"fixed", "text"):
        with pytest.raises((TypeError, ValueError), match="room"):
            depot.stamp(wrong)


def test_mapped_memory_is_used_in_place_and_within_its_size(depot):
    mapping = depot.map(8)
    mapping.write(array("H", [0x0101, 0x0202]), offset=4)
    mapping.view()[0] = 9
    assert (depot.mapped_byte(0), depot.mapped_byte(7)) == (9, 2)
    assert depot.map_window(depot.Window(6)).read(offset=4) == b"\1\1"
    for outside in (
        lambda: mapping.write(b"12", 7),
        lambda: mapping.read(9),
        lambda: mapping.read(1, -1),
        lambda: mapping.view(offset=9),
    ):
        with pytest.raises(ValueError, match="outside this mapping"):
            outside()
    whole = depot.map(2**64 - 1)
    assert whole == mapping and whole.read(1) == b"\x09"
    with pytest.raises(ValueError, match="is not known"):
        whole.view()


ENDINGS = {
    "unmap": lambda depot, shelf, bin_: depot.bin_unmap(shelf, bin_),
    "unmap by number": lambda depot, shelf, bin_: depot.bin_unmap(shelf, int(bin_)),
    "unmap by struct": lambda depot, shelf, bin_: depot.bin_leave(depot.Visit(bin_)),
    "destructor": lambda depot, shelf, bin_: depot.bin_free(shelf, bin_),
    "later owner": lambda depot, shelf, bin_: bin_.scoped(shelf).close(),
    "parent's owner": lambda depot, shelf, bin_: shelf.close(),
    "parent's destructor": lambda depot, shelf, bin_: depot.shelf_free(shelf),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_mapping_ends_with_its_memory(depot, ending):
    shelf = depot.shelf_new()
    mapping = depot.bin_map(shelf, bin_ := depot.bin_new(shelf))
    copies = copy.copy(mapping), copy.deepcopy(mapping)
    mapping.write(b"ok")
    ENDINGS[ending](depot, shelf, bin_)
    for use in (mapping.view, lambda: mapping.write(b"1"), *(c.read for c in copies)):
        with pytest.raises(ValueError, match="unmapped or freed"):
            use()


@pytest.mark.parametrize("ending", sorted(ENDINGS.keys() - {"later owner"}))
def test_memory_stays_mapped_under_a_view(depot, ending):
    shelf = depot.shelf_new()
    mapping = depot.bin_map(shelf, bin_ := depot.bin_new(shelf))
    with mapping.view().cast("I") as numbers:
        with pytest.raises(BufferError, match="while a view of it exists"):
            ENDINGS[ending](depot, shelf, bin_)
        numbers[0] = 0x05050505
        assert shelf and mapping.read(1) == b"\5"
    ENDINGS[ending](depot, shelf, bin_)


def test_an_owner_stays_open_under_a_view(depot):
    shelf = depot.shelf_new()
    owner = depot.bin_new(shelf).scoped(shelf)
    view = depot.bin_map(shelf, owner).view()
    with pytest.raises(BufferError):
        owner.close()
    assert owner
    view.release()
    owner.close()
    assert not owner


def test_a_mapping_keeps_its_owner_from_the_collector(depot):
    mapping = depot.shelf_map(depot.shelf_new())
    assert litter() and len(mapping.read()) == 16


def test_two_parents_may_give_the_same_number(depot):
    one, other = depot.shelf_new(), depot.shelf_new()
    mapping = depot.bin_map(one, depot.bin_new(one))
    depot.bin_unmap(other, depot.bin_new(other))
    assert len(mapping.read()) == 16


def test_each_array_of_a_list_is_checked(depot):
    windows = [depot.Window(2), depot.Window(1)]
    assert depot.sum_rows(windows, [[1, 20], array("I", [300, 4000])]) == 321
    assert depot.sum_rows(depot.Window(0), [None]) == depot.sum_rows([], []) == 0
    for rows, message in [
        ([[1], [2]], r"rows\[0\] needs 2 elements, not 1"),
        ([[1, 2], []], r"rows\[1\] needs 1 elements, not 0"),
        ([[1, 2], None], r"rows\[1\] needs 1 elements, not 0"),
    ]:
        with pytest.raises(ValueError, match=message):
            depot.sum_rows(windows, rows)
    with pytest.raises(ValueError, match="needs 2 elements, not 1"):
        depot.sum_pairs([(1, 2), (3,)])


def test_an_error_holds_the_handles_that_were_made(depot):
    assert depot.bins_new([1, 2]) == [101, 102]
    with pytest.raises(depot.DepotError) as caught:
        depot.bins_new([1, 0, 3])
    assert caught.value.results == ([101, 0, 0],)


def test_a_length_in_bytes_takes_bytes(depot):
    code = depot.Code(words=array("I", [1, 2, 3]).tobytes())
    assert (code.size, depot.last_word(code)) == (12, 3)
    with pytest.raises(ValueError, match="needs a multiple of 4 bytes, not 5"):
        depot.Code(words=b"12345")


def test_without_a_handle_nothing_is_kept(depot):
    depot.double_all(None, [1, 2], doubled := [0, 0])
    assert doubled == [2, 4]


@pytest.mark.parametrize("ending", ["close", "destructor"])
def test_a_handle_keeps_arguments_until_it_is_destroyed(depot, ending):
    job, doubled = depot.job_new(), array("I", [0] * 50)
    with pytest.raises(TypeError, match="doubled is written to after the call"):
        depot.double_all(job, [1], [0])
    depot.double_all(job, list(range(50)), doubled)
    junk = litter()
    depot.job_finish(job)
    assert list(doubled) == list(range(0, 100, 2)) and junk
    weak = weakref.ref(doubled)
    del doubled
    assert litter() and weak() is not None
    job.close() if ending == "close" else depot.job_free(job)
    assert litter() and weak() is None


@pytest.mark.slow
def test_its_types_check(depot, workshop):
    assert workshop.mypy(workshop.roots["depot"], "depot") == []


@pytest.mark.slow
def test_verify_passes():
    assert bindsmith.verify(API, lang="python").ok


@pytest.mark.slow
def test_rust(tmp_path):
    crate = Crate(tmp_path, API)
    crate.compile_c(HERE / "depot.c", "libdepot.so")
    program = """
    use api::*;
    use std::panic::catch_unwind;
    fn main() {
        let mask = Mask_Ref::new().bits(33).words(&[7, 3]);
        assert_eq!(unsafe { count_ones(&mask.bits(2)) }, 2);
        assert!(catch_unwind(|| mask.bits(65).bits).is_err());
        assert!(catch_unwind(|| mask.words(&[7]).bits).is_err());
        let (mut room, mut doubled) = ([0; 4], [0; 2]);
        unsafe {
            assert_eq!(list_codes(Some(&mut Order::default())), [-1, 0]);
            stamp(&mut room);
            let job = job_new();
            double_all(*job, &[1, 2], &mut doubled);
            job_finish(*job);
            let windows = [Window { size: 2 }, Window { size: 1 }];
            assert_eq!(sum_rows(&windows, &[&[1, 20], &[300, 4000]]), 321);
            assert!(catch_unwind(|| sum_rows(&windows, &[&[1, 20], &[]])).is_err());
            assert!(catch_unwind(|| sum_pairs(&[&[1, 2], &[3]])).is_err());
            let made: Vec<Bin> = bins_new(&[1, 0]).unwrap_err().result("bins").unwrap();
            assert_eq!(made, [Bin(101), Bin::NULL]);
        }
        assert_eq!((&room, doubled), (b"seal", [2, 4]));
        println!("done");
    }
    """
    assert crate.run(program) == "done\n"
    crate.lint()
    assert crate.long_lines() == []


def test_neither_a_kept_nor_an_unsized_slice_is_inferred_safe(tmp_path):
    text = API.read_text().replace("void*, dir: out, unsized", "u8*, dir: out, unsized")
    (path := tmp_path / "depot.yaml").write_text(text)
    bindsmith.generate(path, lang="rust", out=tmp_path)
    source = "".join(each.read_text() for each in tmp_path.glob("rust/src/**/*.rs"))
    assert "pub unsafe fn stamp(room: &mut [u8])" in source
    assert "the library goes on using `doubled`" in source


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(bits + 31)", "(bats + 31)", "names no plain field of `Mask`"),
        ("unsized: true", "unsized: true, byte_length: 4", "two lengths"),
        ("dir: out, mapped: size", "mapped: size", "cannot receive mapped memory"),
        ("mapped: size", "mapped: sise", "names no parameter"),
        ("mapped_from: bin", "mapped_from: bun", "names no parameter"),
        (
            "mapped: 16, mapped_from: bin",
            "mapped_from: bin",
            "does not receive a mapping",
        ),
        ("Visit*, dir: in", "Window*, dir: in", "does not say whose memory"),
        (
            "inner_length: windows.size",
            "inner_length: windows.sise",
            "names no plain field",
        ),
        (
            "u32* const*, length: count, inner",
            "u32*, length: count, inner",
            "not a list of arrays",
        ),
        ("retained_by: job", "retained_by: jab", "names no parameter"),
        ("retained_by: job", "retained_by: count", "cannot keep a pointer"),
        ("retained_by: job", "retained_by: job, retained: true", "cannot be kept"),
    ],
)
def test_misuse(tmp_path, old, new, message):
    (path := tmp_path / "depot.yaml").write_text(API.read_text().replace(old, new, 1))
    (error,) = errors_of(path)
    assert message in error.message and error.line and error.hint


def test_a_mapping_whose_size_may_be_absent_is_reported(tmp_path):
    text = API.read_text().replace("Window*, dir: in", "Window*, optional: true")
    (path := tmp_path / "depot.yaml").write_text(text)
    assert "`window` may be null" in str(warnings_of(path))


def test_an_inner_length_from_one_struct_is_reported(tmp_path):
    text = API.read_text().replace("Window*, length: count", "Window*, dir: in")
    (path := tmp_path / "depot.yaml").write_text(text)
    assert "`windows` is not a list with the same `length`" in str(warnings_of(path))


def test_renames_import_and_diff(tmp_path):
    edits = "edit: {Mask.bits: {rename: n}, Window.size: {rename: n}, double_all.job: {rename: j}"
    edits += ", bin_map.bin: {rename: b}, sum_rows.windows: {rename: w}}"
    overlay = write_api(tmp_path, edits, "overlay.yaml")
    items = {item.name: item for item in load_api(API, overlay=[overlay]).items}
    assert str(items["Mask"].fields[1].computed_length) == "(n + 31) / 32"
    assert items["map_window"].params[1].mapped == "window.n"
    assert items["double_all"].params[2].retained_by == "j"
    assert items["bin_map"].params[2].mapped_from == "b"
    assert items["sum_rows"].params[2].inner_length == "w.n"
    bindsmith.import_api(API, out=tmp_path / "same.yaml")
    assert bindsmith.diff(API, tmp_path / "same.yaml").changes == ()
    for old, new, level in [
        ("+ 31) / 32", "+ 15) / 16", "abi"),
        (", mapped: size", "", "source"),
        ("inner_length: 2", "inner_length: 3", "abi"),
        (", inner_length: 2", "", "source"),
        (", unmaps: true", "", "compatible"),
        ("unsized: true", "array: true", "source"),
        (", retained_by: job", "", "compatible"),
    ]:
        (tmp_path / "new.yaml").write_text(API.read_text().replace(old, new))
        changes = bindsmith.diff(API, tmp_path / "new.yaml").changes
        assert level in [change.level for change in changes], changes
        assert "unclassified-change" not in [change.rule for change in changes]
