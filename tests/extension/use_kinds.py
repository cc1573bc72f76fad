"""Holds each compiled call against a known answer, and against its own Python wrapper."""

import copy
import ctypes
import gc
import inspect
import pickle
import platform
import pydoc
import sys
import threading
import typing
import weakref
from array import array
from ctypes import c_int32
from pathlib import Path
from unittest import mock

import kinds as k

IS_WINDOWS = sys.platform == "win32"
box, adder, secret = k.Box.new(40), k.new_adder(), k.secret_new()
tight, room = k.Tight(c=1, i=5), bytearray(4)
#: A call, its usual arguments, and its result.
USUAL = [
    (k.same_i8, [-128], -128),
    (k.same_u16, [65535], 65535),
    (k.same_i64, [-(2**63)], -(2**63)),
    (k.same_u64, [2**64 - 1], 2**64 - 1),
    (k.same_char, [200], b"\xc8"),
    (k.same_bool, [True], True),
    (k.same_f32, [1.5], 1.5),
    (k.same_gear, [k.HIGH], k.HIGH),
    (k.code_bits, [-1], 2**32 - 1),
    (k.subtract, [7, 9], -2),
    (k.is_null, [4096], False),
    (k.text_sum, ["é"], (31 + 0xC3) * 31 + 0xA9),
    (k.chars_sum, [b"a\0b"], 1),
    (k.utf16_sum, ["😀"], (31 + 0xD83D) * 31 + 0xDE00),
    (k.utf32_sum, ["😀"], 31 + 0x1F600),
    (k.greeting, [True], "hé \udcff"),
    (k.wide_greeting, [], "\ufeffh😀\ud800"),
    (k.byte_sum, [b"\1\2"], 2003),
    (k.blob_size, [array("d", [1, 2])], 16),
    (k.dot, [[1.0, 2], array("d", [3, 4])], 11.0),
    (k.bytes_in, [[5, 6]], 14),
    (k.pair_sum, [array("i", [5, 6])], 11),
    (k.copy, [room, b"ab"], 2),
    (k.increment, [c_int32(1)], None),
    (k.point_sum, [k.Point(1, 2)], 3.0),
    (k.swapped, [k.Point(1, 2)], k.Point(2, 1)),
    (k.run_sum, [k.Run(items=[1, 2, 3])], 6),
    (k.runs_sum, [[k.Run(items=[1, 2]), k.Run(), k.Run(items=[4])]], 7),
    (k.slots_sum, [[k.Slot(3), k.Slot(-5)]], -2),
    (k.count_boxes, [[k.Box(8), k.Box(16)]], 2),
    (k.same_slot, [k.Slot(-3)], k.Slot(-3)),
    (k.outputs, [], (0.5, -(2**63), k.HIGH, k.Sized(n=8))),
    (k.halve, [8], 4),
    (k.fail_with, [0], -1),
    (k.secret_is_null, [secret], False),
    (k.secret_is_null, [k.secret_shared()], False),
    (k.box_get, [box, 2], 42),
    (k.Box.get, [box, 2], 42),
    (k.box_get, [k.Crate.new(3), 2], 5),
    (k.IAdder.Add, [adder, 4], 5),
    (k.IAdder.Origin, [adder], k.Point(1, 2)),
    (k.IAdder.Same, [adder, adder], True),
    (k.tight_bump, [tight, 2], k.Tight(c=1, i=7)),
    (k.crowded, [0.5, 0, 0, 0, 0, 1, k.Split(2, 4)], 7.5),
    (k.ratio, [-7, 2], -3),
    (k.ratio, [-(2**31), -1], -(2**31)),
    (k.half_ratio, [9, 2], 2),
    (k.first_of, [k.Run(items=[4])], 4),
]


class Number(int):
    pass


class Adder(k.IAdder):
    pass


too_long = k.Run(items=[1])
too_long.count = 2


