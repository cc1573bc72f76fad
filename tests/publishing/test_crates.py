"""A stranger's program finds a crate's libraries, in each way that it can link them."""

import os
import re
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

import bindsmith
from tests import toolchains
from tests.docs.test_manual import BLOCK
from tests.rust.crates import Crate
from tests.support import ROOT, tree, write_api
from tests.toolchains import run

pytestmark = pytest.mark.slow

#: `upper` calls `lower`, which calls `hidden`. Nothing but the bindings knows of `aside`.
SOURCES = {
    "hidden": "int hidden(void) { return 1; }",
    "lower": "int hidden(void); int counter = 7; int lower(void) { return hidden() + 10; }",
    "upper": "int lower(void); int upper(void) { return lower() + 100; }",
    "aside": "int aside(void) { return 5; }",
}
NEEDS = {"lower": "-lhidden", "upper": "-llower"}
LAYERS = """format: 1
library: upper
libraries:
  upper: {pkg_config: upper >= 2.1, soname: libupper.so.2}
  lower: {pkg_config: lower}
  aside: {pkg_config: aside}
functions:
  a_lower: {returns: i32, symbol: lower, library: lower}
  upper: i32
  aside: i32
"""
CALLS = 'fn main() { unsafe { print!("{} {}", api::upper(), api::aside()) } }'
GNU_LD = "-Clink-arg=-fuse-ld=bfd"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """The libraries, shared and static, where only pkg-config can find them."""
    toolchains.apt("pkg-config")
    folder = tmp_path_factory.mktemp("prefix")
    (folder / "runtime").mkdir()
    for name, source in SOURCES.items():
        (folder / f"{name}.c").write_text(source)
        run([toolchains.gcc(), "-c", "-fPIC", f"{name}.c"], cwd=folder)
        run(["ar", "crs", f"lib{name}.a", f"{name}.o"], cwd=folder)
        file, needs = f"lib{name}.so.2", NEEDS.get(name, "")
        link = [toolchains.gcc(), "-shared", f"{name}.o", "-L.", *needs.split()]
        run([*link, f"-Wl,-soname,{file}", "-o", f"runtime/{file}"], cwd=folder)
        (folder / f"lib{name}.so").symlink_to(f"runtime/{file}")
        (folder / f"{name}.pc").write_text(
            f"Name: {name}\nDescription: A layer.\nVersion: 2.1\nCflags: -I{folder}\n"
            f"Libs: -L{folder} -l{name}\nLibs.private: {needs}\n"
        )
    return folder


def with_prefix(crate, prefix, **env):
    crate.env |= {
        "PKG_CONFIG_PATH": prefix,
        "LD_LIBRARY_PATH": prefix / "runtime",
    } | env
    return crate


def needed(program):
    listing = run(["readelf", "-d", program]).stdout
    return set(re.findall(r"\[lib(\w+)\.so\.2\]", listing)) & {*SOURCES}


def manifest(crate):
    return tomllib.loads((crate.folder / "Cargo.toml").read_text())


def test_the_manuals_crate(tmp_path):
    toolchains.apt("libzstd-dev", "pkg-config")
    page = (ROOT / "docs/publishing.md").read_text()
    name, _, overlay = BLOCK.findall(page)[0]
    (tmp_path / name).write_text(overlay)
    session = BLOCK.findall(page[page.index("## A crate") :])[0][2].splitlines()
    script = f'set -e; bindsmith() {{ {sys.executable} -m bindsmith "$@" >&2; }}\n'
    script += "\n".join(line[2:] for line in session if line.startswith("$ "))
    env = {
        "PATH": f"{Path(toolchains.cargo()).parent}:{os.environ['PATH']}",
        "PYTHONPATH": ROOT / "codegen",
        "CARGO_NET_OFFLINE": "true",
    }
    output = run(["bash", "-c", script], cwd=tmp_path, env=env).stdout
    assert output.split() == [x for x in session if x[0] != "$" and x != "..."]
    assert "zstd" not in run(["ldd", tmp_path / "demo/target/debug/demo"]).stdout
    assert (tmp_path / "zstd/rust/target/package/zstd-sys-1.5.4.crate").exists()
    assert bindsmith.verify(
        "/usr/include/zstd.h", overlay=tmp_path / name, lang="rust", out=tmp_path / "zstd",
        only=["ZSTD_compressBound"],
    ).mismatches == ()  # fmt: skip


