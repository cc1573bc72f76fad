"""The build script, which a crate has only if it has work to do."""

from msgspec import Struct

from bindsmith.backends.package import File, Package
from bindsmith.backends.rust.linking import Libraries, link_of
from bindsmith.backends.shim import include_dirs_file, shim_file, shim_name
from bindsmith.model.items import Variable


class PkgConfig(Struct, frozen=True):
    name: str
    #: Empty if any version will do.
    least_version: str


class BuildScript(Struct, frozen=True):
    #: `shim.c`, and the list of its include folders.
    shim_files: list[File]
    packages: list[PkgConfig]
    #: The libraries that the bindings link by themselves, as a linker's `-l` names them.
    linked: list[str]
    #: The libraries that variables and the shim need at link time, even with the `dynamic` feature.
    linked_on_demand: list[str]
    static_feature: str
    #: Cargo lets a crate have `links` only if it has a build script.
    has_links: bool

    @property
    def has_shim(self) -> bool:
        return bool(self.shim_files)

    @property
    def shim_name(self) -> str:
        return self.shim_files[0].path

    @property
    def has_include_dirs(self) -> bool:
        return len(self.shim_files) > 1

    def files(self) -> list[File]:
        if self.has_shim or self.packages or self.linked_on_demand or self.has_links:
            script = File("build.rs", "rust/build.rs.j2", {"script": self})
            return [*self.shim_files, script]
        return []


def build_script(
    package: Package, libraries: Libraries, is_loadable: bool
) -> BuildScript:
    api, shim = package.api, shim_file(package, shim_name(package))
    variables = (each for each in package.of_kind(Variable) if not each.thread_local)
    needed = libraries.statics if shim else set(map(package.library_of, variables))
    files = (link_of(name).elf_file for name in needed if is_loadable)
    requirements = (x.pkg_config.partition(">=") for x in api.libraries if x.pkg_config)
    return BuildScript(
        shim_files=[shim, *include_dirs_file(package, "rust")] if shim else [],
        packages=[PkgConfig(n.strip(), least.strip()) for n, _, least in requirements],
        linked=sorted(filter(None, libraries.statics)),
        linked_on_demand=sorted(filter(None, files)),
        static_feature=libraries.static_feature,
        has_links=bool(api.rust_links),
    )
