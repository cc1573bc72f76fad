"""One call of a wrapper: what the driver passes, what the callee does, and the faults.

The callee reads and writes as much as the metadata says, given the lengths that it is
told. What the driver lends lies between guard bytes, and each free is counted.
"""

import ctypes
import os
import runpy
import sys
from ctypes import c_void_p

RESULT, SUBJECT = -1, -2
WORD = ctypes.sizeof(c_void_p)
_CLOSURES = os.path.join(os.path.dirname(__file__), "closure_trial.py")
Closures = runpy.run_path(_CLOSURES)["Closures"]
GUARD = b"\xa5" * 256


def number_in(data):
    return int.from_bytes(data, sys.byteorder)


def word(address):
    return bytes(c_void_p(address))


def padded(image, size):
    """Decode an image, and pad it with zeros.

    A trial has only the first bytes of a large value.
    """
    return bytes.fromhex(image).ljust(size, b"\0")[:size]


def differs(data, image, mask):
    triples = zip(data, bytes.fromhex(image), bytes.fromhex(mask), strict=False)
    return any((one ^ other) & used for one, other, used in triples)


def addresses(things):
    return (c_void_p * len(things))(*(ctypes.cast(x, c_void_p) for x in things))


class Block:
    """Memory between guard bytes."""

    def __init__(self, data, align=16):
        self.size = len(data)
        self._room = ctypes.create_string_buffer(self.size + 2 * len(GUARD) + align)
        first = ctypes.addressof(self._room) + len(GUARD)
        self.address = first + -first % align
        guarded = GUARD + data + GUARD
        ctypes.memmove(self.address - len(GUARD), guarded, len(guarded))

    def read(self):
        return ctypes.string_at(self.address, self.size)

    def is_guarded(self):
        starts = self.address - len(GUARD), self.address + self.size
        return all(ctypes.string_at(start, len(GUARD)) == GUARD for start in starts)


class Object:
    """A COM object that counts its references. `kept` of them are the library's own."""

    def __init__(self, name, vtable, is_counted, kept=0):
        self.name, self.is_counted, self.kept = name, is_counted, kept
        self.references, self.is_replaced = 1, False
        self._vtable, self._instance = vtable, addresses([vtable])
        self.address = ctypes.addressof(self._instance)


