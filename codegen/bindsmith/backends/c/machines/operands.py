"""Operands in C, and the vector types that they need."""

from typing import assert_never

from msgspec import Struct

from bindsmith.backends.c.machines import integers
from bindsmith.backends.c.machines.integers import IntegerView, integer_view
from bindsmith.backends.c.machines.names import Functions, Names
from bindsmith.passes.machines.parts import Choice, Float, Integer, Vector

Element = Integer | Float | Choice


class CallView(Struct, frozen=True):
    """A float or a choice, which functions of its type deal with."""

    kind = "call"
    address: str
    functions: Functions


class VectorType(Struct, frozen=True):
    name: str
    element: str
    next: str
    get: str


class ElementReader(Struct, frozen=True):
    """The function with which a decoded vector reads its next integer."""

    name: str
    type: str
    element: IntegerView


class VectorView(Struct, frozen=True, kw_only=True):
    kind = "vector"
    place: str
    type: VectorType
    element: IntegerView | CallView
    reader: str
    read_count: str
    count_fits: str
    put_count: str
    separator: str


ValueView = IntegerView | CallView | VectorView


class Operands:
    """Makes the views of one machine's operands, and gathers what their vectors need."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self.vectors: dict[str, VectorType] = {}
        self.element_readers: dict[Integer, ElementReader] = {}

    def type_of(self, value: Element | Vector) -> str:
        match value:
            case Integer():
                return integers.type_of(value, self._names)
            case Float(bits=bits):
                return "float" if bits == 32 else "double"
            case Choice():
                return self._names.choices[value]
            case Vector(element=element):
                return self._vector_type(element).name
            case _:
                assert_never(value)

    def view(self, value: Element | Vector, place: str) -> ValueView:
        """`place` is the C expression that holds the operand."""
        if isinstance(value, Vector):
            return self._vector(value, place)
        return self._element(value, place)

    def _element(self, value: Element, place: str) -> IntegerView | CallView:
        if isinstance(value, Integer):
            return integer_view(value, place, self._names)
        return CallView(f"&{place}", self._functions(value))

    def _functions(self, value: Float | Choice) -> Functions:
        if isinstance(value, Choice):
            return self._names.functions[value]
        return self._names.built_in(self.type_of(value))

    def _vector(self, vector: Vector, place: str) -> VectorView:
        count, prefix = vector.count, self._names.prefix
        if isinstance(count, int):
            read, fits, put = str(count), f"rest.count == {count}", ""
        else:
            read = integers.read_stored(count, prefix)
            fits = f"(uint64_t)rest.count >> {count.bits} == 0"
            put = integers.put_stored(count, "rest.count", prefix)
        return VectorView(
            place=place,
            type=self._vector_type(vector.element),
            element=self._element(vector.element, "element"),
            reader=self._reader(vector.element),
            read_count=read,
            count_fits=fits,
            put_count=put,
            separator=vector.separator,
        )

    def _vector_type(self, element: Element) -> VectorType:
        own, claim = self.type_of(element), self._names.claim
        if own not in self.vectors:
            stem = f"{self._names.stem(own)}_vector"
            self.vectors[own] = VectorType(
                claim(stem), own, claim(f"{stem}_next"), claim(f"get_{stem}")
            )
        return self.vectors[own]

    def _reader(self, element: Element) -> str:
        if not isinstance(element, Integer):
            return self._functions(element).get
        if element not in self.element_readers:
            self.element_readers[element] = ElementReader(
                self._names.claim(f"get_element_{len(self.element_readers)}"),
                self.type_of(element),
                integer_view(element, "*element", self._names),
            )
        return self.element_readers[element].name
