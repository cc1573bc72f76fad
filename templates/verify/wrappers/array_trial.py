"""One call of an array function's wrapper. It adds arrays to what trial.py does."""

import ctypes
import os
import random
import runpy
from ctypes import CFUNCTYPE, c_size_t, c_void_p
from types import SimpleNamespace

TRIAL = runpy.run_path(os.path.join(os.path.dirname(__file__), "trial.py"))
Trial, Block, number_in, word = map(TRIAL.get, ("Trial", "Block", "number_in", "word"))
ARRAYS = ("array", "output", "allocated")
LOWEST_BIT = bytes(byte & 1 for byte in range(256))
LIBC = ctypes.CDLL(None)
LIBC.malloc.restype, LIBC.malloc.argtypes = c_void_p, [c_size_t]


def filling(array, occasion):
    """Random bytes to fill an array, which differ for each array and occasion."""
    data = random.Random(array.name + occasion).randbytes(array.count * array.unit)
    return data.translate(LOWEST_BIT) if array.dtype == "?" else data


class ArrayTrial(Trial):
    def __init__(self, runner, plan):
        super().__init__(runner, plan)
        #: The blocks that the callee has allocated, followed by nulls.
        self._watched = (c_void_p * (len(plan.results) + 1))()
        self._report = CFUNCTYPE(None, c_void_p)(self._freed_by_c)
        LIBC.bindsmith_watch(self._watched, self._report)

    # What the driver passes.

    def memory(self, position, unit):
        array = self.plan.arguments[position]
        if array.role not in ARRAYS:
            return super().memory(position, unit)
        if unit != array.unit:
            self._runner.stop(f"{array.name} takes {unit} bytes, not {array.unit}")
        self._blocks[position] = Block(filling(array, "before"), 64)
        return self._blocks[position].address

    # What the callee does.

    def _take(self, position, argument):
        if argument.role not in ARRAYS:
            return super()._take(position, argument)
        address = number_in(self.received[position])
        if argument.role == "allocated" or 0 in argument.shape:
            return None
        if not address:
            self._runner.stop(f"{argument.name} is null")
        if not argument.is_made and address != self._blocks[position].address:
            self._runner.stop(f"{argument.name} does not point at the user's array")
        size = argument.count * argument.unit
        before = bytes(size) if argument.is_made else filling(argument, "before")
        if ctypes.string_at(address, size) != before:
            how = f"is not {size} bytes of zeros" if argument.is_made else "is changed"
            self._runner.stop(f"{argument.name} {how} when the callee gets it")
        if argument.is_written:
            ctypes.memmove(address, filling(argument, "after"), size)
        return None

    def _give(self, result):
        if result.form != "array":
            return super()._give(result)
        position = result.position
        array = self.plan.arguments[position]
        if array.role == "allocated" and not result.is_absent:
            data = filling(array, "after")
            address = LIBC.malloc(len(data) + 1)
            ctypes.memmove(address, data, len(data))
            self._watched[list(self._watched).index(None)] = address
            block = SimpleNamespace(address=address, size=len(data))
            self._blocks["result", position] = block
            self._given[position] = word(address)
            room = c_void_p.from_address(number_in(self.received[position]))
            room.value = address
        return None

    def _freed_by_c(self, address):
        self.callee, self.received = self.plan.c_free, {0: word(address)}
        self._free()

    def _free(self):
        # A callee that stands in for C's `free` also gets the wrapper's own memory,
        # which is ignored.
        is_c = self.callee == self.plan.c_free
        if not is_c or number_in(self.received[0]) in self._watched:
            super()._free()

    # What the driver gets back.

    def expected(self, index):
        """The array that a result should be, and its expected bytes."""
        result = self.plan.results[index]
        array = self.plan.arguments[result.position]
        if block := self._blocks.get(("result", result.position)):
            if result.is_borrowed:
                # The library may reuse its own memory, so the user must have a copy.
                ctypes.memset(block.address, 0, block.size)
            elif self._freed.get(result.position) and 0 not in array.shape:
                self._runner.stop(f"{result.name} is freed while the user holds it")
        return array, filling(array, "after")

    def result(self, index, address, size):
        if self.plan.results[index].form != "array":
            return super().result(index, address, size)
        array, data = self.expected(index)
        if 0 in array.shape and size <= len(data):
            return None
        if size != len(data):
            found = size // array.unit
            self._fault(f"{array.name} has {found} elements, not {array.count}")
        else:
            self.compare_elements(array, ctypes.string_at(address, size), data)
        return None

    def shape(self, index, address, rank):
        self.compare_shape(index, (c_size_t * rank).from_address(address))

    def compare_shape(self, index, shape):
        array = self.plan.arguments[self.plan.results[index].position]
        if list(shape) != array.shape:
            found, wanted = list(shape), array.shape
            self._runner.stop(f"{array.name} has the shape {found}, not {wanted}")

    def compare_elements(self, array, found, wanted):
        if found != wanted:
            self._fault(f"{array.name} does not hold what the callee left there")

    def refused(self, address, size):
        """Called when the wrapper returns an `ArrayError`, with the address of its debug text."""
        text = ctypes.string_at(address, size).decode(errors="replace")
        self.raised(text, text.startswith("Cpu"))

    def raised(self, text, is_about_cpu):
        if is_about_cpu and self.plan.extensions:
            self._runner.note("unchecked", "this CPU lacks an extension that it needs")
        elif not (self.plan.is_refused or self.plan.gives_null):
            self._runner.stop(f"the wrapper refuses a valid call: {text}")

    def succeeded(self):
        """Called on success.

        Unlike other drivers, an array's driver calls this before showing results.
        """
        if self.plan.is_refused or self.plan.gives_null:
            self._runner.stop("the wrapper gives no error")

    def finish(self):
        super().finish()
        for position, array in enumerate(self.plan.arguments):
            block = self._blocks.get(position)
            if block and self._has_arrived and array.role in ARRAYS:
                if not block.is_guarded():
                    self._fault(f"the bytes beside {array.name} are overwritten")
                is_written = array.is_written and 0 not in array.shape
                left = filling(array, "after" if is_written else "before")
                self.compare_elements(array, block.read(), left)
