"""Builds, copies, passes and drops records, handles and callbacks in random order.

A plain Python model says what C must see. argv has the first and the last seed, and
the number of steps for each. Nothing that was made may be left at the end.
"""

import copy
import ctypes
import gc
import random
import sys
import weakref

import checks as c


class Numbers(ctypes.c_int32 * 3):
    """Memory whose end can be seen."""


class Adder:
    def __init__(self, amount):
        self.amount = amount

    def __call__(self, x):
        return x + self.amount


class Machine:
    """Each pool holds pairs of a value and its model."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lists, self.trees, self.spans, self.views = [], [], [], []
        self.dbs, self.statements, self.frames, self.hooks = [], [], [], []
        self.steps, self.hooked = [], -1
        self.made = weakref.WeakValueDictionary()

    def pick(self, pool):
        """A pair. With none, the step is skipped by an IndexError."""
        return self.random.choice(pool)

    def watched(self, value):
        self.made[id(value)] = value
        return value

    def items(self):
        numbers = [self.random.randrange(1000) for _ in range(3)]
        if self.random.random() < 0.5:
            return self.watched(Numbers(*numbers)), sum(numbers)
        numbers *= self.random.randrange(4)
        return numbers, sum(numbers)

    def name(self):
        size = self.random.randrange(40)
        return self.pick(["n" * size, b"n" * size]), size

    def do_make_list(self):
        (items, total), (name, size) = self.items(), self.name()
        self.lists.append((c.List(items=items, name=name), [total, size]))

    def do_change_list(self):
        record, model = self.pick(self.lists)
        record.count = 0
        record.items, model[0] = self.items()
        record.name, model[1] = self.name()

    def do_copy_list(self):
        record, model = self.pick(self.lists + self.views)
        how = self.pick(
            [copy.copy, c.list_copy, c.List.from_buffer_copy, c.raw.list_copy]
        )
        self.lists.append((how(record), list(model)))

    def do_copy_pointer(self):
        record, model = self.pick(self.lists)
        self.spans.append((record.items, model[0]))

    def do_set_pointer(self):
        (record, model), (span, total) = self.pick(self.lists), self.pick(self.spans)
        record.items, model[0] = span, total

    def do_make_tree(self):
        self.trees.append((c.Tree(), {}))

    def do_copy_tree(self):
        tree, model = self.pick(self.trees)
        self.trees.append((copy.copy(tree), dict(model)))

    def do_fill_tree(self):
        (tree, model), (record, parts) = self.pick(self.trees), self.pick(self.lists)
        place = self.pick(["list", 0, 1, "branches", "next", "data"])
        model[place] = sum(parts)
        if place == "list":
            tree.list = record
        elif place == "branches":
            tree.branches = [c.List(), c.List()]
            tree.branches[1] = record
        elif place == "next":
            tree.next = self.watched(c.Tree())
            tree.next.contents.list = record
        elif place == "data":
            tree.data, model[place] = self.name()
        else:
            tree.rows[place] = record

    def do_move_between_trees(self):
        (tree, model), (other, theirs) = self.pick(self.trees), self.pick(self.trees)
        field = self.pick(["list", "branches", "next", "data"])
        setattr(tree, field, getattr(other, field))
        model[field] = theirs.get(field, 0)

    def do_swap_rows(self):
        tree, model = self.pick(self.trees)
        tree.rows[:] = tree.rows[::-1]
        model[0], model[1] = model.get(1, 0), model.get(0, 0)

    def do_take_element(self):
        record = self.pick(self.trees)[0].branches[1]
        size = len(record.name or b"")
        self.views.append((record, [c.list_sum(record) - size, size]))

    def do_open(self):
        self.dbs.append((c.db_open(), None))

    def do_prepare(self):
        self.statements.append((c.stmt_new(self.pick(self.dbs)[0]), None))

    def do_make_frame(self):
        frame = c.frame_new()
        frame.label, size = self.name()
        self.frames.append((frame, size))

    def do_free(self):
        pool, name = self.pick(
            [(self.statements, "stmt_free"), (self.frames, "release")]
        )
        owned, _ = pool.pop()
        free = getattr(self.pick([c, c.raw]), name)
        how = self.pick(
            [lambda: owned, lambda: owned.value, owned.__int__, owned.detach]
        )
        if how == owned.detach and pool is self.statements:
            owned.close()
        else:
            free(how())
        assert not owned

    def adder(self):
        amount = self.random.randrange(1000)
        return self.watched(Adder(amount)), amount

    def do_make_hooks(self):
        (adder, amount), (db, _) = self.adder(), self.pick(self.dbs)
        hooks = c.Hooks(step=self.pick([adder, c.Step(adder)]), db=db)
        self.steps.append(weakref.ref(hooks.step))
        self.hooks.append((hooks, amount))

    def do_copy_hooks(self):
        hooks, amount = self.pick(self.hooks)
        self.hooks.append(
            (self.pick([copy.copy(hooks), (c.Hooks * 1)(hooks)[0]]), amount)
        )

    def do_hook(self):
        hooks, self.hooked = self.pick(self.hooks)
        self.pick([lambda: c.hook_from(hooks), lambda: c.hook(hooks.step)])()

    def do_call_back(self):
        adder, amount = self.adder()
        assert c.apply_now(adder, 1) == amount + 1
        try:
            c.db_open_with(lambda x: adder.missing)
        except AttributeError:
            return
        raise AssertionError("the exception was lost")

    def do_drop(self):
        for pool in self.random.sample(self.pools(), 3):
            if pool:
                cycle = [pool.pop(self.random.randrange(len(pool)))]
                cycle += [cycle] * (self.random.random() < 0.3)

    do_drop_more = do_drop_again = do_drop

    def do_collect(self):
        gc.collect(self.pick([0, 0, 1]))

    def pools(self):
        records = [self.lists, self.trees, self.spans, self.views]
        return [*records, self.dbs, self.statements, self.frames, self.hooks]

    def check(self):
        assert all(c.list_sum(r) == sum(model) for r, model in self.lists + self.views)
        assert all(c.tree_sum(t) == sum(model.values()) for t, model in self.trees)
        assert all(c.sum(span) == total for span, total in self.spans)
        assert all(c.db_get(db) == 42 for db, _ in self.dbs)
        assert all(c.stmt_get(statement) == 42 for statement, _ in self.statements)
        assert all(c.frame_width(frame) == size for frame, size in self.frames)
        assert all(c.hooks_run(hooks) == amount + 42 for hooks, amount in self.hooks)
        assert c.fire(0) == self.hooked

    def run(self, count):
        steps = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        taken = set()
        for _ in range(count):
            step = self.pick(steps)
            try:
                step()
                taken.add(step.__name__)
            except IndexError:
                pass
            self.check()
        return taken

    def finish(self):
        c.hook(None)
        for step in self.steps:
            step().release()
        for pool in self.pools():
            pool.clear()
        gc.collect()
        assert not self.made and c.live() == 0, (list(self.made.values()), c.live())


first, last, count = map(int, sys.argv[1:])
kinds = set()
for seed in range(first, last + 1):
    print("seed", seed, flush=True)
    machine = Machine(seed)
    kinds |= machine.run(count)
    machine.finish()
print(len(kinds), "kinds of step")
