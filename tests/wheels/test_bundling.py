"""A wheel that holds its libraries works where nothing else is installed."""

import shutil
import sys
import tarfile
import zipfile

import pytest

from tests.toolchains import cross_compiler, gcc, program, run
from tests.toolchains.wheels import newest_python
from tests.wheels.projects import (
    DESCRIPTION,
    build,
    build_libraries,
    build_wheel,
    generate,
    repair,
    says,
    tool,
    unpack,
)

pytestmark = pytest.mark.slow

BUNDLE = {"DEMO_BUNDLE": "1"}


def libraries_in(wheel):
    """Without the marks that make their names unique."""
    names = zipfile.ZipFile(wheel).namelist()
    files = (name.rpartition("/")[2] for name in names if ".so" in name)
    return sorted(file.partition("-")[0] for file in files if "-shim" not in file)


@pytest.mark.parametrize(
    ("has_extension", "tag"), [(False, "py3-none"), (True, "cp311-abi3")]
)
def test_a_stranger_installs_it(tmp_path, has_extension, tag):
    project = generate(tmp_path / "author", python_extension=has_extension)
    (project / "LICENSE.demo").write_text("The library's licence")
    build(project, kind="--sdist")
    with tarfile.open(project / "dist/demo-1.2.tar.gz") as sdist:
        assert not [name for name in sdist.getnames() if ".so" in name]
        sdist.extractall(tmp_path / "builder", filter="data")
    shutil.rmtree(tmp_path / "author")

    named = build_libraries(tmp_path / "builder/lib")
    wheel = build_wheel(tmp_path / "builder/demo-1.2", BUNDLE | named)
    shutil.rmtree(tmp_path / "builder/lib")
    assert wheel.name == f"demo-1.2-{tag}-linux_x86_64.whl"
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        assert "demo-1.2.dist-info/licenses/LICENSE.demo" in names
        assert b"Private ::" not in archive.read("demo-1.2.dist-info/METADATA")
        assert not [name for name in names if "building" in name or ".data/" in name]
        for folder in (bytes(tmp_path), sys.base_prefix.encode()):
            assert not [name for name in names if folder in archive.read(name)]
    shown = " ".join(run([tool("auditwheel"), "show", wheel]).stdout.split())
    assert 'platform tag: "manylinux_2_' in shown
    # A wheel without the extension has no tag from which abi3audit could take a version.
    run([tool("abi3audit"), "--strict", "--assume-minimum-abi3", "3.11", wheel])
    repaired = repair(wheel)
    assert libraries_in(repaired) == libraries_in(wheel)

    for python, chosen in ((sys.executable, wheel), (newest_python(), repaired)):
        home = tmp_path / chosen.name
        run([python, "-m", "venv", "--without-pip", home])
        pip = [tool("pip"), "--python", home / "bin/python", "install", "--no-compile"]
        run([*pip, "--no-index", chosen], env={"PYTHONPATH": ""})
        script = """
            import demo, sys
            print(demo.demo_add(2, 3), demo.demo_twice(4), demo.demo_square(5))
            print(demo.core_count(), demo.demo_inline_count())
            attempt(demo.demo_broken)
            print("demo._extension" in sys.modules)
        """
        *counts, broken, is_compiled = says(script, python=home / "bin/python")
        assert counts == ["5 8 25", "2 2"]
        assert "demo_broken calls demo_absent, which its library lacks" in broken
        assert is_compiled == str(has_extension)


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundled")
    named = build_libraries(folder / "lib")
    text = DESCRIPTION + "  demo_absent: {}\n  demo_win: {targets: [x86_64-windows]}"
    done = build(project := generate(folder, text), BUNDLE | named)
    assert "will raise LoadError: demo_absent\n" in done.stdout + done.stderr
    (wheel,) = project.glob("dist/*.whl")
    assert libraries_in(wheel) == ["libcore", "libdemo", "libmiddle"]
    return unpack(wheel, folder / "site")


def test_it_keeps_apart_from_other_copies_in_the_process(tmp_path, bundled):
    named = build_libraries(tmp_path / "lib", version=11)
    env = {
        key.replace("DEMO", "OTHER"): value for key, value in (BUNDLE | named).items()
    }
    other = unpack(
        build_wheel(generate(tmp_path, name="other"), env), tmp_path / "site"
    )
    script = """
        import ctypes, demo, other
        system = ctypes.CDLL("libdemo.so.1")
        demo.demo_twice(1), other.demo_twice(1), other.demo_twice(1)
        for api in demo, other:
            print(api.demo_version(), api.demo_inline_version(), api.core_count())
        print(system.demo_version(), system.core_count())
        print(hasattr(ctypes.CDLL(None), "demo_add"))
    """
    build_libraries(tmp_path / "system", version=12)
    lines = says(script, bundled, other, LD_LIBRARY_PATH=tmp_path / "system")
    assert lines == ["10 10 1", "11 11 2", "12 0", "False"]


GLOBAL_COPY = 'system = ctypes.CDLL("libdemo.so.1", ctypes.RTLD_GLOBAL)'


@pytest.mark.parametrize(
    "start",
    [f"{GLOBAL_COPY}; demo.demo_square(2)", f"demo.demo_square(2); {GLOBAL_COPY}"],
)
def test_a_global_copy_does_not_displace_it(start, tmp_path, bundled):
    build_libraries(tmp_path, version=12)
    script = f"""
        import ctypes, demo
        {start}
        demo.demo_add(1, 1), demo.demo_twice(1)
        print(demo.demo_inline_version(), demo.core_count(), demo.demo_inline_count())
        print(system.demo_version(), system.core_count())
    """
    assert says(script, bundled, LD_LIBRARY_PATH=tmp_path) == ["10 2 2", "12 0"]


