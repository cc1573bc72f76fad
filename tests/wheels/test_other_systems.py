"""A wheel is built and used under Wine. For the others, only files are read and changed."""

import os
import runpy
import zipfile

import pytest

from tests import toolchains
from tests.support import ROOT
from tests.toolchains.wheels import windows_gcc, windows_setuptools
from tests.wheels.projects import HEADER, build_libraries, generate, unpack

pytestmark = pytest.mark.slow


def test_windows(tmp_path):
    project, python = generate(tmp_path), toolchains.windows_python()
    compiler = [toolchains.mingw_gcc()]
    named = build_libraries(tmp_path / "lib", 10, compiler, "{}.dll")
    other = build_libraries(tmp_path / "other", 11, compiler, "{}-{}.dll")
    script = "from bindsmith_backend import build_wheel; build_wheel('dist')"
    folders = [windows_setuptools(), project / "demo/_runtime/building/backend"]
    env = {"PYTHONPATH": folders, "WINEPATH": windows_gcc().parent}
    env |= named | {"DEMO_BUNDLE": "1"}
    toolchains.run_wine(python, "-c", script, env=env, cwd=project)
    wheel = project / "dist/demo-1.2-py3-none-win_amd64.whl"
    dlls = {
        n.rpartition("/")[2] for n in zipfile.ZipFile(wheel).namelist() if ".dll" in n
    }
    assert dlls == {"core.dll", "demo.dll", "middle.dll", "demo-shim.dll"}
    (tmp_path / "lib").rename(tmp_path / "gone")

    program = """if True:
        import demo, sys
        print(demo.demo_twice(4), demo.demo_add(1, 2), demo.demo_inline_count())
        for name in [name for name in sys.modules if name.startswith("demo")]:
            del sys.modules[name]
        import demo
        demo.load_library(sys.argv[1])
        print(demo.demo_version())
        try:
            print(demo.demo_inline_version())
        except demo.LoadError as error:
            print("gcc cannot be run" in str(error))
    """
    env = {"PYTHONPATH": [unpack(wheel, tmp_path / "site")]}
    output = toolchains.run_wine(python, "-c", program, other["DEMO_LIBRARY"], env=env)
    # The built shim would call the bundled DLL, so it is not used with another.
    assert output.splitlines() == ["8 3 2", "11", "True"]


@pytest.mark.parametrize(
    "triple", ["i686-unknown-linux-gnu", "s390x-unknown-linux-gnu"]
)
def test_elf_files_of_another_width_and_byte_order(tmp_path, triple):
    elf = runpy.run_path(ROOT / "templates/python/runtime/elf.py")["Elf"]
    compiler = toolchains.cross_compiler(triple)
    library = elf(build_libraries(tmp_path, 20, compiler)["DEMO_LIBRARY"])
    assert (library.soname(), library.needed()[0]) == ("libdemo.so.2", "libmiddle.so.1")
    assert library.imports() == {"middle_tick"}

    callers = (
        "int a(void) { return demo_broken(); } int b(int n) { return demo_twice(n); }"
    )
    (tmp_path / "shim.c").write_text(HEADER + callers)
    options = ["-c", "-fPIC", "-ffunction-sections", "-fdata-sections", "shim.c"]
    toolchains.run([*compiler, *options], cwd=tmp_path)
    reached = elf(tmp_path / "shim.o").imports_by_function()
    found = [{name for name in reached[f] if name.startswith("demo")} for f in "ab"]
    assert found == [{"demo_absent"}, {"demo_add"}]


def test_libraries_for_macos_point_at_each_other(tmp_path, monkeypatch):
    """LLVM's tools stand in for Apple's. Nothing is signed or loaded."""
    (programs := tmp_path / "bin").mkdir()
    for name in ("otool", "install_name_tool"):
        llvm = toolchains.program(f"llvm-{name.replace('_', '-')}-19", "llvm-19")
        (programs / name).symlink_to(llvm)
    (programs / "codesign").symlink_to("/bin/true")
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    compiler = toolchains.cross_compiler("aarch64-apple-darwin")
    named = build_libraries(tmp_path / "lib", 10, compiler, "lib{}.{}.dylib")
    monkeypatch.syspath_prepend(generate(tmp_path, name="apple"))
    from apple._runtime.building.bundle import Bundle
    from apple._runtime.building.systems import MacOS

    (folder := tmp_path / "bundle").mkdir()
    Bundle(MacOS(), str(folder), "apple", []).add(named)
    assert len(os.listdir(folder)) == 3
    listing = toolchains.run(["otool", "-L", folder / "libmiddle.1.dylib"]).stdout
    assert [line.split()[0] for line in listing.splitlines()[1:]] == [
        "@loader_path/libmiddle.1.dylib",
        "@loader_path/libcore.1.dylib",
        "/usr/lib/libSystem.B.dylib",
    ]
