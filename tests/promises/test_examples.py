"""The examples of 0.1.0 run against today's output, by the commands of their READMEs."""

import math
import re
import zlib

import pytest

import bindsmith
from tests import toolchains
from tests.promises.release import Release, vouch_for
from tests.toolchains import apt, run, run_wine

pytestmark = pytest.mark.slow
PRODUCT = ["58 64", "139 154"]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    apt("zlib1g-dev", "libsqlite3-dev", "libvulkan-dev")
    release = Release(tmp_path_factory.mktemp("release"))
    vouch_for(release.root / "metadata/directml.yaml")
    bindsmith.generate(config=release.root / "bindsmith.yaml")
    return release


def indented(release, example):
    text = (release.root / "examples" / example / "README.md").read_text("utf-8")
    return [
        line for line in re.findall(r"^    (.*)", text, re.M) if "apt-get" not in line
    ]


def follow(release, example, cwd="", env=()):
    return release.shell("\n".join(indented(release, example)), cwd, env)


def test_build_script(release):
    lines = indented(release, "build-script")
    commands = [line[2:] for line in lines if line.startswith("$ ")]
    output = release.shell("\n".join(commands), "examples/build-script")
    assert output.splitlines() == [line for line in lines if not line.startswith("$ ")]


def test_headers(release):
    for name in ("zlib", "sqlite", "vulkan"):
        vouch_for(release.root / f"metadata/{name}.overlay.yaml")
    output = follow(release, "headers", "examples/headers")
    assert output.count("answer=42\n1 rows\n") == 2
    text = "grün und " * 200
    size, crc = len(zlib.compress(text.encode(), 9)), zlib.crc32(text.encode())
    env = toolchains.lavapipe_env()
    for start in (
        "cargo run --manifest-path rust/Cargo.toml --bin {}",
        "python python/{}.py",
    ):
        script = f"{start.format('round_trip')} '{text}'; {start.format('devices')}"
        output = release.shell(script, "examples/headers", env)
        assert output.startswith(f"{size} bytes, CRC {crc:08x}\n{text}\nllvmpipe ")


def test_spirv(release):
    output = follow(release, "spirv", env=toolchains.lavapipe_env())
    in_python, in_rust = output.split("10 10 11 19 29\n")
    assert "OpEntryPoint GLCompute" in in_rust and in_python.endswith(in_rust)

    # The manual's snippet reads the module that the example built.
    (snippet,) = release.snippets("instruction-sets", "rust")
    (folder := release.root / "examples/spirv/rust/examples").mkdir()
    (folder / "survey.rs").write_text(f"""use isa as spirv; {snippet}
        fn main() {{ survey(&std::fs::read("build/square.spv").unwrap()).unwrap() }}""")
    command = (
        "cargo run --manifest-path examples/spirv/rust/Cargo.toml --example survey"
    )
    assert re.fullmatch(r"GLCompute main\n[1-9]\d* ids\n", release.shell(command))


def test_stack_machine(release):
    expected = "".join(f"{n:2}! = {math.factorial(n)}\n" for n in range(1, 21))
    assert follow(release, "stack-machine").endswith(expected)


def test_tensor(release):
    """The README's second block needs an NVIDIA card."""
    (_, _, script), _ = release.blocks("examples/tensor/README.md")
    output = release.shell(script)
    assert re.search(r"test result: ok\. [1-9]", output) and "Test passed." in output


def test_zlib_from_haskell(release):
    toolchains.cabal()
    text = b"Hello from Haskell. " * 200
    sizes = f"4000 bytes -> {len(zlib.compress(text, 9))} -> 4000"
    output = follow(release, "zlib-haskell", "examples/zlib-haskell")
    assert output.endswith(f"{sizes}, CRC-32 {zlib.crc32(text):08x}\n")


def on_directml(*command, **options):
    dlls = [toolchains.directml_dll()]
    return run_wine(*command, dlls=dlls, gpu=True, **options).splitlines()


def test_directml_in_c(release):
    sources = ["-I../../generated/directml/c/include", "c/matmul.c"]
    libraries = [toolchains.directml_dll(), "-ld3d12"]
    folder = release.root / "examples/directml"
    run([toolchains.mingw_gcc(), "-std=c11", *sources, *libraries], cwd=folder)
    assert on_directml(folder / "a.exe") == PRODUCT


def test_directml_in_rust(release):
    program = toolchains.cargo_build_windows(release.root / "examples/directml/rust")
    assert on_directml(program) == PRODUCT


@pytest.mark.parametrize(
    ("name", "ending"), [("matmul", PRODUCT), ("network", ["matches NumPy"])]
)
def test_directml_in_python(release, name, ending):
    script = release.root / f"examples/directml/python/{name}.py"
    env = {"PYTHONPATH": [release.root / "generated/directml/python"]}
    lines = on_directml(toolchains.windows_python(), script, env=env)
    assert lines[-len(ending) :] == ending
