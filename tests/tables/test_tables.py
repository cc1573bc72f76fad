"""Functions that a loader finds, against a library with two implementations."""

import sys
from pathlib import Path

import pytest

import bindsmith
from tests.extension.building import build_extension
from tests.support import errors_of, load_api, write_api
from tests.toolchains import gcc, gxx, run, rustc

HERE = Path(__file__).parent
API = HERE / "engines.yaml"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = tmp_path_factory.mktemp("tables")
    run([gcc(), "-shared", "-fPIC", HERE / "engines.c", "-o", out / "libengines.so"])
    bindsmith.generate(API, lang=("c", "rust", "python"), out=out)
    return out


def edited(folder, old, new):
    assert old in API.read_text()
    (folder / API.name).write_text(API.read_text().replace(old, new))
    return folder / API.name


@pytest.mark.parametrize("way", ["ctypes", "compiled"])
def test_python(out, way, tmp_path):
    folder = out
    if way == "compiled":
        folder = tmp_path
        bindsmith.generate(API, lang="python", python_extension=True, out=folder)
        build_extension(folder / "python/engines")
    env = {"PYTHONPATH": str(folder / "python"), "LD_LIBRARY_PATH": str(out)}
    assert run([sys.executable, HERE / "use_engines.py", way], env=env).stdout == "ok\n"


def test_rust(out):
    build = [rustc(), "--edition=2021", "-Dwarnings", "-L", out, "--out-dir", out]
    run([*build, "--crate-type=rlib", "--crate-name=engines", out / "rust/src/lib.rs"])
    run(
        [
            *build,
            f"--extern=engines={out}/libengines.rlib",
            "-lengines",
            HERE / "use_engines.rs",
        ]
    )
    done = run([out / "use_engines"], env={"LD_LIBRARY_PATH": str(out)}, check=False)
    assert done.stdout == "ok\n" and done.returncode == 101
    assert "engine_find found no engine_extra" in done.stderr


@pytest.mark.parametrize("compiler", [gcc, gxx])
def test_c(out, compiler, tmp_path):
    flags = ["-Wall", "-Wextra", "-Werror", "-pedantic", f"-I{out}/c/include"]
    program, source = tmp_path / "program", HERE / "use_engines.c"
    run([compiler(), *flags, source, f"-L{out}", "-lengines", "-o", program])
    assert run([program], env={"LD_LIBRARY_PATH": str(out)}).stdout == (
        "13 9 0\n30 24 1\n"
    )


@pytest.mark.slow
def test_verify(out, monkeypatch):
    monkeypatch.setenv("ENGINES_LIBRARY", str(out / "libengines.so"))
    assert bindsmith.verify(API, lang=("c", "python", "rust")).mismatches == ()


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("loader: meter_find", "loader: meter_fnd", "unknown function `meter_fnd`"),
        ("loader: meter_find", "loader: engine_open", "cannot be a loader"),
        ("loader: meter_find", "loader: engine_find", "takes no `Engine` first"),
        ("loader: meter_find", "loader: meter_find, variadic: true", "has `variadic`"),
        ("loader: meter_find", "unloads: true", "is in no table"),
        ("dispatchable: true, parent", "parent", "cannot find the table"),
        ("invalid: -1", "dispatchable: true", "is no pointer"),
        ("  lane_fold:\n", "  lane_fold:\n    unloads: true\n", "can unload its table"),
    ],
)
def test_misuse_is_refused(tmp_path, old, new, message):
    assert message in str(errors_of(edited(tmp_path, old, new)))


def test_selection_and_renaming_keep_the_loader(tmp_path):
    text = "edit:\n  meter_find: {rename: find}\n"
    overlay = write_api(tmp_path, text, "overlay.yaml")
    items = {i.name: i for i in load_api(API, overlay=overlay, only="meter_read").items}
    assert set(items) == {"Meter", "find", "meter_read"}
    assert items["meter_read"].loader == "find"


def test_diff_tells_leaving_a_table_from_joining_one(tmp_path):
    without = edited(tmp_path, "loader: meter_find, ", "")
    assert [c.level for c in bindsmith.diff(API, without).changes] == ["source"]
    assert [c.level for c in bindsmith.diff(without, API).changes] == ["compatible"]
