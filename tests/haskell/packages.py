"""Generating Haskell packages, and building programs against them."""

import bindsmith
from bindsmith.commands.job import Job
from bindsmith.commands.rendering import render_languages
from bindsmith.model.targets import ARCHITECTURES, SYSTEMS
from bindsmith.passes.resolve import Resolved
from tests import toolchains
from tests.toolchains import ROOT, run

PROGRAMS = ROOT / "tests/haskell/programs"
STRICT = ("-O0", "-Wall", "-Werror", "-haddock")


def generate(source, folder, **options):
    """The package's folder, and each skipped name's reason."""
    result = bindsmith.generate([source], lang="haskell", out=folder, **options)
    return folder / "haskell", {each.name: each.reason for each in result.skipped}


def write_package(api, folder):
    """As `generate`, from a model."""
    rendered, skipped = render_languages(Resolved(api), Job(lang=("haskell",)))
    for name, content in rendered["haskell"].items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return {each.name: each.reason for each in skipped}


def ghc(package, *arguments, check=True):
    places = (f"-i{package / 'src'}", f"-i{PROGRAMS}", "-outputdir", package / "build")
    return run([toolchains.ghc(), *STRICT, *places, *arguments], check=check)


def sources(package):
    return sorted((package / "src").rglob("*.hs"))


def run_program(package, main, *arguments):
    """Builds a file, or the text of one, and gives what it prints."""
    if isinstance(main, str):
        (package / "Main.hs").write_text(main, encoding="utf-8")
        main = package / "Main.hs"
    # GHC would leave a C file's object beside it.
    arguments = [
        _object(a, package) if str(a).endswith(".c") else a
        for a in (*arguments, *package.glob("cbits/*.c"))
    ]
    ghc(package, main, *arguments, "-o", package / "program")
    return run([package / "program"]).stdout


def _object(source, folder):
    built = folder / f"{source.stem}.o"
    run(
        [
            toolchains.gcc(),
            "-c",
            "-fPIC",
            f"-I{PROGRAMS}",
            f"-I{folder.parent}",
            source,
            "-o",
            built,
        ]
    )
    return built


def posing_as(target):
    """Flags that make CPP choose another target's declarations."""
    arch, system = ARCHITECTURES[target.arch].haskell, SYSTEMS[target.system].haskell
    flags = [f"-optP-DPOSED_{macro}" for macro in (arch, system) if macro]
    flags += [f"-optP-D{macro}=1" for macro in (arch, system) if macro]
    flags += [f"-optP-include{PROGRAMS / 'posing.h'}"]
    return [*flags, "-fforce-recomp", "-Wno-unsupported-calling-conventions"]


def cabal(folder, *arguments):
    return run([toolchains.cabal(), *arguments], cwd=folder).stdout
