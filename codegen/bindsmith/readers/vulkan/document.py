"""One XML file of the registry, and the places in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from bindsmith.model.diagnostics import BindsmithError, Diagnostic, Log, Place, Steps
from bindsmith.readers.sources import TextSource, paste_hint
from bindsmith.readers.vulkan.knowledge import API


class Fault(Exception):
    """Something is wrong with an element."""

    def __init__(self, element: Element, message: str, hint: str = "") -> None:
        self.element, self.message, self.hint = element, message, hint


class XmlSource(TextSource):
    """An XML file. A place in it starts with an element's number, in document order."""

    @cached_property
    def _starts(self) -> list[tuple[int, int]]:
        parser, starts = expat.ParserCreate(), []

        def note(tag: str, attributes: object) -> None:
            starts.append((parser.CurrentLineNumber, parser.CurrentColumnNumber + 1))

        parser.StartElementHandler = note
        parser.Parse(self.text, True)
        return starts

    def locate(self, steps: Steps, on_key: bool) -> tuple[int, int]:
        return self._starts[int(steps[0])]


class Documents:
    """The files of one registry, without the elements that are for other APIs."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.roots: list[Element] = []
        self._numbers: list[tuple[XmlSource, dict[Element, int]]] = []

    def add(self, path: Path) -> Element:
        source = XmlSource(path)
        root = _parse(source)
        numbers = {element: number for number, element in enumerate(root.iter())}
        for parent in numbers:
            for child in [each for each in parent if "api" in each.attrib]:
                if API not in listed(child, "api"):
                    parent.remove(child)
        self._numbers.append((source, numbers))
        self.roots.append(root)
        return root

    def find(self, path: str) -> list[Element]:
        return [element for root in self.roots for element in root.findall(path)]

    def place(self, element: Element) -> Place:
        source, numbers = next(each for each in self._numbers if element in each[1])
        return Place(source, (numbers[element],))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Logs a fault and goes on, so that one run reports them all."""
        try:
            yield
        except Fault as fault:
            self.log.error(self.place(fault.element), fault.message, fault.hint)


def _parse(source: XmlSource) -> Element:
    try:
        return fromstring(source.text)
    except ParseError as error:
        line, column = error.position
        message = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
        hint = paste_hint(source.text, line)
        raise BindsmithError(
            [
                Diagnostic(
                    message, hint, source.name, line, column + 1, source.line(line)
                )
            ]
        ) from None


def listed(element: Element, attribute: str) -> list[str]:
    """The values of an attribute that has commas between them."""
    parts = (part.strip() for part in element.get(attribute, "").split(","))
    return [part for part in parts if part]


def name_of(element: Element) -> str:
    """The name, which may be an attribute, a child, or part of a prototype."""
    name = element.get("name") or element.findtext("name")
    if name := (name or element.findtext("proto/name") or "").strip():
        return name
    raise Fault(element, f"this <{element.tag}> has no name")


def code_of(element: Element) -> str:
    """The C text of an element, without its <comment> children."""
    parts = [element.text or ""]
    for child in element:
        parts += ["" if child.tag == "comment" else child.text or "", child.tail or ""]
    return "".join(parts)


def integer(element: Element, attribute: str) -> int:
    text = element.get(attribute, "")
    try:
        return int(text)
    except ValueError:
        raise Fault(element, f"`{attribute}` must be a number, not `{text}`") from None
