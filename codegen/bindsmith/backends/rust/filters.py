"""The jinja filters of the Rust templates."""

import re
from collections.abc import Container, Iterable, Sequence

from bindsmith.backends.publishing import toml_string
from bindsmith.backends.rust.docs import Attributes
from bindsmith.backends.rust.lines import (
    NEXT_LINE,
    chained,
    lay_out,
    listed,
    string_contents,
)
from bindsmith.backends.rust.newtypes import inside
from bindsmith.backends.rust.parts import export_parts, slot_parts, wrapper_parts
from bindsmith.backends.rust.text import string_literal


def above(attributes: Attributes) -> str:
    """A declaration's attributes, each on a line of its own."""
    text = doc(attributes.doc) if attributes.doc else ""
    if attributes.cfg:
        text += cfg(attributes.cfg)
    if attributes.deprecated is not None:
        text += deprecated(attributes.deprecated)
    return text


def doc(lines: Iterable[str], marker: str = "///") -> str:
    return "".join([f"{marker}{line and ' '}{line}{NEXT_LINE}" for line in lines])


def cfg(predicate: str) -> str:
    return predicate and f"#[cfg({predicate})]{NEXT_LINE}"


def deprecated(note: str | None) -> str:
    if not note:
        return "" if note is None else f"#[deprecated]{NEXT_LINE}"
    return f"#[deprecated({listed([f'note = {string_literal(note)}'])})]{NEXT_LINE}"


def nested(code: str, columns: int) -> str:
    """Indents each line but the first. Unlike jinja's `indent`, it expects no empty line."""
    return code.replace("\n", "\n" + " " * columns)


def arrow(returns: str) -> str:
    return returns and f" -> {returns}"


def braced(items: Sequence[object]) -> str:
    return f"{{ {listed(items)} }}" if items else "{}"


def gathered(items: Sequence[str]) -> str:
    """A single item as it is, and any other number of items as a tuple."""
    return items[0] if len(items) == 1 else f"({listed(items)})"


def in_macro(code: object, shims: str) -> str:
    """Spell a type for use in an exported macro. Other crates are reached through `shims`."""
    text = re.sub(r"(?<![\w:])crate::", "$crate::", str(code))
    return re.sub(r"(?<![\w:])::(?!core::)", f"{shims}::", text)


def type_of_parameter(parameter: str) -> str:
    return parameter.partition(": ")[2]


FILTERS = {
    "above": above,
    "arrow": arrow,
    "braced": braced,
    "cfg": cfg,
    "chained": chained,
    "deprecated": deprecated,
    "doc": doc,
    "export_parts": export_parts,
    "gathered": gathered,
    "in_macro": in_macro,
    "inside": inside,
    "listed": listed,
    "literal": string_literal,
    "literal_contents": string_contents,
    "nested": nested,
    "slot_parts": slot_parts,
    "toml": toml_string,
    "type_of_parameter": type_of_parameter,
    "wrapper_parts": wrapper_parts,
}


def laid_out(path: str, text: str, users_lines: Container[str]) -> str:
    return lay_out(text, users_lines) if path.endswith(".rs") else text
