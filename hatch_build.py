"""Makes libclang-ng a dependency only on the platforms where it has a wheel.

It has no source package, and an environment marker cannot tell musl from glibc. So there
are two wheels: one for those platforms, which depends on it, and one for any other.
"""

import os
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags

LIBCLANG = "libclang-ng==22.1.4.2"
#: The platforms of that release's wheels.
LIBCLANG_PLATFORMS = (
    "macosx_10_9_x86_64",
    "macosx_11_0_arm64",
    "manylinux_2_17_aarch64",
    "manylinux_2_17_x86_64",
    "win_amd64",
    "win_arm64",
)
_DEPENDENCY_FIELDS = ("dependencies", "optional-dependencies")


def depends_on_libclang() -> bool:
    """Whether the machine that builds can install libclang-ng, unless told to do without."""
    if os.environ.get("BINDSMITH_WITHOUT_LIBCLANG"):
        return False
    return not set(platform_tags()).isdisjoint(LIBCLANG_PLATFORMS)


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        libclang = [LIBCLANG] if depends_on_libclang() else []
        metadata["dependencies"] = [*self.config["dependencies"], *libclang]


class Platforms(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "sdist":
            # A wheel that is built from it would inherit any dependencies that it lists.
            core = self.metadata.core
            self._listed = core.dependencies.copy(), core.optional_dependencies.copy()
            core.dependencies.clear()
            core.optional_dependencies.clear()
            core.dynamic.extend(_DEPENDENCY_FIELDS)
        elif depends_on_libclang():
            build_data["tag"] = f"py3-none-{'.'.join(LIBCLANG_PLATFORMS)}"

    def finalize(self, version: str, build_data: dict[str, Any], path: str) -> None:
        """Puts the dependencies back, as the same process may go on to build a wheel."""
        if self.target_name == "sdist":
            core = self.metadata.core
            core.dependencies.extend(self._listed[0])
            core.optional_dependencies.update(self._listed[1])
            del core.dynamic[-len(_DEPENDENCY_FIELDS) :]
