"""Lengths inside structs and chains, and memory that outlasts a call, against a C library."""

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


def test_renames_import_and_diff(tmp_path):
    edits = "edit: {Mask.bits: {rename: n}, Window.size: {rename: n}, double_all.job: {rename: j}}"
    overlay = write_api(tmp_path, edits, "overlay.yaml")
    items = {item.name: item for item in load_api(API, overlay=[overlay]).items}
    assert str(items["Mask"].fields[1].computed_length) == "(n + 31) / 32"
    assert items["map_window"].params[1].mapped == "window.n"
    assert items["double_all"].params[2].retained_by == "j"
    bindsmith.import_api(API, out=tmp_path / "same.yaml")
    assert bindsmith.diff(API, tmp_path / "same.yaml").changes == ()
    for old, new, level in [
        ("+ 31) / 32", "+ 15) / 16", "abi"),
        (", mapped: size", "", "source"),
        ("unsized: true", "array: true", "source"),
        (", retained_by: job", "", "compatible"),
    ]:
        (tmp_path / "new.yaml").write_text(API.read_text().replace(old, new))
        changes = bindsmith.diff(API, tmp_path / "new.yaml").changes
        assert level in [change.level for change in changes], changes
        assert "unclassified-change" not in [change.rule for change in changes]
