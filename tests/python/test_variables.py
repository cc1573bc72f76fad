"""A variable's value is checked, and kept alive, as a field's is."""

import ctypes

import pytest

from tests.python.conftest import litter


def test_a_value_that_does_not_fit_is_refused(checks):
    checks.level.value = 255
    with pytest.raises(OverflowError, match="level must be from 0 to 255"):
        checks.level.value += 1
    assert isinstance(checks.level, ctypes.c_uint8) and checks.level.value == 255
    assert checks.id_u8(checks.level) == checks.sum_u8(checks.level) == 255


def test_only_the_value_of_a_variable_can_be_set(checks):
    with pytest.raises(AttributeError, match="limit is constant"):
        checks.limit.value = 1
    with pytest.raises(AttributeError, match="set `value`"):
        checks.level.valeu = 1
    assert checks.limit.value == 9


def test_pointers_and_callbacks_reach_c_and_stay_valid(checks):
    checks.level.value = 3
    checks.title.value = "t" * 40
    checks.fallback.value = lambda x: 1000 * x
    checks.current.value = checks.List(items=[100, 200])
    noise = litter()
    assert checks.use_variables() == 3340 and noise
    assert checks.title.value == b"t" * 40 and checks.fallback(2) == 2000
    assert checks.current[0].items == checks.current.value[0].items == [100, 200]


def test_a_copy_of_a_variable_outlives_its_next_value(checks):
    checks.title.value = "t" * 40
    named = checks.List(name=checks.title)
    checks.title.value = None
    noise = litter()
    assert named.name == b"t" * 40 and noise
