"""A thunk lives for as long as C may call it, and an exception reaches the caller."""

import copy
import ctypes
import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import pytest

from tests.python.conftest import litter


class Adder:
    def __init__(self, amount=1):
        self.amount = amount

    def __call__(self, x):
        return x + self.amount

    def add(self, x):
        return x + self.amount


@pytest.mark.parametrize(
    "give",
    [
        lambda api, f: api.hook(f),
        lambda api, f: api.hook(api.Step(f)),
        lambda api, f: api.raw.hook(api.Step(f)),
        lambda api, f: api.hook(api.Step(api.Step(f))),
        lambda api, f: api.hook(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(f)),
        lambda api, f: api.hook_from(api.Hooks(step=f)),
        lambda api, f: api.hook_from([api.Hooks(step=api.Step(f))]),
        lambda api, f: api.hook_from(copy.copy(api.Hooks(step=f))),
        lambda api, f: api.hook_at(api.Step(f)),
        lambda api, f: api.hook_at(ctypes.byref(api.Step(f))),
        lambda api, f: api.hook_at([f]),
        lambda api, f: api.hook_at((api.Step * 1)(f)),
        lambda api, f: api.hook(api.id_address(api.Step(f))),
    ],
)
def test_a_thunk_that_c_may_hold_is_kept(checks, give):
    give(checks, Adder())
    rubbish = litter(), [checks.Step(lambda x: -5) for _ in range(20)]
    assert checks.fire(42) == 43 and rubbish


def test_equal_callables_are_two_callbacks(checks):
    @dataclass(frozen=True)
    class Noter:
        seen: list = field(default_factory=list, compare=False)

        def __call__(self, x):
            self.seen.append(x)

    one, other = Noter(), Noter()
    checks.apply(one, 1)
    checks.apply(other, 2)
    assert one == other and (one.seen, other.seen) == ([1], [2])


def test_one_callable_is_one_callback(checks):
    adder = Adder()
    steps = [checks.Hooks(step=adder.add).step for _ in range(2)]
    assert bytes(steps[0]) == bytes(steps[1])


def test_a_callback_for_one_call_goes_with_it(checks):
    gc.disable()
    try:
        for wrap in lambda f: f, lambda f: f.add, checks.Step:
            for call in checks.apply_now, checks.raw.apply_now:
                gone = weakref.ref(adder := Adder())
                assert call(wrap(adder), 1) == 2
                del adder
                assert gone() is None
    finally:
        gc.enable()


def test_the_user_can_release_a_callback(checks):
    adders = [Adder() for _ in range(3)]
    gone = list(map(weakref.ref, adders))
    with checks.Step(adders.pop(0)) as step:
        checks.hook(step)
    hooks = checks.Hooks(step=adders.pop(0))
    hooks.step.release()
    assert checks.hooks_run(hooks) == 1
    with checks.Step(adders.pop(0)) as step:
        checks.hook_for_good(step)
    del step, hooks
    assert [each() is None for each in gone] == [True, True, False]


def test_a_callback_can_release_itself(checks):
    def once(x):
        held.pop().release()
        return len(litter()) and x

    held = [checks.Step(once)]
    checks.hook(held[0])
    assert checks.fire(9) == 9
    checks.hook(None)


def test_what_a_callback_returns_stays_valid(checks):
    def namer(x):
        litter()
        return str(x) * 99

    assert checks.names_differ(namer)
    assert checks.names_differ(lambda x: namer(x).encode())
    assert checks.lists_sum(lambda x: litter() and [0, x]) == 321


def fail(error):
    def step(x):
        raise error

    return step


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt, SystemExit])
def test_an_exception_is_raised_by_the_call_that_led_to_it(checks, error):
    step = fail(error)
    checks.hook(step)
    for call in (
        lambda: checks.apply(step, 1),
        lambda: checks.raw.apply(step, 1),
        lambda: checks.fire(1),
        lambda: checks.Step(step)(1),
        lambda: checks.apply_on_thread(step),
        lambda: checks.apply_now(lambda x: checks.apply_now(step, x), 1),
        lambda: checks.db_open_with(step),
    ):
        with pytest.raises(error):
            call()
        assert checks.apply_now(Adder(), 1) == 2
    gc.collect()
    assert checks.live() == 0


def test_a_result_must_fit(checks):
    with pytest.raises(OverflowError, match="the callback's result"):
        checks.apply_now(lambda x: 2**31, 1)


def test_an_exception_stays_on_its_thread(checks):
    def work(n):
        try:
            return checks.apply_now(fail(KeyError(n)) if n % 2 else Adder(0), n)
        except KeyError as error:
            return error.args[0]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, range(400))) == list(range(400))


def test_with_no_call_to_raise_it_an_exception_is_shown(checks, monkeypatch):
    shown = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: shown.append(kind))
    step = checks.Step(fail(KeyError))
    plain = ctypes.cast(step, ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int))
    assert (plain(1), shown, checks.id_u8(1)) == (0, [KeyError], 1)


def test_releasing_a_field_spares_the_same_function_elsewhere(checks):
    def step(x):
        return 42

    checks.hook(step)
    checks.Hooks(step=step).step.release()
    others = [checks.Step(lambda x: -1) for _ in range(20)]
    assert checks.fire(0) == 42 and others
