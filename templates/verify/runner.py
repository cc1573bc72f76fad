"""Makes calls one at a time, in a process of its own, and logs what both ends see.

    runner.py PLAN LOG FIRST

The library holds the callees, and a compiled language's drivers. A crash loses one call.
"""

import ctypes
import json
import os
import runpy
import sys
from ctypes import CFUNCTYPE, c_int, c_size_t, c_void_p

RESULT, SUBJECT = -1, -2
LARGEST = 4096
Exchange = CFUNCTYPE(None, c_int, c_int, c_void_p, c_size_t, c_int)
Signal = CFUNCTYPE(None, c_int)
#: What a pointer result points at, for a language that reads it as text.
TEXT = ctypes.create_string_buffer(b"A", 16)


class Runner:
    def __init__(self, plan, log):
        self.plan, self.log = plan, log
        self.images = {}
        self.library = ctypes.CDLL(plan["library"])
        self._kept = [Exchange(self.fill), Exchange(self.show)]
        self._kept += [Signal(self.reached), Signal(self.leave)]
        self.library.bindsmith_attach(addresses(self._kept))
        slots = range(plan["slots"])
        self._traps = [CFUNCTYPE(None)(lambda at=at: self.leave(at)) for at in slots]

    def note(self, *event):
        os.write(self.log, json.dumps(event).encode() + b"\n")

    def fill(self, side, position, room, size, kind):
        image = self.images.get(position, b"")
        ctypes.memset(room, 0, size)
        ctypes.memmove(room, image, min(size, len(image)))
        self.note("made", side, position, size, chr(kind), image.hex())

    def show(self, side, position, data, size, kind):
        found = ctypes.string_at(data, min(size, LARGEST))
        self.note("got", side, position, size, chr(kind), found.hex())

    def reached(self, number):
        self.note("reached", number)

    def leave(self, slot):
        """End the process after a call of a wrong slot or a `noreturn` function, as
        neither can return.
        """
        self.note(*(("slot", slot) if slot >= 0 else ("done",)))
        os._exit(0)

    def make(self, call, driver):
        number = call["number"]
        self.note("call", number)
        self.images = {int(at): bytes.fromhex(x) for at, x in call["images"].items()}
        if call["points"]:
            self.images[RESULT] = bytes(c_void_p(ctypes.addressof(TEXT)))
        callee = self.library[f"bindsmith_callee_{call['callee']}"]
        subject = ctypes.cast(callee, c_void_p)
        if call["slot"] is not None:
            vtable = addresses(self._traps)
            vtable[call["slot"]] = subject
            instance = addresses([vtable])
            subject = ctypes.cast(instance, c_void_p)
            self._kept += [vtable, instance]
        self.images[SUBJECT] = bytes(subject)
        if call["reads"]:
            callee()
        try:
            driver(number)
        except Exception as error:
            self.note("error", f"{type(error).__name__}: {error}")
        self.note("done")


def addresses(things):
    return (c_void_p * len(things))(*(ctypes.cast(x, c_void_p) for x in things))


def main(plan_file, log_file, first):
    with open(plan_file) as file:
        plan = json.load(file)
    runner = Runner(plan, os.open(log_file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC))

    def driver(number):
        runner.library[f"bindsmith_drive_{number}"]()

    if plan["starts"]:
        runner.library[plan["starts"]](None, None)
        driver = runner.library.bindsmith_drive
    if plan["script"]:
        driver = runpy.run_path(plan["script"])["make_driver"](runner)
    for call in plan["calls"][int(first) :]:
        runner.make(call, driver)
    # Exit at once, so that nothing releases the fake objects.
    os._exit(0)


main(*sys.argv[1:])
