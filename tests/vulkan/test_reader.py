"""Reading a small registry: its facts, choosing from it, and its faults."""

from pathlib import Path

import pytest

import bindsmith
from bindsmith.readers import kind_of
from tests.support import errors_of, load_api, meaning

SMALL = Path(__file__).with_name("small.xml")
TEXT = SMALL.read_text()
CORE = {"VK_PACK", "vkCreateJar", "vkDestroyJar"}


def edited(folder, old, new):
    assert TEXT.count(old) == 1
    (path := folder / "vk.xml").write_text(TEXT.replace(old, new))
    return path


def by_name(members):
    return {member.name: member for member in members}


def functions(source=SMALL, **options):
    return set(meaning(source, **options)["functions"])


@pytest.fixture(params=["registry", "imported"])
def source(request, tmp_path):
    if request.param == "registry":
        return SMALL
    bindsmith.import_api(SMALL, out=tmp_path / "vulkan.yaml")
    return tmp_path / "vulkan.yaml"


def test_values():
    items = by_name(load_api(SMALL).items)
    assert items["VK_FIRST"].value == 0x400002
    assert (items["VK_WHOLE"].value, str(items["VK_WHOLE"].type)) == (2**64 - 1, "u64")
    codes = {member.name: member.value for member in items["VkResult"].members}
    assert codes["VK_ERROR_LATE_KHR"] == codes["VK_ERROR_LATE_NV"] == -1000002004
    assert "VK_GONE_KHR" not in codes
    assert [member.value for member in items["VkJarFlags"].members] == [8]
    assert str(items["VkJarFlagBits"].type) == "VkJarFlags"
    doc = items["VK_KHR_WAIT_EXTENSION_NAME"].doc
    assert doc.endswith("depends on VK_KHR_list or VK_VERSION_1_1.")


def test_fields():
    fields = by_name(by_name(load_api(SMALL).items)["VkJarInfo"].fields)
    assert "notOurs" not in fields
    assert fields["sType"].default == 7
    assert fields["pNext"].optional and not fields["flags"].optional
    assert (str(fields["label"].type), fields["label"].string) == ("char[16]", True)
    assert fields["pCode"].byte_length == "codeSize"
    assert fields["pBoth"].length == 32
    assert fields["pMask"].array and fields["pMask"].length is None


def test_commands_and_handles():
    items = by_name(load_api(SMALL).items)
    assert [p.direction for p in items["vkCreateJar"].params] == [None, "in", "out"]
    for name in ("vkListJars", "vkListJarsKHR"):
        jars = items[name].params[1]
        assert (jars.ask_twice, jars.incomplete, items[name].status) == ("", (5,), True)
    assert items["vkWaitKHR"].success == (0, 2)
    jars = items["vkWaitKHR"].params[2]
    assert (jars.length, jars.stride) == ("count", "step")
    assert all(target.windows for target in items["vkShowKHR"].targets)
    jar = items["VkJar"]
    assert (jar.parent.name, jar.free) == ("VkShelf", "vkDestroyJar")
    assert "vkDestroyJar" in jar.doc


def test_the_loader_has_another_name_on_windows():
    api = load_api(SMALL)
    assert api.library == "vulkan"
    assert api.library_named("vulkan").windows_name == "vulkan-1"


@pytest.mark.parametrize(
    "only, more",
    [
        (["VK_VERSION_1_0"], set()),
        (["VK_VERSION_1_1"], {"vkListJars"}),
        (["VK_KHR_wait"], {"vkWaitKHR", "vkListJarsKHR"}),
        (
            ["VK_KHR_wait", "VK_VERSION_1_1"],
            {"vkWaitKHR", "vkWaitAgainKHR", "vkListJars"},
        ),
        (["VK_KHR_[ls]*"], {"vkListJarsKHR", "vkShowKHR"}),
        (["VK_VERSION_1_0", "vkWaitKHR"], {"vkWaitKHR"}),
    ],
)
def test_only(source, only, more):
    assert functions(source, only=only) == CORE | more


def test_exclude(source):
    assert functions() - functions(source, exclude="VK_KHR_wait") == {
        "vkWaitKHR",
        "vkWaitAgainKHR",
    }
    gone = functions() - functions(source, exclude="VK_VERSION_1_1")
    assert gone == {"vkListJars", "vkWaitAgainKHR"}


def test_only_follows_a_rename(tmp_path):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text("format: 1\nedit: {vkListJars: {rename: list_jars}}")
    assert functions(only="VK_VERSION_1_1", overlay=overlay) == CORE | {"list_jars"}


def test_choices_that_cannot_be_met():
    (error,) = errors_of(SMALL, only="VK_KHR_wiat")
    assert error.hint == "did you mean `VK_KHR_wait`?"
    (error,) = errors_of(SMALL, only="VK_KHR_show", target="aarch64-apple-darwin")
    assert error.message == "no target here has `VK_KHR_show`"


