"""Operators in C: a kernel for each pair of types, a dispatch table, and CUDA source."""

from collections.abc import Sequence
from itertools import product

from msgspec import Struct

from bindsmith.backends.c.prefixes import claim_prefix, names_in
from bindsmith.backends.package import Addon, File, Package
from bindsmith.model.items import Item
from bindsmith.model.operators import ELEMENTS, OPERATORS, SYMBOLS
from bindsmith.passes.operators import matrix_of

_TEMPLATES = "c/operators"
_PIECES = ("floats.h", "elements.h", "blocks.h")
#: What the header and the CUDA source declare, after the prefix.
_DECLARED = (
    *("operator", "element", "kernel", "kernel_entry", "kernels"),
    *("find_kernel", "find_cuda_kernel", "OPERATOR_COUNT", "ELEMENT_COUNT"),
    *(f"OPERATOR_{name.upper()}" for name in OPERATORS),
    *(f"ELEMENT_{name.upper()}" for name in ELEMENTS),
)


class Load(Struct, frozen=True, order=True):
    """A conversion of operands to the type that an operator works in."""

    source: str
    target: str


class Loop(Struct, frozen=True, order=True):
    """An operator over operands that are converted already."""

    operator: str
    left: str
    right: str
    result: str


def plan(package: Package, items: Sequence[Item]) -> Addon:
    matrix, name = matrix_of(items), package.api.name
    kernels = {(k.operator, k.left, k.right): k for k in matrix.kernels()}
    prefix = _prefix(package, ["_".join(key) for key in kernels])
    loads = {Load(k.left, k.left_as) for k in kernels.values()}
    loads |= {Load(k.right, k.right_as) for k in kernels.values()}
    loops = {
        Loop(k.operator, k.left_as, k.right_as, k.result) for k in kernels.values()
    }
    header = f"{name}/operators/kernels.h"
    context = {
        "doc": matrix.node.doc.strip()
        or "Element-wise kernels, for each pair of types.",
        "api": name,
        "prefix": prefix,
        "PREFIX": prefix.upper(),
        "operators": {own: SYMBOLS[own] for own in OPERATORS},
        "elements": ELEMENTS,
        "cells": [kernels.get(key) for key in product(OPERATORS, ELEMENTS, ELEMENTS)],
        "loads": sorted(loads),
        "loops": sorted(loops),
    }
    views = {
        f"include/{header}": "kernels.h",
        f"include/{name}/operators/list.inc": "list.inc",
        f"src/{name}_kernels.c": "kernels.c",
        f"src/{name}_cuda.cu": "cuda.cu",
    }
    files = [File(p, f"{_TEMPLATES}/{view}.j2", context) for p, view in views.items()]
    files += [File(f"src/operators/{p}", f"{_TEMPLATES}/runtime/{p}") for p in _PIECES]
    return Addon(files=files, modules={header: ()})


def _prefix(package: Package, kernels: list[str]) -> str:
    """The prefix of the generated names. It is the API's name, made longer if an item clashes."""
    ours = [*_DECLARED, *kernels, *(f"cuda_{kernel}" for kernel in kernels)]
    return claim_prefix(f"{package.api.name}_", ours, names_in(package))
