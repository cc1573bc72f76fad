"""The sources of published crates, and the Windows metadata that one of them carries."""

from pathlib import Path

from .cache import cached, install
from .rust import cargo

#: windows-sys 0.60.2 was generated from the metadata in windows-bindgen 0.62.0.
WINDOWS_BINDGEN, WINDOWS_SYS = ("windows-bindgen", "0.62.0"), ("windows-sys", "0.60.2")


def write_user(folder, name, version, main="fn main() {}"):
    """Makes `folder` a program called `user` that depends on one crate."""
    (folder / "src").mkdir(parents=True)
    (folder / "src/main.rs").write_text(main)
    (folder / "Cargo.toml").write_text(
        '[package]\nname = "user"\nversion = "0.0.0"\nedition = "2021"\n'
        f'[workspace]\n[dependencies]\n{name} = "={version}"\n'
    )


def crate_source(name, version) -> Path:
    def fetch(folder):
        write_user(folder, name, version)
        install(name, [cargo(), "vendor", "--quiet"], cwd=folder)

    return cached(f"{name}-source", fetch, version) / "vendor" / name


def vendored(folder, versions):
    """Lets cargo, in and below `folder`, build with these crates and no network."""

    def fetch(store):
        (store / "src").mkdir(parents=True)
        (store / "src/lib.rs").touch()
        lines = "".join(f'{name} = "={each}"\n' for name, each in versions.items())
        (store / "Cargo.toml").write_text(
            f'[package]\nname = "user"\nedition = "2021"\n[workspace]\n[dependencies]\n{lines}'
        )
        install("crates", [cargo(), "vendor", "--quiet"], cwd=store)

    sources = (
        cached("vendor", fetch, *sorted(map("=".join, versions.items()))) / "vendor"
    )
    (folder / ".cargo").mkdir(exist_ok=True)
    (folder / ".cargo/config.toml").write_text(
        '[source.crates-io]\nreplace-with = "vendored"\n'
        f"[source.vendored]\ndirectory = '{sources}'\n"
    )


def winmd(name="Windows.Win32") -> Path:
    """Also `Windows.Wdk`, and `Windows`, which is the Windows Runtime."""
    return crate_source(*WINDOWS_BINDGEN) / "default" / f"{name}.winmd"
