"""The closures of one trial. The callee calls them, and watches when they are freed."""

import ctypes
from itertools import count
from types import SimpleNamespace

_tokens = count(1)


class Closures:
    """Tracks a trial's closures.

    `helpers` is the namespace of trial.py, and `fault` logs a message.
    """

    def __init__(self, trial, runner, helpers, fault):
        self._trial, self._runner, self._fault = trial, runner, fault
        self._helpers = SimpleNamespace(**helpers)
        self._arguments = trial.plan.arguments
        #: By position: what the callee was given, and what a closure saw of its arguments.
        self._received, self._seen = {}, {}
        #: The position of each closure that the driver made and has not seen freed.
        self._alive = {}
        self._blocks, self._getter = [], None

    # What the driver says.

    def made(self, position):
        self._alive[token := next(_tokens)] = position
        return token

    def freed(self, token):
        self._alive.pop(token, None)

    def entered(self, position):
        self._seen[position] = {}

    def saw(self, position, index, data):
        seen = self._seen[position]
        seen[index] = seen.get(index, b"") + data

    def gives(self, position, index):
        """The address of a closure's result."""
        result = self._results(self._arguments[position])[index]
        return self._block(self._helpers.padded(result["image"], result["size"]))

    # What the callee does.

    def arrived(self, received):
        self._received = dict(received)
        self._call_each(lambda lifetime: lifetime == "call")

    def user_data_from(self, callee):
        """The user data to return if `callee` is the function that fetches it, and
        otherwise None.
        """
        return self._getter[1] if self._getter and callee == self._getter[0] else None

    def returned(self):
        """Call the closures that the library keeps, now that the wrapper has succeeded."""
        self._call_each(lambda lifetime: lifetime != "call")
        for position, argument in self._with_role("destructor"):
            self._call(position, argument)

    def leaks(self):
        for position in self._alive.values():
            argument = self._arguments[position]
            is_kept = argument.lifetime in ("forever", "handle")
            has_failed = self._trial.plan.error is not None or not self._received
            if not is_kept or (has_failed and argument.lifetime == "forever"):
                yield f"{argument.name} is never freed"

    def _with_role(self, role):
        return [(n, a) for n, a in enumerate(self._arguments) if a.role == role]

    def _call_each(self, is_due):
        spent = set()
        for position, argument in self._with_role("closure"):
            if argument.is_absent or self._trial.plan.error is not None:
                continue
            if not is_due(argument.lifetime) or argument.user_data in spent:
                continue
            if position not in self._alive.values():
                self._runner.stop(f"{argument.name} is freed while the callee has it")
            if argument.lifetime == "once":
                spent.add(argument.user_data)
            self._check(position, argument, *self._call(position, argument))

    def _block(self, data):
        self._blocks.append(self._helpers.Block(data, 64))
        return self._blocks[-1].address

    def _call(self, position, argument):
        """Call a function pointer that the callee received.

        Return its arguments and its result.
        """
        helpers, trial = self._helpers, self._trial
        user_data = self._received[argument.user_data]
        passed = []
        for each in argument.passes:
            if "texts" in each:
                texts = (self._block(text.encode() + b"\0") for text in each["texts"])
                data = b"".join(map(helpers.word, texts))
            else:
                data = helpers.padded(each["image"], each.get("size") or 1 << 10)
            if each["role"] == "user_data":
                data = user_data
            elif each["points"]:
                data = helpers.word(self._block(data))
            passed.append(data)
        size = argument.returns["size"] if argument.returns else 0
        room = self._block(bytes(size))
        self._getter = argument.getter, user_data
        state = trial.callee, trial.received
        self._runner.library[f"bindsmith_caller_{argument.caller}"](
            ctypes.c_void_p(helpers.number_in(self._received[position])),
            helpers.addresses([self._block(data) for data in passed]),
            ctypes.c_void_p(room),
        )
        (trial.callee, trial.received), self._getter = state, None
        return passed, ctypes.string_at(room, size)

    def _results(self, argument):
        given = [each["gives"] for each in argument.passes if each["is_given"]]
        return [argument.returns, *given] if argument.returns else given

    def _check(self, position, argument, passed, returned):
        if position not in self._seen:
            self._fault(f"{argument.name} does not run when the callee calls it")
            return
        differs, outputs = self._helpers.differs, [returned] if argument.returns else []
        for index, each in enumerate(argument.passes):
            if each["is_given"]:
                address = self._helpers.number_in(passed[index])
                outputs.append(ctypes.string_at(address, each["gives"]["size"]))
            if each["role"] not in ("value", "reference", "slice", "text"):
                continue
            seen = self._seen[position].get(index, b"")
            image = each.get("seen", each.get("image"))
            mask = each.get("mask", "ff" * len(image)) if each["is_read"] else ""
            is_whole = len(seen) == each.get("size", len(image) // 2)
            if not is_whole or differs(seen, image, mask):
                what = f"{each['name']} as {seen[:32].hex()}, not {image[:64]}"
                self._fault(f"{argument.name} gets {what}")
        for data, result in zip(outputs, self._results(argument), strict=True):
            if differs(data, result["image"], result["mask"]):
                what = f"{data[:32].hex()}, not {result['image'][:64]}"
                self._fault(f"the callee gets from {argument.name} {what}")