def test_several_libraries_are_linked_shared_or_static_or_loaded(tmp_path, prefix):
    # GNU's linker minds the order of static libraries.
    crate = with_prefix(Crate(tmp_path, LAYERS), prefix, RUSTFLAGS=GNU_LD)
    assert list(manifest(crate)["build-dependencies"]) == ["pkg-config"]
    for features, expected in (
        ((), {"upper", "aside"}),
        (("static",), {"hidden"}),
        (("dynamic",), set()),
        (("dynamic", "static"), set()),
    ):
        assert crate.cargo_run(CALLS, *features) == "111 5"
        assert needed(crate.program) == expected
    crate.lint()
    assert crate.long_lines() == []


def test_a_library_that_is_too_old_or_unknown_and_docs_without_any(tmp_path, prefix):
    crate = with_prefix(Crate(tmp_path, LAYERS.replace("2.1", "2.10")), prefix)
    refusal = crate.cargo("check", check=False)
    assert refusal.returncode and "2.10 or later is needed, not 2.1" in refusal.stderr
    crate.env["PKG_CONFIG_PATH"] = tmp_path
    assert "pkg-config did not find upper" in crate.cargo("check").stderr
    crate.env["DOCS_RS"] = "1"
    assert "warning" not in crate.cargo("doc", "--features=static").stderr


def test_a_plain_crate_has_no_build_script_and_links_statically(tmp_path, prefix):
    crate = Crate(tmp_path, "format: 1\nlibrary: aside\nfunctions: {aside: i32}")
    assert not (crate.folder / "build.rs").exists()
    assert "dependencies" not in (crate.folder / "Cargo.toml").read_text()
    crate.env = {"LIBRARY_PATH": prefix}
    main = 'fn main() { print!("{}", unsafe { api::aside() }) }'
    assert crate.run(main, features=["static"]) == "5"


def test_dynamic_needs_no_development_package_and_keeps_to_a_soname(tmp_path, prefix):
    main = 'fn main() { print!("{:?}", api::runtime::LIBRARY.load().map_err(|e| e.to_string())) }'
    for entry, folder, expected in (
        ("", prefix / "runtime", "Ok(())"),
        ("soname: libaside.so.2", prefix / "runtime", "Ok(())"),
        ("soname: libaside.so.1", prefix, 'Err("libaside.so.1: cannot open'),
    ):
        text = f"library: aside\nlibraries: {{aside: {{{entry}}}}}\nfunctions: {{aside: i32}}"
        crate = Crate(tmp_path, write_api(tmp_path, text))
        crate.env["LD_LIBRARY_PATH"] = folder
        assert crate.run(main, features=["dynamic"]).startswith(expected)


@pytest.mark.parametrize("flags", ["", GNU_LD])
def test_a_variable_still_works_when_dynamic_is_turned_on(tmp_path, prefix, flags):
    text = "library: lower\nvariables: {counter: i32}\nfunctions: {lower: i32}"
    crate = Crate(tmp_path, write_api(tmp_path, text))
    assert "dependencies" not in (crate.folder / "Cargo.toml").read_text()
    with_prefix(crate, prefix, LIBRARY_PATH=prefix, RUSTFLAGS=flags)
    main = 'fn main() { unsafe { api::counter += 1; print!("{}", { api::counter }) } }'
    assert crate.cargo_run(main) == crate.cargo_run(main, "dynamic") == "8"
    looked_up = """fn main() { unsafe {
        api::counter = 9; print!("{}", *api::raw::optional::counter().unwrap()) } }"""
    assert crate.cargo_run(looked_up, "dynamic") == "9"
    # A program that names no variable starts without the library, as ever.
    asks = 'fn main() { print!("{}", api::runtime::LIBRARY.load().is_ok()) }'
    assert crate.cargo_run(asks, "dynamic") == "true"
    assert run([crate.program]).stdout == "false"


def test_links_and_the_name_of_a_crate_that_another_uses(tmp_path):
    base = "api: base\nversion: 1.2.3.4\nrust_crate: base-sys\nrust_links: base\n"
    base = write_api(tmp_path, base + "structs: {P: {fields: [x: i32]}}", "base.yaml")
    bindsmith.generate(base, lang="rust", out=tmp_path / "base")
    (tmp_path / "api").mkdir()
    crate = Crate(tmp_path / "api", "format: 1\naliases: {Q: P}", use=[base])
    assert "warning" not in crate.cargo("check").stderr
    assert '"links":"base"' in crate.cargo("metadata", "--format-version=1").stdout


