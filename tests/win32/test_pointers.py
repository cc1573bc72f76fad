"""No wrapper takes one value where an independent source has an array."""

import fnmatch
from functools import cache
from pathlib import Path

import pytest
import yaml

from bindsmith.model.types import Pointer
from bindsmith.readers.win32.corrections import CORRECTIONS
from tests.win32.inputs import INPUTS, whole
from tests.win32.one_value import planned_calls, taken_as_one
from tests.win32.peer_arrays import in_mingw, in_windows_crate

pytestmark = pytest.mark.slow
each_input = pytest.mark.parametrize("kind", INPUTS)

#: The roles of the pointers of calls that have always been right.
SHAPES = {
    "CoCreateInstance": "reference iid request",
    "CreatePipe": "result result reference",
    "CreateProcessW": "reference reference reference result",
    "D3D11CreateDevice": "object_result result object_result",
    "GetClientRect": "result",
    "GetCursorPos": "result",
    "GetDiskFreeSpaceExW": "result result result",
    "GetExitCodeProcess": "result",
    "GetMessageW": "result",
    "GetThreadContext": "reference",
    "ID3D11Device.CreateBuffer": "reference reference object_result",
    "IDXGIFactory.EnumAdapters": "object_result",
    "IStream.Seek": "result",
    "IWICBitmapSource.GetSize": "result result",
    "IXMLDOMNode.get_childNodes": "object_result",
    "QueryPerformanceCounter": "result",
    "RegOpenKeyExW": "result",
    "WSAStartup": "result",
}


@cache
def calls(kind):
    return planned_calls(whole(kind))


@each_input
def test_the_windows_crate_has_no_slice_where_we_take_one_value(kind):
    theirs = in_windows_crate()
    ours = {(r, a.param.name.lower()) for r, own in calls(kind).items() for a in own}
    assert len(ours & theirs) > 3000
    one = {(routine, name.lower()) for routine, name in taken_as_one(calls(kind))}
    assert one & theirs == set()


@each_input
def test_mingw_has_no_array_where_we_take_one_value(kind):
    ours = calls(kind)
    theirs = {
        (routine, ours[routine][position].param.name)
        for routine, position in in_mingw()
        if 0 <= position < len(ours.get(routine, ()))
    }
    assert len(theirs) > 200
    assert theirs & taken_as_one(ours).keys() == set()


@pytest.mark.parametrize(("kind", "other"), [("json", "winmd"), ("winmd", "json")])
def test_the_other_input_has_no_length_where_we_take_one_value(kind, other):
    counted = {
        (routine, a.param.name)
        for routine, arguments in calls(other).items()
        for a in arguments
        if a.param.length or a.param.byte_length
    }
    assert len(counted) > 5000
    # Such a length is that of the block which the callee allocates, and gives one pointer to.
    wrong = [
        key
        for key, one in taken_as_one(calls(kind)).items()
        if key in counted and not gives_a_block(one)
    ]
    assert wrong == []


def gives_a_block(argument):
    match argument.role:
        case "object_result":
            return False
        case "result":
            given = argument.output.type
        case "reference":
            given = argument.type
        case "request":
            given = argument.param.type
    is_pointer = type(given) is Pointer or str(given).endswith("STR")
    return is_pointer and argument.param.direction != "in"


@each_input
def test_calls_that_are_right_keep_their_shape(kind):
    roles = ("result", "object_result", "reference", "request", "iid")
    found = {
        name: " ".join(a.role for a in calls(kind)[name] if a.role in roles)
        for name in SHAPES
    }
    assert found == SHAPES


@each_input
def test_known_arrays_and_written_text_are_never_one_value_or_a_string(kind):
    roles = {(r, a.param.name): a.role for r, own in calls(kind).items() for a in own}
    assert roles["GetStringTypeW", "lpCharType"] == "slice"
    assert roles["glGenTextures", "textures"] == "slice"
    assert roles["glLoadMatrixf", "m"] == "slice"
    assert roles["ID3D11DeviceContext.OMGetBlendState", "BlendFactor"] == "slice"
    assert roles["u_memcpy", "dest"] == roles["u_memcpy", "src"] == "value"
    assert roles["u_austrcpy", "dst"] == "value"
    fetching = [
        (routine, arguments[1].role)
        for routine, arguments in calls(kind).items()
        if routine.endswith(".Next") and len(arguments) == 3
        if arguments[0].param.name == "celt"
    ]
    assert len(fetching) > 100
    assert [found for found in fetching if found[1] not in ("value", "slice")] == []


@each_input
def test_no_pointer_that_a_sample_found_wrong_is_one_value(kind):
    samples = yaml.safe_load(
        Path(__file__).with_name("one-value-labels.yaml").read_text()
    )
    wrong = set()
    for sample in samples.values():
        assert (
            len(sample["right"]) + len(sample["unsure"]) + len(sample["wrong"]) == 200
        )
        wrong |= {tuple(path.rsplit(".", 1)) for path in sample["wrong"]}
    assert wrong & taken_as_one(calls(kind)).keys() == set()


def test_every_correction_names_something_in_the_data():
    params = {(r, a.param.name) for r, own in calls("winmd").items() for a in own}
    corrected = {(r, name) for r, own in CORRECTIONS.pointers.items() for name in own}
    assert corrected - params == set()
    names = {item.name for item in whole("winmd").items}
    listed = {*CORRECTIONS.alignments, *CORRECTIONS.packings, *CORRECTIONS.field_types}
    assert listed - names == set()
    names |= {item.name for item in whole("json").items}
    assert [
        glob for glob in CORRECTIONS.open_ended if not fnmatch.filter(names, glob)
    ] == []
    assert {n for n in CORRECTIONS.text_readers if not {n, n + "W"} & names} == set()