def odd_values():
    closed, released, freed = k.Box.new(1), k.new_adder(), k.secret_new()
    closed.close(), released.release(), freed.close()
    negative = k.Run(items=[1])
    negative.count = -1
    return [
        *(None, True, 0, 1, -1, 127, 128, -129, 255, 256, 65536, 2**31, -(2**31) - 1),
        *(2**32, 2**63, -(2**63) - 1, 2**64, 10**400, Number(3), k.LOW, 1.5, 1e300),
        *("", "a", "a\0b", "\udc80", "\ud800", Path("a"), object(), k.IAdder, (1, 2)),
        *(b"", b"a", b"a\0b", b"a\0", bytes(256), bytearray(), bytearray(b"abcd")),
        *([], [1, 2], [1.5, 2], [256, -1], [2**31, 0], [None], [True, k.LOW], range(2)),
        *(array(code, [1, 2]) for code in "bBhiIlqfd"),
        *(array("i"), memoryview(b"abcd"), memoryview(bytearray(8))[::2]),
        memoryview(bytearray(9))[1:].cast("i"),
        memoryview(bytes(8)).cast("i"),
        memoryview(k.Tight()),
        *(c_int32(3), ctypes.c_uint8(3), ctypes.c_double(2), (c_int32 * 2)(1, 2)),
        *(k.Point(1, 2), k.Sized(), k.Run(), too_long, negative, k.Tight(), k.Slot(3)),
        *(
            k.Box(0),
            k.Crate(0),
            k.Crate.new(-1),
            k.Slot(-1),
            k.Box.new(-1),
            k.Box.new(2),
            closed,
            freed,
            k.secret_new(),
        ),
        *([k.Run(), too_long], [k.Run(), None], [k.Point()], [k.Slot(0), k.Slot(-1)]),
        *([k.Box(8), k.Box(0)], [k.Box(8), k.Slot(3)], [k.Crate(8)], [k.Slot(2), 3]),
        *(k.new_adder(), released, Adder(), k.new_adder().cast(k.IUnknown)),
    ]


def outcome(function, *values, **named):
    try:
        result = function(*values, **named)
    except Exception as error:
        return type(error), str(error), repr(getattr(error, "results", None))
    return type(result), repr(result)


def raises(kind, function, *values):
    try:
        function(*values)
    except kind as error:
        return error
    raise AssertionError(f"{function} did not raise {kind}")


def python_calls_in(function, values, named):
    seen = []
    sys.setprofile(
        lambda frame, event, _: event == "call" and seen.append(frame.f_code)
    )
    function(*values, **named)
    sys.setprofile(None)
    return seen


def check_usual_arguments_need_no_python():
    for function, values, expected in USUAL:
        result = function(*values)
        assert k.is_compiled(function) and result == expected, (function, result)
        assert type(result) is type(expected), (function, result)
        names = list(inspect.signature(function).parameters)
        by_name = dict(reversed(list(zip(names, values, strict=True))))
        for given in (values, {}), ([], by_name):
            assert function(*given[0], **given[1]) == expected
            seen = python_calls_in(function, *given)
            assert function.__wrapped__.__code__ not in seen, function
            assert not seen or function is k.fail_with, (function, seen)
    assert room == b"ab\0\0" and k.text_sum() == 0 and k.dot([1, 2]) == 3
    assert python_calls_in(k.same_i8, [c_int32(1)], {}), "the probe sees a wrapper"


def would_follow_a_wild_address(function, position, value):
    is_box = function in (k.box_get, k.Box.get) and position == 0
    return is_box and isinstance(value, int) and not 0 <= value <= 0xFFFF


def check_any_argument_does_what_it_does_in_the_wrapper():
    for function, usual, _ in USUAL:
        for position in range(len(usual)):
            for one, other in zip(odd_values(), odd_values(), strict=True):
                if would_follow_a_wild_address(function, position, one):
                    continue
                # A message may show an owner's address, so both paths get one owner.
                other = one if isinstance(one, k.Owned) else other
                ours, theirs = (
                    outcome(path, *usual[:position], value, *usual[position + 1 :])
                    for path, value in ((function, one), (function.__wrapped__, other))
                )
                assert ours == theirs, (function, position, one, ours, theirs)
                if isinstance(one, (list, bytearray, array, c_int32)):
                    assert repr(one) == repr(other), (function, position, one, other)
        first = next(iter(inspect.signature(function).parameters), "x")
        for values, named in (
            (usual[:-1], {}),
            ([*usual, 1], {}),
            (usual, {"other": 1}),
            (usual, {first: 1}),
        ):
            theirs = outcome(function.__wrapped__, *values, **named)
            assert outcome(function, *values, **named) == theirs, function


