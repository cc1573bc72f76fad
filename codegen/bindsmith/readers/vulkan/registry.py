"""The definitions of a registry by name, and what each of them mentions."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element

from bindsmith.model.diagnostics import Log
from bindsmith.readers.vulkan.document import Documents, Fault, name_of
from bindsmith.readers.vulkan.features import Feature, features_of
from bindsmith.readers.watch import depends_on


class Registry:
    """Raises `BindsmithError` if the files do not make up a registry."""

    def __init__(self, paths: Sequence[Path], log: Log) -> None:
        self.documents = documents = _load(paths, log)
        self.features: dict[str, Feature] = features_of(documents)
        #: The types, commands and constants.
        self.definitions: dict[str, Element] = {}
        #: The <enums> element of each enum.
        self.groups: dict[str, Element] = {}
        #: For each `…FlagBits`, the `…Flags` that holds those bits.
        self.masks: dict[str, str] = {}
        self._needs: dict[str, list[str]] = {}
        constants = [e for f in self.features.values() for e in f.constants]
        for group in documents.find("enums"):
            with documents.reporting():
                if group.get("type") in ("enum", "bitmask"):
                    _define(self.groups, group)
                else:
                    constants += group.findall("enum")
        for element in documents.find("types/type") + documents.find(
            "commands/command"
        ):
            with documents.reporting():
                self._add(element)
        for element in constants:
            with documents.reporting():
                self.definitions.setdefault(name_of(element), element)
        log.stop_on_errors()

    def _add(self, element: Element) -> None:
        name = name_of(element)
        # vk.xml only names the types that video.xml defines, and both name C's own.
        if name in self.definitions and is_placeholder(element):
            return
        if name in self.definitions and is_placeholder(self.definitions[name]):
            del self.definitions[name]
        _define(self.definitions, element)
        if element.get("category") == "bitmask" and (bits := bits_of(element)):
            self.masks[bits] = name

    def definition(self, name: str, user: Element) -> Element:
        if name not in self.definitions:
            hint = self.documents.log.suggest(name, self.definitions)
            raise Fault(user, f"`{name}` is not defined", hint)
        return self.definitions[name]

    def unaliased(self, element: Element) -> Element:
        seen = {element}
        while alias := element.get("alias"):
            if (element := self.definition(alias, element)) in seen:
                raise Fault(element, f"`{alias}` is an alias of itself")
            seen.add(element)
        return element

    def with_needs(self, names: Iterable[str]) -> set[str]:
        """The names, plus every name that their definitions refer to, directly or not."""
        found: set[str] = set()
        pending = list(names)
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                if name not in self._needs:
                    self._needs[name] = self._mentioned(name)
                pending += self._needs[name]
        return found

    def check_mentions(self, user: Element, names: Iterable[str]) -> list[str]:
        """Return the names that are defined, and report the others."""
        names = list(names)
        for name in names:
            if name not in self.definitions:
                with self.documents.reporting():
                    self.definition(name, user)
        return [name for name in names if name in self.definitions]

    def _mentioned(self, name: str) -> list[str]:
        element = self.definitions[name]
        if element.get("category") == "include":
            # Each header of the video codecs is an extension in video.xml.
            header = self.features.get(PurePosixPath(name).stem)
            return (
                [n for n in header.names() if n in self.definitions] if header else []
            )
        if element.tag == "command" and element.get("alias"):
            # The alias has the other command's parameters, but does not call it.
            with self.documents.reporting():
                element = self.unaliased(element)
        names = [
            name
            for part in element.iter()
            if part is not element and part.tag in ("type", "enum")
            for name in self.check_mentions(part, [(part.text or "").strip()])
        ]
        if element.tag != "command":
            keys = ("alias", "bitvalues", "parent")
            names += self.check_mentions(element, filter(None, map(element.get, keys)))
        optional = (element.get("requires"), self.masks.get(name))
        return names + [each for each in optional if each and each in self.definitions]


def is_placeholder(element: Element) -> bool:
    """Whether it only names something that another file defines."""
    return element.tag == "type" and element.get("category") in (None, "include")


def bits_of(mask: Element) -> str:
    return mask.get("bitvalues") or mask.get("requires") or ""


def _define(table: dict[str, Element], element: Element) -> None:
    name = name_of(element)
    if table.setdefault(name, element) is not element:
        raise Fault(element, f"`{name}` is defined twice")


def _load(paths: Sequence[Path], log: Log) -> Documents:
    """Reads the files, and the video.xml beside vk.xml unless one is among them."""
    documents = Documents(log)
    kinds: dict[str, Path] = {}
    for path in paths:
        root = documents.add(path)
        kind = _kind(root)
        if not kind:
            message = "this is not Vulkan's registry"
            log.error(documents.place(root), message, "give vk.xml or video.xml")
        elif kinds.setdefault(kind, path) != path:
            message = f"this is a second {kind}, after {kinds[kind]}"
            log.error(documents.place(root), message, "`diff` compares two of them")
    log.stop_on_errors()
    if "video.xml" not in kinds:
        depends_on(video := kinds["vk.xml"].with_name("video.xml"))
        if os.path.exists(video) and _kind(root := documents.add(video)) != "video.xml":
            log.error(documents.place(root), "this is not the registry's video.xml")
            log.stop_on_errors()
    return documents


def _kind(root: Element) -> str:
    """The usual name of a file with this content, if it is one of the registry's."""
    if root.tag != "registry":
        return ""
    if root.find("feature") is not None:
        return "vk.xml"
    names = (each.get("name", "") for each in root.findall("extensions/extension"))
    return "video.xml" if any(n.startswith("vulkan_video_") for n in names) else ""
