"""A slice that an implemented method keeps does not refer to its caller's memory."""

from array import array

import pytest

pytestmark = pytest.mark.slow
SINKS = """
format: 1
interfaces:
  ISink:
    iid: 5b1e0c52-7b13-4f60-9a41-0c2f6e8d7d3a
    base: IUnknown
    methods:
      - Mix:
          params:
            - source: {type: const u8*, length: 2}
            - data: {type: u8*, length: 2, dir: inout}
            - numbers: {type: i32*, length: 2, dir: inout}
          returns: hresult
"""


@pytest.mark.parametrize("fails", [False, True])
def test_a_method_gets_copies_and_its_changes_go_back(workshop, fails):
    api, kept = workshop.load(SINKS, "sinks"), []

    class Sink(api.ISink):
        def Mix(self, source, data, numbers):
            kept.extend([source[1:], data[1:], numbers])
            data[0], numbers[0] = source[0], -7
            if fails:
                raise api.ComError(0x80070057)

    source, data, numbers = bytearray(b"ab"), bytearray(b"cd"), array("i", [1, 2])
    code = Sink().cast(api.ISink).raw.Mix(source, data, numbers)
    assert (code < 0, data, list(numbers)) == (fails, b"ad", [-7, 2])
    source[1] = data[1] = numbers[1] = 0
    assert (bytes(kept[0]), bytes(kept[1]), list(kept[2])) == (b"b", b"d", [-7, 2])
