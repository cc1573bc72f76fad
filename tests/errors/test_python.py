"""Status errors and the results of failed calls, in Python."""

import errno
import gc
import pickle
from pathlib import Path

import pytest

HERE = Path(__file__).parent
E_FAIL = 0x80004005 - (1 << 32)


@pytest.fixture(scope="module")
def loaded(workshop):
    library = workshop.compile(HERE / "vault.c")
    return workshop.load(HERE / "vault.yaml", "vault", library)


@pytest.fixture
def vault(loaded):
    """Nothing may wait for the collector to be freed."""
    gc.disable()
    yield loaded
    gc.enable()
    assert loaded.live() == 0


def failure(function, *arguments):
    try:
        function(*arguments)
    except Exception as error:
        return error.with_traceback(None)
    raise AssertionError("the call succeeds")


def test_a_success_gives_its_value_only_if_that_says_more(vault):
    assert vault.answer(vault.VAULT_OK) is None
    assert vault.answer_plainly(vault.VAULT_FULL) == vault.VAULT_FULL
    assert vault.answer_in_part(5) == vault.VAULT_PARTIAL
    assert (vault.repo_count(0), vault.repo_count(4)) == (0, 4)
    assert (
        vault.repo_touch(4) is vault.window_show(True) is vault.kernel_call(1) is None
    )
    assert vault.pack(7) == 7
    assert vault.repo_find(True) and vault.window_open(True)


def test_an_error_has_a_code_a_name_and_a_message(vault):
    error = failure(vault.answer_as_int, -1)
    assert type(error) is vault.VaultError and isinstance(error, vault.StatusError)
    assert repr(error.code) == "Status.VAULT_MISSING"
    assert (error.name, error.message) == ("VAULT_MISSING", "no such key")
    assert str(error) == "answer_as_int failed with VAULT_MISSING (-1): no such key"
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
    assert str(failure(vault.answer, 9)) == "answer failed with 9"
    assert failure(vault.pack, -2).code == vault.PACK_CORRUPT


@pytest.mark.parametrize(
    ("function", "argument", "message"),
    [
        ("answer", -2, "café is full"),
        ("db_open", 6, "failure 6 of this connection"),
        ("db_open", 7, ""),
        ("db_setup", 7, "out of memory"),
        ("repo_count", -3, "reference not found"),
        ("repo_count", -1, ""),
        ("repo_find", False, "reference not found"),
        ("pack", -2, "corrupt input"),
        ("window_open", False, "no display \U0001f5a5"),
        ("window_show", False, "no display \U0001f5a5"),
        ("job_run", 1, "the job broke"),
    ],
)
def test_where_the_message_comes_from(vault, function, argument, message):
    assert failure(getattr(vault, function), argument).message == message


def test_the_message_of_a_handle_or_its_parent_is_read_at_once(vault):
    with vault.db_open(0) as db, vault.db_query(db) as query:
        assert vault.query_step(query, vault.DB_ROW) == vault.DB_ROW
        errors = failure(vault.db_run, db, 3), failure(vault.query_step, query, 0)
        assert [error.message[:9] for error in errors] == ["failure 3", "failure 0"]
    assert failure(vault.db_run, None, 3).message == ""


def test_system_numbers_are_os_errors(vault):
    error = failure(vault.kernel_call, vault.KERNEL_NOT_FOUND)
    assert isinstance(error, OSError) and error.errno == errno.ENOENT
    assert str(error) == (
        "kernel_call failed with KERNEL_NOT_FOUND (0xC0000034): No such file or directory"
    )
    assert failure(vault.thread_join, errno.EACCES).errno == errno.EACCES
    assert failure(vault.loop_run, -errno.EACCES).errno == errno.EACCES


def test_an_os_error_is_of_the_class_that_python_has_for_its_number(vault):
    with pytest.raises(FileNotFoundError) as caught:
        vault.kernel_call(vault.KERNEL_NOT_FOUND)
    assert isinstance(caught.value, vault.KernelError)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert isinstance(error, FileNotFoundError) and error.name == "KERNEL_NOT_FOUND"
    assert isinstance(failure(vault.loop_run, -errno.EACCES), PermissionError)
    assert isinstance(failure(vault.thread_join, errno.EAGAIN), BlockingIOError)
    assert not isinstance(failure(vault.thread_join, errno.EIO), FileNotFoundError)


def test_what_a_failed_call_gave_is_in_the_error_and_is_freed_once(vault):
    log, detail = failure(vault.parse, vault.VAULT_FULL).results
    assert (log, detail.line, vault.live()) == ("line 3: syntax error", 3, 0)
    assert failure(vault.scribble, vault.VAULT_FULL).results == (None,)
    assert failure(vault.db_open, 7).results == (None,)
    assert failure(vault.query_name, bytearray(2)).results == (5, "five bytes")
    try:
        vault.compile(E_FAIL)
    except vault.ComError as error:
        assert error.results[0] == "line 3: syntax error"
        assert vault.db_run(error.results[1], 0) is None
    assert vault.live() == 0
    try:
        vault.db_open(6)
    except vault.DbError:
        assert vault.live() == 1
    assert vault.live() == 0


def test_wrong_arguments_are_not_the_librarys_errors(vault):
    assert vault.add(b"\1\2", b"\3\4", "sum") == 10
    assert type(failure(vault.add, b"\1", b"", "sum")) is ValueError
    assert type(failure(vault.add, b"", b"", "a\0b")) is ValueError


@pytest.mark.slow
def test_the_package_passes_mypy(workshop, loaded):
    assert workshop.mypy(workshop.roots["vault"], "vault") == []
