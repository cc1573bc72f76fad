"""Writes each item's doc: what provides it, what it needs, and what destroys it."""

from bindsmith.model.features import Both, Condition, joined
from bindsmith.readers.vulkan.knowledge import FIRST_VERSION
from bindsmith.readers.vulkan.registry import Registry


def docs_of(registry: Registry) -> dict[str, str]:
    providers: dict[str, dict[str, None]] = {}
    for feature in registry.features.values():
        for name in feature.names():
            providers.setdefault(name, {})[feature.public_name] = None
    docs = {name: f"Provided by {', '.join(by)}." for name, by in providers.items()}
    for feature in registry.features.values():
        names = (name for name in feature.names() if name.endswith("_EXTENSION_NAME"))
        if (name := next(names, "")) and (needed := _spoken(feature.depends)):
            docs[name] += f" That depends on {needed}."
    for handle, destructor in _destructors(registry).items():
        docs[handle] = f"{docs.get(handle, '')} Free it with {destructor}.".lstrip()
    return docs


def _destructors(registry: Registry) -> dict[str, str]:
    """Map each handle to its destructor, which takes it as its last handle parameter."""
    definitions = registry.definitions
    handles = {n for n, each in definitions.items() if each.get("category") == "handle"}
    found: dict[str, str] = {}
    for name, command in definitions.items():
        if name.startswith(("vkDestroy", "vkFree")):
            types = (
                (each.text or "").strip() for each in command.findall("param/type")
            )
            if taken := [type_ for type_ in types if type_ in handles]:
                found.setdefault(taken[-1], name)
    return found


def _spoken(condition: Condition) -> str:
    """A condition as text, leaving out Vulkan 1.0, which every extension depends on."""
    parts = condition.parts if isinstance(condition, Both) else (condition,)
    return str(joined(Both, [part for part in parts if part != FIRST_VERSION]))