def test_an_extension_that_no_target_has_can_only_be_excluded(tmp_path):
    path = edited(
        tmp_path, 'number="4" platform="win32"', 'number="4" platform="android"'
    )
    bindsmith.import_api(path, out=tmp_path / "vulkan.yaml")
    for source in (path, tmp_path / "vulkan.yaml"):
        (error,) = errors_of(source, only="VK_KHR_show")
        assert error.hint == "it is for android"
        assert functions(source, exclude="VK_KHR_show") == functions() - {"vkShowKHR"}


def test_diff_of_an_extension_that_only_one_side_has(tmp_path):
    old = edited(
        tmp_path, 'number="1" supported="vulkan"', 'number="1" supported="disabled"'
    )
    report = bindsmith.diff(old, SMALL, only="VK_KHR_list")
    assert {change.rule for change in report.changes} == {"item-added"}
    assert any("vkListJarsKHR" in change.message for change in report.changes)


def test_a_type_that_nothing_defines_costs_only_its_extension(tmp_path):
    (path := tmp_path / "vk.xml").write_text(TEXT.replace("HWND", "StdVideoLevel"))
    api = load_api(path)
    (skipped,) = api.skipped
    assert skipped.name == "VK_KHR_show" and "video.xml" in skipped.reason
    assert "vkShowKHR" not in by_name(api.items)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("<name>", "<name>\n  ").replace("</type>", " </type>").encode(),
    ],
    ids=["bom", "crlf", "spaced"],
)
def test_a_file_saved_another_way(tmp_path, content):
    (path := tmp_path / "VK.XML").write_bytes(content)
    assert meaning(path) == meaning(SMALL)


@pytest.mark.parametrize(
    "old, new, said",
    [
        ("<name>pJar</name>", "<name>pJar</nme>", "not well-formed XML"),
        (
            "<type>VkJarInfo</type>*",
            "<type>VkJarInf</type>*",
            "`VkJarInf` is not defined",
        ),
        ('<command name="vkWaitKHR"/>', '<command name="vkWait"/>', "is not defined"),
        ("<name>pJar</name>", "<name>p Jar</name>", "is not a C declaration"),
        ("<type>VkJar</type>* <name>pJar<", "Jar* <name>pJar<", "`Jar` is not defined"),
        ('bitpos="3"', 'bitpos="three"', "must be a number"),
        ('bitpos="3"', 'bitpos="64"', "there is no bit 64"),
        ('value="2" ', "", "has no value"),
        ('value="16"', 'value="VK_LABEL_SIZE"', "is defined by itself"),
        ('value="(~0ULL)"', 'value="(~0ULL"', "is not a value"),
        ('len="pCount"', 'len="pCuont"', "names nothing"),
        ('alias="VkJarInfo"', 'alias="VkJarInfoKHR"', "is an alias of itself"),
        ('alias="VK_ERROR_LATE_KHR"', 'alias="VK_LATE"', "has no value for `VK_LATE`"),
        ("VK_KHR_list,VK", "(VK_KHR_list,VK", "is not a condition"),
        ("VK_KHR_list,VK", "VK_KHR_lost,VK", "depends on `VK_KHR_lost`"),
        ('values="VK_STRUCTURE_TYPE_JAR_INFO"', 'values="VK_JAR"', "VK_JAR"),
        ('name="VkJarInfoKHR" alias', 'name="VkJarInfo" alias', "is defined twice"),
        ('number="4" platform="win32" supported="vulkan"', 'number="4"', "`supported`"),
    ],
)
def test_a_fault_has_its_line(tmp_path, old, new, said):
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    (error,) = errors_of(edited(tmp_path, old, new))
    assert said in error.message
    assert error.line == line


def test_other_xml_is_refused(tmp_path):
    (path := tmp_path / "page.xml").write_text("<page/>")
    (error,) = errors_of(path)
    assert error.message == "this is not Vulkan's registry"


def test_a_plug_in_for_xml_gets_every_file_but_the_registry(tmp_path, monkeypatch):
    (path := tmp_path / "page.xml").write_text("<page/>")
    monkeypatch.setattr("bindsmith.readers.plugins.installed", lambda group: ["xml"])
    assert (kind_of(path), kind_of(SMALL)) == ("plugins", "vulkan")


def test_diff_warns_once_of_other_platforms(tmp_path):
    registries = []
    for platform in ("android", "fuchsia"):
        (tmp_path / platform).mkdir()
        old, new = 'number="4" platform="win32"', f'number="4" platform="{platform}"'
        registries.append(edited(tmp_path / platform, old, new))
    warnings = bindsmith.diff(*registries).warnings
    assert sum("platforms that are not targets" in each for each in warnings) == 1
