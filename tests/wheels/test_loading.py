"""Which library a package loads when it holds none, and what its wheel's tag says."""

import zipfile
from importlib.metadata import distributions

import pytest

from tests.toolchains import run
from tests.wheels.projects import (
    DESCRIPTION,
    build_libraries,
    build_wheel,
    generate,
    repair,
    says,
    tool,
    unpack,
)

pytestmark = pytest.mark.slow

PLAIN = DESCRIPTION.partition("  demo_twice")[0]
VERSIONS = "import demo; attempt(demo.demo_version); attempt(demo.demo_inline_version)"


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """Folders 10 and 20 are as a developer has them. 11 has no `libdemo.so`."""
    folder = tmp_path_factory.mktemp("versions")
    for version in (10, 11, 20):
        named = build_libraries(folder / str(version), version)
        for path in named.values() if version != 11 else ():
            path.with_suffix("").symlink_to(path)
    return folder


def test_a_wheel_holds_its_shim_and_records_the_soname(tmp_path, versions):
    wheel = build_wheel(generate(tmp_path), {"LD_LIBRARY_PATH": versions / "10"})
    assert wheel.name == "demo-1.2-py3-none-linux_x86_64.whl"
    repaired = repair(wheel)
    assert "manylinux" in repaired.name
    site = unpack(repaired, tmp_path / "site")
    assert says(VERSIONS, site, LD_LIBRARY_PATH=versions / "11") == ["11", "11"]
    both = f"{versions}/20:{versions}/11"
    assert says(VERSIONS, site, LD_LIBRARY_PATH=both) == ["11", "11"]
    for line in says(VERSIONS, site, LD_LIBRARY_PATH=versions / "20"):
        assert line.startswith("LoadError") and "needs libdemo.so.1" in line
    named = versions / "20/libdemo.so.2"
    assert says(VERSIONS, site, DEMO_LIBRARY=named) == ["20", "20"]

    late = f"""
        import demo
        print(demo.demo_square(3))
        demo.load_library("{named}")
        print(demo.demo_inline_version())
    """
    assert says(late, site) == ["9", "20"]


def test_the_description_may_give_the_soname(tmp_path, versions):
    project = generate(tmp_path, PLAIN + "libraries: {demo: {soname: libdemo.so.1}}")
    program = "import demo; attempt(demo.demo_version)"
    both = f"{versions}/20:{versions}/11"
    assert says(program, project, LD_LIBRARY_PATH=both) == ["11"]
    (line,) = says(program, project, LD_LIBRARY_PATH=versions / "20", PATH="/usr/bin")
    assert line.startswith("LoadError: demo_version needs libdemo.so.1")


def test_a_symbol_is_looked_for_in_the_other_libraries(tmp_path, versions):
    text = PLAIN.replace(", library: core", "").replace("library: demo", "library: m")
    text += "  demo_absent: {}\nlibraries: {gone: {}, demo: {}}"
    program = "import demo; print(demo.demo_version()); attempt(demo.demo_absent)"
    env = {"DEMO_LIBRARY_DEMO": versions / "11/libdemo.so.1", "PATH": "/usr/bin"}
    found, absent = says(program, generate(tmp_path, text), **env)
    assert found == "11" and absent.startswith(
        "LoadError: demo_absent needs libgone.so"
    )


def test_a_library_gets_the_dependency_that_the_environment_names(tmp_path, versions):
    text = PLAIN.replace(", library: core", "") + "libraries: {core: {}}"
    program = f"""
        import ctypes, demo
        demo.demo_add(1, 2)
        print(demo.core_count(), ctypes.CDLL("{versions}/10/libcore.so.1").core_count())
    """
    env = {"DEMO_LIBRARY": versions / "11/libdemo.so.1"}
    env["DEMO_LIBRARY_CORE"] = versions / "10/libcore.so.1"
    assert says(program, generate(tmp_path, text), **env) == ["1 1"]


