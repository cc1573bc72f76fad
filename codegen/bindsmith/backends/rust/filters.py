"""The jinja filters of the Rust templates."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from jinja2 import Environment, pass_environment

from bindsmith.backends.publishing import toml_string
from bindsmith.backends.rust.arguments import ArgumentView
from bindsmith.backends.rust.docs import Attributes
from bindsmith.backends.rust.lines import NEXT_LINE, lay_out, listed
from bindsmith.backends.rust.newtypes import inside
from bindsmith.backends.rust.text import string_contents, string_literal
from bindsmith.backends.rust.types import Paths


def above(attributes: Attributes) -> str:
    """A declaration's attributes, each on a line of its own."""
    text = doc(attributes.doc) if attributes.doc else ""
    if attributes.cfg:
        text += cfg(attributes.cfg)
    if attributes.deprecated is not None:
        text += deprecated(attributes.deprecated)
    return text


def doc(lines: Iterable[str], marker: str = "///") -> str:
    return "".join([f"{marker} {line}".rstrip() + NEXT_LINE for line in lines])


def cfg(predicate: str) -> str:
    return predicate and f"#[cfg({predicate})]{NEXT_LINE}"


def deprecated(note: str | None) -> str:
    if not note:
        return "" if note is None else f"#[deprecated]{NEXT_LINE}"
    return f"#[deprecated({listed([f'note = {string_literal(note)}'])})]{NEXT_LINE}"


def arrow(returns: str) -> str:
    return returns and f" -> {returns}"


def braced(items: Sequence[object]) -> str:
    return f"{{ {listed(items)} }}" if items else "{}"


def gathered(items: Sequence[str]) -> str:
    """One item alone, and any other number as a tuple."""
    return items[0] if len(items) == 1 else f"({listed(items)})"


@pass_environment
def each(
    environment: Environment, arguments: Iterable[ArgumentView], macro: str, path: Paths
) -> list[str]:
    """The lines that a macro gives for each argument whose template has that macro."""
    lines: list[str] = []
    for argument in arguments:
        if write := _macro(environment, argument.template, macro):
            lines += _written(write, argument, path)
    return lines


@lru_cache(maxsize=1024)
def _macro(
    environment: Environment, template: str, name: str
) -> Callable[..., str] | None:
    module = environment.get_template(f"rust/{template}.rs.j2").module
    return getattr(module, name, None)


@lru_cache(maxsize=4096)
def _written(
    macro: Callable[..., str], argument: ArgumentView, path: Paths
) -> list[str]:
    return macro(argument, path).splitlines()


FILTERS = {
    "above": above,
    "arrow": arrow,
    "braced": braced,
    "cfg": cfg,
    "deprecated": deprecated,
    "doc": doc,
    "each": each,
    "gathered": gathered,
    "inside": inside,
    "listed": listed,
    "literal": string_literal,
    "literal_contents": string_contents,
    "toml": toml_string,
}


def finish(path: str, text: str) -> str:
    return lay_out(text) if path.endswith(".rs") else text
