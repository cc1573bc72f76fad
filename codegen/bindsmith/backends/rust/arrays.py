"""Checked array functions: slices in, owned arrays out, and an error for a wrong size."""

from bindsmith.backends.rust.crate import Unit
from bindsmith.backends.rust.signatures import Signature, gathered
from bindsmith.backends.rust.text import string_literal
from bindsmith.backends.rust.wrappers import Wrapper
from bindsmith.model.items import Function
from bindsmith.model.sizes import Operation, Size
from bindsmith.model.types import Pointer
from bindsmith.passes.array_roles import Allocated, AnyArray, Dimension, Number
from bindsmith.passes.arrays import ArrayArgument, ArrayCall


class ArrayWrapper:
    def __init__(
        self, unit: Unit, function: Function, call: ArrayCall, raw: Signature
    ) -> None:
        self._unit, self._spell = unit, unit.spell
        names = raw.names
        self._call, self._names, self._returns = call, names, raw.returns
        self._by_name = {p.name: n for p, n in zip(function.params, names, strict=True)}
        self._parameters: list[str] = []
        #: Statements before the call. Dimensions come first, as sizes name them.
        self._dimensions: list[str] = []
        self._before: list[str] = []
        #: The type and the expression of each thing that the user gets back.
        self._results: list[tuple[str, str]] = []

    def finish(self) -> Wrapper:
        spell = self._spell
        passed = [
            getattr(self, f"_{argument.role}")(argument, name)
            for argument, name in zip(self._call.arguments, self._names, strict=True)
        ]
        binding = ""
        if returns := self._returns:
            local = self._unit.names.local("result", self._names)
            binding = f"let {local} = "
            self._results.insert(0, (returns, local))
        gives, value = gathered(self._results)
        value = value[:-1] if value.endswith("?") else f"{spell.prelude['Ok']}({value})"
        result = f"::core::result::Result<{gives}, {spell.runtime('ArrayError')}>"
        steps = [*self._cpu_test(), *self._dimensions, *self._before, binding]
        if any("Count::" in step for step in (*steps, value)):
            steps.insert(0, f"use {spell.runtime('Count')};")
        line = "\n" + " " * 8
        return (
            f"({', '.join(self._parameters)}) -> {result}",
            line.join(steps),
            f"({', '.join(passed)});{line}{value}",
        )

    def _cpu_test(self) -> list[str]:
        if not self._call.extensions:
            return []
        cpu = self._spell.runtime("Cpu")
        entries = [
            f"        ({string_literal(name)}, &{list(e.x86 or ())}, &{list(e.arm or ())}),"
            for name, e in self._call.extensions.items()
        ]
        opening = f"    static CPU: {cpu} = {cpu}::with(&["
        return ["{", opening, *entries, "    ]);", "    CPU.require()?;", "}"]

    def _size(self, size: Size, is_inner: bool = False) -> str:
        if isinstance(size, Operation):
            left, right = self._size(size.left, True), self._size(size.right, True)
            text = f"{left} {size.operator} {right}"
            return f"({text})" if is_inner else text
        if isinstance(size, int):
            return f"Count::new({size})"
        return f'Count::of("{size}", {self._by_name[size]})?'

    def _sizes(self, sizes: tuple[Size, ...]) -> str:
        return f"[{', '.join(map(self._size, sizes))}]"

    def _span(self, array: AnyArray) -> str:
        if array.shape is None:
            return self._size(array.size, True)
        strides = self._spell.prelude["None"]
        if array.strides is not None:
            strides = f"::core::option::Option::Some({self._sizes(array.strides)})"
        shape = self._sizes(array.shape)
        return f"Count::span({shape}, {strides}, {array.param.offset})"

    def _address(self, argument: Number | Dimension, name: str) -> str:
        if not argument.by_pointer:
            return name
        return f"&{name}" if self._is_const(argument) else f"&mut {{ {name} }}"

    def _is_const(self, argument: ArrayArgument | AnyArray) -> bool:
        pointer = self._unit.index.unalias(argument.param.type)
        return isinstance(pointer, Pointer) and pointer.const

    def _value(self, argument: ArrayArgument, name: str) -> str:
        self._parameters.append(f"{name}: {self._spell.parameter(argument.param.type)}")
        return name

    def _number(self, argument: Number, name: str) -> str:
        self._parameters.append(f"{name}: {self._spell(argument.element)}")
        return self._address(argument, name)

    def _dimension(self, argument: Dimension, name: str) -> str:
        assert argument.source
        length = f"{self._names[argument.source[0]]}.len()"
        told = f'Count::told("{argument.param.name}", {length})?'
        self._dimensions.append(
            f"let {name}: {self._spell(argument.element)} = {told};"
        )
        return self._address(argument, name)

    def _array(self, array: AnyArray, name: str) -> str:
        element, borrow = self._spell(array.element), "&mut " if array.mutable else "&"
        if array.shape == () and array.is_packed and array.mutable:
            self._parameters.append(f"{name}: &mut {element}")
            return name
        self._parameters.append(f"{name}: {borrow}[{element}]")
        is_exact = array.is_exact if array.shape is None else array.is_packed
        test = f'{"fills" if is_exact else "fits"}("{array.param.name}", {name}.len())'
        self._before.append(f"{self._span(array)}.{test}?;")
        if array.mutable:
            return f"{name}.as_mut_ptr()"
        return f"{name}.as_ptr(){'' if self._is_const(array) else '.cast_mut()'}"

    def _result(self, argument: ArrayArgument, name: str) -> str:
        type_ = self._spell(argument.element)
        self._before.append(f"let mut {name}: {type_} = ::core::mem::zeroed();")
        if argument.is_result:
            self._results.append((type_, name))
        return f"&mut {name}"

    def _owned(self, array: AnyArray) -> tuple[str, str]:
        """Its type, and the arguments that give it its shape."""
        shape = array.shape or ()
        rank = "" if len(shape) == 1 else f", {len(shape)}"
        type_ = f"{self._spell.runtime('Array')}<{self._spell(array.element)}{rank}>"
        return type_, f'"{array.param.name}", {self._sizes(shape)}, {self._span(array)}'

    def _output(self, array: AnyArray, name: str) -> str:
        type_, layout = self._owned(array)
        self._before.append(f"let mut {name} = <{type_}>::zeroed({layout})?;")
        self._results.append((type_, name))
        return f"{name}.as_mut_ptr()"

    def _allocated(self, array: Allocated, name: str) -> str:
        made, copy = "new()", ""
        if array.param.borrowed:
            made, copy = "freed_by(|_| ())", f'.copied("{array.param.name}")?'
        elif array.free:
            block = self._unit.names.local("block")
            given = pattern = block
            if array.free_takes_address:
                given, pattern = f"(&raw mut {block})", f"mut {block}"
            free = f"{self._spell.raw(array.free)}({given}.cast())"
            made = f"freed_by(|{pattern}| {{ {free}; }})"
        room = f"{self._spell.runtime('Allocation')}::<{self._spell(array.element)}>"
        self._before.append(f"let mut {name} = {room}::{made};")
        type_, layout = self._owned(array)
        self._results.append((type_, f"{name}.into_array({layout})?{copy}"))
        return f"(&raw mut {name}.start).cast()"
