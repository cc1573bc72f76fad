"""Runs each macro's trials in C and in the bindings, and prints each macro's faults.

A macro that C could not run at all gets null. Trials run in a child process, as they
may crash.
"""

import ctypes
import json
import os
import resource
import runpy
import signal
import struct
import sys

#: A child reports one of these before each call, so that a crash can be blamed on the
#: right side.
IN_C, IN_BINDINGS = 1, 2
MASK = 2**64 - 1


class Trials:
    def __init__(self, plan):
        self.plan = plan
        self.library = library = ctypes.CDLL(plan["library"], os.RTLD_LAZY)
        word = ctypes.c_uint64
        self.words = (word * plan["rooms"]).in_dll(library, "bindsmith_words")
        self.result = word.in_dll(library, "bindsmith_result")
        self.answers = (word * 4).in_dll(library, "bindsmith_answers")
        self.trace = (word * 1024).in_dll(library, "bindsmith_trace")
        self.arena = ctypes.addressof(word.in_dll(library, "bindsmith_arena"))
        self.loading = None
        if plan["details"]:
            folder = os.path.dirname(os.path.dirname(__file__))
            self.loading = runpy.run_path(os.path.join(folder, "loading.py"))
            self.loading["load"](plan["details"], plan["library"])

    def room(self, number):
        """The address in the middle of a room, so that a macro may also read before it."""
        size = self.plan["room"]
        return 0 if number < 0 else self.arena + number * size + size // 2

    def arguments(self, case, trial):
        pairs = zip(case["params"], trial["arguments"], strict=True)
        return [
            self.room(value) if kind in ("pointer", "callback") else value
            for (kind, _, _), value in pairs
        ]

    def used_rooms(self, case):
        size = self.plan["room"]
        last = self.arena + (self.plan["rooms"] - 1) * size
        return (self.arena, len(case["params"]) * size), (last, size)

    def observe(self, case, trial, call):
        """Reset the memory and make one call.

        Return the result, the spies' calls and the memory.
        """
        for start, size in self.used_rooms(case):
            ctypes.memset(start, 0, size)
        for number, (offset, size, room) in enumerate(case["memory"]):
            value = self.room(room) if room else (trial["answers"][0] + 3 * number) % 11
            ctypes.memmove(
                self.arena + offset, value.to_bytes(size, sys.byteorder), size
            )
        arguments = self.arguments(case, trial)
        for position, (kind, bits, is_signed) in enumerate(case["params"]):
            if kind == "float":
                data = struct.pack("f" if bits == 32 else "d", arguments[position])
            else:
                size = max(bits // 8, 1)
                data = arguments[position].to_bytes(
                    size, sys.byteorder, signed=is_signed
                )
            ctypes.memmove(ctypes.byref(self.words, 8 * position), data, len(data))
        self.answers[:] = [answer & MASK for answer in trial["answers"]]
        self.trace[0] = self.result.value = 0
        call(arguments)
        memory = [ctypes.string_at(*span) for span in self.used_rooms(case)]
        return self.shown_result(case), self.calls(case), memory

    def shown_result(self, case):
        word = self.result.value
        if case["returns"] == "text" and word:
            return repr(ctypes.string_at(word))
        if case["returns"] == "float":
            return repr(struct.unpack("d", bytes(self.result))[0])
        return self.shown(word, case["is_signed"])

    def shown(self, word, is_signed=True):
        if 0 <= (offset := word - self.arena) < self.plan["room"] * self.plan["rooms"]:
            room, rest = divmod(offset, self.plan["room"])
            distance = rest - self.plan["room"] // 2
            return f"pointer{room + 1}{f'{distance:+}' if distance else ''}"
        return str(ctypes.c_int64(word).value if is_signed else word)

    def calls(self, case):
        words, found = self.trace[1 : self.trace[0] + 1], []
        for starts, word in zip(words[::2], words[1::2], strict=True):
            if starts:
                found.append([self.plan["spies"][word]])
            else:
                found[-1].append(self.shown(word))
        calls = [f"{name}({', '.join(arguments)})" for name, *arguments in found]
        return calls if case["is_ordered"] else sorted(calls)

    def in_c(self, side, case):
        function = self.library[f"bindsmith_{side}_{case['number']}"]
        return lambda arguments: function()

    def in_python(self, case):
        def call(arguments):
            about = self.plan["details"]["macros"][str(case["number"])]
            value = self.loading["find"](about)._native_.call(*arguments)
            if isinstance(value, float):
                (value,) = struct.unpack("Q", struct.pack("d", value))
            elif isinstance(value, bytes):
                value = int.from_bytes(value, "little", signed=case["is_signed"])
            elif isinstance(value, str):
                value = ord(value)
            self.result.value = (value or 0) & MASK

        return call

    def given(self, case, trial):
        shown = (
            self.shown(value & MASK, is_signed) if kind != "float" else str(value)
            for (kind, _, is_signed), value in zip(
                case["params"], self.arguments(case, trial), strict=True
            )
        )
        return f"for ({', '.join(shown)})"

    def fault(self, case, trial, say):
        say(IN_C)
        true = self.observe(case, trial, self.in_c("true", case))
        say(IN_BINDINGS)
        ours = self.in_python(case) if self.loading else self.in_c("ours", case)
        try:
            result, calls, memory = self.observe(case, trial, ours)
        except Exception as error:
            # Python returns a wide character as text, and rightly refuses an invalid
            # code point.
            is_due = case["is_wide_character"] and not 0 <= int(true[0]) <= 0x10FFFF
            return "" if is_due else f"it raises {error!r}"
        if calls != true[1]:
            own, other = (", ".join(each) or "nothing" for each in (calls, true[1]))
            return f"it calls {own}, and in C {other}"
        if result != true[0]:
            return f"it gives {result}, and in C {true[0]}"
        return (
            "it leaves other bytes in memory than C does" if memory != true[2] else ""
        )


def run_from(trials, steps, first):
    """Run the steps from `first` on in a child, until it finishes or crashes.

    Return their outcomes.
    """
    reading, writing = os.pipe()
    if not (child := os.fork()):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)

        def say(event):
            os.write(writing, json.dumps(event).encode() + b"\n")

        try:
            for case, trial in steps[first:]:
                signal.alarm(60)
                say(trials.fault(case, trial, say))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as said:
        events = [json.loads(line) for line in said]
    os.waitpid(child, 0)
    outcomes = [event for event in events if isinstance(event, str)]
    if first + len(outcomes) < len(steps):
        outcomes.append("it crashes" if events[-1:] == [IN_BINDINGS] else None)
    return outcomes


def main():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with open(sys.argv[1], encoding="utf-8") as file:
        trials = Trials(json.load(file))
    verdicts = []
    cases = trials.plan["cases"]
    steps = [(case, trial) for case in cases for trial in case["trials"]]
    outcomes = []
    while len(outcomes) < len(steps):
        outcomes += run_from(trials, steps, len(outcomes))
    remaining = iter(outcomes)
    for case in cases:
        own = [(trial, next(remaining)) for trial in case["trials"]]
        faults = [f"{trials.given(case, t)}, {fault}" for t, fault in own if fault]
        was_run = any(fault is not None for _, fault in own)
        verdicts.append(faults[:1] if was_run else None)
    print(json.dumps(verdicts))


main()
