"""The Vulkan registry of Khronos: vk.xml, and video.xml for the video codecs' types."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bindsmith.model.api import Api, Library, Skipped
from bindsmith.model.diagnostics import Log, counted
from bindsmith.model.errors import StatusError
from bindsmith.model.items import Constant, Item, Record
from bindsmith.model.targets import TARGETS, Target
from bindsmith.model.types import Named
from bindsmith.passes.patterns import Globs
from bindsmith.readers import Request
from bindsmith.readers.vulkan import knowledge
from bindsmith.readers.vulkan.addresses import with_address_handles
from bindsmith.readers.vulkan.commands import Commands
from bindsmith.readers.vulkan.destructors import with_destructors
from bindsmith.readers.vulkan.docs import docs_of
from bindsmith.readers.vulkan.features import Feature
from bindsmith.readers.vulkan.header import with_own_headers
from bindsmith.readers.vulkan.provisions import provisions_of
from bindsmith.readers.vulkan.registry import Registry
from bindsmith.readers.vulkan.types import Types, is_unknown
from bindsmith.readers.vulkan.values import Values

__all__ = ["read", "with_own_headers"]


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    registry = Registry(paths, log)
    for feature in registry.features.values():
        for block in feature.blocks:
            for name, element in block.names.items():
                registry.check_mentions(element, [name])
    log.stop_on_errors()
    targets, skipped = _targets(registry)
    log.stop_on_errors()
    items = _items(registry, targets)
    log.stop_on_errors()
    features = provisions_of(registry, items, {each.name for each in skipped})
    if request.wanted:
        skipped = [
            each for each in skipped if Globs(request.wanted).matching(each.name)
        ]
    else:
        _warn_of_platforms(registry, log)
    has_commands = bool(registry.documents.find("commands"))
    loader = Library(name="vulkan", soname="libvulkan.so.1", windows_name="vulkan-1")
    return Api(
        name="vulkan" if has_commands else "vulkan_video",
        version=_version(items),
        doc="The Vulkan graphics and compute API.",
        origin=knowledge.ORIGIN,
        license=knowledge.LICENSE,
        library=loader.name if has_commands else "",
        libraries=(loader,) if has_commands else (),
        items=tuple(items),
        features=features,
        skipped=tuple(skipped),
    )


def _targets(registry: Registry) -> tuple[dict[str, set[Target]], list[Skipped]]:
    """Find the targets that have each name, and skip the extensions that need an unknown type."""
    by_platform: dict[str, list[Feature]] = {}
    for feature in registry.features.values():
        if feature.platform in knowledge.PLATFORMS:
            by_platform.setdefault(feature.platform, []).append(feature)
    unknown = {name for name, each in registry.definitions.items() if is_unknown(each)}
    targets: dict[str, set[Target]] = {}
    skipped = []
    for platform, features in by_platform.items():
        names = registry.with_needs(name for each in features for name in each.names())
        if names & unknown:
            names = set()
            for feature in features:
                own = registry.with_needs(feature.names())
                if lacking := own & unknown:
                    skipped.append(Skipped(feature.name, _why_lacking(min(lacking))))
                else:
                    names |= own
        rows = set(knowledge.PLATFORMS[platform])
        for name in names:
            targets[name] = targets[name] | rows if name in targets else rows
    return targets, skipped


def _why_lacking(name: str) -> str:
    if name.startswith("StdVideo"):
        return f"it needs `{name}`; put the matching video.xml beside vk.xml"
    return f"it needs `{name}`, from a header whose types are not known"


def _items(registry: Registry, targets: dict[str, set[Target]]) -> list[Item]:
    documents, values = registry.documents, Values(registry)
    makers = {
        "type": Types(registry, values).item,
        "command": Commands(registry, values).function,
        "enum": values.constant,
    }
    docs = docs_of(registry)
    items: list[Item] = []
    for name, element in registry.definitions.items():
        if name not in targets:
            continue
        rows = targets[name]
        common = {
            "name": name,
            "doc": docs.get(name, ""),
            "targets": (
                TARGETS
                if len(rows) == len(TARGETS)
                else tuple(target for target in TARGETS if target in rows)
            ),
            "place": documents.place(element),
            "c_spelling": name,
        }
        with documents.reporting():
            if item := makers[element.tag](element, common):
                items.append(_with_chosen_heads(item, targets))
    if knowledge.RESULT in targets:
        error = StatusError(
            name=knowledge.ERROR,
            doc="A command gave none of its success codes.",
            type=Named(knowledge.RESULT),
            success=(knowledge.SUCCESS,),
            place=documents.place(registry.definitions[knowledge.RESULT]),
        )
        items.append(error)
    return with_destructors(with_address_handles(items))


def _with_chosen_heads(item: Item, targets: dict[str, set[Target]]) -> Item:
    """Drop from a struct's `extends` the structs that are missing on any of its targets."""
    if type(item) is not Record or not item.extends:
        return item
    own = targets[item.name]
    heads = (head for head in item.extends if own <= targets.get(head.name, set()))
    return replace(item, extends=tuple(heads))


def _warn_of_platforms(registry: Registry, log: Log) -> None:
    features = registry.features.values()
    platforms = [f.platform for f in features if f.platform not in knowledge.PLATFORMS]
    if platforms:
        # The message has no count or list of its own, so that `diff` shows it only once.
        log.warn(
            None,
            "the extensions for platforms that are not targets are left out",
            f"{counted(len(platforms), 'extension')},"
            f" for {', '.join(sorted(set(platforms)))}",
        )


def _version(items: list[Item]) -> str:
    values = {item.name: item.value for item in items if type(item) is Constant}
    packed = values.get("VK_HEADER_VERSION_COMPLETE")
    if not isinstance(packed, int):
        return ""
    return f"{packed >> 22 & 0x7F}.{packed >> 12 & 0x3FF}.{packed & 0xFFF}"
