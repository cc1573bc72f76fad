"""Versions and extensions: what each provides, and what it depends on."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec import Struct

from bindsmith.model.features import (
    ALWAYS,
    Both,
    Condition,
    Either,
    features_in,
    joined,
)
from bindsmith.readers.vulkan.document import Documents, Fault, listed, name_of
from bindsmith.readers.vulkan.knowledge import API, FIRST_VERSION

_MAX_NESTING = 50


class Block(Struct, frozen=True):
    """A <require> element, which counts only where its condition holds."""

    condition: Condition
    #: Each type, command and constant, with the element that names it.
    names: dict[str, Element]


class Feature(Struct, frozen=True, kw_only=True):
    """A version or an extension."""

    name: str
    element: Element
    depends: Condition
    blocks: tuple[Block, ...]

    @property
    def platform(self) -> str:
        return self.element.get("platform", "")

    @property
    def public_name(self) -> str:
        """The name that users know. VK_BASE_VERSION_1_1 is a part of VK_VERSION_1_1."""
        return re.sub(r"^VK_[A-Z]+_(?=VERSION_\d)", "VK_", self.name)

    @property
    def constants(self) -> list[Element]:
        """The constants that it defines itself."""
        return [
            each
            for each in self.element.findall("require/enum")
            if "extends" not in each.attrib and each.attrib.keys() & {"value", "alias"}
        ]

    def names(self) -> Iterator[str]:
        """Every name that it provides, under any condition."""
        for block in self.blocks:
            yield from block.names


def features_of(documents: Documents) -> dict[str, Feature]:
    extensions = documents.find("extensions/extension")
    supported = [each for each in extensions if API in listed(each, "supported")]
    features: dict[str, Feature] = {}
    for element in documents.find("feature") + supported:
        with documents.reporting():
            name = name_of(element)
            if name in features:
                raise Fault(element, f"`{name}` is defined twice")
            depends = _condition(element)
            if element.tag == "feature":
                # Not every registry states that a version includes the versions and parts before
                # it.
                if element.get("apitype") != "internal":
                    depends = joined(Both, [*features, depends])
            elif FIRST_VERSION in features and name.startswith("VK_"):
                depends = joined(Both, [FIRST_VERSION, depends])
            blocks = tuple(map(_block, element.findall("require")))
            features[name] = Feature(
                name=name, element=element, depends=depends, blocks=blocks
            )
    for element in extensions:
        if "supported" not in element.attrib:
            message = "this <extension> has no `supported`"
            documents.log.error(documents.place(element), message)
    known = {each.get("name", "") for each in documents.find("feature") + extensions}
    for feature in features.values():
        for name in features_in(feature.depends):
            if name not in known:
                message = f"`{feature.name}` depends on `{name}`, which is not defined"
                hint = documents.log.suggest(name, known)
                documents.log.error(documents.place(feature.element), message, hint)
    return features


def _block(require: Element) -> Block:
    named = (e for e in require if e.tag in ("type", "command", "enum"))
    names = {name_of(each): each for each in named if "extends" not in each.attrib}
    # video.xml also lists the files that a header includes, and does not define them all.
    names = {name: each for name, each in names.items() if not name.endswith(".h")}
    return Block(_condition(require), names)


def _condition(element: Element) -> Condition:
    """Reads `depends`, or the attributes that it replaced in 1.3.241."""
    parts: list[Condition] = [*listed(element, "requires")]
    if core := element.get("requiresCore"):
        parts.append(f"VK_VERSION_{core.replace('.', '_')}")
    for attribute in ("depends", "feature", "extension"):
        if text := element.get(attribute):
            tokens = re.findall(r"[\w:]+|\S", text)[::-1]
            try:
                parts.append(_expression(tokens, 0))
                if tokens:
                    raise ValueError
            except (ValueError, IndexError):
                hint = "join names with `+` for both and `,` for either"
                raise Fault(element, f"`{text}` is not a condition", hint) from None
    return joined(Both, parts)


def _expression(tokens: list[str], depth: int) -> Condition:
    """Parse a condition from reversed tokens. `+` and `,` bind equally, from left to right."""
    left = _operand(tokens, depth)
    while tokens and tokens[-1] in "+,":
        kind = Both if tokens.pop() == "+" else Either
        depth += 1
        left = joined(kind, [left, _operand(tokens, depth)])
    return left


def _operand(tokens: list[str], depth: int) -> Condition:
    token = tokens.pop()
    if depth > _MAX_NESTING or not (token == "(" or token[0].isalpha()):
        raise ValueError
    if token != "(":
        # `Struct::member` is a device capability, which is known only at run time.
        return ALWAYS if "::" in token else token
    inner = _expression(tokens, depth + 1)
    if tokens.pop() != ")":
        raise ValueError
    return inner
