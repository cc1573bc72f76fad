"""Khronos' own registry, against its headers and a real driver."""

import re
import shutil
import sys
from pathlib import Path

import pytest

import bindsmith
from bindsmith.commands.job import Job, job_options
from bindsmith.commands.load import load
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Function, Handle, Record
from bindsmith.model.types import Pointer
from bindsmith.passes.calls import roles
from bindsmith.passes.objects.scoped import scoped_of
from tests.extension.building import build_extension
from tests.rust.crates import Crate
from tests.support import ROOT, load_api
from tests.toolchains import old_vulkan_registry, run, validation_env, vulkan_registry

pytestmark = pytest.mark.slow


def core_header():
    return vulkan_registry().parents[3] / "include/vulkan/vulkan_core.h"


@pytest.fixture(scope="module")
def model():
    return load(Job(**job_options(input=vulkan_registry())), Log())


def commands_of(api):
    return [i for i in api.items if type(i) is Function and i.body is None]


def test_everything_agrees_with_the_headers():
    found = bindsmith.verify(vulkan_registry(), lang="c")
    assert found.mismatches == ()
    assert not [w for w in found.warnings if "vulkan_core.h" in w.message]
    assert {each.topic for each in found.unchecked} <= {"symbols"}
    (tally,) = [each for each in found.tallies if each.language == "c"]
    assert tally.checked["offsets"] > 7000 and tally.checked["calls"] > 700


def test_verify_sees_a_registry_that_differs_from_its_header(tmp_path):
    text = vulkan_registry().read_text("utf-8")
    wrong, count = re.subn(r'value="16"(\s+name="VK_UUID_SIZE")', r'value="17"\1', text)
    assert count == 1
    (tmp_path / "vk.xml").write_text(wrong, "utf-8")
    shutil.copy(vulkan_registry().with_name("video.xml"), tmp_path)
    options = {"lang": "c", "only": "VK_UUID_SIZE"}
    headers = ["-I", str(core_header().parents[1])]
    found = bindsmith.verify(tmp_path / "vk.xml", clang_args=headers, **options)
    assert [each.name for each in found.mismatches] == ["VK_UUID_SIZE"]
    alone = bindsmith.verify(tmp_path / "vk.xml", **options)
    assert alone.ok and "no matching vulkan_core.h" in alone.warnings[0].message


def test_wrappers_that_ask_twice_keep_their_promises():
    found = bindsmith.verify(
        vulkan_registry(), lang="python", only="vkGetPipelineCacheData"
    )
    assert found.ok and found.unchecked == ()


def test_nothing_in_the_header_is_missing(model):
    text = core_header().read_text("utf-8")
    patterns = (
        r"VKAPI_CALL (\w+)\(",
        r"^} (\w+);",
        r"^    (VK_\w+) = ",
        r"^static const \w+ (\w+)",
    )
    declared = {name for each in patterns for name in re.findall(each, text, re.M)}
    items = model.declared.items
    names = {each.name for i in items for each in (i, *getattr(i, "members", ()))}
    assert len(declared) > 6000
    assert {name for name in declared - names if "_MAX_ENUM" not in name} == set()


def test_no_command_takes_a_bare_pointer_or_count(model):
    def is_bare(argument):
        if type(argument) is roles.Length:
            return argument.by_pointer
        is_as_in_c = type(argument) in (roles.Value, roles.Retained)
        return is_as_in_c and type(model.index.unalias(argument.param.type)) is Pointer

    commands = commands_of(model.api)
    bare = [c.name for c in commands if any(map(is_bare, model.plan_of(c).arguments))]
    assert (len(commands), bare) == (762, [])


def test_what_no_wrapper_can_check_is_listed(model):
    """The registry gives no size for these buffers, and Vulkan only passes on these addresses."""
    commands, manual = commands_of(model.api), (ROOT / "docs/vulkan.md").read_text()
    made_up = {
        h.name for h in model.api.items if type(h) is Handle and not h.c_spelling
    }
    unsized = [c.name for c in commands if any(p.unsized for p in c.params)]
    addressed = [c.name for c in commands if made_up & {str(p.type) for p in c.params}]
    assert (len(unsized), len(addressed)) == (13, 8)
    assert [name for name in (*unsized, *made_up) if f"`{name}`" not in manual] == []
    records = [item for item in model.api.items if type(item) is Record]
    fields = [(record, field) for record in records for field in record.fields]
    unchecked = {r.name for r, f in fields if f.array and not f.computed_length}
    assert unchecked == {"StdVideoH265HrdParameters"}


