"""Destructors, shared handles, size fields, retained pointers and ids, against C."""

import ctypes
from pathlib import Path

import pytest

from tests.python.conftest import workshop as workshop
from tests.rust.crates import Crate

PROGRAMS = Path(__file__).with_name("programs")

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def api(workshop):
    library = workshop.compile(PROGRAMS / "contracts.c")
    return workshop.load(PROGRAMS / "contracts.yaml", "contracts", library, strict=True)


def test_rust(tmp_path):
    crate = Crate(tmp_path, PROGRAMS / "contracts.yaml", strict=True)
    program = (PROGRAMS / "contracts.rs").read_text()
    assert crate.run(program, PROGRAMS / "contracts.c", "libcontracts.so") == "agreed\n"
    crate.lint()


def test_a_destructor_gets_the_address(api):
    held = [api.frame_new(), api.frame_get(), api.stream_open(), api.cells()]
    assert (api.live(), held[3][2]) == (4, 7)
    held.clear()
    assert api.name() == "name"
    api.stream_close(api.stream_open())
    assert api.live() == 0


def test_an_owner_passes_to_a_destructor_that_takes_its_address(api):
    with api.frame_new() as frame:
        api.frame_free(frame)
        assert not frame and api.live() == 0
    assert api.live() == 0


def test_a_handle_that_comes_back_has_one_owner(api):
    root, frame = api.key_root(), api.frame_reuse(None)
    same = api.key_open(root, False)
    assert same == int(root) != api.key_open(root, True)
    api.frame_reuse(frame).close()
    api.key_open(int(root), False).close()
    assert api.live() == 2
    del root, frame
    assert api.live() == 1, "the result keeps the handle's owner alive"
    del same
    assert api.live() == 0


def test_an_undefined_result_is_not_freed(api):
    assert [bool(api.key_try(works)[1]) for works in (True, False)] == [True, False]
    assert [bool(api.key_find(works)) for works in (True, False)] == [True, False]
    assert api.live() == 0


def test_a_new_record_holds_its_size(api):
    assert (api.Header(flags=1).size, api.Header(size=2).size) == (4, 2)
    assert api.Extended().header.size == ctypes.sizeof(api.Extended) == 16
    pair = api.Pair()
    assert (pair.tag, pair.first.size, pair.second.header.size) == (0, 4, 16)
    assert api.size_of_extended()[0] == 16


def test_a_retained_pointer_is_the_callers_own_memory(api):
    job, label = api.Job(), bytearray(b"a\0")
    api.job_start(job)
    api.job_finish()
    api.job_start()
    api.label_set(label)
    label[0] = 7
    assert (job.done, api.label_first()) == (1, 7)
    for copied in ("text", b"text", [1, 0], memoryview(b"text")):
        with pytest.raises(TypeError, match="the library keeps text"):
            api.label_set(copied)


def test_text_may_be_an_id(api):
    for find in (api.find, api.find_wide):
        assert [find("A"), find(6), find(api.ARROW)] == [65, -6, -32512]
    seen = []
    api.visit(lambda name: seen.append(ctypes.cast(name, ctypes.c_void_p).value))
    assert seen == [6]


def test_the_python_is_formatted_and_typed(api, workshop):
    root = workshop.roots["contracts"]
    assert workshop.mypy(root, "contracts") == []
