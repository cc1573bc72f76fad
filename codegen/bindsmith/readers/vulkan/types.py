"""The item that each <type> defines."""

import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element

from bindsmith.model.items import (
    Alias,
    Callback,
    Enum,
    Field,
    Handle,
    Item,
    Opaque,
    Param,
    Record,
)
from bindsmith.model.types import PRIMITIVES, VOID, Named, Pointer, innermost
from bindsmith.readers.native.type_syntax import parse_type
from bindsmith.readers.vulkan.declarations import (
    Declaration,
    computed_extent,
    declaration_of,
    extent_of,
    is_optional,
)
from bindsmith.readers.vulkan.document import Fault, code_of, listed, name_of
from bindsmith.readers.vulkan.knowledge import C_TYPES, FOREIGN_TYPES
from bindsmith.readers.vulkan.registry import Registry, bits_of
from bindsmith.readers.vulkan.values import Values

#: The attributes that every item has.
Common = Mapping[str, Any]

_OLD_CALLBACK = re.compile(
    r"\s*typedef([^()]*)\(\s*VKAPI_PTR\s*\*([^()]*)\)\s*\(([^()]*)\)\s*;\s*"
)


class Types:
    def __init__(self, registry: Registry, values: Values) -> None:
        self._registry, self._values = registry, values

    def item(self, element: Element, common: Common) -> Item | None:
        name, category = common["name"], element.get("category")
        if alias := element.get("alias"):
            is_enum = self._registry.unaliased(element).get("category") in (
                "enum",
                "bitmask",
            )
            return Alias(**common, type=Named(alias), synonym=is_enum)
        match category:
            case None if name in FOREIGN_TYPES:
                known = FOREIGN_TYPES[name]
                if known == "void*":
                    return Handle(**common, type=Pointer(VOID), invalid=(0,))
                return (
                    Alias(**common, type=parse_type(known).type)
                    if known
                    else Opaque(**common)
                )
            case None | "include":
                return None
            case "define":
                return self._values.define(element, common)
            case "basetype":
                return self._base_type(element, common)
            case "bitmask":
                is_wide = (element.findtext("type") or "").strip() == "VkFlags64"
                return self._flags(bits_of(element), is_wide, common)
            case "enum":
                return self._enum(element, common)
            case "handle":
                return _handle(element, common)
            case "funcpointer":
                return self._callback(element, common)
            case "struct" | "union":
                return self._record(element, common)
        raise Fault(element, f"`{category}` is not a category of type")

    def _base_type(self, element: Element, common: Common) -> Item:
        # The other branch is for Objective-C.
        code = code_of(element).split("#else")[-1].replace("#endif", "").strip(" \t\n;")
        if not code.startswith("typedef"):
            return Opaque(**common)
        # No <type> defines the struct in `typedef struct __IOSurface* IOSurfaceRef`.
        code = re.sub(r"struct\s+\w+", "void", code.removeprefix("typedef"))
        type_ = declaration_of(code, element, self._values).type
        return Opaque(**common) if type_ == VOID else Alias(**common, type=type_)

    def _enum(self, element: Element, common: Common) -> Item:
        """Read an enum.

        A mask and its bits become one type, so that a bit can be passed as a mask.
        """
        name = common["name"]
        if mask := self._registry.masks.get(name):
            return Alias(**common, type=Named(mask))
        group = self._registry.groups.get(name)
        if group is None and "FlagBits" not in name:
            raise Fault(element, f"no <enums> has the values of `{name}`")
        if group is not None and group.get("type") == "bitmask":
            return self._flags(name, group.get("bitwidth") == "64", common)
        members = self._values.enumerators(name)
        # gcc and clang choose the sign in this way.
        type_ = PRIMITIVES["i32" if any(m.value < 0 for m in members) else "u32"]
        return Enum(**common, type=type_, members=members)

    def _flags(self, bits: str, is_wide: bool, common: Common) -> Enum:
        type_ = PRIMITIVES["u64" if is_wide else "u32"]
        members = self._values.enumerators(bits)
        return Enum(**common, type=type_, flags=True, members=members)

    def _callback(self, element: Element, common: Common) -> Callback:
        if (proto := element.find("proto")) is not None:
            head, parts = code_of(proto), [code_of(p) for p in element.findall("param")]
        elif found := _OLD_CALLBACK.fullmatch(code_of(element)):
            head = f"{found[1]} {found[2]}"
            parts = [part for part in found[3].split(",") if part.strip() != "void"]
        else:
            raise Fault(element, f"`{common['name']}` is not a function pointer")
        declared = [declaration_of(part, element, self._values) for part in parts]
        return Callback(
            **common,
            params=tuple(Param(name=each.name, type=each.type) for each in declared),
            returns=declaration_of(head, element, self._values).type,
            convention="system",
        )

    def _record(self, element: Element, common: Common) -> Record:
        members = [
            declaration_of(code_of(member), member, self._values)
            for member in element.findall("member")
        ]
        if not members:
            raise Fault(element, f"`{common['name']}` has no members")
        fields = tuple(self._field(member, members) for member in members)
        return Record(
            **common,
            fields=fields,
            union=element.get("category") == "union",
            extends=tuple(map(Named, listed(element, "structextends"))),
        )

    def _field(self, member: Declaration, members: list[Declaration]) -> Field:
        element = member.element
        comment = " ".join((element.findtext("comment") or "").split())
        extent = extent_of(member, members, self._values)
        if extent.get("array") and not element.get("stride"):
            extent |= computed_extent(member, members)
            extent.pop("as_result", None)
        doc = "\n\n".join(filter(None, (comment, extent.pop("doc", ""))))
        # With `noautovalidity`, only the specification's prose says when it may be null.
        may_be_null = is_optional(element) or element.get("noautovalidity") == "true"
        return Field(
            name=member.name,
            type=member.type,
            bits=member.bits,
            optional=may_be_null and is_nullable(member, self._registry),
            default=next(iter(listed(element, "values")), None),
            chain=member.name == "pNext" and innermost(member.type) == VOID,
            doc=doc,
            place=self._registry.documents.place(element),
            c_spelling=member.name,
            **extent,
        )


def is_nullable(declared: Declaration, registry: Registry) -> bool:
    """Whether it is a pointer or a handle. The registry marks numbers `optional` too."""
    if type(declared.type) is Named:
        definition = registry.definition(declared.type.name, declared.element)
        return definition.get("category") == "handle"
    return type(declared.type) is Pointer


def is_unknown(element: Element) -> bool:
    """Whether it is a type from another header, of which nothing is known."""
    is_foreign = element.tag == "type" and "category" not in element.attrib
    name = name_of(element)
    return is_foreign and name not in C_TYPES and name not in FOREIGN_TYPES


def _handle(element: Element, common: Common) -> Handle:
    """Read a handle.

    A non-dispatchable handle is a `u64`. C makes it a pointer on 64-bit targets, with the same ABI.
    """
    is_pointer = (element.findtext("type") or "").strip() == "VK_DEFINE_HANDLE"
    parent = element.get("parent")
    return Handle(
        **common,
        type=Pointer(VOID) if is_pointer else PRIMITIVES["u64"],
        invalid=(0,),
        dispatchable=is_pointer,
        parent=Named(parent) if parent else None,
    )
