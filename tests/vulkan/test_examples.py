"""The programs in examples/vulkan, on lavapipe under the validation layer."""

import shutil
import struct
import sys
import zlib

import pytest

import bindsmith
from tests.extension.building import build_extension
from tests.support import ROOT
from tests.toolchains import (
    cargo,
    gcc,
    old_vulkan_registry,
    run,
    validation_env,
    vulkan_registry,
)

pytestmark = pytest.mark.slow
EXAMPLE = ROOT / "examples/vulkan"
NUMBERS = [1, 2, 3, 4, 65535, 70000]
EXPECTED = " ".join(str((n * n + i) % 2**32) for i, n in enumerate(NUMBERS)) + "\n"
#: The file of each language that chains the features, and the code that does.
CHAINS = {
    "c": ("c/compute.c", "info.pNext = &features;", "(void)features;"),
    "rust": ("rust/src/main.rs", ".pNext(&mut features)", ""),
    "python": ("python/gpu.py", "pNext=features,", ""),
}


def copy_and_generate(root, edits):
    """A copy of the example, with its bindings, after these edits of its bindsmith.yaml."""
    (root / "generated").symlink_to(ROOT / "generated")
    built = shutil.ignore_patterns("bindings", "target", "__pycache__")
    folder = shutil.copytree(EXAMPLE, root / "examples/vulkan", ignore=built)
    for old, new in edits.items():
        replace(folder / "bindsmith.yaml", old, new)
    bindsmith.generate(config=folder / "bindsmith.yaml")
    return folder


def replace(path, old, new):
    text = path.read_text()
    assert text.count(old) == 1
    path.write_text(text.replace(old, new))


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    edits = {str(old_vulkan_registry()): str(vulkan_registry())}
    folder = copy_and_generate(tmp_path_factory.mktemp("compiled"), edits)
    build_extension(folder / "bindings/python/vulkan")
    return folder


@pytest.fixture(scope="module")
def with_ctypes(tmp_path_factory):
    """It also stands for the oldest registry, which is the one that the README uses."""
    old_vulkan_registry()
    edits = {"python_extension: true": "", "c, rust, ": ""}
    return copy_and_generate(tmp_path_factory.mktemp("ctypes"), edits)


def validated(command, folder):
    """All that a program and the validation layer print."""
    packages = f"{folder}/bindings/python:{ROOT}/generated/spirv/python"
    env = validation_env() | {"PYTHONPATH": packages}
    done = run(command, cwd=folder, env=env)
    return done.stdout + done.stderr


def python(folder, *args):
    # A package warns if its extension is not in use.
    return validated([sys.executable, "-B", "-W", "error", *args], folder)


def compute(folder, language):
    if language == "python":
        return python(folder, "python/compute.py", *NUMBERS)
    if language == "rust":
        env = {"CARGO_PROFILE_DEV_DEBUG": "false", "CARGO_INCREMENTAL": "0"}
        run([cargo(), "--offline", "build"], cwd=folder / "rust", env=env)
        return validated(["rust/target/debug/compute", *NUMBERS], folder)
    python(folder, "python/shaders.py", "square.spv")
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-Ibindings/c/include"]
    run([gcc(), *flags, "c/compute.c", "-lvulkan", "-o", "compute"], cwd=folder)
    return validated(["./compute", "square.spv", *NUMBERS], folder)


@pytest.mark.parametrize(
    "copy, language",
    [*(("example", language) for language in CHAINS), ("with_ctypes", "python")],
)
def test_the_numbers_are_right_and_the_layer_is_silent(request, copy, language):
    folder = request.getfixturevalue(copy)
    assert compute(folder, language) == EXPECTED

    # Without the chain the layer must speak, which shows that it was listening.
    name, chain, nothing = CHAINS[language]
    replace(folder / name, chain, nothing)
    try:
        assert "VUID-vkCmdPipelineBarrier2-synchronization2" in compute(
            folder, language
        )
    finally:
        shutil.copy(EXAMPLE / name, folder / name)


def test_the_extension_s_command_is_compiled_and_is_not_exported(example):
    program = """if True:
    import ctypes, vulkan as vk
    loader = ctypes.CDLL("libvulkan.so.1")
    print(vk.is_compiled(vk.vkCmdPushDescriptorSetKHR))
    print(hasattr(loader, "vkCmdDispatch"), hasattr(loader, "vkCmdPushDescriptorSetKHR"))
    """
    assert python(example, "-c", program) == "True\nTrue False\n"


def pixels_of(path):
    """The rows of an RGBA PNG that is not filtered, each a list of pixels."""
    data, chunks = path.read_bytes(), {}
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    at = 8
    while at < len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        assert zlib.crc32(data[at + 4 : end]) == int.from_bytes(data[end : end + 4])
        chunks[data[at + 4 : at + 8]], at = data[at + 8 : end], end + 4
    assert list(chunks) == [b"IHDR", b"IDAT", b"IEND"]
    width, _, *kind = struct.unpack(">II5B", chunks[b"IHDR"])
    assert kind == [8, 6, 0, 0, 0]
    rows = list(struct.iter_unpack(f"B{4 * width}s", zlib.decompress(chunks[b"IDAT"])))
    assert {row_filter for row_filter, _ in rows} == {0}
    return [list(struct.iter_unpack("4B", row)) for _, row in rows]


def assert_is_the_triangle(path):
    """Checks each pixel against its barycentric weights, which are its red, green and blue."""
    rows = pixels_of(path)
    assert (len(rows[0]), len(rows)) == (320, 240)
    for y, row in enumerate(rows):
        for x, pixel in enumerate(row):
            # The corners are at (160, 30), (280, 210) and (40, 210).
            red = (210 - (y + 0.5)) / 180
            green = (1 - red + (x + 0.5 - 160) / 120) / 2
            weights = red, green, 1 - red - green
            color = weights if min(weights) > 0 else (0.08, 0.08, 0.12)
            for found, wanted in zip(pixel, (*color, 1), strict=True):
                assert abs(found - 255 * wanted) <= 1, (x, y, pixel)


@pytest.mark.parametrize("copy", ["example", "with_ctypes"])
def test_the_triangle(request, copy, tmp_path):
    folder = request.getfixturevalue(copy)
    assert python(folder, "python/triangle.py", tmp_path / "drawn.png") == ""
    assert_is_the_triangle(tmp_path / "drawn.png")


def test_the_readme_shows_that_triangle():
    assert_is_the_triangle(EXAMPLE / "triangle.png")
