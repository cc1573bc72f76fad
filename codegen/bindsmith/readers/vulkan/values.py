"""Constants, macros and enumerators."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from bindsmith.model import expressions as x
from bindsmith.model.items import Constant, Enumerator, Function, Item, Param
from bindsmith.model.types import PRIMITIVES, Pointer, Type
from bindsmith.readers.documents.shapes import Invalid
from bindsmith.readers.native.body_syntax import parse_body
from bindsmith.readers.vulkan.document import Fault, code_of, integer, name_of
from bindsmith.readers.vulkan.knowledge import C_TYPES
from bindsmith.readers.vulkan.registry import Registry

_DEFINE = re.compile(r"#define\s+\w+(?:\(([\w\s,]*)\))?\s+(.*)", re.DOTALL)
_FLOAT = re.compile(r"(-?\d+\.\d*)[fF]?")
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "|": operator.or_,
    "&": operator.and_,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<<": lambda value, count: value << count % 64,
    ">>": lambda value, count: value >> count % 64,
}
#: The integer types, in the order of C's usual arithmetic conversions.
_RANKS = ("i32", "u32", "u64")
_SUFFIXES = {"": "i32", "u": "u32", "ull": "u64"}
_U32 = PRIMITIVES["u32"]
#: The first value of extensions' enumerators, and the number of values that each extension gets.
_EXTENSION_BASE, _EXTENSION_RANGE = 1_000_000_000, 1000
_MAX_DEPTH = 20

#: A number with the name of its type.
Typed = tuple[int, str]


class Values:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        #: For each enum, its enumerators by name, and the extension that adds each.
        self._members: dict[str, dict[str, tuple[Element, Element | None]]] = {}
        for name, group in registry.groups.items():
            own = self._members[name] = {}
            for member in group.findall("enum"):
                with registry.documents.reporting():
                    own[name_of(member)] = member, None
        for feature in registry.features.values():
            for member in feature.element.findall("require/enum[@extends]"):
                with registry.documents.reporting():
                    self._extend(member, feature.element)

    def _extend(self, member: Element, feature: Element) -> None:
        enum = name_of(
            self._registry.unaliased(
                self._registry.definition(member.attrib["extends"], member)
            )
        )
        own = self._members.setdefault(enum, {})
        first, its_feature = own.setdefault(name_of(member), (member, feature))
        if "alias" in first.attrib or "alias" in member.attrib:
            return
        if self._enumerator(first, its_feature) != self._enumerator(member, feature):
            raise Fault(member, f"`{name_of(member)}` has another value elsewhere")

    def enumerators(self, enum: str) -> tuple[Enumerator, ...]:
        members, found = self._members.get(enum, {}), []
        for name, (member, feature) in members.items():
            with self._registry.documents.reporting():
                origin, seen = member, set()
                while alias := origin.get("alias"):
                    if alias not in members or alias in seen:
                        raise Fault(origin, f"`{enum}` has no value for `{alias}`")
                    seen.add(alias)
                    origin, feature = members[alias]
                found.append(
                    Enumerator(
                        name=name,
                        value=self._enumerator(origin, feature),
                        doc=member.get("comment", ""),
                        deprecated=_deprecation(member),
                        place=self._registry.documents.place(member),
                        c_spelling=name,
                    )
                )
        return tuple(found)

    def _enumerator(self, member: Element, feature: Element | None) -> int:
        if "bitpos" in member.attrib:
            if not 0 <= (position := integer(member, "bitpos")) < 64:
                raise Fault(member, f"there is no bit {position}", "use 0 to 63")
            return 1 << position
        if "offset" in member.attrib:
            if "extnumber" in member.attrib or feature is None:
                number = integer(member, "extnumber")
            else:
                number = integer(feature, "number")
            value = _EXTENSION_BASE + (number - 1) * _EXTENSION_RANGE
            value += integer(member, "offset")
            return -value if member.get("dir") == "-" else value
        if "value" not in member.attrib:
            raise Fault(member, f"`{name_of(member)}` has no value")
        return self.number(member.attrib["value"], member)

    def constant(self, element: Element, node: Mapping[str, Any]) -> Constant:
        origin = self._registry.unaliased(element)
        text = origin.get("value", "").strip()
        value: int | float | str
        type_: Type
        if quoted := re.fullmatch(r'"([^"\\]*)"', text):
            value, type_ = quoted[1], Pointer(PRIMITIVES["char"], const=True)
        elif real := _FLOAT.fullmatch(text):
            value, type_ = float(real[1]), PRIMITIVES["f32"]
        else:
            value, name = self._evaluate(_parse(text, origin), {}, origin, 0)
            type_ = PRIMITIVES[C_TYPES.get(origin.get("type", ""), name)]
        return Constant(
            **node,
            type=type_,
            value=value,
            deprecated=_deprecation(element),
            revision=_is_revision(node["name"]),
        )

    def define(self, element: Element, node: Mapping[str, Any]) -> Item | None:
        """Read a macro as a constant or a function. None if it only controls the preprocessor."""
        if node["name"] == "VK_NULL_HANDLE":
            doc = "In Rust, each handle has a null of its own type, such as VkFence::NULL."
            return Constant(**{**node, "doc": doc}, type=PRIMITIVES["u64"], value=0)
        if (macro := _macro(element)) is None:
            return None
        params, body = macro
        if params is None:
            value, type_ = self._evaluate(body, {}, element, 0)
            revision = _is_revision(node["name"])
            return Constant(
                **node, type=PRIMITIVES[type_], value=value, revision=revision
            )
        typed = tuple(Param(name=name, type=_U32) for name in params)
        return Function(**node, params=typed, returns=_U32, body=body)

    def number(self, text: str, user: Element) -> int:
        """The value of a constant expression."""
        if re.fullmatch(r"-?[1-9][0-9]{0,19}|0|0x[0-9A-Fa-f]+", text):
            return int(text, 0)
        return self._evaluate(_parse(text, user), {}, user, 0)[0]

    def _evaluate(
        self, part: x.Expression, scope: Mapping[str, Typed], user: Element, depth: int
    ) -> Typed:
        def inner(operand: x.Expression) -> Typed:
            return self._evaluate(operand, scope, user, depth)

        match part:
            case x.Number() if part.suffix in _SUFFIXES:
                return part.value, _SUFFIXES[part.suffix]
            case x.Name() if part.name in scope:
                return scope[part.name]
            case x.Name():
                return self._expand(part.name, None, user, depth)
            case x.Call():
                arguments = [inner(each) for each in part.arguments]
                return self._expand(part.function, arguments, user, depth)
            case x.Cast() if str(part.type) in _RANKS:
                return _wrapped(inner(part.operand)[0], str(part.type))
            case x.Unary(operator="~" | "-"):
                value, type_ = inner(part.operand)
                return _wrapped(~value if part.operator == "~" else -value, type_)
            case x.Binary() if part.operator in _OPERATORS:
                (left, type_), (right, other) = inner(part.left), inner(part.right)
                if part.operator not in ("<<", ">>"):
                    type_ = max(type_, other, key=_RANKS.index)
                return _wrapped(_OPERATORS[part.operator](left, right), type_)
        raise Fault(user, f"`{x.spell_expression(part)}` is not a whole number")

    def _expand(
        self, name: str, arguments: list[Typed] | None, user: Element, depth: int
    ) -> Typed:
        if depth > _MAX_DEPTH:
            raise Fault(user, f"`{name}` is defined by itself")
        element = self._registry.unaliased(self._registry.definition(name, user))
        macro = _macro(element) if element.get("category") == "define" else None
        if element.tag == "enum":
            macro = None, _parse(element.get("value", ""), element)
        if macro is None or len(macro[0] or ()) != len(arguments or ()):
            raise Fault(user, f"`{name}` gives no number here")
        scope = dict(zip(macro[0] or (), arguments or (), strict=True))
        return self._evaluate(macro[1], scope, element, depth + 1)


def _is_revision(name: str) -> bool:
    return name.endswith("_SPEC_VERSION") or name.startswith("VK_HEADER_VERSION")


def _wrapped(value: int, type_: str) -> Typed:
    return (value if type_ == "i32" else value % (1 << int(type_[1:]))), type_


def _macro(element: Element) -> tuple[list[str] | None, x.Expression] | None:
    """The parameters and body of a macro that stands for a number."""
    code = re.sub(r"//.*|\\\n", "", code_of(element)).strip()
    found = _DEFINE.fullmatch(code)
    if not found or "typedef" in code:
        return None
    params = found[1] and [name.strip() for name in found[1].split(",")]
    return params or None, _parse(found[2], element)


def _parse(text: str, user: Element) -> x.Expression:
    try:
        return parse_body(
            re.sub(r"\w+", lambda word: C_TYPES.get(word[0], word[0]), text)
        )
    except Invalid:
        raise Fault(user, f"`{text.strip()}` is not a value") from None


def _deprecation(element: Element) -> str | None:
    if "deprecated" not in element.attrib:
        return None
    return f"use {element.attrib['alias']}" if "alias" in element.attrib else ""
