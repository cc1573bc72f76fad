"""Joining the APIs of several inputs, or of a file and its includes."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bindsmith.model.api import Api, Library
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Function, Interface, Item, Variable
from bindsmith.passes.inheritance import defaults_of, spread_defaults


def merge(apis: Sequence[Api], log: Log) -> Api:
    """Merge APIs. The first one that has a name or a version decides it.

    Each function keeps the library that its own input gave it.
    """
    if len(apis) == 1:
        return apis[0]
    if any(defaults_of(api) != defaults_of(apis[0]) for api in apis):
        # One input's defaults must not apply to the items of another.
        apis = [spread_defaults(api) for api in apis]
    library = _first(api.library for api in apis)
    com = next((api.com for api in apis if api.com != "target"), apis[0].com)
    items: list[Item] = []
    for api in apis:
        own = "" if api.library == library else api.library
        for item in api.items:
            if own and isinstance(item, Function | Variable) and not item.library:
                item = replace(item, library=own)
            if isinstance(item, Interface) and api.com not in (com, "target"):
                log.error(
                    item.at_name(),
                    f"`{item.name}` has the COM convention `{api.com}`, "
                    f"and other interfaces have `{com}`",
                    "one package has one convention; generate these inputs apart",
                )
            items.append(item)
    targets = tuple(t for t in apis[0].targets if all(t in a.targets for a in apis))
    if not targets:
        log.error(None, "the inputs have no target in common", "generate them apart")
    if len({api.hat for api in apis if api.hat}) > 1:
        log.warn(None, "the inputs differ in their `hat` data; the first one's is kept")
    return Api(
        name=_first(api.name for api in apis),
        places={k: at for api in reversed(apis) for k, at in api.places.items()},
        version=_first(api.version for api in apis),
        doc=_first(api.doc for api in apis),
        license=_first(api.license for api in apis),
        repository=_first(api.repository for api in apis),
        homepage=_first(api.homepage for api in apis),
        documentation=_first(api.documentation for api in apis),
        authors=tuple(dict.fromkeys(a for api in apis for a in api.authors)),
        keywords=tuple(dict.fromkeys(k for api in apis for k in api.keywords)),
        rust_crate=_first(api.rust_crate for api in apis),
        rust_links=_first(api.rust_links for api in apis),
        haskell_prefix=_first(api.haskell_prefix for api in apis),
        origin="; ".join(dict.fromkeys(api.origin for api in apis if api.origin)),
        library=library,
        libraries=_libraries(apis),
        hat=_first(api.hat for api in apis),
        com=com,
        **defaults_of(apis[0]),
        headers=tuple(dict.fromkeys(h for api in apis for h in api.headers)),
        defines=tuple(dict.fromkeys(d for api in apis for d in api.defines)),
        include_dirs=tuple(dict.fromkeys(d for api in apis for d in api.include_dirs)),
        uses=tuple(use for api in apis for use in api.uses),
        rust_dependencies=tuple(d for api in apis for d in api.rust_dependencies),
        targets=targets or apis[0].targets,
        items=tuple(items),
        features=tuple(feature for api in apis for feature in api.features),
        skipped=tuple(skipped for api in apis for skipped in api.skipped),
        macros=tuple(dict.fromkeys(macro for api in apis for macro in api.macros)),
    )


def _libraries(apis: Sequence[Api]) -> tuple[Library, ...]:
    """Merge the libraries by name. For each key, the first input that sets it wins."""
    libraries: dict[str, Library] = {}
    for library in (each for api in apis for each in api.libraries):
        first = libraries.get(library.name, library)
        libraries[library.name] = replace(
            first,
            pkg_config=first.pkg_config or library.pkg_config,
            soname=first.soname or library.soname,
            windows_name=first.windows_name or library.windows_name,
        )
    return tuple(libraries.values())


def _first(texts: Iterable[str]) -> str:
    return next(filter(None, texts), "")
