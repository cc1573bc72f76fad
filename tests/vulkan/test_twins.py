"""The twins of the registry's structs, on a real driver."""

from pathlib import Path

import pytest

from tests.rust.crates import Crate
from tests.toolchains import CommandFailed, lavapipe_env, vulkan_registry

pytestmark = pytest.mark.slow


def test_chains_reach_the_driver_and_a_wrong_one_does_not_compile(tmp_path):
    crate = Crate(tmp_path, vulkan_registry(), only="VK_VERSION_1_2", library="vulkan")
    crate.env |= lavapipe_env()
    program = Path(__file__).with_name("twins.rs").read_text()
    assert crate.run(program) == "42\n"
    with pytest.raises(
        CommandFailed, match=r"cannot be chained to .*VkSemaphoreCreate"
    ):
        crate.run(program.replace("pNext(&mut timeline)", "pNext(&mut wanted)"))
