"""Calls that need the reader's corrections, made under Wine with no overlay."""

import pytest

import bindsmith
from tests import toolchains
from tests.rust.crates import Crate
from tests.win32.inputs import INPUTS

pytestmark = pytest.mark.slow

USED = ["GetStringTypeW", "GetThreadContext", "GetCurrentThread"]
# C1_UPPER, C1_DIGIT and C1_SPACE are the bits 1, 4 and 8. 0x100001 is CONTEXT_CONTROL.
RUST = """
#[repr(C)]
struct Shifted(u8, api::CONTEXT);

fn main() {
    let text: Vec<u16> = "A1 ".encode_utf16().collect();
    let mut kinds = [0u16; 3];
    unsafe { api::GetStringTypeW(1, &text, &mut kinds) }.unwrap();
    println!("{:?}", kinds.map(|kind| kind & 13));

    let mut held: Shifted = unsafe { std::mem::zeroed() };
    let context = &mut held.1;
    context.ContextFlags = unsafe { std::mem::transmute(0x100001u32) };
    unsafe { api::GetThreadContext(api::GetCurrentThread(), context) }.unwrap();
    let near_stack = context.Rsp.abs_diff(kinds.as_ptr() as u64) < 65536;
    println!("{} {}", std::mem::offset_of!(Shifted, 1), near_stack as u8);
}
"""
PYTHON = """
import ctypes, api
kinds = [0] * 3
api.GetStringTypeW(1, "A1 ", kinds)
print([kind & 13 for kind in kinds])

context = api.CONTEXT(ContextFlags=0x100001)
api.GetThreadContext(api.GetCurrentThread(), context)
small = api.M128A(Low=7)
assert (ctypes.addressof(small) % 16, bytes(small)) == (0, bytes([7] + [0] * 15))
print(ctypes.addressof(context) % 16, int(context.Rsp > 0 and context.Rip > 0))
try:
    api.GetStringTypeW(1, "A1 ", [0])
except ValueError:
    print("too short")
"""


@pytest.mark.parametrize("kind", INPUTS)
def test_string_types_and_thread_contexts(kind, tmp_path):
    source = INPUTS[kind]()
    user = Crate(tmp_path, source, only=USED).user(RUST)
    output = toolchains.run_wine(toolchains.cargo_build_windows(user))
    assert output.splitlines() == ["[1, 4, 8]", "16 1"]

    bindsmith.generate(source, only=USED, lang="python", out=tmp_path, name="api")
    path = {"PYTHONPATH": [tmp_path / "python"]}
    output = toolchains.run_wine(toolchains.windows_python(), "-c", PYTHON, env=path)
    assert output.splitlines() == ["[1, 4, 8]", "0 1", "too short"]


def test_an_overlay_may_still_align_m128a(tmp_path):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text("format: 1\nedit:\n  M128A: {align: 16}\n")
    result = bindsmith.generate(
        INPUTS["json"](), only=USED, overlay=overlay, lang="c", out=tmp_path
    )
    assert not result.warnings
