"""Closures in Python, against a C library."""

import gc
import sys
import threading
import weakref
from pathlib import Path

import pytest

from tests.python.conftest import workshop  # noqa: F401

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def events(workshop):  # noqa: F811
    library = workshop.compile(HERE / "events.c", "-pthread")
    return workshop.load(HERE / "events.yaml", "events", library)


class Adder:
    """A closure whose end a test can see."""

    total = 0

    def __call__(self, n):
        self.total += n
        return self.total


def watched():
    adder = Adder()
    return adder, weakref.ref(adder)


def is_freed(reference):
    gc.collect()
    return reference() is None


def test_a_closure_for_one_call(events):
    adder, reference = watched()
    assert events.count_to(3, adder) == 1 + 3 + 6
    del adder
    assert reference() is None
    assert (events.maybe(), events.maybe(lambda n: n + 1)) == (-100, 2)
    assert events.both(lambda n: n + 1, lambda n: n * 7) == 14
    assert events.recurse(lambda n: n * events.again(n - 1) if n > 1 else 1) == 120


def test_arguments_are_converted_and_outlive_the_call(events):
    got = []
    assert (
        events.mix(lambda *values: got.extend(values) or (0.25, 1 << 40))
        == 2**40 + 0.25
    )
    name, wide, data, point, words, numbers = got
    assert (name, wide, data, point.x, point.y) == ("naïve", "wïde", b"a\0b", 3, 4)
    assert (words, numbers) == (["one", None, "three"], [10, 20])


def test_a_closure_fills_memory(events):
    kept = []

    def filler(buffer, point):
        kept.extend([buffer, buffer[:3]])
        buffer[:3] = b"\5\6\7"
        point.x += point.y
        return 2

    assert events.fill(filler) == 3011
    with pytest.raises(ValueError, match="released"):
        kept[0][0]
    # C uses the same memory again, and a slice that was kept does not show it.
    events.fill(lambda buffer, _: buffer.__setitem__(slice(3), b"abc") or 0)
    assert bytes(kept[1]) == b"\5\6\7"


