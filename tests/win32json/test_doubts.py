"""An overlay's word settles what the rule for pointers only doubts."""

import pytest

import bindsmith
from bindsmith.model.index import Index
from bindsmith.passes.calls.arguments import plan_arguments
from tests.support import load_api
from tests.win32json.test_pointers import namespace

FUNCTIONS = (
    "Pull(UInt32 count, UInt32* pValue)",
    "GetLabel(PWSTR label)",
    "glLoadMatrixf(Single* m)",
    "ScriptStringGetOrder(UInt32* puOrder)",
)
CASES = {
    "Pull.pValue: {dir: out}": "Result",
    "Pull.pValue: {dir: in}": "Reference",
    "Pull.pValue: {dir: inout}": "Reference",
    "Pull.pValue: {array: false}": "Reference",
    "Pull.pValue: {dir: out, array: true}": "Value",
    "Pull.pValue: {dir: out, length: count}": "Slice",
    "Pull.pValue: {doc: Values.}": "Value",
    "GetLabel.label: {string: true}": "Text",
    "GetLabel.label: {dir: in}": "Text",
    "GetLabel.label: {type: const char16*}": "Text",
    "GetLabel.label: {array: false, string: true, dir: in}": "Text",
    "GetLabel.label: {dir: out}": "Value",
    # The corrections know that these are arrays.
    "glLoadMatrixf.m: {dir: in}": "Slice",
    "ScriptStringGetOrder.puOrder: {dir: out}": "Value",
}


@pytest.mark.parametrize("is_imported", [False, True])
@pytest.mark.parametrize(("edit", "role"), CASES.items())
def test_an_edit_of_a_doubted_pointer(tmp_path, edit, role, is_imported):
    source = namespace(tmp_path, *FUNCTIONS)
    if is_imported:
        bindsmith.import_api(source, out=tmp_path / "main.yaml")
        source = tmp_path / "main.yaml"
    (overlay := tmp_path / "overlay.yaml").write_text(f"format: 1\nedit:\n  {edit}\n")
    api = load_api([source], overlay=[overlay], only=[edit.partition(".")[0]])
    function = next(item for item in api.items if item.kind == "function")
    assert type(plan_arguments(function, Index(api.items))[-1]).__name__ == role