class Trial:
    """One call. Its public methods are what a driver or a callee may ask."""

    def __init__(self, runner, plan):
        self._runner, self.plan = runner, plan
        #: What the last callee was given, and its number.
        self.received, self.callee = {}, None
        self._has_arrived = False
        self._blocks, self._objects, self._elements = {}, {}, {}
        #: By position: the bytes of each result, and how often it has been freed.
        self._given, self._freed = {}, {}
        self.returned = b""
        self._this = None
        self.closures = Closures(self, runner, globals(), self._fault)

    # What the driver passes.

    def this(self):
        plan = self.plan
        self._this = self._new_object("the object", plan.this, slot=plan.slot)
        return self._this.address

    def is_absent(self, position):
        return self.plan.arguments[position].is_absent

    def hands_over(self):
        return self.plan.hands_over

    def count(self, position):
        """The number of a slice's elements, or of the bytes of a text in UTF-8."""
        argument = self.plan.arguments[position]
        is_text = argument.role == "text"
        return len(argument.text.encode()) if is_text else argument.count

    def memory(self, position, unit):
        """The address of a value, of elements of `unit` bytes, or of text in UTF-8."""
        argument = self.plan.arguments[position]
        if argument.role == "text":
            block = Block(argument.text.encode() + b"\0")
        else:
            wanted = getattr(argument, "unit", argument.size)
            if unit != wanted:
                self._runner.stop(f"{argument.name} takes {unit} bytes, not {wanted}")
            data = padded(argument.image, argument.size)
            block = Block(data, max(getattr(argument, "align", 1), 64))
        self._blocks[position] = block
        return block.address

    def object(self, position, index):
        """Make an object for an argument. The driver owns its only reference."""
        argument = self.plan.arguments[position]
        made = self._new_object(argument.name, argument.is_counted)
        self._elements[position, index] = made.address
        return made.address

    def closure_made(self, position):
        return self.closures.made(position)

    def closure_freed(self, token):
        self.closures.freed(token)

    def closure_entered(self, position):
        self.closures.entered(position)

    def closure_saw(self, argument, address, size):
        """Record a closure's argument.

        `argument` is 256 times the closure's position, plus the argument's.
        """
        self.closures.saw(*divmod(argument, 256), ctypes.string_at(address, size))

    def closure_gives(self, position, index):
        return self.closures.gives(position, index)

    # What the callee does.

    def arrived(self):
        """Called when a callee has all of its arguments.

        Returns the value that it sets `errno` to.
        """
        if user_data := self.closures.user_data_from(self.callee):
            self.returned = user_data
            return 0
        if self._has_arrived or self.callee != self.plan.callee:
            self.returned = b""
            # A panic may call the C library, whose functions the callees stand in for.
            if not self.plan.is_refused and self.callee not in self.plan.consults:
                self._free()
            return 0
        self._has_arrived = True
        if self.plan.is_refused:
            self._runner.stop("the call is made all the same")
        if self._this and self.received[SUBJECT] != word(self._this.address):
            self._fault("the callee gets another object")
        for position, argument in enumerate(self.plan.arguments):
            self._take(position, argument)
        self.closures.arrived(self.received)
        self.returned = bytes.fromhex(self.plan.returns or "")
        if self.plan.returns_address:
            self._blocks[RESULT] = Block(bytes(16))
            self.returned = word(self._blocks[RESULT].address)
        for result in self.plan.results:
            self._give(result)
        return self.plan.errno

    def add_reference(self, address):
        return self._count(address, 1)

    def release(self, address):
        return self._count(address, -1)

    def _take(self, position, argument):
        data = self.received[position]
        if argument.role in ("value", "zero"):
            is_boxed = argument.by_address
            data = self._pointee(position, argument.size) if is_boxed else data
            return self._compare(argument, data)
        if argument.role == "length" and not argument.by_pointer:
            return self._take_length(position, argument)
        address = number_in(data)
        is_present = argument.role == "closure" and address and not argument.is_absent
        if is_present or argument.role in ("user_data", "destructor"):
            return None
        if argument.is_absent:
            if address:
                self._fault(f"{argument.name} is not null")
        elif address:
            getattr(self, f"_take_{argument.role}")(position, argument)
        elif getattr(argument, "count", 1):
            self._runner.stop(f"{argument.name} is null")
        return None

    def _pointee(self, position, size):
        return ctypes.string_at(number_in(self.received[position]), size)

    def _told(self, position):
        """The length that the callee received at this position."""
        argument, data = self.plan.arguments[position], self.received[position]
        return number_in(
            self._pointee(position, argument.size) if argument.by_pointer else data
        )

    def _take_length(self, position, argument):
        if (told := self._told(position)) != argument.length:
            self._fault(f"{argument.name} is {told}, and should be {argument.length}")

    def _take_text(self, position, argument):
        data = self._pointee(position, len(argument.units) // 2)
        self._compare_exactly(argument, data, argument.units)

    def _take_interface(self, position, argument):
        self._compare_exactly(argument, self._pointee(position, 16), argument.image)

    def _take_result(self, position, argument):
        for offset, size in argument.sizes:
            end = offset + len(size) // 2
            if self._pointee(position, end)[offset:].hex() != size:
                self._fault(f"{argument.name} does not hold its own size")

    def _take_object(self, position, argument):
        if number_in(self.received[position]) != self._elements[position, 0]:
            self._fault(f"{argument.name} is another object")

    def _take_reference(self, position, argument, size=None):
        if argument.is_read:
            self._compare(argument, self._pointee(position, argument.size))
        if argument.is_written:
            address = number_in(self.received[position])
            size = argument.size if size is None else size
            # A wrong length must show in the guard bytes, and not reach beyond them.
            is_lent = address == self._blocks[position].address
            size = min(size, argument.size + is_lent * len(GUARD))
            ctypes.memmove(address, padded(argument.written, size), size)

    def _take_slice(self, position, argument):
        size = None
        if argument.told_by is not None:
            size = self._told(argument.told_by) * argument.unit // argument.scale
        self._take_reference(position, argument, size)

    def _take_objects(self, position, argument):
        start = number_in(self.received[position])
        elements = (c_void_p * argument.count).from_address(start)
        for index in range(argument.count):
            if argument.is_read and elements[index] != self._elements[position, index]:
                self._runner.stop(f"{argument.name} holds other objects")
            # In an `inout` slice, the callee releases and replaces the first object.
            is_replaced = argument.is_inout and argument.is_written and not index
            if self.plan.error is None and (is_replaced or not argument.is_read):
                if is_replaced and argument.is_counted:
                    self.release(elements[index])
                    self._objects[elements[index]].is_replaced = True
                kept = int(argument.is_borrowed)
                made = self._new_object(argument.name, argument.is_counted, kept)
                elements[index] = self._elements[position, index] = made.address

    def _give(self, result):
        position, has_failed = result.position, self.plan.error is not None
        # A call that fails still gives its other results, which the error must free.
        if has_failed and position == RESULT:
            return
        if result.form == "object":
            data = word(None)
            if not result.is_absent:
                kept = int(result.is_borrowed)
                made = self._new_object(result.name, result.is_counted, kept)
                data = word(made.address)
        elif result.points:
            block = self._blocks["result", position] = Block(
                bytes.fromhex(result.units)
            )
            data = word(block.address)
        else:
            data = padded(result.given, result.size)
        self._given[position] = data
        if position == RESULT:
            self.returned = data
        else:
            ctypes.memmove(number_in(self.received[position]), data, len(data))

    def _free(self):
        """Count a call of a result's destructor. Any other extra call is a fault."""
        if self.callee == self.plan.heap_free and not self._has_seen(self.received[0]):
            # The wrapper is freeing memory of its own, such as an error's results.
            return
        meant = [r for r in self.plan.results if r.free == self.callee]
        for result in meant:
            data = self.received[0]
            given = self._given.get(result.position)
            if result.frees_by_address and given and number_in(data):
                data = self._pointee(0, len(given))
            if given and result.is_owed and data.startswith(given[: len(data)]):
                self._freed[result.position] = self._freed.get(result.position, 0) + 1
                if block := self._blocks.get(("result", result.position)):
                    # Overwrite the text, so that a copy after the free is detected.
                    ctypes.memset(block.address, ord("?"), max(block.size - 4, 0))
                return
        if not meant:
            self._fault("it calls another function, or calls twice")
        else:
            self._fault(f"{meant[0].free_name} gets a value that is not to be freed")

    def _has_seen(self, pointer):
        """Whether a pointer is among the call's arguments or results."""
        blocks = (word(block.address) for block in self._blocks.values())
        images = (getattr(each, "image", None) or "" for each in self.plan.arguments)
        passed = map(bytes.fromhex, images)
        return pointer in (*self._given.values(), *blocks, *passed)

    def _new_object(self, name, is_counted, kept=0, slot=None):
        vtable = self._runner.vtable(is_counted, slot, self.plan.callee)
        made = Object(name, vtable, is_counted, kept)
        self._objects[made.address] = made
        return made

    def _count(self, address, change):
        found = self._objects.get(address % 256**WORD)
        if not found:
            self._runner.stop("an object of an earlier call is used")
        if found.references <= 0:
            self._fault(f"{found.name} is used after its last release")
        found.references += change
        return max(found.references, 0)

    # What the driver gets back.

    def result(self, index, address, size):
        """Check a result that the driver got.

        Text is in UTF-8, and a null address means `None`.
        """
        result = self.plan.results[index]
        given = self._given.get(result.position)
        data = ctypes.string_at(address, size) if address else None
        if given is None:
            return
        if result.form == "text":
            self.text(index, data)
        elif result.form == "object" or result.points:
            if (data or word(None)) != given:
                self._fault(f"{result.name} is not the address that the callee gave")
        elif data is None or size != result.size:
            self._fault(f"{result.name} has {size} bytes, not {result.size}")
        elif differs(data, result.image, result.mask):
            gave = result.image[:64]
            self._fault(
                f"{result.name} is {data[:32].hex()}, and the callee gave {gave}"
            )

    def text(self, index, data):
        result = self.plan.results[index]
        text = None if result.is_absent else getattr(result, "text", None)
        got = data if data is None else data.decode(errors="replace")
        if got != text:
            self._fault(f"{result.name} is {got!a}, and the callee gave {text!a}")

    def element(self, position, index, address):
        """Check one element of a slice of objects after the call."""
        argument = self.plan.arguments[position]
        wanted = self._elements.get((position, index), 0)
        if address % 256**WORD != wanted and not argument.is_absent:
            self._fault(f"{argument.name} does not hold the objects that it should")

    def succeeded(self):
        """Called when the driver has shown every result, and still holds them."""
        if self.plan.error is not None:
            self._fault("the wrapper gives no error")
            return
        self.closures.returned()
        for result in self.plan.results:
            if result.form == "owned" and self._freed.get(result.position):
                self._fault(f"{result.name} is freed while the user holds it")
        for each in self._objects.values():
            is_held = each.is_counted and not each.is_replaced
            if is_held and each.references <= each.kept:
                self._fault(f"the user holds no reference to {each.name}")

    def failed(self, code):
        if self.plan.error is None and not self.plan.is_refused:
            self._fault(f"the callee succeeds, and the wrapper gives the error {code}")
        elif self.plan.error not in (None, code):
            self._fault(f"the error is {code}, and the callee gave {self.plan.error}")

    def leaks(self):
        """Yield a fault for each value that was freed or released too seldom or too often."""
        yield from self.closures.leaks()
        for result in self.plan.results:
            times = self._freed.get(result.position, 0)
            if result.is_owed and result.position in self._given and times != 1:
                how = f"{times} times" if times else "never"
                yield f"{result.name} is {how} given to {result.free_name}"
        for each in self._objects.values():
            if each.is_counted and each.references != each.kept:
                few = each.references > each.kept
                yield f"{each.name} is released too {'seldom' if few else 'often'}"

    def finish(self):
        """Make the last checks, after the driver has dropped everything."""
        if not self._has_arrived and not self.plan.is_refused:
            self._fault("it does not reach the function")
        for fault in self.leaks():
            self._fault(fault)
        for position, argument in enumerate(self.plan.arguments):
            block = self._blocks.get(position)
            if block and self._has_arrived and hasattr(argument, "written"):
                self._inspect(argument, block)

    def _inspect(self, argument, block):
        if not block.is_guarded():
            self._fault(f"the bytes beside {argument.name} are overwritten")
        image = argument.written if argument.is_written else argument.image
        # A list is not filled if the call fails.
        is_known = not (argument.is_absent or self.plan.error is not None)
        if is_known and differs(block.read(), image, argument.mask):
            self._fault(f"{argument.name} does not hold what the callee left there")

    def _compare(self, argument, data):
        if differs(data, argument.image, argument.mask):
            self._report_change(argument, data, argument.image)

    def _compare_exactly(self, argument, data, image):
        if data.hex() != image:
            self._report_change(argument, data, image)

    def _report_change(self, argument, data, image):
        self._fault(f"{argument.name} arrives as {data[:32].hex()}, not {image[:64]}")

    def _fault(self, message):
        self._runner.note("fault", message)