def test_it_never_bypasses_the_programs_allocator(tmp_path, bundled):
    """A library that did would free blocks that another `malloc` made."""
    build_libraries(tmp_path, version=12)
    text = "unsigned long malloc_usable_size(void *block) { return 0; }"
    (source := tmp_path / "allocator.c").write_text(text)
    run([gcc(), "-shared", "-fPIC", source, "-o", tmp_path / "allocator.so"])
    env = {"LD_LIBRARY_PATH": tmp_path, "LD_PRELOAD": tmp_path / "allocator.so"}
    assert says("import demo; print(demo.demo_add(1, 2))", bundled, **env) == ["3"]
    script = f"""
        import ctypes, demo
        {GLOBAL_COPY}
        try:
            demo.demo_add(1, 2)
        except RuntimeWarning as warning:
            print(warning)
    """
    (warning,) = says(script, bundled, **env)
    assert "already has another" in warning and "`malloc`" in warning


def test_a_user_may_still_name_other_libraries(tmp_path, bundled):
    named = build_libraries(tmp_path, version=11)
    calls = """
        demo.demo_twice(1)
        print(demo.demo_version(), demo.demo_inline_version(), demo.demo_inline_count())
        print("_runtime/lib/libcore" in open("/proc/self/maps").read())
    """
    assert says(f"\n        import demo{calls}", bundled, **named) == [
        "11 11 1",
        "False",
    ]
    in_code = f"""
        import demo
        demo.load_library("{named["DEMO_LIBRARY"]}")
        demo.load_library("{named["DEMO_LIBRARY_CORE"]}", name="core"){calls}"""
    assert says(in_code, bundled) == ["11 11 1", "False"]


def test_a_wrong_path_does_not_fall_back_on_the_bundle(bundled):
    script = "import demo; attempt(demo.demo_twice, 1); attempt(demo.demo_square, 3)"
    failed, square = says(script, bundled, DEMO_LIBRARY="/missing/libdemo.so")
    assert failed.startswith("LoadError") and "/missing/libdemo.so" in failed
    assert square == "9"


def test_excluded_libraries_and_the_c_library_come_from_the_system(tmp_path):
    build_libraries(tmp_path / "lib")
    for name in ("demo", "core"):
        (tmp_path / f"lib/lib{name}.so").symlink_to(f"lib{name}.so.1")
    text = DESCRIPTION + "  cos: {params: [x: f64], returns: f64, library: m}"
    env = {
        "LD_LIBRARY_PATH": tmp_path / "lib",
        "DEMO_BUNDLE_EXCLUDE": "libmid*,libcore*",
    }
    wheel = build_wheel(generate(tmp_path, text), BUNDLE | env)
    assert libraries_in(wheel) == ["libdemo"]
    for path in (tmp_path / "lib").glob("libdemo*"):
        path.unlink()
    script = (
        "import demo; print(demo.demo_twice(2), demo.demo_inline_count(), demo.cos(0))"
    )
    site = unpack(wheel, tmp_path / "site")
    assert says(script, site, LD_LIBRARY_PATH=tmp_path / "lib") == ["4 1 1.0"]


def test_pkg_config_finds_the_library_and_its_headers(tmp_path):
    program("pkg-config", "pkgconf")
    text = DESCRIPTION + "libraries:\n  core: {soname: libcore.so.1}\n"
    project = generate(
        tmp_path, text + "  demo: {pkg_config: demo>=1.1, soname: libdemo.so.1}"
    )
    build_libraries(prefix := tmp_path / "a prefix", version=11)
    (project / "demo/_shim/demo.h").rename(prefix / "demo.h")
    found = f'Name: demo\nDescription: demo\nCflags: "-I{prefix}"\nLibs: "-L{prefix}"\n'
    env = BUNDLE | {"PKG_CONFIG_PATH": tmp_path}
    (tmp_path / "demo.pc").write_text(found + "Version: 1.0\n")
    done = build(project, env, check=False)
    assert "needs demo >= 1.1, and pkg-config has 1.0" in done.stdout + done.stderr
    (tmp_path / "demo.pc").write_text(found + "Version: 1.1\n")
    site = unpack(build_wheel(project, env), tmp_path / "site")
    shutil.rmtree(prefix)
    assert says("import demo; print(demo.demo_inline_version())", site) == ["11"]


def test_a_bundle_that_would_not_work_stops_the_build(tmp_path):
    project, named = generate(tmp_path), build_libraries(tmp_path / "lib")

    def error(**env):
        done = build(project, BUNDLE | env, check=False)
        assert done.returncode and not list(project.glob("dist/*"))
        assert "Traceback" not in done.stdout + done.stderr
        return done.stdout + done.stderr

    assert "DEMO_BUNDLE must be 0 or 1" in error(DEMO_BUNDLE="demo")
    assert "Set DEMO_LIBRARY_CORE to the library's path" in error()
    assert "each library is excluded" in error(DEMO_BUNDLE_EXCLUDE="*")
    assert "is not an ELF file" in error(
        **named | {"DEMO_LIBRARY": project / "README.md"}
    )
    swapped = dict(zip(named, reversed(named.values()), strict=True))
    assert "has none of the package's symbols, such as demo_add" in error(**swapped)
    compiler = cross_compiler("aarch64-unknown-linux-gnu")
    assert "cannot be loaded" in error(
        **build_libraries(tmp_path / "arm", 10, compiler)
    )
    (project / "demo/_shim/demo.h").unlink()
    assert "demo.h: No such file" in error(**named)
    (tmp_path / "lib/libmiddle.so.1").unlink()
    assert "needs libmiddle.so.1, which cannot be found" in error(**named)
    generate(tmp_path, "format: 1\napi: demo\nfunctions: {demo_version: {}}")
    assert "the package names no library" in error()
