import ctypes

import pytest
import qualifiers as q

q.start()
while not q.ready.read():
    pass
assert (q.clock_ticks.read(), q.ring[2].read(), q.cursor.read()[0].read()) == (7, 3, 1)
port = q.port.read()
assert (port.control.read(), port.state.read(), port.plain) == (5, q.BUSY, 6)
assert port.next[0].read().plain == 6
assert q.control_of(q.port) == 5 and q.control_of(q.device(control=3)) == 3
q.port.as_pointer()[0].control.write(11)
assert q.control_of(q.port) == 11 and port.control.read() == 5

counts = q.shared()
q.hit(counts, 3)
assert counts.total.read_unsynchronized() == 3 and q.bump(q.hits) == 4

plain = ctypes.c_int(1)
q.poke(plain, 8)
assert q.peek(ctypes.byref(plain)) == 8 and q.peek(q.ready) == 1 and q.echo(1, 2) == 3
where = ctypes.POINTER(ctypes.c_int)()
q.locate(ctypes.byref(where), None)
assert where[0] == 1
data = bytearray(4)
q.fill(3, data)
q.clear(q.ring)
assert data == bytes([9, 9, 9, 0]) and q.ring[3].read() == 0
assert q.banner()[1].read() == b"i"
assert q.doubled(q.sample(value=2, weight=1)).value.read() == 4
assert q.outer(window=[1, 2, 3, 4]).window[3].read() == 4

for misuse in (
    lambda: bool(q.ready),
    lambda: q.ready == 1,
    lambda: counts.total + 1,
    lambda: setattr(counts, "total", 1),
    lambda: q.bump(q.ready),
):
    with pytest.raises(TypeError):
        misuse()
assert not hasattr(q.bits(), "ready") and not hasattr(q.ready, "value")
