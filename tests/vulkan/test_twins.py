"""The twins of the registry's structs, on a real driver."""

from pathlib import Path

import pytest

from tests.rust.crates import Crate
from tests.toolchains import CommandFailed, validation_env, vulkan_registry

pytestmark = pytest.mark.slow
PROGRAM = Path(__file__).with_name("twins.rs").read_text()


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    crate = Crate(folder, vulkan_registry(), only="VK_VERSION_1_2", library="vulkan")
    crate.env |= validation_env()
    return crate


def test_chains_reach_the_driver(crate):
    assert crate.run(PROGRAM) == "42\n"


def test_a_chain_of_the_wrong_type_does_not_compile(crate):
    wrong = PROGRAM.replace("pNext(&mut timeline)", "pNext(&mut wanted)")
    with pytest.raises(
        CommandFailed, match=r"cannot be chained to .*VkSemaphoreCreate"
    ):
        crate.run(wrong)


def test_a_descriptor_cannot_outlive_its_slice(crate):
    program = """use api::*;
    fn main() {
        let priorities = vec![1.0];
        let queues = [VkDeviceQueueCreateInfo_Ref::new(&priorities)];
        let info = VkDeviceCreateInfo_Ref::new(&queues);
        drop(priorities);
        let buffers = vec![VkDescriptorBufferInfo::default()];
        let write = VkWriteDescriptorSet_Ref::new().pBufferInfo(&buffers);
        drop(buffers);
        println!("{info:?} {write:?}");
    }"""
    with pytest.raises(
        CommandFailed, match=r"(?s)E0505.*`priorities`.*E0505.*`buffers`"
    ):
        crate.run(program)
