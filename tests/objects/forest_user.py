"""Uses and misuses the forest's objects. It is run under a sanitizer, and type-checked."""

import copy
import ctypes
import gc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import forest as api
from forest import Forest, Oak, Seed, Tree


def refuses(error: type[Exception], words: str, action: Callable[[], object]) -> None:
    try:
        action()
    except error as caught:
        assert words in str(caught), caught
    else:
        raise AssertionError(f"nothing was raised about {words!r}")


def methods() -> None:
    with Forest.new(10) as forest:
        tree: Tree = forest.grow(height=7)
        assert (forest.soil(), api.forest_soil(forest), tree.height()) == (10, 10, 7)
        assert forest.total([tree, forest.elder()]) == 106
        assert forest.total([], tree) == 7000
        assert forest.visit(lambda visited: visited.height()) == 109
        refuses(OSError, "", lambda: forest.grow(-1))
        tree.free()
    assert api.live_objects() == 0
    refuses(ValueError, "closed", forest.soil)
    assert not Forest.new(-1)
    refuses(ValueError, "invalid", Forest.new(-1).soil)
    refuses(ValueError, "null", Forest().soil)


def a_child_keeps_its_parent_open() -> None:
    assert Forest.new(1).grow(2).height() == 2
    ways_to_close: list[Callable[[Forest], object]] = [
        Forest.close,
        api.forest_close,
        api.raw.forest_close,
        lambda forest: api.forest_close(int(forest)),
    ]
    for close in ways_to_close:
        forest = Forest.new(1)
        first = forest.grow(5)
        others = [first.copy(), first.forest().grow(6), copy.copy(first)]
        close(forest)
        refuses(ValueError, "closed", forest.soil)
        first.close()
        assert [tree.height() for tree in others] == [5, 6, 5]
        for tree in others:
            assert api.live_objects() > 0
            tree.close()
        assert api.live_objects() == 0


def a_cycle_frees_children_first() -> None:
    forest = Forest.new(1)
    cycle: list[object] = [forest, forest.grow(1).copy()]
    cycle.append(cycle)


def long_lines_do_not_recurse() -> None:
    for is_closed in (False, True):
        twig = api.twig_new(None)
        for _ in range(3000):
            twig, older = twig.new(), twig
            if is_closed:
                older.close()
        del older
        assert api.live_objects() == 3001
        del twig
        assert api.live_objects() == 0
    tree = Forest.new(1).elder()
    for _ in range(3000):
        tree = tree.forest().elder()


def borrowed_results() -> None:
    assert Forest.new(1).elder().height() == 99
    forest = Forest.new(1)
    elder, centre = forest.elder(), forest.centre()
    home, kept = elder.forest(), copy.copy(elder)
    assert (home.soil(), centre.contents.y) == (1, 4.5)
    refuses(ValueError, "borrowed", elder.free)
    refuses(ValueError, "borrowed", lambda: api.forest_close(home))
    forest.close()
    refuses(ValueError, "closed", elder.height)
    refuses(ValueError, "closed", home.soil)
    refuses(ValueError, "closed", lambda: centre.contents.y)
    assert kept.height() == 99


def a_call_is_using_it() -> None:
    forest = Forest.new(1)

    def close(_: Tree) -> int:
        forest.close()
        return 0

    refuses(RuntimeError, "a call is using it", lambda: forest.visit(close))
    assert forest.soil() == 1


def ownership_passes() -> None:
    forest, seeds = Forest.new(1), [Seed.new(weight) for weight in range(4)]
    forest.sow(seeds[3])
    forest.sow(int(seeds[2]))
    forest.try_sow(seeds[1])
    refuses(OSError, "", lambda: forest.try_sow(seeds[0]))
    assert [bool(seed) for seed in seeds] == [True, False, False, False]
    assert seeds[0].weight() == 0
    refuses(ValueError, "closed", lambda: forest.sow(seeds[3]))
    forest.close()
    refuses(ValueError, "closed", lambda: forest.sow(seeds[0]))
    assert seeds[0]


def a_handle_that_comes_back() -> None:
    forest = Forest.new(8)
    for close in (api.forest_close, api.raw.forest_close):
        same = forest.part(0)
        assert close(same) == 0
        assert (bool(same), forest.soil()) == (False, 8)
    assert api.forest_close(forest.part(2)) == 2
    same = forest.part(0)
    forest.close()
    refuses(ValueError, "closed", same.soil)


def upcasts() -> None:
    old, young = Oak.new(200), Oak.new(3)
    assert (old.acorns(), old.age(), api.plant_age(young)) == (400, 200, 3)
    assert (old.is_older(young), young.is_older(old)) == (1, 0)
    refuses(TypeError, "Plant", lambda: old.is_older(Seed.new(1)))  # type: ignore[arg-type]
    assert api.gate.open().number() == 5