def test_an_exception_gives_the_error_value_and_resumes(events):
    calls = []
    with pytest.raises(ZeroDivisionError):
        events.count_to(3, lambda n: calls.append(n) or 1 // 0)
    assert (calls, events.last_answer()) == ([1], events.STOPPED)
    with pytest.raises(ZeroDivisionError):
        events.in_threads(lambda n: 1 // 0)


@pytest.mark.parametrize(
    "result, error", [("1", TypeError), (1 << 31, OverflowError), (0.5, TypeError)]
)
def test_a_result_that_does_not_fit_raises(events, result, error):
    with pytest.raises(error, match="count_to: `step`"):
        events.count_to(1, lambda n: result)


@pytest.mark.parametrize("bogus", [None, 5, "text"])
def test_what_is_no_function_is_refused(events, bogus):
    with pytest.raises(TypeError, match=r"`step`.*a function"):
        events.count_to(1, bogus)


def test_a_call_after_the_scope_is_an_error(events):
    events.count_to(1, lambda n: n)
    with pytest.raises(RuntimeError, match="after its scope ended"):
        events.again(1)


@pytest.mark.parametrize("how", [1, 2], ids=["destroyed", "not destroyed"])
def test_a_failed_registration_keeps_nothing(events, how):
    adder, reference = watched()
    with pytest.raises(events.ComError):
        events.subscribe(how, adder)
    with pytest.raises(events.ComError):
        events.set_hook(True, adder)
    del adder
    assert is_freed(reference)


def test_a_destructor_frees_the_closures(events):
    adder, reference = watched()
    events.subscribe(0, adder, lambda n: n * 100)
    del adder
    assert not is_freed(reference)
    assert (events.fire(2), events.fire(1)) == (202, 103)
    events.subscribe(0, second=lambda n: events.subscribe(0) or 9)
    assert (is_freed(reference), events.fire(0), events.fire(0)) == (True, 9, 0)


def test_a_later_call_raises(events):
    events.subscribe(0, lambda n: 1 // n)
    with pytest.raises(ZeroDivisionError):
        events.fire(0)
    assert (events.last_answer(), events.fire(1)) == (events.STOPPED, 1)
    events.subscribe(0)


@pytest.mark.parametrize("how", ["close", "function", "cycle"])
def test_a_handle_keeps_its_closure_until_it_has_closed(events, how):
    heard, hub = [], events.hub_open()

    def watcher(n, hub=hub if how == "cycle" else None):
        heard.append(n)

    events.hub_watch(hub, watcher)
    reference = weakref.ref(watcher)
    del watcher
    gc.collect()
    events.hub_fire(hub, 3)
    if how == "close":
        hub.close()
    elif how == "function":
        events.hub_close(hub)
    else:
        del hub
    assert (is_freed(reference), heard) == (True, [3, -1])


def test_a_closure_with_a_destructor_does_not_keep_its_own_handle_open(events):
    hub, heard = events.Hub.open(), []
    adder, reference = watched()
    hub.subscribe(adder)
    del adder
    assert not is_freed(reference) and hub.fire(2) == 2

    def watcher(n, hub=hub):
        heard.append(n)

    hub.subscribe(watcher)
    assert reference() is None
    reference = weakref.ref(watcher)
    del hub, watcher
    assert is_freed(reference) and heard == [-1]


def test_a_closure_with_a_destructor_may_outlive_the_handle(events):
    adder, reference = watched()
    events.Hub.open().announce(adder)
    del adder
    assert not is_freed(reference) and events.fire(4) == 4
    events.subscribe(0)
    assert is_freed(reference)


def test_a_call_frees_the_closure_that_it_replaces(events):
    hub, other = events.Hub.open(), events.Hub.open()
    adders, references = zip(*(watched() for _ in range(3)), strict=True)
    for each, adder in zip((other, hub, hub), adders, strict=True):
        each.set(False, adder)
    del adders, adder
    with pytest.raises(events.ComError):
        hub.set(True, None)
    assert list(map(is_freed, references)) == [False, True, False]
    assert (hub.fire(1), other.fire(2)) == (1, 2)
    events.hub_set(int(hub), False, None)
    assert list(map(is_freed, references)) == [False, True, True]

    adder, reference = watched()
    events.set_hook(False, adder)
    del adder
    events.set_hook(False, lambda n: 0)
    assert is_freed(reference)


def test_a_lent_object_has_its_methods_until_the_closure_returns(events):
    kept = []

    def guest(lent, others):
        kept.extend([lent, *others])
        return lent.fire(1) + others[1].fire(1)

    with events.Hub.open() as hub:
        hub.watch(Adder())
        assert (hub.visit(guest), hub.fire(1), len(kept)) == (3, 3, 3)
        for each in kept:
            with pytest.raises(ValueError, match="closed"):
                each.fire(1)


def test_a_handle_that_the_call_makes_keeps_the_closure(events):
    adder, reference = watched()
    with events.Hub.watched(adder) as hub:
        del adder
        assert (is_freed(reference), hub.fire(4)) == (False, 4)
    assert is_freed(reference)


def test_a_detached_handle_still_has_its_closure(events):
    hub = events.hub_open()
    events.hub_watch(hub, Adder())
    hub = hub.detach()
    gc.collect()
    assert events.hub_fire(hub, 3) == 3


def test_a_closure_that_runs_once(events, monkeypatch):
    threads, shown = [], []

    def run():
        threads.append(threading.get_ident())

    reference = weakref.ref(run)
    events.start(run)
    del run
    events.join()
    assert is_freed(reference) and threads[0] != threading.get_ident()

    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: shown.append(kind))
    gate = threading.Event()
    events.start(lambda: gate.wait() and 1 // 0)
    gate.set()
    events.join()
    assert shown == [ZeroDivisionError]


def test_hints(workshop, events):  # noqa: F811
    root = workshop.roots["events"]
    (root / "user.py").write_text(
        "import events\n"
        "events.count_to(1, lambda n: n + 1)\n"
        "events.nameless(lambda name: print(name.upper()))\n"
        "events.count_to(1, lambda n: n.upper())\n"
    )
    (complaint,) = workshop.mypy(root, "events", "user.py")
    assert complaint.startswith('user.py:4: error: "int" has no attribute')
