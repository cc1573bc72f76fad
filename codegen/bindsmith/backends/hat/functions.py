"""Each function's table, and its C declaration."""

import re
import tomllib
from typing import Any

from msgspec import Struct

from bindsmith.backends.package import Package
from bindsmith.model.api import Skipped
from bindsmith.model.arrays import ELEMENTS, is_array, row_major
from bindsmith.model.hat import CONVENTIONS, DEVICE_CONVENTIONS, HALVES, NUMBERS, USAGES
from bindsmith.model.items import DeviceFunction, Function, Param
from bindsmith.model.sizes import Operation, Size, product
from bindsmith.model.targets import Target
from bindsmith.model.types import Pointer, Primitive, Type
from bindsmith.passes.layout import is_signed, primitive_extent

_NUMBERS = {ours: theirs for theirs, ours in NUMBERS.items()}
_HALVES = {ours: theirs for theirs, ours in HALVES.items()}
_USAGES = {ours: theirs for theirs, ours in USAGES.items()}
_CONVENTIONS = {ours: theirs for theirs, ours in CONVENTIONS.items()}
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


class Inexpressible(Exception):
    """Says why HAT cannot describe an item."""


class Parameter(Struct, frozen=True):
    name: str
    type: str


class Declaration(Struct, frozen=True):
    name: str
    returns: str
    #: The keyword or attribute of its calling convention, unless that is the usual one.
    convention: str
    parameters: list[Parameter]


class Functions:
    def __init__(self, package: Package, target: Target) -> None:
        self._package, self._index, self._target = package, package.index, target
        self.host: dict[str, dict[str, Any]] = {}
        self.device: dict[str, dict[str, Any]] = {}
        self.declarations: list[Declaration] = []
        self.extensions: dict[str, None] = {}
        #: Whether any type has another width on another architecture.
        self.varies = False
        #: The keys that HAT cannot express, on functions that are otherwise written.
        self.skipped: list[Skipped] = []

    def add(self, function: Function | DeviceFunction) -> None:
        if self._target not in function.targets:
            raise Inexpressible(f"the file is for {self._target.name}")
        is_host = isinstance(function, Function)
        name, convention = function.name, DEVICE_CONVENTIONS[0]
        if isinstance(function, Function):
            name, convention = self._symbol(function), self._convention(function)
        arguments = [self._argument(param) for param in function.params]
        returns, depth = self._number(function.returns)
        table = {
            "name": name,
            "description": function.doc,
            "calling_convention": convention,
            "arguments": arguments,
            "return": {
                **{"name": "", "description": ""},
                "logical_type": (
                    "void" if (returns, depth) == ("void", 0) else "element"
                ),
                "declared_type": returns + "*" * depth,
                "element_type": returns,
                "usage": "output",
            },
        }
        if isinstance(function, Function):
            table |= {"launches": function.launches} if function.launches else {}
            self.extensions |= dict.fromkeys(function.extensions)
            self._declare(function, name, convention)
        besides = tomllib.loads(function.hat)
        (self.host if is_host else self.device)[name] = merged(table, besides)
        for param in function.params:
            if param.free or param.borrowed:
                why = "HAT cannot say who frees an array, so readers will assume C's `free`"
                self.skipped.append(
                    Skipped(f"{function.name}.{param.name}", why, "hat")
                )

    def _symbol(self, function: Function) -> str:
        symbol = function.symbol or function.name
        if function.inline or function.variadic or function.body is not None:
            raise Inexpressible("HAT has no inline or variadic functions")
        if function.library not in ("", self._package.api.library):
            raise Inexpressible(
                "it is in another library, and a HAT file describes one"
            )
        if not _IDENTIFIER.fullmatch(symbol) or symbol in self.host:
            raise Inexpressible(
                f"its symbol `{symbol}` is taken, or is not an identifier"
            )
        return symbol

    def _convention(self, function: Function) -> str:
        usual = {"microsoft": "stdcall"} if self._target.windows else {"sysv": "cdecl"}
        found = _CONVENTIONS.get(function.convention) or usual.get(function.convention)
        if found is None:
            raise Inexpressible(f"HAT has no convention `{function.convention}`")
        return found

    def _number(self, type_: Type) -> tuple[str, int]:
        """hatlib's name for the number behind any pointers, and the number of pointers."""
        depth, behind = 0, type_
        while isinstance(
            behind := self._index.underlying(behind, self._target), Pointer
        ):
            depth, behind = depth + 1, behind.target
        if not isinstance(behind, Primitive) or behind.name not in (
            *ELEMENTS,
            "void",
            "hresult",
        ):
            raise Inexpressible(f"`{type_}` is not a number, or a pointer to one")
        if behind.name in _NUMBERS:
            return _NUMBERS[behind.name], depth
        self.varies = True
        bits = 8 * primitive_extent(behind.name, self._target).size
        return (
            f"{'' if is_signed(behind.name, self._target) else 'u'}int{bits}_t",
            depth,
        )

    def _is_const(self, type_: Type) -> bool:
        pointer = self._index.underlying(type_, self._target)
        return isinstance(pointer, Pointer) and pointer.const

    def _argument(self, param: Param) -> dict[str, Any]:
        element, depth = self._number(param.type)
        if element == "void" or depth > (2 if is_array(param) else 1):
            raise Inexpressible(f"`{param.type}` is not a number, or a pointer to one")
        element = _HALVES[param.element] if param.element else element
        is_read = not depth or self._is_const(param.type)
        table = {
            "name": param.name,
            "description": param.doc,
            "logical_type": "element",
            # hatlib does not know `const`.
            "declared_type": element + "*" * depth,
            "element_type": element,
            "usage": "input" if is_read else _USAGES[param.direction or "inout"],
        }
        return table | (_layout(param, table["usage"]) if depth else {})

    def _declare(self, function: Function, name: str, convention: str) -> None:
        def spelled(type_: Type) -> str:
            element, depth = self._number(type_)
            const = "const " * (depth == 1 and self._is_const(type_))
            return f"{const}{element}{'*' * depth}"

        params = [Parameter(p.name, spelled(p.type)) for p in function.params]
        is_usual = convention == "cdecl" or (
            convention != "vectorcall"
            and "fastcall" not in self._target.other_conventions
        )
        is_usual |= convention == "stdcall" and not self._target.windows
        keyword = "" if is_usual else f"__attribute__(({convention}))"
        if keyword and self._target.windows:
            keyword = f"__{convention}"
        returns = spelled(function.returns)
        self.declarations.append(Declaration(name, returns, keyword, params))