def check_failures():
    error = raises(k.KindsError, k.halve, 7)
    assert (error.code, error.message, error.results) == (k.BROKEN, "it is odd", (3,))
    error = raises(k.ComError, adder.Add, -3)
    assert (error.code & 0xFFFFFFFF, error.results) == (0x80070057, (-2,))
    assert raises(k.ComError, adder.Clone, k.IUnknown).code & 0xFFFF == 0x4002
    assert adder.Clone(k.IAdder).Add(1) == 2
    error = raises(OSError, k.fail_with, 2)
    assert (error.winerror if IS_WINDOWS else error.errno) == 2
    k.next_error()
    assert (ctypes.get_last_error if IS_WINDOWS else ctypes.get_errno)() == 3
    for _ in range(2):
        assert "no symbol missing" in str(raises(k.LoadError, k.missing, 1))
        raises(TypeError, k.missing, "1")
    raises(TypeError, k.byte_sum, tight)
    view = memoryview(room)
    assert "overlaps" in str(raises(ValueError, k.copy, view[:2], view[1:]))
    assert k.copy(view[:2], view[2:]) == 2
    raises(ZeroDivisionError, k.half_ratio, 1, 0)
    for run in None, k.Run():
        assert "null pointer" in str(raises(ValueError, k.first_of, run))
    assert "null pointer" in str(raises(ValueError, k.count_down, None))
    run = k.Run(items=[1, 2])
    assert k.is_compiled(k.count_down) and k.count_down(run) == run.count == 1


def check_only_an_optional_reference_is_null():
    for function, null in (
        (k.point_sum, k.no_point()),
        (k.point_sum, ctypes.c_void_p()),
        (k.increment, k.no_number()),
        (k.increment, ctypes.POINTER(c_int32)()),
        (k.pair_sum, k.no_number()),
    ):
        for path in function, function.__wrapped__:
            assert "is a null pointer" in str(raises(ValueError, path, null))
    assert k.point_is_null(k.no_point()) and k.point_is_null.__wrapped__(k.no_point())


