"""Uses two engines at once, and then a third at the address of the first."""

import sys

import engines as e
import pytest

is_compiled = sys.argv[1] == "compiled"
if is_compiled:
    assert e.is_compiled(e.engine_apply) and e.is_compiled(e.lane_fold)
adder, multiplier = e.engine_open(0), e.engine_open(1)
lanes = e.engine_lane(adder), e.engine_lane(multiplier)
for _ in range(3):
    assert (e.engine_apply(adder, 3), e.engine_apply(multiplier, 3)) == (13, 30)
    assert [e.lane_fold(lane, [2, 3, 4]) for lane in lanes] == [9, 24]
    assert (e.meter_read(0), e.meter_read(1)) == (100, 201)
    assert e.raw.engine_apply(multiplier, 4) == 40
    assert e.engine_extra(multiplier) == 7
    with pytest.raises(e.LoadError, match="engine_find finds no engine_extra"):
        e.engine_extra(adder)

frames = []
sys.setprofile(lambda frame, event, _: event == "call" and frames.append(frame))
e.engine_apply(adder, 3)
e.lane_fold(lanes[0], [1])
sys.setprofile(None)
assert bool(frames) != is_compiled

for call in (lambda: e.raw.lane_fold(None, None, 0), lambda: e.meter_read(-1)):
    with pytest.raises(ValueError, match="is not a valid"):
        call()
e.engine_close(None)

e.engine_close(adder)
with pytest.raises(e.LoadError, match="the Engine of `lane` is destroyed"):
    e.lane_fold(lanes[0], [2, 3, 4])
again = e.engine_open(1)
assert again == adder and e.engine_lane(again) == lanes[0]
assert (e.engine_apply(again, 3), e.lane_fold(lanes[0], [2, 3, 4])) == (30, 24)
print("ok")
