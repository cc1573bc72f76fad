"""Runs the trials of wrappers, in a process of its own, and logs each fault.

    runner.py PLAN LOG FIRST

A driver calls the wrapper with arguments that it gets from the `Trial`. The C callee
hands what arrives to the same `Trial`, which then does what the metadata says that the
library does. A crash loses one trial.
"""

import ctypes
import json
import os
import runpy
import sys
from ctypes import CFUNCTYPE, c_char_p, c_int, c_size_t, c_ssize_t, c_void_p
from types import SimpleNamespace

Exchange = CFUNCTYPE(None, c_int, c_int, c_void_p, c_size_t, c_int)
Signal = CFUNCTYPE(None, c_int)
Question = CFUNCTYPE(c_size_t, c_char_p, c_ssize_t, c_ssize_t, c_ssize_t)


TRIALS = runpy.run_path(os.path.join(os.path.dirname(__file__), "array_trial.py"))
Trial, ArrayTrial = TRIALS["Trial"], TRIALS["ArrayTrial"]
BUFFERS = runpy.run_path(os.path.join(os.path.dirname(__file__), "buffer_trial.py"))
addresses = TRIALS["TRIAL"]["addresses"]


class Runner:
    """Connects the callees and the drivers to the current trial."""

    def __init__(self, plan, log):
        self.plan, self._log = plan, log
        self.library = library = ctypes.CDLL(plan["library"])
        self.trial = None
        #: Everything is kept alive, because a faulty wrapper may use an earlier trial's
        #: memory.
        self._kept = [Exchange(self._fill), Exchange(self._show)]
        self._kept += [Signal(self._reached), Signal(self._leave)]
        library.bindsmith_attach(addresses(self._kept))
        self._kept.append(Question(self._ask))
        errno_location = ctypes.CDLL(None)["__errno_location"]
        errno_location.restype = c_void_p
        library.bindsmith_attach_trials(self._kept[-1], c_void_p(errno_location()))
        self._traps = [
            CFUNCTYPE(None)(lambda at=at: self.stop(f"it calls slot {at} of a vtable"))
            for at in range(plan["slots"])
        ]
        self._table = bytes(addresses(self._traps))

    def note(self, *event):
        os.write(self._log, json.dumps(event).encode() + b"\n")

    def stop(self, fault):
        """Log a fault after which the call cannot go on, and end the process."""
        self.note("fault", fault)
        self._leave()

    def vtable(self, is_counted, slot, callee):
        table = (c_void_p * len(self._traps)).from_buffer_copy(self._table)
        names = {1: "add_reference", 2: "release"} if is_counted else {}
        names |= {} if slot is None else {slot: f"callee_{callee}"}
        for at, name in names.items():
            table[at] = ctypes.cast(self.library[f"bindsmith_{name}"], c_void_p)
        return table

    def run(self, plan, driver):
        self.note("call")
        kind = BUFFERS["BufferTrial"] if getattr(plan, "has_buffers", False) else Trial
        self.trial = (ArrayTrial if hasattr(plan, "has_arrays") else kind)(self, plan)
        self._kept.append(self.trial)
        try:
            driver(self.trial)
        except Exception as error:
            self.note("error", f"{type(error).__name__}: {error}")
        else:
            self.trial.finish()
        self.note("done")

    def _ask(self, name, *words):
        # ctypes would only print an exception, and the trial would then pass.
        try:
            method = getattr(self.trial, name.decode())
            return method(*words[: method.__code__.co_argcount - 1]) or 0
        except Exception as error:
            self.stop(f"the callee cannot go on: {type(error).__name__}: {error}")

    def _reached(self, number):
        self.trial.callee, self.trial.received = number, {}

    def _show(self, side, position, data, size, kind):
        self.trial.received[position] = ctypes.string_at(data, size)

    def _fill(self, side, position, room, size, kind):
        ctypes.memmove(room, self.trial.returned.ljust(size, b"\0"), size)

    def _leave(self, slot=None):
        self.note("done")
        os._exit(0)


def main(plan_file, log_file, first):
    with open(plan_file) as file:
        plan = json.load(file)
    runner = Runner(plan, os.open(log_file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC))

    def driver(trial):
        runner.library[f"bindsmith_drive_{trial.plan.call}"]()

    if plan["script"]:
        driver = runpy.run_path(plan["script"])["make_driver"](plan)
    for data in plan["calls"][int(first) :]:
        trial = SimpleNamespace(**data)
        trial.arguments = [SimpleNamespace(**each) for each in trial.arguments]
        trial.results = [SimpleNamespace(**each) for each in trial.results]
        runner.run(trial, driver)
    os._exit(0)


main(*sys.argv[1:])