def test_only_what_a_pool_or_the_driver_keeps_has_no_destructor(model):
    handles = [item for item in model.api.items if type(item) is Handle]
    handles = [handle for handle in handles if handle.name.startswith("Vk")]
    assert {h.name for h in handles if not scoped_of(h, model.index)} == {
        *("VkCommandBuffer", "VkDescriptorSet", "VkPhysicalDevice", "VkQueue"),
        *("VkDisplayKHR", "VkDisplayModeKHR", "VkPerformanceConfigurationINTEL"),
    }


def test_a_version_has_the_commands_of_its_part_of_the_header():
    before = core_header().read_text("utf-8").partition("#define VK_VERSION_1_2 1")[0]
    expected = set(re.findall(r"VKAPI_CALL (\w+)\(", before))
    for registry in (vulkan_registry(), old_vulkan_registry()):
        api = load_api(registry, only="VK_VERSION_1_1")
        assert {command.name for command in commands_of(api)} == expected


def test_import_keeps_everything(tmp_path):
    bindsmith.import_api(vulkan_registry(), out=tmp_path / "vulkan.json")
    assert bindsmith.diff(vulkan_registry(), tmp_path / "vulkan.json").changes == ()


def test_an_imported_description_is_chosen_from_as_the_registry_is(tmp_path):
    bindsmith.import_api(vulkan_registry(), out=tmp_path / "vulkan.json")
    options = {"only": ["VK_VERSION_1_2", "VK_KHR_swap*"], "exclude": "*_maintenance1"}
    direct, imported = (
        {item.name for item in load_api(source, **options).items}
        for source in (vulkan_registry(), tmp_path / "vulkan.json")
    )
    assert direct == imported
    assert {"vkAcquireNextImage2KHR", "vkDestroySurfaceKHR"} <= direct
    assert "vkCmdBeginRendering" not in direct


def test_promotions_and_new_version_numbers_break_nothing():
    only = ["VK_VERSION_1_3", "VK_EXT_line_rasterization", "VK_KHR_global_priority"]
    only += ["VK_KHR_push_descriptor", "VK_EXT_hdr_metadata"]
    changes = bindsmith.diff(
        old_vulkan_registry(), vulkan_registry(), only=only
    ).changes
    breaks = [change for change in changes if change.level != "compatible"]
    # Khronos did change provisional enumerators, and the `const` of some links.
    breaks = [change for change in breaks if "VIDEO_ENCODE" not in change.message]
    assert {change.rule for change in breaks} <= {"const-changed"}, breaks
    said = {(change.rule, change.message.split("`")[1]) for change in changes}
    assert ("renamed-with-alias", "VkLineRasterizationModeEXT") in said
    assert ("revision-changed", "VK_HEADER_VERSION") in said
    assert ("revision-changed", "VK_EXT_HDR_METADATA_SPEC_VERSION") in said


def test_the_rare_wrappers_compile_in_rust(tmp_path):
    only = ["vkGetEncodedVideo*", "vkGetPipelineBinaryData*", "vkGetPastPresentation*"]
    only += ["vkCreateRayTracing*", "vkBuild*", "*WithTemplate", "*Xlib*", "VkScopeNV"]
    only += ["vkCmdBuildAccel*", "vkCreateShadersEXT", "vkGetCalibratedTimestamps*"]
    Crate(tmp_path, vulkan_registry(), only=only).lint()


@pytest.mark.parametrize("is_compiled", [False, True], ids=["ctypes", "compiled"])
def test_python_on_lavapipe(tmp_path, is_compiled):
    """The whole registry."""
    options = {"lang": "python", "python_extension": is_compiled}
    bindsmith.generate(vulkan_registry(), out=tmp_path, **options)
    if is_compiled:
        build_extension(tmp_path / "python/vulkan")
        listed = (tmp_path / "python/compiled_calls.txt").read_text()
        slow = r"^vk(?:Enumerate|Allocate|Cmd)\w+: ctypes, as (.*)"
        assert re.findall(slow, listed, re.M) == ["it takes a list of arrays"] * 2
    env = validation_env() | {"PYTHONPATH": str(tmp_path / "python")}
    program = Path(__file__).with_name("on_lavapipe.py")
    done = run([sys.executable, "-W", "error::RuntimeWarning", program], env=env)
    assert done.stdout == "sixteen bytes ok\n"