def merged(table: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    joined = dict(table)
    for key, value in more.items():
        are_tables = isinstance(value, dict) and isinstance(table.get(key), dict)
        joined[key] = merged(table[key], value) if are_tables else value
    return joined


def _layout(param: Param, usage: str) -> dict[str, Any]:
    size = param.length if param.size is None else param.size
    if size is not None:
        return _runtime_array(size)
    if param.shape is None and (
        param.array
        or param.string
        or param.byte_length is not None
        or not param.direction
    ):
        raise Inexpressible(f"nothing says how many elements `{param.name}` points at")
    shape = param.shape or ()
    if param.shape is None and usage != "input":
        return {}
    strides = param.strides or row_major(shape)
    if strides is not None and all(isinstance(n, int) for n in (*shape, *strides)):
        return {
            "logical_type": "affine_array",
            "shape": list(shape),
            "affine_map": list(strides),
            "affine_offset": param.offset,
        }
    if param.strides is None and not param.offset:
        return _runtime_array(product(shape))
    # HAT cannot express these strides, so give the number of elements up to the last.
    span: Size = param.offset + 1
    for axis, extent in enumerate(shape):
        stride = strides[axis] if strides else product(shape[axis + 1 :])
        if not (isinstance(stride, int) and stride <= 0):
            span = Operation(
                "+", span, Operation("*", Operation("-", extent, 1), stride)
            )
    return _runtime_array(span)


def _runtime_array(size: Size) -> dict[str, Any]:
    return {"logical_type": "runtime_array", "size": str(size)}