def test_a_wheel_without_native_files_is_for_any_platform(tmp_path, versions):
    project, env = generate(tmp_path, PLAIN), {"LD_LIBRARY_PATH": versions / "10"}
    bundled = build_wheel(project, env | {"DEMO_BUNDLE": "1"})
    assert bundled.name == "demo-1.2-py3-none-linux_x86_64.whl"
    wheel = build_wheel(project, env)
    assert wheel.name == "demo-1.2-py3-none-any.whl"
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if name.startswith("demo/"):
                assert archive.read(name) == (project / name).read_bytes()


def test_without_headers_the_shim_is_left_to_each_process(tmp_path):
    project = generate(tmp_path)
    (project / "demo/_shim/demo.h").rename(tmp_path / "demo.h")
    pip = [tool("pip"), "install", "--no-build-isolation", "--no-index", "--no-compile"]
    done = run([*pip, "--target", site := tmp_path / "site", project])
    assert "demo-1.2-0_needs_a_compiler-py3-none-any.whl" in done.stdout
    (installed,) = distributions(path=[str(site)])
    assert installed.metadata["Classifier"].startswith("Private :: Do Not Upload")
    program = "import demo; print(demo.demo_square(3))"
    assert says(program, site, PATH="/usr/bin", CFLAGS=f"-I{tmp_path}") == ["9"]


OWN_SETUP = """
from setuptools import setup
from setuptools.command.bdist_wheel import bdist_wheel
class Wheel(bdist_wheel):
    def run(self):
        self.build_number = "7"
        super().run()
setup(cmdclass={"bdist_wheel": Wheel}, py_modules=["helper"])
"""


def test_a_setup_script_of_the_users_own_stays_and_runs(tmp_path, versions):
    (project := tmp_path / "python").mkdir()
    (project / "setup.py").write_text(OWN_SETUP)
    (project / "helper.py").write_text("from demo import demo_twice")
    env = {"LD_LIBRARY_PATH": versions / "10", "DEMO_BUNDLE": "1"}
    wheel = build_wheel(generate(tmp_path), env)
    assert wheel.name == "demo-1.2-7-py3-none-linux_x86_64.whl"
    site = unpack(wheel, tmp_path / "site")
    assert says("import helper; print(helper.demo_twice(4))", site) == ["8"]


def test_a_program_names_its_library(tmp_path, versions):
    program = f"""
        import demo, os, pathlib
        attempt(demo.load_library)
        attempt(demo.load_library, "/missing/libdemo.so")
        attempt(demo.load_library, "")
        attempt(demo.load_library, "libz.so", name="z")
        os.environ["DEMO_LIBRARY"] = "{versions}/10/libdemo.so"
        os.chdir("{versions}/20")
        demo.load_library(pathlib.Path("./libdemo.so.2"))
        os.chdir("/")
        print(demo.demo_version(), demo.demo_inline_version())
        attempt(demo.load_library, "{versions}/20/libdemo.so")
        attempt(demo.load_library, "{versions}/11/libdemo.so.1")
        print(demo.demo_version())
    """
    lines = says(program, generate(tmp_path), PATH="/usr/bin")
    absent, missing, empty, unknown, chosen, same, late, still = lines
    assert absent.startswith("LoadError: this package needs libdemo.so")
    assert missing.startswith("LoadError: /missing/libdemo.so cannot be loaded")
    assert empty.startswith("ValueError")
    assert unknown == "ValueError: `name` must be one of ['core', 'demo'], not 'z'"
    assert (chosen, same, still) == ("20 20", "None", "20")
    assert late.startswith("LoadError") and "is already in use" in late


def test_the_library_keeps_a_function_of_that_name(tmp_path):
    text = "format: 1\napi: demo\nlibrary: c\nfunctions:\n"
    text += "  load_library: {params: [a: i32], returns: i32, symbol: abs}"
    program = "import demo; print(demo.load_library_(), demo.load_library(-3))"
    assert says(program, generate(tmp_path, text), PATH="/usr/bin") == ["None 3"]
