"""An interface that becomes agile breaks no implementation, and `implement` stays strict."""

import pytest

import bindsmith
from tests import toolchains
from tests.support import write_api
from tests.toolchains import run

API = """
api: bells
interfaces:
  IBell: {base: IUnknown, iid: 5c0e1d6a-3b7f-4f0e-9a55-0d6f1f6c2b11, agile: %s, methods: [Ring: {}]}
"""
PROGRAM = """
struct Bell(std::rc::Rc<()>);
impl bells::IBell_Impl for Bell { fn Ring(&self) { let _ = &self.0; } }
pub fn make() -> bells::IBell { unsafe { bells::runtime::%s(Bell(Default::default())) } }
"""


@pytest.mark.slow
@pytest.mark.parametrize("agile", ["false", "true"])
def test_only_implement_needs_send_and_sync(tmp_path, agile):
    bindsmith.generate(write_api(tmp_path, API % agile), out=tmp_path, lang=["rust"])
    rustc = [
        toolchains.rustc(),
        "--edition=2021",
        "--crate-type=rlib",
        "--emit=metadata",
    ]
    run(
        [*rustc, "--crate-name=bells", '--cfg=feature="implement"', "rust/src/lib.rs"],
        cwd=tmp_path,
    )

    def errors(function):
        (tmp_path / "user.rs").write_text(PROGRAM % function)
        command = [*rustc, "--extern", "bells=libbells.rmeta", "user.rs"]
        done = run(command, cwd=tmp_path, check=False)
        return done.stderr if done.returncode else ""

    assert errors("implement_local") == ""
    assert "cannot be sent between threads" in errors("implement")
