"""The back ends, which turn a checked API into files to render. Each is imported on first use."""

from collections.abc import Iterator, Set
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from bindsmith.backends.naming import Respelling
from bindsmith.backends.package import Addon, Draft, Package, Plan
from bindsmith.backends.skips import merged
from bindsmith.model.api import Skipped

LANGUAGES = ("rust", "c", "python", "haskell", "hat")
DEFAULT_LANGUAGES = ("rust", "c", "python")


def draft(language: str, package: Package) -> Draft[Any]:
    if language not in LANGUAGES:
        from bindsmith.backends import plugins

        return Draft((), lambda _: plugins.plan(language, package))
    home = f"{__name__}.{language}"
    addons = addons_of(language, package)
    skipped = [
        Skipped(item.name, f"Bindsmith does not generate {item.kind}s in this language")
        for name, items in package.addon_items.items()
        if not find_spec(f"{home}.{name}")
        for item in items
    ]
    back_end = import_module(home)
    own: Plan | Draft[Any] = back_end.plan(package, addons)
    # A back end that supports only some targets has a `served` function that lists them.
    targets = getattr(back_end, "served", tuple)(package.api.targets)

    def finish(summaries: list[Any]) -> Plan:
        rest = own if isinstance(own, Plan) else own.finish(summaries)
        skips = rest.skipped + skipped + [s for addon in addons for s in addon.skipped]
        return Plan(
            rest.files + [file for addon in addons for file in addon.files],
            merged(skips, package.whole, targets or package.api.targets),
        )

    return Draft(() if isinstance(own, Plan) else own.batches, finish)


def addons_of(language: str, package: Package) -> list[Addon]:
    """Plan the files that add-ons, such as instruction sets, bring to a language's package."""
    return [
        import_module(module).plan(package, items)
        for name, items in package.addon_items.items()
        if find_spec(module := f"{__name__}.{language}.{name}")
    ]


def respellings(
    language: str, package: Package, rivals: Set[str]
) -> Iterator[Respelling]:
    """The public names that a language has to change, for `diff` to compare.

    A name that every package has, such as `GUID`, is listed even if it is unchanged, but only if
    one of the names in `rivals` could displace it.
    """
    yield from import_module(f"{__name__}.{language}.respellings").respellings(
        package, rivals
    )
