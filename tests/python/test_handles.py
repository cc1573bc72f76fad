"""Handles and owned pointers keep their types, and are freed exactly once."""

import ctypes
import gc
import weakref

import numpy as np
import pytest

from tests.python.conftest import litter


@pytest.fixture(autouse=True)
def nothing_is_left(checks):
    yield
    gc.collect()
    assert checks.live() == 0


def test_each_handle_is_a_type(checks):
    db = checks.db_open()
    statement = checks.stmt_new(db)
    assert isinstance(db, checks.Database) and isinstance(db, checks.Owned)
    assert not isinstance(db, checks.Statement)
    for call in checks.db_get, checks.raw.db_get, checks.db_peek, checks.db_close:
        for wrong in statement, checks.Statement(statement), statement.value, "db":
            with pytest.raises(TypeError, match=r"^db: expected"):
                call(wrong)
    with pytest.raises(TypeError, match=r"Hooks\.db: expected Database"):
        checks.Hooks(db=statement)
    for right in db, db.value, int(db), checks.Database(db), checks.Hooks(db=db).db:
        assert checks.db_get(right) == checks.raw.db_get(right) == 42
    assert checks.db_peek(db) == 42


def test_a_handle_passes_for_what_it_is_usable_as(checks):
    brush = checks.id_brush(5)
    thing = checks.id_thing(brush)
    assert checks.id_thing(checks.Pen(6)) == 6
    assert (type(thing), repr(brush)) == (checks.Thing, "Brush(5)")
    assert thing == brush == 5 and 4 < brush + 0 < 6 and {5: "a"}[brush] == "a"
    with pytest.raises(TypeError, match="expected Brush, not Thing"):
        checks.id_brush(thing)
    assert checks.id_brush(checks.Brush(thing)) == 5 and not checks.Brush()


def test_an_owned_pointer_keeps_its_type_and_its_fields(checks):
    frame = checks.frame_new()
    frame.width, frame.label = 4, "f" * 100
    rubbish = litter()
    assert (frame.width, frame[0].width, checks.frame_width(frame)) == (
        4,
        4,
        104,
    ) and rubbish
    with pytest.raises(AttributeError):
        frame.Width = 5
    for call in checks.list_sum, checks.db_get, checks.sum:
        with pytest.raises(TypeError, match="expected"):
            call(frame)
    frame.close()
    for use in lambda: frame.width, lambda: checks.frame_width(frame):
        with pytest.raises(ValueError, match=r"closed|NULL"):
            use()


@pytest.mark.parametrize(
    "free",
    [
        lambda api, it: api.release(it),
        lambda api, it: api.release(block=it),
        lambda api, it: api.raw.release(it),
        lambda api, it: api.release(it.value),
        lambda api, it: api.raw.release(int(it)),
        lambda api, it: api.release(ctypes.c_void_p(int(it))),
        lambda api, it: api.release(api.Tree(data=it).data),
        lambda api, it: api.release(it.detach()),
    ],
)
@pytest.mark.parametrize("make", ["frame_new", "block_new"])
def test_a_pointer_is_freed_once_by_any_route(checks, make, free):
    owned = getattr(checks, make)()
    free(checks, owned)
    assert checks.live() == 0 and not owned
    with pytest.raises(ValueError, match="closed"):
        checks.release(owned)
    owned.close()


@pytest.mark.parametrize(
    "free",
    [
        lambda api, it: api.db_close(it),
        lambda api, it: api.raw.db_close(it),
        lambda api, it: api.db_close(it.value),
        lambda api, it: api.db_close(api.Database(it)),
        lambda api, it: api.db_close(api.Hooks(db=it).db),
        lambda api, it: api.db_close_too(it),
    ],
)
def test_so_is_a_handle(checks, free):
    db = checks.db_open()
    free(checks, db)
    assert checks.live() == 0 and not db


def test_a_handle_keeps_open_what_it_was_made_from(checks):
    statement = checks.stmt_new(checks.db_open())
    assert (checks.live(), checks.stmt_get(statement)) == (2, 42)
    checks.stmt_free(statement)
    assert checks.live() == 0
    # The library aborts if a database is closed before its statements.
    cycle = [checks.db_open()]
    cycle += [checks.stmt_new(cycle[0]), cycle]
    del cycle


def test_an_array_or_a_record_keeps_a_handle_open(checks):
    held = (checks.Database * 1)(checks.db_open()), checks.Hooks(db=checks.db_open())
    gc.collect()
    assert (checks.live(), checks.db_get(held[0][0]), checks.hooks_run(held[1])) == (
        2,
        42,
        42,
    )


PROGRAM = """
import checks

def answer(db: checks.Database) -> int:
    return checks.db_get(db)

with checks.db_open() as db:
    statement: checks.Statement = checks.stmt_new(db)
    answer(db)
    checks.id_thing(checks.id_brush(1))
    checks.id_thing(checks.Pen())
    frame = checks.frame_new()
    frame.width = checks.frame_width(frame)
    total: int = sum(checks.List(items=[1]).items)
    answer(statement)  # wrong
    checks.db_get(statement)  # wrong
    checks.db_close(statement)  # wrong
    checks.id_brush(checks.id_thing(1))  # wrong
    checks.length_of(None)  # wrong
    checks.list_sum(checks.Point())  # wrong
    checks.Point().z = 1  # wrong
"""


@pytest.mark.slow
def test_mypy_tells_handles_apart(checks, workshop):
    root = workshop.roots["checks"]
    (root / "program.py").write_text(PROGRAM)
    errors = workshop.mypy(root, "checks", "program.py")
    lines = enumerate(PROGRAM.split("\n"), 1)
    wrong = [f"program.py:{n}" for n, line in lines if line.endswith("# wrong")]
    assert [error.split(": ")[0] for error in errors] == wrong, errors


@pytest.mark.parametrize("detaches", [False, True])
def test_a_destructor_finds_what_python_put_in_the_record(checks, detaches):
    frame, text = checks.label_new(), np.frombuffer(bytearray(b"nnn\0"), "u1")
    # This stands for the reuse of freed memory.
    weakref.finalize(text, ctypes.memset, text.ctypes.data, 0, 3)
    keep, frame.label = text.base, text
    pointer = frame.detach() if detaches else None
    del frame, text
    if pointer:
        checks.label_free(pointer)
    assert checks.last_label_length() == 3 and keep


def test_a_destructor_never_frees_a_copy(checks):
    before = checks.live()
    with checks.label_new() as frame, pytest.raises(TypeError, match="a copy"):
        checks.label_free([frame.contents])
    assert checks.live() == before


def test_a_field_follows_its_handle_when_that_is_closed_or_detached(checks):
    before = checks.live()
    with checks.ticket_new() as ticket:
        holder = checks.Holder(ticket)
    with pytest.raises(ValueError, match="closed"):
        checks.ticket_free(holder.ticket)
    hooks = checks.Hooks(db=checks.db_open())
    hooks.db.detach()
    checks.db_close(hooks.db)
    assert checks.live() == before


def test_a_view_of_a_record_frees_it_once(checks):
    before, view = checks.live(), checks.label_new().contents
    checks.label_free(view)
    with pytest.raises(ValueError, match="closed"):
        checks.label_free(view)
    assert checks.live() == before