def check_callbacks():
    actions = []
    k.set_hook(lambda: actions[-1]())
    actions.append(lambda: 1 // 0)
    error = raises(ZeroDivisionError, k.run_hook)
    assert error.__traceback__.tb_next is not None
    for macro in k.hook_twice, k.hook_twice.__wrapped__, k.raw.hook_twice:
        raises(ZeroDivisionError, macro)
    alive = k.boxes_alive()
    raises(ZeroDivisionError, k.run_hook_for_box)
    gc.collect()
    assert k.boxes_alive() == alive

    def inner_call_raises():
        actions.append(lambda: [][0])
        raises(IndexError, k.run_hook)
        return 5

    actions.append(inner_call_raises)
    assert k.run_hook() == 5
    actions.append(box.close)
    assert "while a call is using it" in str(raises(RuntimeError, box.hook))
    assert box.get(0) == 40

    # The copies in a list still point at live memory once the list has let go of it.
    runs = [k.Run(items=[1, 2])]
    original = weakref.ref(runs[0])
    actions.append(lambda: runs.clear() or original().count)
    assert k.runs_sum_after_hook(runs) == 3 and original() is None

    # Each thread gets its own exception, though both calls are under way at once.
    barrier, caught = threading.Barrier(2), {}

    def raise_own_name():
        barrier.wait()
        raise KeyError(threading.current_thread().name)

    def call():
        caught[threading.current_thread().name] = raises(KeyError, k.run_hook).args[0]

    actions.append(raise_own_name)
    threads = [threading.Thread(target=call, name=name) for name in "ab"]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert caught == {"a": "a", "b": "b"}
    assert not sys.modules["kinds._extension"].callback_errors


def check_calls_that_ctypes_cannot_make():
    assert k.tight_bump((1, 5), c_int32(2)).i == k.raw.tight_bump(tight, 2).i == 7
    assert k.tight_hook(tight, lambda: 2) == 7 and not k.is_compiled(k.tight_hook)
    raises(ZeroDivisionError, k.tight_hook, tight, lambda: 1 // 0)
    bumper = k.ITight.from_raw(k.tight_object())
    assert (
        bumper.Bump(tight).i == bumper.Bump((1, 5)).i == bumper.raw.Bump(tight).i == 6
    )
    if IS_WINDOWS:
        return
    if platform.machine() == "x86_64":
        assert "ITight.Bump" in str(raises(TypeError, type("Mine", (k.ITight,), {})))
    wide = k.Wide(m=[1, 2], inner=tight, bits=9)
    assert k.wide_sum(1, wide) == k.wide_sum.__wrapped__(1, wide) == 17
    if sys.maxsize > 2**32:
        twice = k.doubled(-(2**100))
        assert (twice.value, k.doubled(twice).value) == (-(2**101), -(2**102))
    z = k.conjugate((1, 2))
    assert (z.imag, k.conjugate(z).imag) == (-2, 2)
    if sys.maxsize > 2**32 and sys.byteorder == "little":
        assert k.lane_sum(([1, 2, 3, 4],)) == 5


def check_it_looks_like_a_function():
    assert str(inspect.signature(k.subtract)) == "(a: 'int', b: 'int') -> 'int'"
    assert list(inspect.signature(adder.Add).parameters) == ["a"]
    shown = pydoc.render_doc(k.subtract, renderer=pydoc.plaintext)
    assert "subtract(a: " in shown and "The first less the second." in shown
    assert "Add(self, a: " in pydoc.render_doc(k.IAdder, renderer=pydoc.plaintext)
    assert "def subtract(" in inspect.getsource(k.subtract)
    assert repr(k.Box.get) == "<compiled function Box.get>"
    assert k.is_compiled(adder.Add) and k.is_compiled(k.Box.new)
    assert not k.is_compiled(k.box_free) and not k.is_compiled(k.subtract.__wrapped__)
    for same in pickle.loads(pickle.dumps(k.subtract)), copy.deepcopy(k.subtract):
        assert same is k.subtract is weakref.ref(same)()
    assert k.subtract.__call__(3, b=1) == k.raw.subtract(3, 1, 0) == 2


def check_tools_take_it_for_its_wrapper():
    tools = inspect.getfile, inspect.getfullargspec, inspect.isfunction
    for function in k.dot, k.Box.get, k.Box.new, k.IAdder.Add:
        for tool in *tools, typing.get_type_hints, pydoc.render_doc:
            assert outcome(tool, function) == outcome(tool, function.__wrapped__), tool
    raises(AttributeError, getattr, k.dot, "absent")
    with mock.patch.object(k, "subtract", autospec=True, return_value=5):
        assert k.subtract(1, 2) == 5
        raises(TypeError, k.subtract, 1)
    with mock.patch.object(k.Box, "get", autospec=True) as get:
        box.get(1)
    get.assert_called_once_with(box, 1)
    raises(TypeError, mock.create_autospec(k.IAdder, instance=True).Add, 1, 2)
    assert k.is_compiled(k.subtract) and k.is_compiled(box.get)


def check_nothing_leaks():
    failing = [(k.halve, [7]), (adder.Add, [-3]), (k.fail_with, [2]), (k.missing, [1])]
    failing += [(k.dot, [[1.0], array("d", [1, 2])]), (k.box_get, [box, "declined"])]
    failing += [(k.copy, [room, room]), (k.Box.new, [1]), (adder.Clone, [k.IAdder])]
    calls = [(function, values) for function, values, _ in USUAL] + failing
    watched = [
        value for _, values in calls for value in values if type(value) is not int
    ]
    watched += [None, k.Point, k.Gear, k.Sized, k.IAdder, box._resource_.calls]
    watched += [box._resource_, secret._resource_, adder._this]
    runs = [value for value in watched if type(value) is k.Run]
    watched += [held for run in runs for held in (run._objects, *run._objects.values())]

    def counts(rounds):
        for _ in range(rounds):
            for function, values in calls:
                outcome(function, *values)
        gc.collect()
        # The cache of attributes keeps thousands of names alive, which is no leak.
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        return [
            sys.getallocatedblocks(),
            len(gc.get_objects()),
            *map(sys.getrefcount, watched),
        ]

    counts(20)
    alive, before, after = k.boxes_alive(), counts(1), counts(400)
    changes = [now - then for then, now in zip(before, after, strict=True)]
    assert max(map(abs, changes)) < 200 and k.boxes_alive() == alive, changes
    room.append(0)  # This raises if a call has kept its buffer.
    box.close()


for name, check in list(globals().items()):
    if name.startswith("check_"):
        check()
print("ok")