def test_two_versions_run_their_own_inline_functions(tmp_path):
    """No flag says where the headers are, and the project has moved since it was generated."""
    first = tmp_path / "first"
    for major in (1, 2):
        (folder := first / f"v{major}/include/lib").mkdir(parents=True)
        (folder / "major.h").write_text(f"#define MAJOR {major}")
        (folder / "lib.h").write_text(
            "#include <lib/major.h>\nstatic inline int major(void) { return MAJOR; }"
        )
        overlay = write_api(folder, f"version: {major}.0")
        options = {"name": "api", "lang": "rust,python", "overlay": overlay}
        options |= {"clang_args": [f"-I{folder.parent}"], "out": first / f"v{major}"}
        bindsmith.generate(folder / "lib.h", **options)
    assert not any(str(tmp_path).encode() in text for text in tree(first).values())
    project = first.rename(tmp_path / "moved")
    (project / "main.rs").write_text(
        'fn main() { unsafe { print!("{} {}", one::major(), two::major()) } }'
    )
    (project / "Cargo.toml").write_text(
        '[package]\nname = "user"\nedition = "2024"\n[[bin]]\nname = "user"\npath = "main.rs"\n'
        '[dependencies]\none = { package = "api", path = "v1/rust" }\n'
        'two = { package = "api", path = "v2/rust" }\n'
    )
    cargo = [toolchains.cargo(), "--offline"]
    assert run([*cargo, "run"], cwd=project).stdout == "1 2"
    listed = run([*cargo, "package", "--list"], cwd=project / "v1/rust").stdout.split()
    assert "shim.c" in listed and "include-dirs.txt" not in listed
    python = [sys.executable, "-c", "import api; print(api.major())"]
    assert run(python, cwd=project / "v2/python").stdout == "2\n"
    (project / "other/lib").mkdir(parents=True)
    (project / "other/lib/lib.h").write_text("static int major(void) { return 3; }")
    env = {"CFLAGS": f"-I{project}/other"}
    assert run(python, cwd=project / "v2/python", env=env).stdout == "3\n"


def test_an_import_keeps_the_folders_and_verify_misses_them(tmp_path):
    (tmp_path / "inc").mkdir()
    (header := tmp_path / "inc/a.h").write_text("static int one(void) { return 1; }")
    bindsmith.import_api(header, out=tmp_path / "a.yaml")
    assert "include_dirs: [inc]" in (tmp_path / "a.yaml").read_text()
    for source, out in ((header, "direct"), (tmp_path / "a.yaml", "imported")):
        bindsmith.generate(source, lang="rust,python", out=tmp_path / out)
    assert tree(tmp_path / "direct") == tree(tmp_path / "imported")
    options = {"lang": "rust,python", "out": tmp_path / "direct"}
    assert bindsmith.verify(header, **options).mismatches == ()
    moved = shutil.move(tmp_path / "inc", tmp_path / "headers") / "a.h"
    found = bindsmith.verify(moved, **options).mismatches
    assert [str(moved.parent) in each.message for each in found] == [True, True]


def test_a_multiarch_folder_is_no_part_of_a_headers_name(tmp_path):
    (folder := tmp_path / "usr/include/x86_64-linux-gnu/av").mkdir(parents=True)
    (folder / "ratio.h").write_text("static int one(void) { return 1; }")
    crate = Crate(tmp_path, folder / "ratio.h")
    assert '#include "av/ratio.h"' in (crate.folder / "shim.c").read_text()


def test_windows_links_a_static_library_and_the_shim(tmp_path):
    (header := tmp_path / "api.h").write_text(
        "int half(void);\nstatic inline int answer(void) { return 2 * half(); }"
    )
    crate = Crate(tmp_path, header, library="half", target="x86_64-pc-windows-msvc")
    main = 'fn main() { unsafe { print!("{} {}", api::half(), api::answer()) } }'
    user = crate.user(main, "static")
    (user / "half.c").write_text("int half(void) { return 21; }")
    target = "--target=x86_64-pc-windows-msvc"
    run([toolchains.clang(), target, "-c", "half.c", "-ohalf.obj"], cwd=user)
    run([toolchains.lld_link(), "/lib", "/out:half.lib", "half.obj"], cwd=user)
    (tmp_path / "clang").symlink_to(toolchains.clang())
    toolchains.program("llvm-ar", "llvm")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
        patch.setenv("LIB", str(user))
        program = toolchains.cargo_build_windows(user, "--offline")
    assert toolchains.run_wine(program) == "21 42"
