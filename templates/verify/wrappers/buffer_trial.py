"""One call of a wrapper that gives a buffer. It adds buffers to what trial.py does."""

import ctypes
import os
import runpy
import sys

TRIAL = runpy.run_path(os.path.join(os.path.dirname(__file__), "trial.py"))
Trial, differs, number_in = map(TRIAL.get, ("Trial", "differs", "number_in"))
#: The most calls that a wrapper may make. It is enough for a count that grows once.
MOST_CALLS = 4


class BufferTrial(Trial):
    def __init__(self, runner, plan):
        super().__init__(runner, plan)
        self._buffers = [result for result in plan.results if result.form == "buffer"]
        self._calls = 0

    # What the callee does.

    def arrived(self):
        for buffer in self._buffers:
            if self._has_arrived and self.callee == buffer.counter:
                self.returned = buffer.number.to_bytes(16, sys.byteorder)[:8]
                return 0
        is_asked = any(buffer.room_at is not None for buffer in self._buffers)
        if self.callee == self.plan.callee and is_asked:
            self._has_arrived = False
            self._calls += 1
            if self._calls > MOST_CALLS:
                self._runner.stop("it keeps calling the function")
        return super().arrived()

    def _take(self, position, argument):
        if argument.role not in ("filled", "count"):
            super()._take(position, argument)

    def _give(self, result):
        if result.form != "buffer":
            super()._give(result)
        elif not result.is_filled:
            super()._give(result)
            self._tell(result, result.number)
        elif self.plan.error is None:
            self._fill(result)

    def _fill(self, buffer):
        """Fill the buffer up to the capacity that the wrapper passed, as the library would."""
        address = number_in(self.received[buffer.position])
        data, number = bytes.fromhex(buffer.units), buffer.number
        room = len(data)
        if buffer.room_at is not None:
            room = self._told(buffer.room_at) * buffer.unit // buffer.scale
            if self._calls == 1 and (address or room):
                self._runner.stop(f"{buffer.name} has room before its count is known")
            if self._calls == 1 and self.plan.grows:
                number -= buffer.scale
        if room and not address:
            self._runner.stop(f"{buffer.name} is null")
        ctypes.memmove(address, data, min(room, len(data)))
        self._given[buffer.position] = data
        self._tell(buffer, number)
        if buffer.room_at is not None and buffer.count_at is None:
            self.returned = number.to_bytes(len(self.returned), sys.byteorder)

    def _tell(self, buffer, number):
        """Write the count through its parameter, if that is a pointer."""
        if (at := buffer.count_at) is not None and self.plan.arguments[at].by_pointer:
            size = self.plan.arguments[at].size
            image = number.to_bytes(size, sys.byteorder)
            ctypes.memmove(number_in(self.received[at]), image, size)

    # What the driver gets back.

    def result(self, index, address, size):
        buffer = self.plan.results[index]
        if buffer.form != "buffer":
            return super().result(index, address, size)
        data = ctypes.string_at(address, size) if address else None
        if buffer.text is not None:
            return self.text(index, data)
        wanted = 0 if buffer.is_absent else len(buffer.units) // 2
        if (data is None) != (buffer.is_absent and buffer.is_option):
            self._fault(f"{buffer.name} is {'not ' * (data is not None)}absent")
        elif size != wanted:
            self._fault(f"{buffer.name} has {size} bytes, not {wanted}")
        elif data and differs(data, buffer.units, buffer.mask):
            self._fault(f"{buffer.name} does not hold what the callee gave")
        return None
