"""A library that has another name on Windows is found there by that name."""

import pytest

import bindsmith
from tests import toolchains
from tests.support import write_api

pytestmark = pytest.mark.slow

API = """
api: demo
library: demo
libraries: {demo: {windows_name: demo-1}}
functions: {answer: {returns: i32}}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows_name")
    bindsmith.generate(write_api(folder, API), lang=["rust", "python"], out=folder)
    (folder / "demo.c").write_text("int answer(void) { return 42; }")
    command = [toolchains.mingw_gcc(), "-shared", "demo.c", "-o", "demo-1.dll"]
    toolchains.run(command, cwd=folder)
    return folder


MANIFEST = """
[package]
name = "user"
edition = "2021"
[[bin]]
name = "user"
path = "main.rs"
[dependencies]
demo = { path = "../rust" }
"""


@pytest.mark.parametrize("features", ["", "demo/dynamic"])
def test_rust(folder, features):
    (user := folder / "user").mkdir(exist_ok=True)
    (user / "Cargo.toml").write_text(MANIFEST)
    main = 'fn main() { print!("{}", unsafe { demo::answer() }); }'
    (user / "main.rs").write_text(main)
    program = toolchains.cargo_build_windows(user, "--features", features)
    assert toolchains.run_wine(program, dlls=[folder / "demo-1.dll"]) == "42"


def test_python(folder):
    command = toolchains.windows_python(), "-c", "import demo; print(demo.answer())"
    dlls, env = [folder / "demo-1.dll"], {"PYTHONPATH": [folder / "python"]}
    assert toolchains.run_wine(*command, dlls=dlls, env=env).strip() == "42"