def views_into_an_owner() -> None:
    chart = Forest.new(1).chart()
    whole, centre, corners = chart.contents, chart.centre, chart.corners
    corner, rings, extra = corners[1], chart.rings, chart.extra.contents
    each, sliced, unread = list(corners), corners[:1], iter(rings)
    centre.x = 30
    kept = copy.copy(centre)
    assert (chart.centre.x, corner.y, rings, extra.x) == (30, 2.5, [7, 8, 9], 6)
    assert isinstance(centre, api.spot) and centre == api.spot(30, 4.5)
    chart.close()
    uses: list[Callable[[], object]] = [
        lambda: whole.centre,
        lambda: centre.x,
        lambda: centre.y,
        lambda: setattr(centre, "y", 1.0),
        lambda: centre == kept,
        lambda: kept == centre,
        lambda: bytes(centre),
        lambda: copy.copy(centre),
        lambda: copy.deepcopy(rings),
        lambda: corners[0],
        lambda: corner.y,
        lambda: each[0].x,
        lambda: sliced[0].x,
        lambda: rings[0],
        lambda: rings.__setitem__(0, 1),
        lambda: list(rings),
        lambda: next(unread),
        lambda: extra.x,
        lambda: api.chart(centre=centre),
        lambda: api.chart(rings=rings),
        lambda: api.chart(extra=centre),
        lambda: api.chart(extra=ctypes.byref(centre)),
    ]
    for use in uses:
        refuses(ValueError, "closed", use)
    assert "freed" in repr(centre)
    assert (type(kept), kept.x) == (api.spot, 30)


def a_buffer_holds_its_memory() -> None:
    ways_to_close: list[Callable[[Any], object]] = [api.Owned.close, api.chart_free]
    for close in ways_to_close:
        chart = Forest.new(1).chart()
        rings = chart.rings
        whole, extra = memoryview(rings), memoryview(chart.extra.contents)
        last = whole.cast("B").cast("i")[2:]
        close(chart)
        refuses(ValueError, "closed", lambda: chart.rings)  # noqa: B023
        with suppress(ValueError, SystemError):
            raise AssertionError(memoryview(rings))
        assert api.spot.from_buffer_copy(extra).x == 6
        del whole, extra
        assert last.tolist() == [9] and api.live_objects() > 0
        last.release()
        assert api.live_objects() == 0


def a_parent_is_found_by_its_number() -> None:
    forest, trees = Forest.new(1), []
    forest.visit(lambda lent: trees.append(lent.forest().grow(3)))
    trees.append(Forest(int(forest)).grow(4))
    forest.close()
    assert [tree.height() for tree in trees] == [3, 4]


def macros_that_free() -> None:
    forest, ledger = Forest.new(1), api.Ledger.new()
    seeds, chart, tree = (
        [Seed.new(n) for n in (1, 2, 3)],
        forest.chart(),
        forest.grow(1),
    )
    api.SEED_DROP(seeds[0])
    api.SEED_RETIRE(seeds[1], ledger)
    api.SEED_SOW(forest, seeds[2])
    api.CHART_DROP(chart)
    api.FOREST_DROP(forest)
    assert not any([*seeds, chart, forest])
    assert (ledger.add(0), tree.height()) == (2, 1)


def macros_that_free_one_of_several() -> None:
    forest, ledger, spare = Forest.new(1), api.Ledger.new(), api.spare_seed()
    charts = [forest.chart() for _ in range(3)]
    refuses(OverflowError, "n", lambda: api.CHART_RETIRE(charts[0], ledger, 1 << 40))
    with memoryview(charts[0].rings):
        refuses(ValueError, "view", lambda: api.CHART_RETIRE(charts[0], ledger, 1))
    api.CHART_RETIRE(charts[0], ledger, 4)
    api.CHARTS_DROP(charts[1], charts[2].value)
    api.SPARE_RETIRE(spare, ledger)
    assert not any([*charts, spare])
    refuses(ValueError, "closed", lambda: api.CHART_RETIRE(charts[0], ledger, 1))
    assert ledger.add(0) == 5


def null_is_no_object() -> None:
    forest, seed = Forest.new(1), Seed.new(1)
    calls: list[Callable[[Any], object]] = [
        api.forest_soil,
        api.forest_close,
        lambda null: api.forest_sow(null, seed),
        lambda null: api.forest_sow(forest, null),
        lambda null: api.forest_total(forest, [null]),
        lambda null: api.SEED_RETIRE(seed, null),
    ]
    for call in calls:
        refuses(TypeError, "None", partial(call, None))
        refuses(ValueError, "null", partial(call, 0))
    refuses(ValueError, "null", lambda: api.forest_soil(Forest()))
    refuses(TypeError, "None", lambda: api.gate_number(None))
    refuses(ValueError, "invalid", lambda: api.gate_number(-1))
    assert api.forest_close(Forest.new(-1)) == 0
    assert (api.forest_soil(int(forest)), seed.weight()) == (1, 1)
    assert api.forest_total(forest, [], None) == api.forest_total(forest, [], 0)
    assert api.raw.gate_number(-1) == -1


for case in (
    macros_that_free_one_of_several,
    null_is_no_object,
    macros_that_free,
    a_buffer_holds_its_memory,
    a_parent_is_found_by_its_number,
    methods,
    a_child_keeps_its_parent_open,
    a_cycle_frees_children_first,
    long_lines_do_not_recurse,
    borrowed_results,
    a_call_is_using_it,
    ownership_passes,
    a_handle_that_comes_back,
    upcasts,
    views_into_an_owner,
):
    case()
    gc.collect()
    assert api.live_objects() == 0, case
print("ok")
